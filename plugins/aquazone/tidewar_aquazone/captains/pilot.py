"""The moves that a unit can make, and the risk in each of leaving the table or hitting scenery."""

from cmath import phase, rect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import floor, inf

import tidewar as tw
from tidewar.captains import clearance
from tidewar.parts import POINT, Handling, helm_fault, plot
from tidewar.space import Edge
from tidewar_aquazone.captains.blips import RADIANS, Blip, place, point
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm

BLOCKED = 50
"""The peril of a move that hits scenery. It outweighs any likely danger from missiles."""


@dataclass(frozen=True, slots=True)
class Track:
    """A helm order's move, as the unit sees it at the start: mid-point, end and new bow."""

    change: int
    turn: int
    speed: int
    middle: complex
    end: complex
    bow: complex

    @property
    def helm(self) -> Helm:
        return Helm(self.change, self.turn)


@lru_cache(maxsize=4096)
def track(speed: int, change: int, turn: int) -> Track:
    middle, end = plot((0, 0), 0, speed + change, turn)
    bow = rect(1, POINT * turn * RADIANS)
    return Track(change, turn, speed + change, place(middle), place(end), bow)


def points_to(seen: complex) -> int:
    """The turn that comes nearest to facing a place."""
    return round(phase(seen) / (POINT * RADIANS))


def legal_tracks(can: WriteOrders, options: AquaZone) -> tuple[Track, ...]:
    """Every speed change and turn that the rules allow."""
    return _legal(Handling(can.speed, can.top_speed, can.thrust, can.most_turn, options.free_pivot))


@lru_cache(maxsize=512)
def _legal(can: Handling) -> tuple[Track, ...]:
    helms = Helm.every(can.thrust, max(can.speed, can.top_speed))
    legal = [helm for helm in helms if not helm_fault(can, helm.change, helm.turn)]
    return tuple(track(can.speed, helm.change, helm.turn) for helm in legal)


@lru_cache(maxsize=1024)
def run_on(speed: int, thrust: int, down_to: float = 0) -> float:
    """The inches covered, after this move, in braking to a speed as hard as possible."""
    if not thrust:
        return 3 * speed
    return sum(max(0, it - thrust) for it in range(speed, floor(down_to), -thrust))


def peril(sea: tw.Sea, me: Blip, move: Track, thrust: int, leaving: Edge | None = None) -> float:
    """0 for a move that misses the scenery and leaves room to stop on the table.

    It grows the surer the move is to end badly. `leaving` is an edge that may be crossed.
    """
    end, danger = me.at + me.bow * move.end, 0.0
    stop = end + me.bow * move.bow * run_on(move.speed, thrust) if move.speed > thrust else end
    if not (0.0 <= stop.imag <= sea.width and 0.0 <= stop.real <= sea.height):
        danger += _overrun(sea, point(stop), leaving, 100)
    if not (0.0 <= end.imag <= sea.width and 0.0 <= end.real <= sea.height):
        danger += _overrun(sea, point(end), leaving, 1000)
    if sea.scenery and move.speed:
        path = point(me.at), point(me.at + me.bow * move.middle), point(end)
        danger += 0 if sea.is_clear(path, me.contact.layer) else BLOCKED
    return danger


def cheapest(
    sea: tw.Sea,
    me: Blip,
    can: WriteOrders,
    options: AquaZone,
    cost: Callable[[Track], float],
    leaving: Edge | None = None,
) -> Track:
    """The legal move with the least cost and peril. Peril is slow to find, so it comes last."""
    best, least = track(can.speed, 0, 0), inf
    for move in sorted(legal_tracks(can, options), key=cost):
        if (total := cost(move)) >= least:
            break
        if (total := total + peril(sea, me, move, can.thrust, leaving)) < least:
            best, least = move, total
    return best


def any_safe(view: tw.View, me: Blip, can: WriteOrders, moves: Sequence[Track]) -> Track:
    """A random one of the moves with no peril, or failing that the least perilous of all."""
    left = list(moves)
    while left:
        move = left.pop(view.dice.d(len(left)) - 1)
        if not peril(view.sea, me, move, can.thrust):
            return move
    return cheapest(view.sea, me, can, view.rules.options(AquaZone), lambda _: 0)


def _overrun(sea: tw.Sea, at: tw.Point, leaving: Edge | None, base: float) -> float:
    room = clearance(sea, at, leaving)
    return base - 10 * room if room < -tw.TOLERANCE else 0
