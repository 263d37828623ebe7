"""Where units start: berths along each side's edge, dealt out and scattered for each battle."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from math import ceil, dist, floor
from typing import NamedTuple

import shapely

from tidewar.engine.dice import Dice
from tidewar.engine.ecs.components import Position
from tidewar.engine.setup import Placement, Side
from tidewar.engine.space.geometry import Point, bearing
from tidewar.engine.space.sea import Edge, Sea

INWARDS: Mapping[Edge, float] = {"west": 90, "east": 270, "north": 180, "south": 0}
OPPOSITE: Mapping[Edge, Edge] = {"west": "east", "east": "west", "north": "south", "south": "north"}

_SET_BACK = 6.0
_WIDEST, _TIGHTEST = 12.0, 6.0
_SCATTER = 2.0
_SPARE_TRIES = 200


class Berth(NamedTuple):
    at: Point
    heading: float
    scatter: float


def home_edges(chosen: Mapping[str, Edge | None]) -> dict[str, Edge]:
    """Fill in missing edges with the least used, preferring one that faces another side."""
    used = [edge for edge in chosen.values() if edge]
    edges = {}
    for side, edge in chosen.items():
        if edge is None:
            edge = min(INWARDS, key=lambda each: (used.count(each), OPPOSITE[each] not in used))
            used.append(edge)
        edges[side] = edge
    return edges


def facing(at: Point, side: str | None, edges: Mapping[str, Edge], sea: Sea) -> float:
    """Straight across the table if the enemy is opposite, and otherwise towards its centre."""
    if side is None:
        return 0.0
    if set(edges.values()) == {edges[side], OPPOSITE[edges[side]]}:
        return float(INWARDS[edges[side]])
    return bearing(at, (sea.width / 2, sea.height / 2))


def berths(count: int, side: str | None, edges: Mapping[str, Edge], sea: Sea) -> list[Berth] | None:
    """Places for a side's units, clear of scenery, or None if there is no room.

    Sides on one edge share it equally. Units on no side line up across the middle. If there is
    room, a berth is nearer to its own edge than to a rival's next to it, by the tightest pitch.
    """
    edge = "west" if side is None else edges[side]
    sharing = [None] if side is None else [name for name in edges if edges[name] == edge]
    front, deep = (sea.height, sea.width) if edge in ("west", "east") else (sea.width, sea.height)
    lane = front / len(sharing)
    first = deep / 2 if side is None else min(_SET_BACK, deep / 8)
    pitch = min(_WIDEST, lane, max(_TIGHTEST, lane / count))
    while (ceil(count / floor(lane / pitch + 1e-9)) - 1) * pitch > deep / 4:
        pitch *= 0.9
    abreast, scatter = floor(lane / pitch + 1e-9), min(_SCATTER, pitch / 6, first / 2)
    scenery = shapely.STRtree([piece.outline for piece in sea.scenery if piece.layers])
    middle = lane * (sharing.index(side) + 0.5)  # type: ignore[arg-type]
    next_door = set(edges.values()) - {edge, OPPOSITE[edge]}

    def in_ranks(
        pitch: float, width: Callable[[int], int], rivals: Collection[Edge]
    ) -> list[Berth] | None:
        """`width` gives a rank's files from the berths that are still wanted."""
        found: list[Berth] = []
        depth, tries = first, 3 * count + _SPARE_TRIES
        while len(found) < count and depth + scatter < deep / (2 if rivals else 1) and tries > 0:
            rank = width(count - len(found))
            tries -= rank
            for file in range(rank):
                at = _from_edge(edge, middle + pitch * (file - (rank - 1) / 2), depth, sea)
                cornered = any(dist(at, sea.beyond(it, at)) < depth + _TIGHTEST for it in rivals)
                if not cornered and _is_clear(at, scatter, scenery):
                    found.append(Berth(at, facing(at, side, edges, sea), scatter))
            depth += pitch
        return found[:count] if len(found) >= count else None

    def line_up(rivals: Collection[Edge] = ()) -> list[Berth] | None:
        """Scenery may block the middle of the lane all the way across, and leave its sides open."""
        usual = in_ranks(pitch, partial(min, abreast), rivals)
        return usual or in_ranks(pitch / 2, lambda _: 2 * abreast, rivals)

    return (line_up(next_door) if next_door and side and sea.clear_corners else None) or line_up()


def deal(
    units: Sequence[Placement], sides: Mapping[str, Side], dice: Dice
) -> Iterator[tuple[Placement, Position]]:
    """One battle's positions. Berths are shuffled, so that no list's order gives an edge."""
    pools: dict[str | None, list[Placement]] = {}
    for unit in units:
        if unit.scatter:
            pools.setdefault(unit.side, []).append(unit)
    alike: dict[tuple[Edge, int], list[str]] = {}
    for name, side in sides.items():
        if name in pools:
            alike.setdefault((side.edge, len(pools[name])), []).append(name)
    for names in alike.values():  # Fleets of one size on one edge draw for their lanes.
        pools.update(zip(names, dice.shuffled([pools[name] for name in names]), strict=True))
    for unit in units:
        if not unit.scatter:
            yield unit, Position(unit.at, unit.heading)
            continue
        pool, reach = pools[unit.side], unit.scatter
        berth = pool.pop(dice.d(len(pool)) - 1)
        x, y = berth.at
        at = x + dice.between(-reach, reach), y + dice.between(-reach, reach)
        yield unit, Position(at, unit.heading if unit.keeps_heading else berth.heading)


def _from_edge(edge: Edge, along: float, depth: float, sea: Sea) -> Point:
    """Each edge's layout is the opposite edge's turned half round."""
    return {
        "west": (depth, sea.height - along),
        "east": (sea.width - depth, along),
        "south": (along, depth),
        "north": (sea.width - along, sea.height - depth),
    }[edge]


def _is_clear(at: Point, reach: float, scenery: shapely.STRtree) -> bool:
    if not len(scenery):
        return True
    zone = shapely.box(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach)
    return not len(scenery.query(zone, "intersects"))
