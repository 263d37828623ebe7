"""How the tactician sizes up other units, from the traits that every ruleset shows."""

import tidewar as tw
from tidewar_aquazone.craft import Craft
from tidewar_aquazone.damage import Weapon, damage_row

BOXES_A_ROW = 6
"""A guess at a foreign unit's toughness for each point of its bulk."""


def is_foe(side: str | None, other: tw.Contact) -> bool:
    """Whether a unit is still fighting, and against this side."""
    if other.status != "active" or other.side == side:
        return False
    return other.side is not None or "hostile" in other.tags


def worth_of_hitting(side: str | None, other: tw.Contact) -> float:
    """About 1 for a foe and more for one nearly lost; nothing for a hulk; less for the rest."""
    if other.status != "active":
        return 0.0
    if other.side == side:
        return -2.0
    tags = other.tags
    if other.side is None:
        return -20.0 if "protected" in tags else 0.4 if "hostile" in tags else -0.5
    return 1.5 - other.strength / 2 + ("prize" in tags)


def boxes_left(other: tw.Contact) -> float:
    kind = other.type
    return other.strength * (kind.hull if isinstance(kind, Craft) else other.bulk * BOXES_A_ROW)


def mean_boxes(view: tw.View, weapon: Weapon, armour: int) -> float:
    """The mean damage of one die against an armour level."""
    return sum(damage_row(view.rules, weapon, armour)) / 6


def position_after(other: tw.Contact, moves: float) -> tw.Point:
    """Where a unit should be for a missile fired now, once vessels have made `moves` moves.

    Our own kind have moved already this turn. A stranger may still have its turn to come.
    """
    if not isinstance(other.type, Craft):
        moves += 1
    return other.expected_at(moves) if moves else other.at
