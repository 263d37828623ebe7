"""PT-1: the thrust helm. Orders are written in secret, and speed carries over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple, Self

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import Between, EitherSide
from tidewar.engine.decisions.orderbook import Fault
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.previews import Course, Preview
from tidewar.engine.ecs.components import Thrust
from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.arcs import TurnArc
from tidewar.engine.space.geometry import Point, ahead
from tidewar.parts.built import Built
from tidewar.parts.moves import modified_run, preview_move

POINT = 30
"""Degrees in a point of turn: one hour on the clock face."""

ABOUT_TURN = 6
RULE = "PT-1"


class Handling(NamedTuple):
    """All that decides which helm orders a unit can carry out, and the rules to cite if not."""

    speed: int
    top_speed: int
    thrust: int
    most_turn: int
    free_pivot: bool
    speed_rule: str = RULE
    thrust_rule: str = RULE

    @property
    def pivots(self) -> bool:
        return self.free_pivot and not self.speed


@lru_cache(maxsize=4096, typed=True)
def helm_fault(can: Handling, change: int, turn: int) -> Fault | None:
    """Why a speed change and turn is impossible, if it is."""
    speed, thrust = can.speed + change, abs(change) + abs(turn)
    if not (isinstance(change, int) and isinstance(turn, int)):
        return Fault("speed and turns go by whole points", can.thrust_rule)
    if can.pivots and not change:
        return None
    if speed < 0:
        return Fault("there is no reverse", can.speed_rule)
    if speed > can.top_speed and change > 0:
        return Fault(f"its top speed is {can.top_speed}", can.speed_rule)
    if thrust > can.thrust:
        return Fault(f"that takes {thrust} thrust, and it has {can.thrust}", can.thrust_rule)
    if not TurnArc((0, 0), 0, POINT * can.most_turn).allows(POINT * turn):
        why = f"thrust {can.thrust} allows a turn of at most {can.most_turn}"
        return Fault(why, can.thrust_rule)
    return None


def plot(start: Point, heading: float, inches: float, turn: int) -> tuple[Point, Point]:
    """The mid-point and end of a move. The smaller half of the turn comes first."""
    middle = ahead(start, heading + POINT * int(turn / 2), inches / 2)
    return middle, ahead(middle, heading + POINT * turn, inches / 2)


@dataclass(slots=True)
class WrittenHelm:
    """This turn's helm order, until it is carried out."""

    secret: ClassVar[bool] = True

    helm: "Helm | None" = None


class WriteHelm(Decision):
    """Write its secret helm order. With none, it holds its course and speed."""

    asked_of = Built

    def default_order(self) -> str:
        return "+0"


def _handling(battle: Battle, unit: Unit) -> Handling:
    return unit.type.handling(battle, unit)  # type: ignore[attr-defined, no-any-return]


def _speed_changes(battle: Battle, unit: Unit) -> tuple[int, int]:
    can = _handling(battle, unit)
    return -min(can.speed, can.thrust), max(0, min(can.thrust, can.top_speed - can.speed))


def _most_points(battle: Battle, unit: Unit) -> int:
    can = _handling(battle, unit)
    return ABOUT_TURN if can.pivots else can.most_turn


