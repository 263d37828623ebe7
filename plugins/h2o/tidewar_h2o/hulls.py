"""Where hulls touch. A hull is all the water within half its beam of its keel."""

from math import cos, dist, radians, sin
from typing import Protocol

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


def alongside(one: Footprint, other: Footprint, gap: float) -> bool:
    """Whether no more than `gap` inches of water lie between two hulls."""
    if dist(one.at, other.at) > (_span(one) + _span(other)) / 2 + gap + tw.TOLERANCE:
        return False
    return _keel(one).dwithin(_keel(other), (one.beam + other.beam) / 2 + gap + tw.TOLERANCE)


def clear_run(
    battle: tw.Battle, ship: tw.Unit, run: float, longest: float
) -> tuple[float, tw.Unit | None]:
    """How much of a run straight ahead is open water, and the vessel that cuts it short.

    A hull that the ship already overlaps does not stop it, so the two can draw apart.
    """
    (x, y), angle = ship.position.at, radians(ship.position.heading)
    east, north = sin(angle), cos(angle)
    middle = x + east * run / 2, y + north * run / 2
    blocker = None
    for other in battle.units_within(middle, (run + _span(ship) + longest) / 2):
        if other is ship or other.kind != "vessel" or other.layer != ship.layer:
            continue
        dx, dy = other.position.at[0] - x, other.position.at[1] - y
        if abs(dx * north - dy * east) > (_span(other) + ship.beam) / 2:
            continue
        if (room := _room_before(ship, other, run)) < run:
            run, blocker = room, other
    return run, blocker


def _room_before(ship: tw.Unit, other: tw.Unit, run: float) -> float:
    keel, clearance = _keel(other), (ship.beam + other.beam) / 2
    bow = tw.ahead(ship.at, ship.heading, _half_keel(ship))
    course = shapely.linestrings((bow, tw.ahead(bow, ship.heading, run)))
    if not course.dwithin(keel, clearance) or _keel(ship).dwithin(keel, clearance - _STOP_SHORT):
        return run
    met = shapely.get_coordinates(course.intersection(keel.buffer(clearance))).tolist()
    return max(0.0, min(dist(bow, point) for point in met) - _STOP_SHORT) if met else run


def _span(unit: Footprint) -> float:
    return max(unit.length, unit.beam)


def _half_keel(unit: Footprint) -> float:
    # A keel of no length is no valid line.
    return max(tw.TOLERANCE, (unit.length - unit.beam) / 2)


def _keel(unit: Footprint) -> shapely.Geometry:
    half = _half_keel(unit)
    ends = tw.ahead(unit.at, unit.heading, -half), tw.ahead(unit.at, unit.heading, half)
    return shapely.linestrings(ends)  # type: ignore[return-value]
