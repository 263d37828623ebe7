"""Where hulls touch. A hull is all the water within half its beam of its keel."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, dist, radians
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
    east, north = ahead((0, 0), heading, 1)
    for other in hulls:
        (other_x, other_y), extent = other.at, (other.length + other.beam + beam) / 2
        aside = (other_x - x) * north - (other_y - y) * east
        along = (other_x - x) * east + (other_y - y) * north
        if abs(aside) > extent or not -extent < along < ship.length / 2 + run + extent:
            continue
        bow = ahead((x, y), heading, _half_keel(ship))
        keel, clearance = _keel(other), (beam + other.beam) / 2
        if keel.dwithin(
            shapely.linestrings((bow, ahead(bow, heading, run))), clearance - TOLERANCE
        ):
            room = _first_touch(bow, heading, keel, clearance)
            if room is not None:
                run, blocker = max(0.0, room - _STOP_SHORT), other
    return run, blocker


def _first_touch(
    bow: Point, heading: float, keel: shapely.LineString, clearance: float
) -> float | None:
    """How far a bow that will come within `clearance` of a keel goes first. None if it is there.

    Each step closes the gap at the present rate. A hull is convex, so no step overshoots.
    """
    gone, at = 0.0, shapely.points(bow)
    if keel.distance(at) < clearance - TOLERANCE:
        return None
    while (gap := keel.distance(at) - clearance) > TOLERANCE:
        here, nearest = shapely.get_coordinates(shapely.shortest_line(at, keel)).tolist()
        gone += gap / cos(radians(turn_towards(here, heading, nearest)))
        at = shapely.points(ahead(bow, heading, gone))
    return gone


def _half_keel(unit: Footprint) -> float:
    # A keel of no length is no valid line.
    return max(TOLERANCE, (unit.length - unit.beam) / 2)


def _keel(unit: Footprint) -> shapely.LineString:
    return _line(unit.at, unit.heading, _half_keel(unit))


@lru_cache(maxsize=256)
def _line(middle: Point, heading: float, half: float) -> shapely.LineString:
    return shapely.linestrings((ahead(middle, heading, -half), ahead(middle, heading, half)))
