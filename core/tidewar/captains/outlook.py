"""How good a position is for a side, from -1 for lost to 1 for won."""

from dataclasses import dataclass

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import UNBEATEN, Crew
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit

MARGIN = 0.2
"""The part of a finished battle's worth that goes by what each side has left."""
WON = 1 - MARGIN
"""The worth of a battle that is won with level fleets."""
CREW = 0.5
"""The part of a unit's worth that goes by how many of its crew are left."""


@dataclass(slots=True)
class Outlook:
    """A side's position, at the end of a turn that the admiral has imagined.

    Modifiers may add to `worth`, which runs from -1 for lost to 1 for won.
    """

    side: str
    worth: float


def worth(battle: Battle, side: str) -> float:
    """The result if there is one. Otherwise the fleets, the objectives and what plugins add."""
    lead = _lead(battle, side)
    if result := battle.result:
        won = 0 if result.winner is None else 1 if result.winner == side else -1
        return WON * won + MARGIN * lead
    lead += sum(each.prospects(battle, side) or 0 for each in battle.scenario.objectives)
    return max(-1, min(1, battle.modify(Outlook(side, lead)).worth))


def can_be_judged(battle: Battle, side: str) -> bool:
    """Whether an unfinished battle's worth allows for every objective."""
    return all(each.prospects(battle, side) is not None for each in battle.scenario.objectives)


def _lead(battle: Battle, side: str) -> float:
    """The side's strength less its rivals' mean, as a share of the two together."""
    ours = theirs = 0.0
    for placement in battle.scenario.units:
        unit = battle[placement.name]
        if unit.side is not None and unit.kind in BODIES and unit.status in UNBEATEN:
            if unit.side == side:
                ours += _might(unit)
            else:
                theirs += _might(unit) / (len(battle.scenario.sides) - 1)
    return (ours - theirs) / (ours + theirs or 1)


def _might(unit: Unit) -> float:
    crew = unit.get(Crew)
    missing = 1 - min(1, crew.count / crew.full) if crew and crew.full else 0
    return unit.type.value * unit.strength * (1 - CREW * missing)
