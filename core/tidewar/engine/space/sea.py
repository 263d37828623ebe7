"""The table: its size, its edges and its scenery."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import dist
from typing import Literal, NamedTuple, get_args

from tidewar.base.spelling import unknown
from tidewar.engine.space.geometry import TOLERANCE, Point, ahead, bearing
from tidewar.engine.space.routes import Charts, route
from tidewar.engine.space.scenery import Layer as Layer, Scenery as Scenery

Edge = Literal["west", "east", "north", "south"]

LAYERS = frozenset(get_args(Layer))

STOP_SHORT = 0.01
"""Inches between a unit and the scenery that stopped it, so that it can move away again."""

_SLIP_STEPS = 24
_SLIP_DEGREES = 15


def check_layers(layers: Iterable[str]) -> None:
    """A misspelt layer would match nothing, and so quietly change a rule."""
    for layer in layers:
        if layer not in LAYERS:
            raise ValueError(unknown("layer", layer, sorted(LAYERS)))


class Passage(NamedTuple):
    """The part of a move that is made, and the scenery that took from it."""

    path: Sequence[Point]
    stopped_by: Scenery | None = None
    slowed_by: Scenery | None = None


@dataclass(frozen=True, slots=True)
class Sea:
    """The playing area. Under `edges = "withdraw"` a unit that leaves it is out of the battle."""

    width: float
    height: float
    edges: Literal["withdraw", "open"]
    scenery: tuple[Scenery, ...] = ()
    clear_corners: bool = True
    _charts: Charts = field(default_factory=dict, init=False, repr=False, compare=False)
    """What route-finding has worked out. It never changes an answer, so battles share it."""

    @property
    def extent(self) -> str:
        """The table's bounds, in words."""
        return f"x runs from 0 to {self.width:g}, and y from 0 to {self.height:g}"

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
        """Where to head next: the first corner of the route to `goal`, or else `goal` itself."""
        found = route(self, start, goal, layer)
        return found.points[0] if found else goal

    def scenery_at(self, point: Point, layer: Layer) -> Scenery | None:
        """The scenery that covers a point, if any."""
        return next((it for it in self.scenery if layer in it.layers and it.covers(point)), None)

    def blocks_fire(self, start: Point, end: Point, *layers: Layer) -> Scenery | None:
        """TW-1: the scenery, if any, that stops a shot between two points in these layers.

        A shot goes over or under a piece that leaves the shooter's or the target's layer open.
        """
        for piece in self.scenery:
            if (
                not piece.low
                and piece.layers
                and piece.meets(start, end)
                and all(layer in piece.layers for layer in layers)
            ):
                return piece
        return None

    def is_clear(self, path: Sequence[Point], layer: Layer) -> bool:
        """Whether no scenery would stop a move along a path."""
        for piece in self.scenery:
            if layer in piece.layers:
                for start, end in pairwise(path):
                    if piece.meets(start, end):
                        return False
        return True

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

    def travel(self, path: Sequence[Point], layer: Layer) -> Passage:
        """TW-2: how much of a path a vessel or creature makes, over slow ground and up to land."""
        left, spent, slowed_by = sum(map(dist, path, path[1:])), 0.0, None
        for leg, (start, end) in enumerate(pairwise(path), 1):
            for near, far, piece in self._ground(start, end, layer):
                rate = piece.slows if piece else 1.0
                slowed_by = slowed_by or piece
                if slowed_by and spent + (far - near) * rate > left + TOLERANCE:
                    stop = ahead(start, bearing(start, end), near + (left - spent) / rate)
                    return Passage(*self.clip([*path[:leg], stop], layer), slowed_by)
                spent += (far - near) * rate
        return Passage(*self.clip(path, layer))

    def effort(self, path: Sequence[Point], layer: Layer) -> float:
        """The inches of movement that a path takes, slow ground included."""
        return sum(
            (far - near) * (piece.slows if piece else 1.0)
            for start, end in pairwise(path)
            for near, far, piece in self._ground(start, end, layer)
        )

    def slip(self, start: Point, end: Point, layer: Layer) -> list[Point]:
        """The points of a run as long as that to `end`, which follows any shore that it meets."""
        path, met = self.clip((start, end), layer)
        if met is None:
            return [end]
        wanted, points = bearing(start, end), [path[-1]]
        step = (dist(start, end) - dist(start, path[-1])) / _SLIP_STEPS
        hands: tuple[int, ...] = (1, -1)
        last = 0
        for _ in range(_SLIP_STEPS):
            # It keeps the shore on one hand and never doubles back, so it gets out of a bay.
            for turn, hand in product(range(max(0, last - 90), 360, _SLIP_DEGREES), hands):
                heading = wanted + hand * turn
                if self.is_clear(
                    (points[-1], ahead(points[-1], heading, step + STOP_SHORT)), layer
                ):
                    points.append(ahead(points[-1], heading, step))
                    hands, last = (hand,) if turn else hands, turn
                    break
        return points

    def _ground(
        self, start: Point, end: Point, layer: Layer
    ) -> Iterator[tuple[float, float, Scenery | None]]:
        """A run in stretches: from and to how many inches, and the slowest ground under each."""
        slow = [it for it in self.scenery if it.slows_in(layer) and it.meets(start, end)]
        if not slow:
            yield 0.0, dist(start, end), None
            return
        cuts = {0.0, dist(start, end), *(cut for it in slow for cut in it.crossings(start, end))}
        for near, far in pairwise(sorted(cuts)):
            middle = ahead(start, bearing(start, end), (near + far) / 2)
            under = [it for it in slow if it.covers(middle)]
            yield near, far, max(under, key=lambda it: it.slows, default=None)
