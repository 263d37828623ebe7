"""Units filed by square of sea, so that a search in a crowd looks only at the squares nearby.

An STRtree cannot be changed, and so would have to be built again as each boat moved.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, floor, hypot, inf, radians

from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import TOLERANCE, Point

_SQUARE = 16.0
_WIDER = 0.01
"""Degrees added to an arc, so that rounding loses nothing on its edge."""

Square = tuple[int, int]


@dataclass(slots=True)
class Search:
    """Narrows a search to a `radius`, and to the sides that it is not `skipping`.

    `heading` and `arc` are only a hint, for a caller that will take nothing outside them.
    """

    radius: float = inf
    skipping: tuple[str | None, ...] = ()
    heading: float = 0.0
    arc: float = 180.0


ANYWHERE = Search()


class Grid:
    """Units by square, and the bounds of everywhere that they have been."""

    __slots__ = ("_east", "_filed", "_north", "_south", "_squares", "_west")

    def __init__(self, units: Sequence[Unit]) -> None:
        self._squares: dict[Square, list[Unit]] = {}
        self._filed: dict[Unit, Square] = {}
        self._west = self._south = inf
        self._east = self._north = -inf
        for unit in units:
            self.file(unit)

    def file(self, unit: Unit) -> None:
        """Put a unit in the square where it now is."""
        x, y = unit.at
        if not (self._west <= x <= self._east and self._south <= y <= self._north):
            self._west, self._east = min(self._west, x), max(self._east, x)
            self._south, self._north = min(self._south, y), max(self._north, y)
        square = floor(x / _SQUARE), floor(y / _SQUARE)
        if self._filed.get(unit) != square:
            self.drop(unit)
            self._filed[unit] = square
            self._squares.setdefault(square, []).append(unit)

    def drop(self, unit: Unit) -> None:
        if square := self._filed.pop(unit, None):
            self._squares[square].remove(unit)

    def in_box(
        self, point: Point, north: float, east: float, south: float, west: float
    ) -> list[Unit]:
        """Every unit within so many inches each way of a point, and some more, in no set order."""
        x, y = point
        columns = _span(x - west, x + east, self._west, self._east)
        rows = _span(y - south, y + north, self._south, self._north)
        squares = self._squares
        found: list[Unit] = []
        if len(columns) * len(rows) > len(squares):
            for (column, row), units in squares.items():
                if column in columns and row in rows:
                    found += units
        else:
            for column in columns:
                for row in rows:
                    found += squares.get((column, row), ())
        return found

    def outwards(self, point: Point, search: Search) -> Iterator[tuple[float, list[Unit]]]:
        """Ever wider radii, up to the search's own, each with the units that may lie within it."""
        (x, y), heading, arc = point, search.heading, search.arc
        rooms = self._north - y, self._east - x, y - self._south, x - self._west
        furthest = hypot(max(rooms[0], rooms[2]), max(rooms[1], rooms[3]))
        shares = [1.0] * 4
        for way, room in enumerate(rooms if arc < 180 else ()):
            off = abs((90 * way - heading + 180) % 360 - 180)
            shares[way] = cos(radians(min(90, max(0, off - arc - _WIDER))))
            if off + arc + _WIDER < 90:  # The whole arc runs out of units on this side.
                furthest = min(furthest, room / cos(radians(off + arc + _WIDER)))
        radius, furthest, skipping = _SQUARE, min(furthest, search.radius), search.skipping
        while True:
            reach = min(radius, search.radius)
            found = self.in_box(point, *[reach * share for share in shares])
            last = len(found) == len(self._filed) or not radius < furthest
            if skipping:
                found = [unit for unit in found if unit.side not in skipping]
            yield search.radius if last else radius, found
            if last:
                return
            radius *= 2 if found else 6


def _span(low: float, high: float, least: float, most: float) -> range:
    """The squares along one axis that hold the stretch from `low` to `high`, within bounds."""
    low, high = max(least, low - 2 * TOLERANCE), min(most, high + 2 * TOLERANCE)
    return range(floor(low / _SQUARE), floor(high / _SQUARE) + 1) if low <= high else range(0)
