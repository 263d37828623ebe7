"""The one spatial index. It finds what is near a point: by scanning few, by a grid for many."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import islice
from math import dist, inf
from operator import attrgetter

from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.geometry import TOLERANCE, Point
from tidewar.engine.space.grid import ANYWHERE, Grid, Search

CROWD = 50
"""From this many units a grid beats a scan."""

_AGE = attrgetter("entity")

_Ring = list[tuple[float, int, Unit]]
"""Units by distance, and then by age."""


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
        if radius == inf:
            return list(self._members)
        if len(self._members) < CROWD:
            return [unit for unit in self._members if dist(point, unit._position.at) <= radius]
        around = self._filed().in_box(point, radius, radius, radius, radius)
        found = [unit for unit in around if dist(point, unit._position.at) <= radius]
        return sorted(found, key=_AGE)

    def closest(
        self, point: Point, most: int, accept: Callable[[Unit], bool] | None, search: Search
    ) -> list[Unit]:
        """No more than `most` accepted units, the nearest ones, oldest first."""
        outwards = (unit for _, ring in self._rings(point, search) for _, _, unit in ring)
        return sorted(islice(filter(accept, outwards) if accept else outwards, most), key=_AGE)

    def nearest(
        self,
        point: Point,
        accept: Callable[[Unit], bool],
        search: Search = ANYWHERE,
        slack: float = TOLERANCE,
    ) -> list[Unit]:
        """The nearest accepted unit, with any that tie with it."""
        tied: list[Unit] = []
        limit = inf
        for rim, ring in self._rings(point, search):
            for distance, _, unit in ring:
                if distance > limit:
                    break
                if accept(unit):
                    if not tied:
                        limit = distance + slack
                    tied.append(unit)
            if rim >= limit:
                break
        return tied

    def _rings(self, point: Point, search: Search) -> Iterable[tuple[float, _Ring]]:
        """Ever wider rings round a point, each with the radius of its rim."""
        if len(self._members) < CROWD:
            return [(inf, _ring(self._members, point, search.skipping, -inf, search.radius))]
        return self._rings_on_grid(point, search)

    def _rings_on_grid(self, point: Point, search: Search) -> Iterator[tuple[float, _Ring]]:
        searched = -inf
        for rim, units in self._filed().outwards(point, search):
            yield rim, _ring(units, point, search.skipping, searched, rim)
            searched = rim

    def _filed(self) -> Grid:
        if self.grid is None:
            self.grid = Grid(self.units)
        return self.grid


def _ring(
    units: Iterable[Unit], point: Point, skipping: Container[object], inner: float, outer: float
) -> _Ring:
    ring = [
        (distance, unit.entity, unit)
        for unit in units
        if unit.side not in skipping
        and inner < (distance := dist(point, unit._position.at)) <= outer
    ]
    ring.sort()
    return ring
