"""Where hulls touch. A hull is all the water within half its beam of its keel."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, dist, inf, radians
from typing import Protocol, TypeVar

import shapely

from tidewar.engine.space.geometry import TOLERANCE, Point, ahead, turn_towards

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
        if not (-reach <= aside <= reach and -reach <= along <= run + reach):
            continue
        # The box round its hull, square to the run, throws out most of the rest.
        half = _half_keel(other)
        wide, long = ahead((0, 0), other.heading - heading, half)
        wide, long = abs(wide) + clearance, abs(long) + clearance
        if -wide < aside < wide and -long < along < run + long:
            room = _first_touch(bow, heading, (at, other.heading, half), clearance)
            if room < run:
                run, blocker = max(0.0, room - _STOP_SHORT), other
    return run, blocker


@lru_cache(maxsize=64)  # A captain tries a run, and then the rule makes it.
def _first_touch(
    bow: Point, heading: float, lying: tuple[Point, float, float], clearance: float
) -> float:
    """How far a bow goes before it comes within `clearance` of a keel: inf if it never does.

    Each step closes the gap at the present rate. A hull is convex, so no step overshoots.
    """
    keel, gone, at = _line(*lying), 0.0, shapely.points(bow)
    gap = keel.distance(at) - clearance
    while gap >= -TOLERANCE:
        here, nearest = shapely.get_coordinates(shapely.shortest_line(at, keel)).tolist()
        closing = cos(radians(turn_towards(here, heading, nearest)))
        if closing <= TOLERANCE:
            break
        gone += gap / closing
        at = shapely.points(ahead(bow, heading, gone))
        if (gap := keel.distance(at) - clearance) <= TOLERANCE:
            return gone
    return inf


def _half_keel(unit: Footprint) -> float:
    # A keel of no length is no valid line.
    return max(TOLERANCE, (unit.length - unit.beam) / 2)


def _keel(unit: Footprint) -> shapely.LineString:
    return _line(unit.at, unit.heading, _half_keel(unit))


@lru_cache(maxsize=256)
def _line(middle: Point, heading: float, half: float) -> shapely.LineString:
    return shapely.linestrings((ahead(middle, heading, -half), ahead(middle, heading, half)))
