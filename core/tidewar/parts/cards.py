"""The parts' share of a printed handout: each craft's figures, and the rules that they use."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.units import Unit
from tidewar.parts.craft import FASTEST, Craft
from tidewar.parts.free import FreeHelm
from tidewar.parts.guns import Gun, as_tuple
from tidewar.parts.thrust import WrittenHelm
from tidewar.rulebook.cards import Card, arc_words, order_log, rule_cards

_WORDS = Path(__file__).with_name("reference.toml")


def cards(battle: Battle) -> Iterator[Card]:
    """A card of figures and one of weapons for each craft, and one of rules for them all."""
    units = [battle[each.name] for each in battle.scenario.units]
    fleet = [(unit, unit.type) for unit in units if isinstance(unit.type, Craft)]
    for unit, design in fleet:
        yield Card("", [[_figures(battle, unit, design)]], unit=unit.name)
        if guns := list(design.named_guns().values()):
            headings = ("Weapon", "Within", "Shots", "Roll", "Score: damage")
            yield Card("", [_row(battle, gun) for gun in guns], headings, _notes(guns), unit.name)
        if WrittenHelm in unit:
            yield order_log(battle, unit.name, "Helm", "Speed")
    if fleet:
        yield from rule_cards(_WORDS, **_facts(battle, [design for _, design in fleet]))


def _row(battle: Battle, gun: Gun) -> tuple[str, ...]:
    bands = gun.bands(battle.rules)
    results = (
        "; ".join(f"{scores}: {damage}" for scores, damage in gun.results(it)) for it in bands
    )
    edges, shots = (f'{it.inches:g}"' for it in bands), map(gun.shots_for, bands)
    return gun.name, _by_band(edges), _by_band(shots), gun.roll, _by_band(results)


def _by_band(figures: Iterable[object]) -> str:
    """A figure for each band, or one if they are all the same."""
    each = [str(figure) or "none" for figure in figures]
    return " / ".join(each) if len(set(each)) > 1 else each[0]


def _notes(guns: Sequence[Gun]) -> str:
    """Where and how often each weapon fires. Those that are alike share a sentence."""
    alike: dict[str, list[str]] = {}
    for gun in guns:
        notes = [
            arc_words(gun.arc, gun.bearings),
            f"reaches {' and '.join(gun.layers)}",
            f"waits {gun.reload} turn{'s' * (gun.reload > 1)} after firing" * bool(gun.reload),
        ]
        alike.setdefault("; ".join(filter(None, notes)), []).append(gun.name)
    return " ".join(f"{', '.join(names)}: {words}." for words, names in alike.items())


def _figures(battle: Battle, unit: Unit, design: Craft) -> str:
    moves = "Cannot move"
    if helm := unit.get(FreeHelm):
        run = f', then goes up to {helm.speed:g}"' if helm.speed else " on the spot"
        moves = f"Turns up to {helm.turn:g}°{run}"
    elif WrittenHelm in unit:
        can = design.handling(battle, unit)
        top = f", top speed {can.top_speed}" if can.top_speed < FASTEST else ""
        moves = f"Thrust {can.thrust}, up to {can.most_turn} on turning{top}"
    armour = f". Armour {design.armour}" * bool(design.armour)
    rate = design.points_per_box
    return moves + armour + f". Each box is {rate:g} points to other games" * (rate != 1)


def _facts(battle: Battle, designs: Sequence[Craft]) -> dict[str, object]:
    deepest = max(designs, key=lambda design: len(as_tuple(design.hull)))
    rows = range(1, min(len(as_tuple(deepest.hull)), 6))
    return {
        "thrust": any(design.helm.thrust is not None for design in designs),
        "free": any(design.helm.speed is not None for design in designs),
        "guns": any(design.guns() for design in designs),
        "thresholds": [deepest.threshold(battle, row) for row in rows],
        "repair_on": next((design.repair_on(battle) for design in designs if design.crew), None),
    }
