"""The parts' share of a printed handout: each craft's figures, and the rules that they use."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import Thrust
from tidewar.engine.ecs.units import Unit
from tidewar.parts.craft import FASTEST, Craft
from tidewar.parts.free import FreeHelm
from tidewar.parts.guns import Gun, listed
from tidewar.rulebook.cards import Card, arc_words, order_log, rule_cards

_WORDS = Path(__file__).with_name("reference.toml")


def cards(battle: Battle) -> Iterator[Card]:
    """A card of figures and one of weapons for each craft, and one of rules for them all."""
    units = [battle[each.name] for each in battle.scenario.units]
    fleet = [(unit, unit.type) for unit in units if isinstance(unit.type, Craft)]
    for unit, design in fleet:
        yield Card("", [[_figures(battle, unit, design)]], unit=unit.name)
        for gun in design.named_guns().values():
            yield _gun_card(battle, gun, unit.name)
        if Thrust in unit:
            yield order_log(battle, unit.name, "Helm", "Speed")
    if fleet:
        yield from rule_cards(_WORDS, **_facts(battle, [design for _, design in fleet]))


def _gun_card(battle: Battle, gun: Gun, unit: str) -> Card:
    """A weapon's figures, with a row for each band."""
    rows = []
    for aim in gun.bands(battle.rules):
        results = "; ".join(f"{scores}: {damage}" for scores, damage in gun.results(aim))
        rows.append((f'{aim.inches:g}"', f"{gun.shots_for(aim)} × {gun.roll}", results))  # noqa: RUF001
    notes = [
        f"Fires {arc_words(gun.arc, gun.bearings)}",
        f"Reaches {' and '.join(gun.layers)}",
        gun.reload and f"Waits {gun.reload} turn{'s' * (gun.reload > 1)} after firing",
        gun.ammo is not None and f"Salvos: {gun.ammo}",
    ]
    note = ". ".join(str(each) for each in notes if each) + "."
    return Card(gun.name, rows, ("Within", "Shots", "Roll: damage"), note, unit)


def _figures(battle: Battle, unit: Unit, design: Craft) -> str:
    moves = "Cannot move"
    if helm := unit.get(FreeHelm):
        moves = f'Turns up to {helm.turn:g}°, then goes up to {helm.speed:g}"'
    elif Thrust in unit:
        can = design.handling(battle, unit)
        top = f", top speed {can.top_speed}" if can.top_speed < FASTEST else ""
        moves = f"Thrust {can.thrust}, up to {can.most_turn} on turning{top}"
    return f"{moves}. Armour {design.armour}" if design.armour else moves


def _facts(battle: Battle, designs: Sequence[Craft]) -> dict[str, object]:
    deepest = max(designs, key=lambda design: len(listed(design.hull)))
    rows = range(1, min(len(listed(deepest.hull)), 6))
    return {
        "thrust": any(design.helm.thrust is not None for design in designs),
        "free": any(design.helm.speed is not None for design in designs),
        "guns": any(design.guns() for design in designs),
        "thresholds": [deepest.threshold(battle, row) for row in rows],
        "repair_on": next((design.repair_on(battle) for design in designs if design.crew), None),
    }