@dataclass(slots=True)
class Helm(Order):
    """Change speed, and turn by points to port (negative) or starboard.

    The unit's type gives its limits, as `handling(battle, unit)`.
    """

    decision: ClassVar[type[Decision]] = WriteHelm
    example = "+2 P1"
    pattern = r"(?P<text>[+-] ?{int}(?: ?[ps] ?{int})?|[ps] ?{int}(?: ?[+-] ?{int})?)"
    kept_in: ClassVar[type[WrittenHelm]] = WrittenHelm
    move_rule: ClassVar[str] = RULE

    change: Annotated[int, Between(_speed_changes, step=1, label="Speed change", binding=False)] = 0
    turn: Annotated[int, EitherSide(_most_points, 1, label="Points of turn", binding=False)] = 0

    @classmethod
    def parse(cls, **groups: str) -> Self:
        parts = dict(re.findall(r"([-+ps]) ?(\d+)", groups["text"].lower()))
        plus, minus, starboard, port = (int(parts.get(sign, 0)) for sign in "+-sp")
        return cls(plus - minus, starboard - port)

    def __str__(self) -> str:
        turn = f"{'P' if self.turn < 0 else 'S'}{abs(self.turn):g}" if self.turn else ""
        return f"{self.change:+} {turn}".strip() if self.change or not turn else turn

    def describe(self) -> str:
        pace = f"{'speed up' if self.change > 0 else 'slow down'} by {abs(self.change)}"
        turn = f"turn {POINT * abs(self.turn)}° to {'port' if self.turn < 0 else 'starboard'}"
        parts = [pace] * bool(self.change) + [turn] * bool(self.turn)
        return " and ".join(parts).capitalize() or "Hold course and speed"

    @classmethod
    def every(cls, thrust: int, top_speed: int) -> Iterator[Self]:
        """All that a drive might ever allow, the gentlest turns first."""
        for turn in sorted(range(1 - ABOUT_TURN, ABOUT_TURN + 1), key=abs):
            spare = min(top_speed, thrust - abs(turn)) if 2 * abs(turn) <= thrust + 1 else 0
            for change in sorted(range(-spare, spare + 1), key=abs):
                yield cls(change, turn)

    @classmethod
    def offer(cls, battle: Battle, unit: Unit) -> Iterator[Self]:
        if (written := unit.get(cls.kept_in)) and written.helm is None:
            can = _handling(battle, unit)
            yield from cls.every(unit[Thrust].full, can.top_speed)

    @classmethod
    def area(cls, battle: Battle, unit: Unit) -> list[TurnArc]:
        can = _handling(battle, unit)
        slowest, fastest = (can.speed + change for change in _speed_changes(battle, unit))
        return [TurnArc(unit.at, unit.heading, POINT * can.most_turn, slowest, fastest)]

    def joined_to(self, written: "Helm | None") -> Self | None:
        """A speed change and a turn make one clause, even if written apart. None if they clash."""
        if written is None:
            return self
        if (written.change and self.change) or (written.turn and self.turn):
            return None
        return type(self)(written.change + self.change, written.turn + self.turn)

    def check(self, battle: Battle, unit: Unit) -> Fault | None:
        can: Handling = unit.type.handling(battle, unit)  # type: ignore[attr-defined]
        written = unit[self.kept_in].helm
        if helm := self.joined_to(written) if written else self:
            return helm_fault(can, helm.change, helm.turn)
        return Fault("an order has one speed change and one turn", can.thrust_rule)

    def carry_out(self, battle: Battle, unit: Unit) -> None:
        position = unit.position
        position.speed += self.change
        if unit.on_table and (position.speed or self.turn):
            self._course(battle, unit, position.speed).follow(battle, unit)
        elif unit.on_table and self.change:
            battle.move(unit, rule=self.move_rule)

    def preview(self, battle: Battle, unit: Unit) -> Preview:
        helm = self.joined_to(unit[self.kept_in].helm) or self
        return preview_move(battle, unit, unit.speed + helm.change, helm._course)

    def _course(self, battle: Battle, unit: Unit, speed: float) -> Course:
        inches = speed and modified_run(battle, unit, speed, self.move_rule)
        through = plot(unit.at, unit.heading, inches, self.turn)
        return Course(through, unit.heading + POINT * self.turn, speed, self.move_rule)

    @classmethod
    def move_all(cls, battle: Battle) -> None:
        """Each unit with a thrust helm changes speed and moves as written, or holds its course."""
        for unit, written in battle.query(cls.kept_in):
            helm, written.helm = written.helm, None
            # A unit that was disabled since it wrote the order cannot carry it out.
            if not (helm and unit.active and battle.carry_out(unit, helm)) and unit.speed:
                cls().carry_out(battle, unit)


def write_helms(battle: Battle) -> None:
    """Each unit with a thrust helm writes its order in secret."""
    for unit, _ in battle.query(WrittenHelm):
        if unit.active:
            battle.command(unit, WriteHelm(), _write)


def _write(battle: Battle, unit: Unit, order: Order) -> bool:
    if not isinstance(order, Helm):
        return battle.carry_out(unit, order)
    written = unit[WrittenHelm]
    # An order may come in two parts, so it is checked whole, when it is carried out.
    if not (helm := order.joined_to(written.helm)):
        battle.refuse(unit, order, "an order has one speed change and one turn", RULE)
        return False
    written.helm = helm
    if question := battle.question:
        question.given.append(order)
    return True
