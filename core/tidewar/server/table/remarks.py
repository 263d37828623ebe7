"""What an order's button says besides its name: its chances, and what it may cost."""

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Mark, Number, Point
from tidewar.records.format import Model
from tidewar.studies.stats.intervals import share


class Drawing(Model):
    """A `Preview` as the page shows it."""

    path: tuple[Point, ...] = ()
    heading: Number | None = None
    marks: tuple[Mark, ...] = ()
    areas: tuple[tuple[Point, ...], ...] = ()
    odds: tuple[tuple[str, Number, Number], ...] = ()
    chance: Number = 1
    ordnance: bool = False
    note: str = ""


def chances(drawing: Drawing, unit: str, target: str | None) -> str:
    """The preview's own note, and then its odds."""
    parts = [f"{share(drawing.chance, 0)} to succeed"] * (drawing.chance < 1)
    for name, chance, points in drawing.odds:
        what = {target: "hit", unit: "be hurt itself"}.get(name, f"hit {name}")
        parts.append(f"{share(chance, 0)} to {what}, mean damage {points:.1f}")
    return ": ".join(filter(None, [drawing.note, "; ".join(parts)]))


def leaving(battle: Battle, drawing: Drawing) -> str:
    """A warning, if a move would take its unit out of the battle."""
    if battle.sea.edges != "withdraw" or drawing.ordnance or not drawing.path:
        return ""
    edge = battle.sea.edge_crossed(drawing.path[-1])
    return f"Leaves the table by the {edge} edge, for good" if edge else ""


def friendly_fire(battle: Battle, unit: Unit, drawing: Drawing) -> str:
    """A warning, if an order may hurt others of its unit's side."""
    hurt = [battle.find(name) for name, _, points in drawing.odds if points > 0]
    friends = [it.name for it in hurt if it and it is not unit and it.side == unit.side]
    return f"May hit your own {', '.join(friends)}" if friends else ""
