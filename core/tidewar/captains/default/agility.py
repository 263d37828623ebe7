"""How a unit handles, worked out from the moves that it has on offer."""

from collections.abc import Sequence
from math import dist, inf
from operator import attrgetter
from typing import NamedTuple, Self

from tidewar.captains.default.notes import Notes
from tidewar.captains.room import Escape
from tidewar.captains.ties import TIE
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.previews import Odds, Preview
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.space.geometry import TOLERANCE, Point, ahead
from tidewar.engine.space.sea import Sea


class Manoeuvre(NamedTuple):
    """An order's path, the heading and speed that it ends on, and the degrees that it turns."""

    order: Order | None
    path: Sequence[Point]
    heading: float
    speed: float
    turn: float
    aground: bool = False
    odds: Sequence[Odds] = ()

    @classmethod
    def of(cls, sea: Sea, me: Contact, order: Order, preview: Preview) -> Self:
        at, heading, _ = me.motion()
        path = preview.path if preview.path and preview.path[0] == at else (at, *preview.path)
        ends_on = heading if preview.heading is None else preview.heading
        speed = sum(map(dist, path, path[1:])) if preview.speed is None else abs(preview.speed)
        met = None
        if sea.scenery:  # A preview may ignore scenery, or may stop just short of it.
            _, met = sea.clip(
                (*path, ahead(path[-1], ends_on, TIE if path[-1] != at else 0)), me.layer
            )
            path = sea.clip(path, me.layer)[0] if met else path
        turn = (ends_on - heading + 180) % 360 - 180
        return cls(order, path, ends_on, speed, turn, bool(met), preview.odds)


class Agility(NamedTuple):
    """What a unit's next move can be, if it is like this one's choices.

    It can `turn` so many degrees, to its `hands`: -1 for port and 1 for starboard. It runs `swing`
    inches as it does. Its `pace` is its longest run. `braking` is the speed that it can shed,
    which is all of it unless it has momentum, and `turning` what it sheds in a turn.
    """

    turn: float = 180.0
    hands: tuple[int, ...] = (-1, 1)
    swing: float = 0.0
    pace: float = 1.0
    braking: float = inf
    turning: float = inf

    @classmethod
    def of(cls, view: View, me: Contact, moves: Sequence[Manoeuvre]) -> "Agility":
        """Moves that only turn, or never do, add to what the unit's other moves have shown."""
        known = view.memory.setdefault(cls, {})
        usual: Agility = known.get(me.name) or cls()
        if len(moves) == 1:
            return usual
        turns = [it.turn for it in moves]
        hands = (-1,) * (min(turns) < -TOLERANCE) + (1,) * (max(turns) > TOLERANCE)
        turn = max(-min(turns), max(turns))
        afloat = [it for it in moves if not it.aground] or moves
        fastest = max(afloat, key=attrgetter("speed"))
        hardest = max([abs(it.turn) for it in afloat]) - TOLERANCE
        hard_over = [it.speed for it in afloat if abs(it.turn) >= hardest]
        found = usual._replace(turn=turn, hands=hands) if hands else usual
        if any(it.path[-1] != it.path[0] for it in moves):
            found = found._replace(swing=min(hard_over), pace=max(fastest.speed, 1.0))
            if _has_momentum(view, me, fastest):
                found = found._with_momentum(me.speed, min(it.speed for it in afloat), hard_over)
            else:  # The wind may carry it further on another heading.
                found = found._replace(swing=max(found.swing, usual.swing))
        known[me.name] = found
        return found

    def _with_momentum(self, speed: float, slowest: float, hard_over: Sequence[float]) -> Self:
        """One that could stop now shows only how fast it gains speed, and may shed it as fast."""
        braking = speed - slowest if slowest else max(speed, self.pace - speed)
        turning = speed - self.swing if self.swing else max(hard_over) - speed
        return self._replace(braking=braking, turning=max(0.0, turning))

    def escapes(self) -> list[Escape]:
        least = self.swing if self.braking == inf else 0.0
        turns = [Escape(hand * self.turn, self.turning, least) for hand in self.hands]
        return turns if least else [Escape(0, self.braking), *turns]

    def run_on(self, speed: float, down_to: float = 0.0) -> float:
        """The inches that it would run in slowing from one speed to another."""
        if speed - self.braking <= down_to:
            return 0.0
        braking = max(self.braking, 0.5)
        return max(0.0, (speed**2 - down_to**2) / (2 * braking) - (speed - down_to) / 2)


def _has_momentum(view: View, me: Contact, move: Manoeuvre) -> bool:
    """Whether a move would end elsewhere if the unit were going faster."""
    known, order = Notes.of(view).momentum, move.order
    if order is None:
        return False
    if type(order) not in known:
        ((_, other),) = view.previews(me, [order], speed=me.speed + 1)
        known[type(order)] = bool(other and other.path and other.path[-1] != move.path[-1])
    return known[type(order)]
