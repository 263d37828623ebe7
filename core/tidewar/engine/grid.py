"""A crowd filed by squares of sea, so that a search looks only at its own neighbourhood.

An STRtree cannot be changed, and so would have to be built again as each boat moved.
"""

from collections.abc import Sequence
from math import floor, hypot, inf

from tidewar.engine.geometry import TOLERANCE, Point
from tidewar.engine.units import Unit

SQUARE = 16.0

Square = tuple[int, int]

Spread = tuple[float, ...]
"""How far a search goes north, east, south and west, as shares of its radius."""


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
        x, y = unit.position.at
        if not (self._west <= x <= self._east and self._south <= y <= self._north):
            self._west, self._east = min(self._west, x), max(self._east, x)
            self._south, self._north = min(self._south, y), max(self._north, y)
        square = floor(x / SQUARE), floor(y / SQUARE)
        if self._filed.get(unit) != square:
            self.drop(unit)
            self._filed[unit] = square
            self._squares.setdefault(square, []).append(unit)

    def drop(self, unit: Unit) -> None:
        if square := self._filed.pop(unit, None):
            self._squares[square].remove(unit)

    def around(self, point: Point, radius: float, spread: Spread) -> list[Unit]:
        """Every unit in a box round a point, and some beside it, in no set order."""
        (x, y), (north, east, south, west) = point, spread
        columns = _span(x - radius * west, x + radius * east, self._west, self._east)
        rows = _span(y - radius * south, y + radius * north, self._south, self._north)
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

    def furthest(self, point: Point) -> float:
        """A distance from a point beyond which there is no unit."""
        x, y = point
        return hypot(max(x - self._west, self._east - x), max(y - self._south, self._north - y))


def _span(low: float, high: float, least: float, most: float) -> range:
    """The squares along one axis that hold the stretch from `low` to `high`, within bounds."""
    low, high = max(least, low - 2 * TOLERANCE), min(most, high + 2 * TOLERANCE)
    return range(floor(low / SQUARE), floor(high / SQUARE) + 1) if low <= high else range(0)
