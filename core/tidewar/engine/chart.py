"""Finds the vessels, creatures and people near a point: by scanning few, by STRtree for many."""

from collections.abc import Callable, Sequence
from math import cos, dist, hypot, inf, radians
from operator import itemgetter

import shapely

from tidewar.engine.geometry import TOLERANCE, Point
from tidewar.engine.units import Unit

CROWD = 50
"""From this many units an index beats a scan."""

_FIRST_SEARCH = 16.0
_MOST_DRIFT = 24.0
_DISTANCE = itemgetter(0)

Spread = tuple[float, ...]
"""How far a search goes north, east, south and west, as shares of its radius."""

_ALL_ROUND: Spread = (1.0, 1.0, 1.0, 1.0)


def _spread(heading: float, arc: float) -> Spread:
    """The box round an arc, a little widened so that rounding loses nothing on its edge."""
    off = [abs((compass - heading + 180) % 360 - 180) - arc - 0.01 for compass in (0, 90, 180, 270)]
    return tuple(cos(radians(min(90, max(0, each)))) for each in off)


class Chart:
    """The bodies on the table, oldest first.

    Units that move one at a time would force a new tree for each. Instead the tree is kept, and
    searches are widened by the furthest that any unit has drifted from its indexed place.
    """

    __slots__ = ("_bounds", "_drift", "_places", "_tree", "bodies", "indexed")

    def __init__(self) -> None:
        self.bodies: tuple[Unit, ...] = ()
        self._tree: shapely.STRtree | None = None
        self.indexed: Sequence[Unit] = ()
        self._places: dict[Unit, Point] = {}
        self._bounds = [0.0] * 4
        self._drift = 0.0

    def add(self, *units: Unit) -> None:
        self.bodies += units
        self._tree = None

    def remove(self, unit: Unit) -> None:
        index = self.bodies.index(unit)
        self.bodies = self.bodies[:index] + self.bodies[index + 1 :]

    def moved(self, unit: Unit) -> None:
        if self._tree is not None and unit in self._places:
            self._drift = max(self._drift, dist(self._places[unit], unit.position.at))
            if self._drift > _MOST_DRIFT:
                self._tree = None

    def refresh(self) -> None:
        """Index afresh at the next search, which keeps searches narrow."""
        self._tree = None

    def candidates(
        self, point: Point, radius: float, spread: Spread = _ALL_ROUND
    ) -> Sequence[Unit]:
        """Every body within `radius`, and some that are not."""
        if len(self.bodies) < CROWD:
            return self.bodies
        tree = self._index() if self._tree is None else self._tree
        (x, y), (north, east, south, west), slack = point, spread, self._drift + 2 * TOLERANCE
        low = x - radius * west - slack, y - radius * south - slack
        high = x + radius * east + slack, y + radius * north + slack
        found = tree.query([shapely.box(*low, *high)])[1].tolist()  # A list of one is quicker.
        found.sort()
        return [unit for unit in map(self.indexed.__getitem__, found) if unit.on_table]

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
        if len(self.bodies) < CROWD:
            return _nearest_of(self.bodies, point, accept, inf)
        radius, spread = _FIRST_SEARCH, _spread(heading, arc) if arc < 180 else _ALL_ROUND
        while True:
            candidates = self.candidates(point, radius, spread)
            whole = len(candidates) == len(self.bodies) or radius > self._furthest(point)
            tied = _nearest_of(candidates, point, accept, inf if whole else radius)
            if tied or whole:
                return tied
            if arc < 180 and self._drift and len(candidates) > CROWD:
                self.refresh()  # The allowance for drift is letting in a crowd from behind.
            radius *= 2 if candidates else 4

    def _index(self) -> shapely.STRtree:
        self.indexed, self._drift = self.bodies, 0.0
        self._places = {unit: unit.position.at for unit in self.bodies}
        points = shapely.points(list(self._places.values()))
        self._bounds = shapely.total_bounds(points).tolist()
        self._tree = shapely.STRtree(points)
        return self._tree

    def _furthest(self, point: Point) -> float:
        """A distance from a point beyond which there is no body."""
        (x, y), (west, south, east, north) = point, self._bounds
        return hypot(max(x - west, east - x), max(y - south, north - y)) + self._drift


def _nearest_of(
    units: Sequence[Unit], point: Point, accept: Callable[[Unit], bool], limit: float
) -> list[Unit]:
    ranked = [(dist(point, unit.position.at), unit) for unit in units]
    ranked.sort(key=_DISTANCE)
    tied: list[Unit] = []
    for distance, unit in ranked:
        if distance > limit:
            break
        if accept(unit):
            if not tied:
                limit = distance + TOLERANCE
            tied.append(unit)
    return tied
