"""The table: its size, its edges and its scenery."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from typing import Literal, get_args

import shapely

from tidewar.base.spelling import unknown
from tidewar.engine.space.geometry import TOLERANCE, Point, ahead, bearing

Edge = Literal["west", "east", "north", "south"]
Layer = Literal["air", "surface", "shallow", "deep"]

LAYERS = frozenset(get_args(Layer))

STOP_SHORT = 0.01
"""Inches between a unit and the scenery that stopped it, so that it can move away again."""

_BERTH = 2.5


def check_layers(layers: Iterable[str]) -> None:
    """A misspelt layer would match nothing, and so quietly change a rule."""
    for layer in layers:
        if layer not in LAYERS:
            raise ValueError(unknown("layer", layer, sorted(LAYERS)))


@dataclass(frozen=True, slots=True)
class Scenery:
    """A reef, wreck or island that blocks movement in the given layers."""

    name: str
    points: tuple[Point, ...]
    layers: tuple[Layer, ...]
    outline: shapely.Polygon = field(init=False, repr=False, compare=False)
    bounds: tuple[float, float, float, float] = field(init=False, repr=False, compare=False)
    corners: tuple[Point, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        outline = shapely.Polygon(self.points)
        object.__setattr__(self, "outline", outline)
        object.__setattr__(self, "bounds", outline.bounds)
        berth = outline.convex_hull.buffer(_BERTH, join_style="mitre", mitre_limit=2)
        corners = shapely.get_coordinates(berth)
        object.__setattr__(self, "corners", tuple(map(tuple, corners[:-1].tolist())))

    def distance_along(self, start: Point, end: Point) -> float | None:
        """How far a straight run gets before it meets this scenery, if it does."""
        west, south, east, north = self.bounds
        (x1, y1), (x2, y2) = start, end
        if max(x1, x2) < west or min(x1, x2) > east or max(y1, y2) < south or min(y1, y2) > north:
            return None
        run = shapely.linestrings((start, end))
        if start == end or not self.outline.intersects(run):
            return None
        met = shapely.get_coordinates(self.outline.intersection(run)).tolist()
        return min((dist(start, point) for point in met), default=None)


@dataclass(frozen=True, slots=True)
class Sea:
    """The playing area. Under `edges = "withdraw"` a unit that leaves it is out of the battle."""

    width: float
    height: float
    edges: Literal["withdraw", "open"]
    scenery: tuple[Scenery, ...] = ()

    def edge_crossed(self, point: Point) -> Edge | None:
        """The edge that a point lies beyond, or None on the table. The edge itself is on it."""
        x, y = point
        if 0 <= x <= self.width and 0 <= y <= self.height:
            return None
        beyond: dict[Edge, float] = {
            "west": -x,
            "east": x - self.width,
            "south": -y,
            "north": y - self.height,
        }
        edge = max(beyond, key=beyond.__getitem__)
        return edge if beyond[edge] > TOLERANCE else None

    def beyond(self, edge: Edge, start: Point, margin: float = 0) -> Point:
        """The point `margin` past an edge, straight out from `start`."""
        x, y = start
        return {
            "west": (-margin, y),
            "east": (self.width + margin, y),
            "south": (x, -margin),
            "north": (x, self.height + margin),
        }[edge]

    def clamp(self, point: Point, margin: float = 0) -> Point:
        """The nearest point that is at least `margin` inside every edge."""
        x, y = point
        return min(max(x, margin), self.width - margin), min(max(y, margin), self.height - margin)

    def way_round(self, start: Point, goal: Point, layer: Layer) -> Point:
        """Where to head next: `goal` if the way is open, or else a corner of what blocks it."""
        piece = self.clip((start, goal), layer)[1]
        if piece is None:
            return goal

        def detour(corner: Point) -> tuple[bool, float]:
            shut = self.edge_crossed(corner) or self.clip((start, corner), layer)[1]
            hidden = piece.distance_along(corner, goal) is not None
            more = piece.outline.length / 4 if hidden else 0
            return bool(shut), dist(start, corner) + dist(corner, goal) + more

        corners = [each for each in piece.corners if dist(start, each) > _BERTH]
        return min(corners, key=detour, default=goal)

    def scenery_at(self, point: Point, layer: Layer) -> Scenery | None:
        """The scenery that covers a point, if any."""
        for piece in self.scenery:
            if layer in piece.layers and shapely.intersects_xy(piece.outline, *point):
                return piece
        return None

    def clip(self, path: Sequence[Point], layer: Layer) -> tuple[Sequence[Point], Scenery | None]:
        """The part of a path that can be travelled, and the scenery that cut it short."""
        if not self.scenery:
            return path, None
        for leg, (start, end) in enumerate(pairwise(path), 1):
            met = [
                (reach, index)
                for index, piece in enumerate(self.scenery)
                if layer in piece.layers and (reach := piece.distance_along(start, end)) is not None
            ]
            if met:
                reach, index = min(met)
                stop = ahead(start, bearing(start, end), max(0, reach - STOP_SHORT))
                return [*path[:leg], stop], self.scenery[index]
        return path, None
