"""Where hulls touch. A hull is all the water within half its beam of its keel."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist, inf, sqrt
from typing import Protocol, TypeVar

import shapely

from tidewar.engine.space.geometry import TOLERANCE, Point, ahead

_STOP_SHORT = 0.05
"""Inches left between a vessel and the hull that stopped it."""


class Footprint(Protocol):
    """A unit, or a captain's idea of one."""

    @property
    def at(self) -> Point: ...
    @property
    def heading(self) -> float: ...
    @property
    def length(self) -> float: ...
    @property
    def beam(self) -> float: ...


F = TypeVar("F", bound=Footprint)


def alongside(one: Footprint, other: Footprint, gap: float) -> bool:
    """Whether no more than `gap` inches of water lie between two hulls."""
    touching = (one.beam + other.beam) / 2 + gap + TOLERANCE
    if dist(one.at, other.at) > _half_keel(one) + _half_keel(other) + touching:
        return False
    return _keel(one).dwithin(_keel(other), touching)


def clear_run(ship: Footprint, run: float, hulls: Iterable[F]) -> tuple[float, F | None]:
    """How much of a run straight ahead is open water, and the hull that cuts it short.

    A hull that the ship's bow already overlaps does not stop it, so the two can draw apart.
    """
    (x, y), heading, beam, blocker = ship.at, ship.heading, ship.beam, None
    (east, north), forward = ahead((0, 0), heading, 1), _half_keel(ship)
    bow = x + east * forward, y + north * forward
    for other in hulls:
        at, clearance = other.at, (beam + other.beam) / 2
        dx, dy, reach = at[0] - bow[0], at[1] - bow[1], other.length / 2 + clearance
        aside, along = dx * north - dy * east, dx * east + dy * north
        if -reach <= aside <= reach and -reach <= along <= run + reach:
            lie = ahead((0, 0), other.heading - heading, 1)
            room = _first_touch((aside, along), lie, _half_keel(other), clearance)
            if room < run:
                run, blocker = max(0.0, room - _STOP_SHORT), other
    return run, blocker


def _first_touch(middle: Point, lie: Point, half: float, clearance: float) -> float:
    """How far north a point goes from (0, 0) before it is `clearance` from a keel.

    The keel runs `half` each way from `middle` in the direction `lie`. The answer is inf if the
    point never comes so near, only grazes it, or is nearer already.
    """
    (x, y), (across, up) = middle, lie
    meets = []
    for end in (-half, half):
        if (chord := clearance**2 - (x + end * across) ** 2) > TOLERANCE:
            meets.append(y + end * up - sqrt(chord))
    if abs(across) > TOLERANCE:
        for side in (-clearance, clearance):
            if abs(step := -(x + side * up) / across) <= half:
                meets.append(y - side * across + step * up)
    first = min(meets, default=inf)
    return max(0.0, first) if first >= -TOLERANCE else inf


def _half_keel(unit: Footprint) -> float:
    # A keel of no length is no valid line.
    return max(TOLERANCE, (unit.length - unit.beam) / 2)


def _keel(unit: Footprint) -> shapely.LineString:
    return _line(unit.at, unit.heading, _half_keel(unit))


@lru_cache(maxsize=256)
def _line(middle: Point, heading: float, half: float) -> shapely.LineString:
    return shapely.linestrings((ahead(middle, heading, -half), ahead(middle, heading, half)))
