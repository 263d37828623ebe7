"""The objectives of AquaZone scenarios, and what they share."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist, inf, tanh

import tidewar as tw
from tidewar.captains import route
from tidewar_aquazone.options import AquaZone

STAKE = 0.6
"""The most that an objective adds to a side's position, beside its lead in strength."""


class Records(dict[object, float]):
    """The least distance so far, in inches, between each goal and a unit that makes for it."""


def approach(battle: tw.Battle, goal: object, unit: tw.Unit, towards: tw.Point) -> None:
    """Coming nearer to a goal than ever before, by the way round any scenery, is progress."""
    records, gap = battle.state(Records), _inches(battle, unit, unit.at, towards)
    if gap < records.get(goal, inf):
        records[goal] = gap
        battle.progress()


def errand_prospects(battle: tw.Battle, unit: tw.Unit, *stops: tw.Point) -> float:
    """From -`STAKE` to `STAKE`: how likely a unit is to visit each stop in time, and survive.

    Each stop before the last takes two turns.
    """
    pace = min(max(2 * unit.thrust, unit.speed), battle.options(AquaZone).top_speed)
    if not pace:
        return -STAKE
    inches = sum(_inches(battle, unit, *leg) for leg in pairwise((unit.at, *stops)))
    turns = inches / pace + 2 * (len(stops) - 1)
    in_time = (1 + tanh((battle.scenario.turns - battle.turn - turns) / 2)) / 2
    lasts: float = (0.8 * unit.strength) ** (turns / 6)
    return STAKE * (2 * in_time * lasts - 1)


def _inches(battle: tw.Battle, unit: tw.Unit, start: tw.Point, end: tw.Point) -> float:
    way = route(battle.sea, start, end, unit.layer)
    return way.length if way else dist(start, end)


def others(sides: Iterable[str], side: str | None) -> list[str]:
    return [name for name in sides if name != side]
