"""Whether a unit has the room to stop or come about before an edge or scenery."""

from collections.abc import Iterable, Sequence
from math import dist, inf
from typing import NamedTuple

from tidewar.engine.space.geometry import Point, ahead
from tidewar.engine.space.sea import Edge, Layer, Sea

_MOST_MOVES = 12


class Escape(NamedTuple):
    """A move to repeat until the unit stops or has come about.

    Each time it turns by `turn` degrees, half before its run and half after, and sheds `braking`
    inches of speed, but never goes slower than `least`.
    """

    turn: float
    braking: float
    least: float = 0.0

    def path(self, at: Point, heading: float, speed: float) -> list[Point]:
        turn, braking, least = self
        points = [at]
        for move in range(_MOST_MOVES):
            speed = max(least, speed - braking)
            if speed <= 0 or abs(turn) * move >= 270:
                break
            points.append(ahead(points[-1], heading + turn * (move + 0.5), speed))
        return points


def waters(sea: Sea, way_out: Edge | None = None) -> tuple[float, float, float, float]:
    """How far west, east, south and north a unit may go and not be lost."""
    if sea.edges == "open":
        return -inf, inf, -inf, inf
    return (
        -inf if way_out == "west" else 0.0,
        inf if way_out == "east" else sea.width,
        -inf if way_out == "south" else 0.0,
        inf if way_out == "north" else sea.height,
    )


def clearance(sea: Sea, point: Point, way_out: Edge | None = None) -> float:
    """The inches from a point to the nearest edge that would lose a unit, negative beyond it."""
    (x, y), (west, east, south, north) = point, waters(sea, way_out)
    return min(x - west, east - x, y - south, north - y)


def sea_room(
    sea: Sea,
    paths: Iterable[Sequence[Point]],
    layer: Layer,
    way_out: Edge | None = None,
    enough: float = inf,
) -> float:
    """The inches to spare on the best of some escapes' paths, counted no further than `enough`.

    It is negative by as far as that path overruns an edge or scenery.
    """
    best = -inf
    for path in paths:
        room = min(clearance(sea, point, way_out) for point in path)
        if room > best and not sea.is_clear(path, layer):
            made, _ = sea.clip(path, layer)
            room = min(room, sum(map(dist, made, made[1:])) - sum(map(dist, path, path[1:])))
        if (best := max(best, room)) >= enough:
            return enough
    return best
