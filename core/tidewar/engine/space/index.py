"""Finds the vessels, creatures and people near a point: by scanning few, by a grid for many."""

from collections.abc import Callable, Sequence
from math import dist, inf
from operator import attrgetter

from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import TOLERANCE, Point
from tidewar.engine.space.grid import Grid

CROWD = 50
"""From this many units a grid beats a scan."""

_AGE = attrgetter("entity")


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
        around = self.grid.in_box(point, radius, radius, radius, radius)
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
        searched = -inf
        for radius, units in self.grid.outwards(point, heading, arc):
            if tied := _nearest_of(units, point, accept, searched, radius):
                return tied
            searched = radius
        return []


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
