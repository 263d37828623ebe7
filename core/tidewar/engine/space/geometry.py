"""Distances, bearings and arcs. Inches, x east and y north; degrees clockwise from north.

Shapely decides every "within". Plain arithmetic only throws out clear misses first. Building a
shapely point is slow, so each test first tries the next point further out on a coarse grid, whose
answer is cached, and needs the exact point only near the limit.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, product
from math import atan2, ceil, cos, degrees, dist, hypot, inf, pi, sin

import shapely

Point = tuple[float, float]

TOLERANCE = 1e-9
"""Makes "within" inclusive: a point placed at exactly 6" can compute as a hair more."""

_CLEAR_MISS = 1e-6
_STEPS = 32
"""Squares of the coarse grid to a radius."""
_RADIANS = pi / 180
_ORIGIN = shapely.Point(0, 0)
_CORNERS = list(product(range(_STEPS + 1), repeat=2))
_DISC = frozenset(compress(_CORNERS, shapely.dwithin(_ORIGIN, shapely.points(_CORNERS), _STEPS)))
"""The corners of the coarse grid that are within its radius."""


def ahead(start: Point, heading: float, distance: float) -> Point:
    """The point that lies `distance` along `heading`."""
    angle = heading * _RADIANS
    return start[0] + distance * sin(angle), start[1] + distance * cos(angle)


def bearing(start: Point, end: Point) -> float:
    """The heading that leads from `start` to `end`."""
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360


def turn_towards(start: Point, heading: float, end: Point) -> float:
    """The turn that points at `end`, from -180 (port) to 180 (starboard)."""
    return (degrees(atan2(end[0] - start[0], end[1] - start[1])) - heading + 180.0) % 360.0 - 180.0


def within(one: Point, other: Point, radius: float) -> bool:
    """Whether two points are no more than `radius` apart."""
    east, north = abs(other[0] - one[0]), abs(other[1] - one[1])
    if not hypot(east, north) <= radius + _CLEAR_MISS:
        return False
    if _CLEAR_MISS <= radius < inf:
        step = radius / _STEPS
        if (ceil(east / step), ceil(north / step)) in _DISC:
            return True
    return _ORIGIN.dwithin(shapely.points((east, north)), radius + TOLERANCE)


def passes_within(path: Sequence[Point], point: Point, radius: float) -> bool:
    """Whether any part of a path comes within `radius` of a point."""
    if len(path) == 1:
        return within(path[0], point, radius)
    return shapely.LineString(path).dwithin(shapely.Point(point), radius + TOLERANCE)


def in_arc(start: Point, heading: float, arc: float, end: Point) -> bool:
    """Whether `end` lies within `arc` degrees either side of `heading`, at any distance."""
    if arc >= 180.0 or dist(start, end) <= TOLERANCE:
        return True
    return turn_fits(turn_towards(start, heading, end), arc)


def turn_fits(turn: float, arc: float) -> bool:
    """Whether a turn, negative to port, is no more than `arc` degrees."""
    turn, widest = abs(turn), arc + _CLEAR_MISS
    if not turn <= widest:
        return False
    return widest >= 180.0 or _fan_covers(arc, ceil(turn)) or _fan_covers(arc, turn)


@lru_cache(maxsize=1024)
def _fan_covers(arc: float, turn: float) -> bool:
    return bool(shapely.intersects_xy(_fan(arc), sin(turn * _RADIANS), cos(turn * _RADIANS)))


@lru_cache(maxsize=64)
def _fan(arc: float) -> shapely.Polygon:
    """The arc in the mover's own frame, reaching past every point at distance 1."""
    half = arc + degrees(TOLERANCE)
    steps = ceil(half / 45)
    rim = [ahead((0, 0), half * (2 * step / steps - 1), 2) for step in range(steps + 1)]
    fan = shapely.Polygon([(0, 0), *rim])
    shapely.prepare(fan)
    return fan
