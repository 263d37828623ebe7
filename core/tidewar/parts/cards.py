"""The parts' share of a printed handout: each craft's figures, and the rules that they use."""

from collections.abc import Iterator, Sequence

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import Thrust
from tidewar.engine.ecs.units import Unit
from tidewar.parts.craft import FASTEST, Craft
from tidewar.parts.free import FreeHelm
from tidewar.parts.guns import Gun, listed
from tidewar.rulebook.cards import Card, order_log

_SIDES = {0: "ahead", 90: "to starboard", 180: "astern", 270: "to port"}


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
        note = "These are Tidewar's house rules, unless a ruleset's own card says otherwise."
        yield Card("Craft: rules", list(_rules(battle, fleet)), note=note)


def _gun_card(battle: Battle, gun: Gun, unit: str) -> Card:
    """A weapon's figures, with a row for each band."""
    rows = []
    for aim in gun.bands(battle.rules):
        results = "; ".join(f"{scores}: {damage}" for scores, damage in gun.results(aim))
        rows.append((f'{aim.inches:g}"', f"{gun.shots_for(aim)} × {gun.roll}", results))  # noqa: RUF001
    notes = [
        _arcs(gun),
        f"Reaches {' and '.join(gun.layers)}",
        gun.reload and f"Waits {gun.reload} turn{'s' * (gun.reload > 1)} after firing",
        gun.ammo is not None and f"Salvos: {gun.ammo}",
    ]
    note = ". ".join(str(each) for each in notes if each) + "."
    return Card(gun.name, rows, ("Within", "Shots", "Roll: damage"), note, unit)


def _arcs(gun: Gun) -> str:
    if gun.arc >= 180:
        return "Fires all round"
    ways = [_SIDES.get(off % 360) or _off_the_bow(off % 360) for off in gun.bearings]
    return f"Fires {' or '.join(ways)}, {gun.arc:g}° either side"


def _off_the_bow(degrees: float) -> str:
    return f"{degrees:g}° to starboard" if degrees < 180 else f"{360 - degrees:g}° to port"


def _figures(battle: Battle, unit: Unit, design: Craft) -> str:
    moves = "Cannot move"
    if helm := unit.get(FreeHelm):
        moves = f'Turns up to {helm.turn:g}°, then goes up to {helm.speed:g}"'
    elif Thrust in unit:
        can = design.handling(battle, unit)
        top = f", top speed {can.top_speed}" if can.top_speed < FASTEST else ""
        moves = f"Thrust {can.thrust}, up to {can.most_turn} on turning{top}"
    return f"{moves}. Armour {design.armour}" if design.armour else moves


def _rules(battle: Battle, fleet: Sequence[tuple[Unit, Craft]]) -> Iterator[tuple[str, str]]:
    if any(Thrust in unit for unit, _ in fleet):
        yield (
            "Thrust helm (PT-1)",
            "Write orders in secret, such as +2 P1. Speed carries over, with no reverse. The "
            "change of speed and the 30° points of turn add up to no more than its thrust. Turn "
            "the smaller half, go half way, turn the rest and go on. At rest it may face any way.",
        )
    if any(FreeHelm in unit for unit, _ in fleet):
        yield (
            "Free helm (PT-2)",
            "After those with written orders have moved, all choose at once. Turn, then go.",
        )
    if any(design.guns() for _, design in fleet):
        yield (
            "Direct fire (PT-6)",
            "After all moves and other games' attacks, give each weapon one target in its range "
            "and arcs, centre to centre, with no scenery in the way. Then all fire, even those "
            "sunk meanwhile. Roll each shot, and damage for each hit.",
        )
    yield (
        "Hull (PT-3)",
        "Take armour off each hit, unless the attacker's table counted it, and cross off the rest. "
        "The last box sinks it.",
    )
    if rowed := [design for _, design in fleet if len(listed(design.hull)) > 1]:
        deepest = max(rowed, key=lambda design: len(listed(design.hull)))
        rows = range(1, min(len(listed(deepest.hull)), 6))
        scores = ", then ".join(f"{deepest.threshold(battle, row)}+" for row in rows)
        yield (
            "Thresholds (PT-4)",
            f"As each row is finished, roll a D6 for each system and each of any crew. It is lost "
            f"on {scores}. A hit that finishes several rows makes one check, at the last, 1 worse "
            "for each extra row. A drive is halved, then dead. With its crew gone, it drifts.",
        )
    if crewed := [design for _, design in fleet if design.crew]:
        needs = crewed[0].repair_on(battle)
        yield (
            "Mending (PT-5)",
            f"As a turn ends, each of the crew may roll a D6 for a lost system. {needs}+ mends it.",
        )
