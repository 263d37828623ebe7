"""Small battles for the H2O tests: fair, calm, and with ships acting in the order listed."""

from tidewar import testing
from tidewar_h2o import Deck

CALM = {"h2o.weather": "fair", "h2o.wind": "calm"}


LONG_SHOT = {"speargun_range": 60, "speargun_damage": "d6", "victim": "weakest"}
"""Spearguns that reach `foe`, fell a punk at one blow, and roll no die for the victim."""


def ship(name, *orders, size="small", at=(20, 20), heading=0, **fields):
    """A ship whose punks have no modifiers. A small one is 4" long, so it ends 4" north."""
    fields = {"agility": 0, "orders": list(orders), **fields}
    return testing.unit(f"h2o.{size}_ship", name, at=at, heading=heading, **fields)


def foe(*orders, at=(30, 24), **fields):
    """By default, 10" from where `ship` ends its shortest move."""
    return ship("Foe", *orders, at=at, **fields)


def beast(at, **fields):
    return testing.unit("h2o.megdapus", "Meg", at=at, **fields)


def duel(ours, theirs=None, *, options=None, overrides=None, **keywords):
    """The ships of `us` act first."""
    ours, theirs = (each if isinstance(each, list) else [each] for each in (ours, theirs or foe()))
    ships = [unit for unit in ours + theirs if unit["type"].endswith("_ship")]
    settings = CALM | {f"h2o.{key}": value for key, value in (options or {}).items()}
    dice = [20 - 6 * place for place in range(len(ships))] + [1, 1, 1] * len(ships)
    return testing.battle(
        us=ours, them=theirs, overrides=settings | (overrides or {}), setup_dice=dice, **keywords
    )


def play(battle, *faces):
    """Play a turn in which exactly these dice are rolled."""
    with battle.dice_showing(*faces):
        battle.play_turn()
    return battle


def refusals(battle):
    return [line for line in battle.narration().splitlines() if "cannot carry out" in line]


def hit_points(unit):
    return [punk.hp for punk in unit[Deck].roster]
