"""How a unit handles, worked out from the moves that it has on offer."""

from collections.abc import Sequence
from math import dist, inf
from typing import NamedTuple, Self

from tidewar.captains.default.notes import Notes
from tidewar.captains.room import Escape
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.previews import Preview
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.space.geometry import Point, ahead
from tidewar.engine.space.sea import Sea
from tidewar.captains.ties import TIE


class Move(NamedTuple):
    """An order's path, the heading and speed that it ends on, and the degrees that it turns."""

    order: Order | None
    path: Sequence[Point]
    heading: float
    speed: float
    turn: float
    aground: bool = False

    @classmethod
    def of(cls, sea: Sea, me: Contact, order: Order, preview: Preview) -> Self:
        at, heading, _ = me.motion()
        path = preview.path if preview.path and preview.path[0] == at else (at, *preview.path)
        ends_on = heading if preview.heading is None else preview.heading
        speed = sum(map(dist, path, path[1:])) if preview.speed is None else abs(preview.speed)
        met = None
        if sea.scenery:  # A preview may ignore scenery, or may stop just short of it.
            _, met = sea.clip((*path, ahead(path[-1], ends_on, TIE if path[-1] != at else 0)), me.layer)
            path = sea.clip(path, me.layer)[0] if met else path
        return cls(order, path, ends_on, speed, (ends_on - heading + 180) % 360 - 180, bool(met))


class Handling(NamedTuple):
    """What a unit's next move can be, if it is like this one's choices.

    It can `turn` so many degrees, running `swing` inches as it does. Its `pace` is its longest
    run, and `braking` the speed that it can shed: all of it, unless it has momentum.
    """

    turn: float
    swing: float
    pace: float
    braking: float
    escapes: tuple[Escape, ...]

    @classmethod
    def of(cls, view: View, me: Contact, moves: Sequence[Move]) -> Self:
        notes, speed = Notes.of(view), me.speed
        moves = [it for it in moves if not it.aground] or moves
        fastest = max(moves, key=lambda it: it.speed)
        slowest = min(it.speed for it in moves)
        turn = max(abs(it.turn) for it in moves)
        hard_over = [it.speed for it in moves if abs(it.turn) > turn - 1e-6]
        swing, pace = min(hard_over), max(fastest.speed, 1.0)
        if not _has_momentum(view, me, fastest):
            least = notes.least_run[me.name] = max(swing, notes.least_run.get(me.name, 0.0))
            escapes = Escape(turn, inf, least), Escape(-turn, inf, least)
            return cls(turn, swing, pace, inf, escapes)
        # One that could stop now shows only how fast it gains speed, and may shed it as fast.
        braking = speed - slowest if slowest else max(speed, fastest.speed - speed)
        turning = max(0.0, speed - swing if swing else max(hard_over) - speed)
        escapes = Escape(turn, turning), Escape(-turn, turning)
        return cls(turn, swing, pace, braking, (Escape(0, braking), *escapes))

    def run_on(self, speed: float, down_to: float = 0.0) -> float:
        """The inches that it would run in slowing from one speed to another."""
        if speed - self.braking <= down_to:
            return 0.0
        braking = max(self.braking, 0.5)
        return max(0.0, (speed**2 - down_to**2) / (2 * braking) - (speed - down_to) / 2)


def _has_momentum(view: View, me: Contact, move: Move) -> bool:
    """Whether a move would end elsewhere if the unit were going faster."""
    known, order = Notes.of(view).momentum, move.order
    if order is None:
        return False
    if type(order) not in known:
        ((_, other),) = view.previews(me, [order], speed=me.speed + 1)
        known[type(order)] = bool(other and other.path and other.path[-1] != move.path[-1])
    return known[type(order)]
