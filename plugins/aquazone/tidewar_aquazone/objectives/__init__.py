"""The objectives of AquaZone scenarios, and what they share."""

from math import dist, inf

import tidewar as tw
from tidewar.captains import route


class Records(dict[object, float]):
    """The nearest that anything has come to each goal."""


def approach(battle: tw.Battle, goal: object, unit: tw.Unit, towards: tw.Point) -> None:
    """Coming nearer to a goal than ever before, by the way round any scenery, is progress."""
    records, way = battle.state(Records), route(battle.sea, unit.at, towards, unit.layer)
    gap = way.length if way else dist(unit.at, towards)
    if gap < records.get(goal, inf):
        records[goal] = gap
        battle.progress()


def others(battle: tw.Battle, side: str | None) -> list[str]:
    return [name for name in battle.scenario.sides if name != side]
