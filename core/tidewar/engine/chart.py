"""Finds the vessels, creatures and people near a point: by scanning few, by a grid for many."""

from collections.abc import Callable, Sequence
from math import cos, dist, inf, radians
from operator import attrgetter

from tidewar.engine.geometry import TOLERANCE, Point
from tidewar.engine.grid import SQUARE, Grid, Spread
from tidewar.engine.units import Unit

CROWD = 50
"""From this many units a grid beats a scan."""

_AGE = attrgetter("entity")
_ALL_ROUND: Spread = (1.0, 1.0, 1.0, 1.0)


class Chart:
    """The bodies on the table, oldest first. In a crowd they are also on a `grid`."""

    __slots__ = ("bodies", "grid")

    def __init__(self) -> None:
        self.bodies: tuple[Unit, ...] = ()
        self.grid: Grid | None = None

    def add(self, *units: Unit) -> None:
        self.bodies += units
        if self.grid is None:
            self.refresh()
        else:
            for unit in units:
                self.grid.file(unit)

    def remove(self, unit: Unit) -> None:
        index = self.bodies.index(unit)
        self.bodies = self.bodies[:index] + self.bodies[index + 1 :]
        if self.grid is not None:
            self.grid.drop(unit)

    def refresh(self) -> None:
        """Draw the grid afresh, if there is a crowd."""
        self.grid = Grid(self.bodies) if len(self.bodies) >= CROWD else None

    def near(self, point: Point, radius: float) -> list[Unit]:
        """The bodies no more than `radius` away, oldest first."""
        if self.grid is None:
            return [unit for unit in self.bodies if dist(point, unit.position.at) <= radius]
        around = self.grid.around(point, radius, _ALL_ROUND)
        found = [unit for unit in around if dist(point, unit.position.at) <= radius]
        return sorted(found, key=_AGE)

    def nearest(
        self,
        point: Point,
        accept: Callable[[Unit], bool],
        heading: float = 0.0,
        arc: float = 180.0,
    ) -> list[Unit]:
        """The nearest accepted body, with any that tie with it.

        Give `heading` and `arc` if `accept` takes none outside them, to narrow the search.
        """
        if self.grid is None:
            return _nearest_of(self.bodies, point, accept, -inf, inf)
        spread = _spread(heading, arc) if arc < 180 else _ALL_ROUND
        searched, radius, furthest = -inf, SQUARE, self.grid.furthest(point)
        while True:
            around = self.grid.around(point, radius, spread)
            whole = len(around) == len(self.bodies) or not radius < furthest
            tied = _nearest_of(around, point, accept, searched, inf if whole else radius)
            if tied or whole:
                return tied
            searched, radius = radius, radius * (2 if around else 4)


def _spread(heading: float, arc: float) -> Spread:
    """The box round an arc, a little widened so that rounding loses nothing on its edge."""
    off = [abs((compass - heading + 180) % 360 - 180) - arc - 0.01 for compass in (0, 90, 180, 270)]
    return tuple(cos(radians(min(90, max(0, each)))) for each in off)


def _nearest_of(
    units: Sequence[Unit],
    point: Point,
    accept: Callable[[Unit], bool],
    searched: float,
    limit: float,
) -> list[Unit]:
    """The nearest accepted unit that is beyond `searched` and within `limit`, and its ties."""
    ranked = [(dist(point, unit.position.at), unit.entity, unit) for unit in units]
    ranked.sort()
    tied: list[Unit] = []
    for distance, _, unit in ranked:
        if distance > limit:
            break
        if distance > searched and accept(unit):
            if not tied:
                limit = distance + TOLERANCE
            tied.append(unit)
    return tied
