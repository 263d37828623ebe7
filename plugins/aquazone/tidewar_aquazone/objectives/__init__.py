"""The objectives of AquaZone scenarios, and what they share."""

from math import dist, inf

import tidewar as tw


class Records(dict[object, float]):
    """The nearest that anything has come to each goal."""


def approach(battle: tw.Battle, goal: object, at: tw.Point, towards: tw.Point) -> None:
    """Coming nearer to a goal than ever before is progress."""
    records, gap = battle.state(Records), dist(at, towards)
    if gap < records.get(goal, inf):
        records[goal] = gap
        battle.progress()


def others(battle: tw.Battle, side: str | None) -> list[str]:
    return [name for name in battle.scenario.sides if name != side]
