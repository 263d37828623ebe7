"""Where hulls touch. A hull is all the water within half its beam of its keel."""

from collections.abc import Iterable
from math import cos, dist, inf, radians, sin, sqrt
from typing import Protocol, TypeVar

import shapely

import tidewar as tw

_STOP_SHORT = 0.05
"""Inches left between a boat and the hull that stopped it."""


class Footprint(Protocol):
    """A unit, or a captain's idea of one."""

    @property
    def at(self) -> tw.Point: ...
    @property
    def heading(self) -> float: ...
    @property
    def length(self) -> float: ...
    @property
    def beam(self) -> float: ...


F = TypeVar("F", bound=Footprint)


def alongside(one: Footprint, other: Footprint, gap: float) -> bool:
    """Whether no more than `gap` inches of water lie between two hulls."""
    touching = (one.beam + other.beam) / 2 + gap + tw.TOLERANCE
    if dist(one.at, other.at) > _half_keel(one) + _half_keel(other) + touching:
        return False
    return _keel(one).dwithin(_keel(other), touching)


def clear_run(ship: Footprint, run: float, hulls: Iterable[F]) -> tuple[float, F | None]:
    """How much of a run straight ahead is open water, and the hull that cuts it short.

    A hull that the ship already overlaps does not stop it, so the two can draw apart.
    """
    (x, y), angle = ship.at, radians(ship.heading)
    east, north = sin(angle), cos(angle)
    beam, bow, blocker = ship.beam, _half_keel(ship), None
    for other in hulls:
        other_x, other_y = other.at
        aside = (other_x - x) * north - (other_y - y) * east
        ahead = (other_x - x) * east + (other_y - y) * north - bow
        extent = (other.length + other.beam + beam) / 2
        if not (-extent < aside < extent and -extent < ahead < run + extent):
            continue
        slant, clearance = radians(other.heading) - angle, (beam + other.beam) / 2
        room = _first_touch(aside, ahead, slant, _half_keel(other), clearance)
        if -tw.TOLERANCE <= room < run:
            run, blocker = max(0.0, room - _STOP_SHORT), other
    return run, blocker


def _first_touch(aside: float, ahead: float, slant: float, half: float, clearance: float) -> float:
    """How far a bow goes before it is within `clearance` of a keel, given in the bow's frame."""
    across, along = sin(slant), cos(slant)
    first = inf
    for side in (1, -1):
        end_aside = aside + side * half * across
        if abs(end_aside) < clearance:
            first = min(first, ahead + side * half * along - sqrt(clearance**2 - end_aside**2))
        flank_aside = aside + side * clearance * along
        if abs(flank_aside) < half * abs(across):
            first = min(first, ahead - side * clearance * across - flank_aside * along / across)
    return first


def _half_keel(unit: Footprint) -> float:
    # A keel of no length is no valid line.
    return max(tw.TOLERANCE, (unit.length - unit.beam) / 2)


def _keel(unit: Footprint) -> shapely.LineString:
    at, heading, half = unit.at, unit.heading, _half_keel(unit)
    return shapely.LineString((tw.ahead(at, heading, -half), tw.ahead(at, heading, half)))
