"""Distances, bearings and arcs. Inches, x east and y north; degrees clockwise from north.

Shapely decides every "within". Plain arithmetic only throws out clear misses first. Building a
shapely point costs far more than the test on it, so bare coordinates are tested where they can be.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import atan2, ceil, cos, degrees, dist, hypot, pi, sin

import shapely

Point = tuple[float, float]

TOLERANCE = 1e-9
"""Makes "within" inclusive: a point placed at exactly 6" can compute as a hair more."""

_CLEAR_MISS = 1e-6
_RADIANS = pi / 180
_ORIGIN = shapely.Point(0, 0)
_DISC = _ORIGIN.buffer(1, quad_segs=32)
"""A polygon that fills the circle of radius 1, but for slivers at the rim."""
shapely.prepare(_DISC)

# `intersects_xy` spends 95% of its time in numpy. shapely has a twin for one point, but does not
# promise to keep it.
_covers: Callable[[shapely.Polygon, float, float], object] = getattr(
    shapely.lib, "intersects_xy_scalar", shapely.intersects_xy
)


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
    east, north = other[0] - one[0], other[1] - one[1]
    if hypot(east, north) > radius + _CLEAR_MISS:
        return False
    if radius > 0 and _covers(_DISC, east / radius, north / radius):
        return True
    return _ORIGIN.dwithin(shapely.points((east, north)), radius + TOLERANCE)


def passes_within(path: Sequence[Point], point: Point, radius: float) -> bool:
    """Whether any part of a path comes within `radius` of a point."""
    if len(path) == 1:
        return within(path[0], point, radius)
    return shapely.LineString(path).dwithin(shapely.Point(point), radius + TOLERANCE)


def in_arc(start: Point, heading: float, arc: float, end: Point) -> bool:
    """Whether `end` lies within `arc` degrees either side of `heading`, at any distance."""
    widest = arc + _CLEAR_MISS
    if widest >= 180.0 or dist(start, end) <= TOLERANCE:
        return True
    turn = turn_towards(start, heading, end)
    if abs(turn) > widest:
        return False
    return bool(_covers(_fan(arc), sin(turn * _RADIANS), cos(turn * _RADIANS)))


@lru_cache(maxsize=64)
def _fan(arc: float) -> shapely.Polygon:
    """The arc in the mover's own frame, reaching past every point at distance 1."""
    half = arc + degrees(TOLERANCE)
    steps = ceil(half / 45)
    rim = [ahead((0, 0), half * (2 * step / steps - 1), 2) for step in range(steps + 1)]
    fan = shapely.Polygon([(0, 0), *rim])
    shapely.prepare(fan)
    return fan
