"""One piece of scenery, and where a straight run meets it."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from typing import Literal

import shapely

from tidewar.engine.space.geometry import Point

Layer = Literal["air", "surface", "shallow", "deep"]


@dataclass(frozen=True, slots=True)
class Scenery:
    """A reef, wreck or island that blocks movement in `layers`, and fire too unless it is `low`.

    In the water that it leaves open, each inch inside it costs `slows` inches of a move.
    """

    name: str
    points: tuple[Point, ...]
    layers: tuple[Layer, ...]
    low: bool = False
    slows: float = 1.0
    outline: shapely.Polygon = field(init=False, repr=False, compare=False)
    bounds: tuple[float, float, float, float] = field(init=False, repr=False, compare=False)
    _shore: shapely.STRtree = field(init=False, repr=False, compare=False)
    """Its sides, indexed, so that a coast of many corners costs little more than a box."""

    def __post_init__(self) -> None:
        outline = shapely.Polygon(self.points)
        shapely.prepare(outline)
        sides = shapely.linestrings(list(pairwise((*self.points, self.points[0]))))
        object.__setattr__(self, "outline", outline)
        object.__setattr__(self, "bounds", outline.bounds)
        object.__setattr__(self, "_shore", shapely.STRtree(sides))

    def slows_in(self, layer: Layer) -> bool:
        """Whether it is slow ground for a unit in that layer."""
        return self.slows > 1 and layer != "air" and layer not in self.layers

    def meets(self, start: Point, end: Point) -> bool:
        """Whether a straight run touches this scenery."""
        west, south, east, north = self.bounds
        (x1, y1), (x2, y2) = start, end
        if max(x1, x2) < west or min(x1, x2) > east or max(y1, y2) < south or min(y1, y2) > north:
            return False
        return start != end and self.outline.intersects(shapely.linestrings((start, end)))

    def covers(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.outline, *point))

    def distance_along(self, start: Point, end: Point) -> float | None:
        """How far a straight run gets before it meets this scenery, if it does."""
        if not self.meets(start, end):
            return None
        return 0.0 if self.covers(start) else min(self.crossings(start, end), default=None)

    def crossings(self, start: Point, end: Point) -> list[float]:
        """How far along a straight run it crosses the outline, each time that it does."""
        run = shapely.linestrings((start, end))
        sides = self._shore.geometries[self._shore.query(run, "intersects")]
        met = shapely.get_coordinates(shapely.intersection(sides, run)).tolist()
        return [dist(start, point) for point in met]
