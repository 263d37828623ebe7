"""The way round scenery: the shortest chain of corners that keeps a berth from it.

The corners are those of the scenery grown by the berth and simplified, so their number follows
the shape of a coast and not how finely it was drawn. Which corners see each other is worked out
when first needed, and kept for the scenario.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING, NamedTuple

import shapely

from tidewar.engine.space.geometry import Point
from tidewar.engine.space.scenery import Layer

if TYPE_CHECKING:
    from tidewar.engine.space.sea import Sea

BERTHS = (2.5, 1.0, 0.2)
"""Inches kept from scenery. A narrower berth is taken only where a wider one finds no way."""

Charts = dict[tuple[Layer, bool, float], "Chart"]
"""By layer, whether slow ground is kept clear of too, and berth."""

_START = -1


class Route(NamedTuple):
    """The points to steer for in turn, and the inches of movement that they take."""

    points: tuple[Point, ...]
    length: float


def route(sea: Sea, start: Point, goal: Point, layer: Layer) -> Route | None:
    """The way to a goal, round slow ground too if that is quicker. None if there is no way.

    A goal inside scenery is moved to the shore. One past an edge may be met anywhere on that edge.
    """
    if not sea.scenery:
        return Route((goal,), dist(start, goal))
    best = _round_scenery(sea, start, goal, layer, avoid_slow=False)
    if best and best.length > sum(map(dist, (start, *best.points), best.points)) + BERTHS[-1]:
        detour = _round_scenery(sea, start, goal, layer, avoid_slow=True)
        if detour and detour.points[-1] == best.points[-1] and detour.length < best.length:
            return detour
    return best


def _round_scenery(
    sea: Sea, start: Point, goal: Point, layer: Layer, avoid_slow: bool
) -> Route | None:
    for berth in BERTHS:
        key = layer, avoid_slow, berth
        if key not in sea._charts:
            sea._charts[key] = Chart(sea, *key)
        if points := sea._charts[key].find(start, goal):
            return Route(points, sea.effort((start, *points), layer))
    return None


class _Corner(NamedTuple):
    """A place to turn, between its neighbours on the line that keeps the berth."""

    before: Point
    at: Point
    after: Point

    def is_rounded_towards(self, other: Point) -> bool:
        """Whether a line to here from `other` only grazes: no shortest way uses any other."""
        return _side(other, self.at, self.before) * _side(other, self.at, self.after) >= -1e-9


class Chart:
    """The corners round the scenery of one layer, at one berth."""

    def __init__(self, sea: Sea, layer: Layer, avoid_slow: bool, berth: float) -> None:
        pieces = [
            piece.outline
            for piece in sea.scenery
            if layer in piece.layers or (avoid_slow and piece.slows_in(layer))
        ]
        self._sea, self._berth = sea, berth
        self._land = shapely.union_all(pieces)
        shapely.prepare(self._land)
        grown = shapely.union_all(
            shapely.buffer(shapely.simplify(pieces, berth / 10), berth, quad_segs=2)
        )
        cleared = grown.simplify(berth / 4)
        self._corners = list(_outer_corners(cleared))
        self._shore = cleared.boundary if pieces else cleared
        if sea.edges == "withdraw":
            inset = min(berth / 2, sea.width / 4, sea.height / 4)
            table = shapely.box(inset, inset, sea.width - inset, sea.height - inset)
            # Where the berth runs off the table there may be a channel to leave by.
            exits = _points_of(self._shore.intersection(table.boundary))
            self._corners = [it for it in self._corners if sea.clamp(it.at, inset) == it.at]
            self._corners += [_Corner(at, at, at) for at in exits]
            self._shore = self._shore.intersection(table)
        self._links: dict[int, list[tuple[int, float]]] = {}
        self._joined: dict[tuple[int, int], bool] = {}

    def find(self, start: Point, goal: Point) -> tuple[Point, ...]:
        """The corners of the shortest way and then its end, by A*. Empty if there is none."""
        if self._is_open(start, goal, self._berth / 2):
            return (goal,)
        sea, corners = self._sea, self._corners
        edge = sea.edge_crossed(goal) if sea.edges == "withdraw" else None
        if edge is None:
            goal = self._afloat(goal)
        setting_out, arriving = self._margin(start), self._margin(goal)
        if self._is_open(start, goal, min(setting_out, arriving)):
            return (goal,)
        past = dist(goal, sea.clamp(goal))

        def end_from(at: Point) -> Point:
            return sea.beyond(edge, at, past) if edge else goal

        if edge and self._is_open(start, end_from(start), setting_out):
            return (end_from(start),)
        to_go = [dist(corner.at, end_from(corner.at)) for corner in corners]
        chain = self._search(
            [(dist(start, it.at), number) for number, it in enumerate(corners)],
            to_go,
            lambda at: self._is_open(start, at, setting_out),
            lambda at: self._is_open(at, end_from(at), arriving),
        )
        return (*chain, end_from(chain[-1])) if chain else ()

    def _search(
        self,
        firsts: list[tuple[float, int]],
        to_go: list[float],
        can_start: Callable[[Point], bool],
        can_end: Callable[[Point], bool],
    ) -> list[Point]:
        """A* in which a leg is tested only when it comes to the top of the heap."""
        heap = [(gone + to_go[number], gone, number, _START) for gone, number in firsts]
        heapify(heap)
        came_from: dict[int, int] = {}
        while heap:
            _, gone, number, previous = heappop(heap)
            at = self._corners[number].at
            if number in came_from:
                continue
            if not (can_start(at) if previous == _START else self._joins(previous, number)):
                continue
            came_from[number] = previous
            if can_end(at):
                chain = [number]
                while came_from[chain[-1]] != _START:
                    chain.append(came_from[chain[-1]])
                return [self._corners[each].at for each in reversed(chain)]
            for other, length in self._links_from(number):
                if other not in came_from:
                    heappush(heap, (gone + length + to_go[other], gone + length, other, number))
        return []

    def _joins(self, one: int, other: int) -> bool:
        if (one, other) not in self._joined:
            ends = self._corners[one].at, self._corners[other].at
            self._joined[one, other] = self._is_open(*ends, self._berth / 2)
        return self._joined[one, other]

    def _links_from(self, number: int) -> list[tuple[int, float]]:
        """The corners that might come next, and how far off they are."""
        if number not in self._links:
            here = self._corners[number]
            self._links[number] = [
                (other, dist(here.at, there.at))
                for other, there in enumerate(self._corners)
                if other != number
                and there.is_rounded_towards(here.at)
                and here.is_rounded_towards(there.at)
            ]
        return self._links[number]

    def _afloat(self, point: Point) -> Point:
        """The point itself, or the nearest open water if it is on land."""
        if self._shore.is_empty or not shapely.intersects_xy(self._land, *point):
            return point
        return _points_of(shapely.shortest_line(self._shore, shapely.points(point)))[0]

    def _margin(self, point: Point) -> float:
        """The room to ask of a leg that ends here: less than usual, if here is near the shore."""
        usual, place = self._berth / 2, shapely.points(point)
        return 0.9 * self._land.distance(place) if self._land.dwithin(place, usual) else usual

    def _is_open(self, start: Point, end: Point, margin: float) -> bool:
        leg = shapely.linestrings((start, end))
        # Most legs that are tried cross land, which is much the quicker test.
        return not (self._land.intersects(leg) or self._land.dwithin(leg, margin))


def _outer_corners(cleared: shapely.Geometry) -> Iterator[_Corner]:
    """The corners that jut into the water. No shortest way turns at any other."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(cleared))):
        points = _points_of(ring)[:-1]
        for (before, at), (_, after) in pairwise(pairwise([points[-1], *points, points[0]])):
            if _side(before, at, after) > 0:
                yield _Corner(before, at, after)


def _side(start: Point, end: Point, point: Point) -> float:
    """Above 0 if a point is to port of a line, and below if to starboard."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _points_of(geometry: shapely.Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(geometry).tolist()]
