"""Finds the vessels, creatures and people near a point: by scanning few, by STRtree for many."""

from collections.abc import Callable, Sequence
from math import dist, inf
from operator import itemgetter

import shapely

from tidewar.engine.geometry import TOLERANCE, Point
from tidewar.engine.units import Unit

CROWD = 50
"""From this many units an index beats a scan."""

_FIRST_SEARCH = 16.0
_MOST_DRIFT = 24.0
_DISTANCE = itemgetter(0)


class Chart:
    """The bodies on the table, oldest first.

    Units that move one at a time would force a new tree for each. Instead the tree is kept, and
    searches are widened by the furthest that any unit has drifted from its indexed place.
    """

    __slots__ = ("_drift", "_places", "_tree", "bodies", "indexed")

    def __init__(self) -> None:
        self.bodies: tuple[Unit, ...] = ()
        self._tree: shapely.STRtree | None = None
        self.indexed: Sequence[Unit] = ()
        self._places: dict[Unit, Point] = {}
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

    def candidates(self, point: Point, radius: float) -> Sequence[Unit]:
        """Every body within `radius`, and some that are not."""
        if len(self.bodies) < CROWD:
            return self.bodies
        if self._tree is None:
            self.indexed, self._drift = self.bodies, 0.0
            self._places = {unit: unit.position.at for unit in self.bodies}
            self._tree = shapely.STRtree(shapely.points(list(self._places.values())))
        (x, y), reach = point, radius + self._drift + 2 * TOLERANCE
        found = self._tree.query(shapely.box(x - reach, y - reach, x + reach, y + reach))
        found.sort()
        return [unit for unit in map(self.indexed.__getitem__, found.tolist()) if unit.on_table]

    def nearest(self, point: Point, accept: Callable[[Unit], bool]) -> list[Unit]:
        """The nearest accepted body, with any that tie with it."""
        radius = _FIRST_SEARCH
        while True:
            candidates = self.candidates(point, radius)
            whole = len(candidates) == len(self.bodies)
            ranked = [(dist(point, unit.position.at), unit) for unit in candidates]
            ranked.sort(key=_DISTANCE)
            tied: list[Unit] = []
            limit = inf if whole else radius
            for distance, unit in ranked:
                if distance > limit:
                    break
                if accept(unit):
                    if not tied:
                        limit = distance + TOLERANCE
                    tied.append(unit)
            if tied or whole:
                return tied
            radius *= 2
