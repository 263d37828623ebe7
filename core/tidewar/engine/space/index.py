"""The one spatial index. It finds what is near a point: by scanning few, by a grid for many."""

from collections.abc import Callable, Iterable
from math import dist, inf
from operator import attrgetter

from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import TOLERANCE, Point
from tidewar.engine.space.grid import Grid

CROWD = 50
"""From this many units a grid beats a scan."""

_AGE = attrgetter("entity")


class SpatialIndex:
    """Some `units`, oldest first. In a crowd they are also filed on a grid."""

    __slots__ = ("_listed", "_members", "grid")

    def __init__(self, units: Iterable[Unit] = ()) -> None:
        self._members = dict.fromkeys(units)
        self._listed: tuple[Unit, ...] | None = None
        self.grid: Grid | None = None

    @property
    def units(self) -> tuple[Unit, ...]:
        """As they are now. A rule may go through them while others come and go."""
        if self._listed is None:
            self._listed = tuple(self._members)
        return self._listed

    def add(self, unit: Unit) -> None:
        self._members[unit] = None
        self._listed = None
        if self.grid is not None:
            self.grid.file(unit)

    def remove(self, unit: Unit) -> None:
        del self._members[unit]
        self._listed = None
        if self.grid is not None:
            self.grid.drop(unit)

    def refresh(self) -> None:
        """Forget the grid. The next search of a crowd draws it afresh."""
        self.grid = None

    def near(self, point: Point, radius: float) -> list[Unit]:
        """The units no more than `radius` away, oldest first."""
        if len(self._members) < CROWD:
            return [unit for unit in self._members if dist(point, unit._position.at) <= radius]
        around = self._filed().in_box(point, radius, radius, radius, radius)
        found = [unit for unit in around if dist(point, unit._position.at) <= radius]
        return sorted(found, key=_AGE)

    def nearest(
        self,
        point: Point,
        accept: Callable[[Unit], bool],
        heading: float = 0.0,
        arc: float = 180.0,
        slack: float = TOLERANCE,
    ) -> list[Unit]:
        """The nearest accepted unit, with any that tie with it.

        Give `heading` and `arc` if `accept` takes none outside them, to narrow the search.
        """
        if len(self._members) < CROWD:
            return _nearest_of(self._members, point, accept, -inf, inf, slack)
        searched = -inf
        for radius, units in self._filed().outwards(point, heading, arc):
            # Stop short of the rim, so that all that may tie have been found too.
            if tied := _nearest_of(units, point, accept, searched, radius - slack, slack):
                return tied
            searched = radius - slack
        return []

    def _filed(self) -> Grid:
        if self.grid is None:
            self.grid = Grid(self.units)
        return self.grid


def _nearest_of(
    units: Iterable[Unit],
    point: Point,
    accept: Callable[[Unit], bool],
    searched: float,
    limit: float,
    slack: float,
) -> list[Unit]:
    """The nearest accepted unit that is beyond `searched` and within `limit`, and its ties."""
    ranked = [(dist(point, unit._position.at), unit.entity, unit) for unit in units]
    ranked.sort()
    tied: list[Unit] = []
    for distance, _, unit in ranked:
        if distance > limit:
            break
        if distance > searched and accept(unit):
            if not tied:
                limit = distance + slack
            tied.append(unit)
    return tied
