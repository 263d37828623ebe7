"""AZ-1 to AZ-4: what a unit may be ordered to do, and how it moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple, Self, cast

import tidewar as tw
from tidewar.decisions import Between, Course, EitherSide, Fault, Movement, Preview
from tidewar.space import TurnArc
from tidewar_aquazone.components import WrittenOrder
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.forecasts import forecast
from tidewar_aquazone.types import Swimmer

POINT = 30
"""Degrees in a point of turn: one hour on the clock face."""

ABOUT_TURN = 6


class Handling(NamedTuple):
    """All that decides which helm orders a unit can carry out."""

    speed: int
    top_speed: int
    thrust: int
    most_turn: int
    free_pivot: bool

    @property
    def pivots(self) -> bool:
        return self.free_pivot and not self.speed


def handling(unit: tw.Unit, options: AquaZone) -> Handling:
    """AZ-2: at most half the thrust goes on turning."""
    design: Swimmer = unit.type  # type: ignore[assignment]
    rounds_up, top_speed = options.turn_rounding == "up", design.fastest(options)
    return _handling(unit.speed, top_speed, unit[tw.Thrust].current, rounds_up, options.free_pivot)


@lru_cache(maxsize=1024)
def _handling(speed: float, top_speed: int, thrust: int, rounds_up: bool, pivots: bool) -> Handling:
    return Handling(int(speed), top_speed, thrust, (thrust + rounds_up) // 2, pivots)


@lru_cache(maxsize=4096, typed=True)
def helm_fault(can: Handling, change: int, turn: int) -> Fault | None:
    """Why a speed change and turn is impossible, if it is."""
    speed, thrust = can.speed + change, abs(change) + abs(turn)
    if not (isinstance(change, int) and isinstance(turn, int)):
        return Fault("speed and turns go by whole points", "AZ-2")
    if can.pivots and not change:
        return None
    if speed < 0:
        return Fault("there is no reverse", "AZ-1")
    if speed > can.top_speed and change > 0:
        return Fault(f"its top speed is {can.top_speed}", "AZ-1")
    if thrust > can.thrust:
        return Fault(f"that takes {thrust} thrust, and it has {can.thrust}", "AZ-2")
    if not TurnArc((0, 0), 0, POINT * can.most_turn).allows(POINT * turn):
        return Fault(f"thrust {can.thrust} allows a turn of at most {can.most_turn}", "AZ-2")
    return None


def plot(start: tw.Point, heading: float, inches: float, turn: int) -> tuple[tw.Point, tw.Point]:
    """AZ-3: the mid-point and end of a move. The smaller half of the turn comes first."""
    middle = tw.ahead(start, heading + POINT * int(turn / 2), inches / 2)
    return middle, tw.ahead(middle, heading + POINT * turn, inches / 2)


def modified_run(battle: tw.Battle, unit: tw.Unit, inches: float, rule: str) -> float:
    """How far a unit goes, after other plugins' `Movement` modifiers."""
    run = max(0, battle.modify(Movement(unit, inches)).distance)
    if run != inches:
        battle.say(f'{unit.name}\'s move of {inches:g}" becomes {run:g}"', rule, unit=unit)
    return run


def _speed_changes(battle: tw.Battle, unit: tw.Unit) -> tuple[int, int]:
    can = handling(unit, battle.options(AquaZone))
    return -min(can.speed, can.thrust), max(0, min(can.thrust, can.top_speed - can.speed))


def _most_points(battle: tw.Battle, unit: tw.Unit) -> int:
    can = handling(unit, battle.options(AquaZone))
    return ABOUT_TURN if can.pivots else can.most_turn


@dataclass(slots=True)
class Helm(tw.Order):
    """Change speed, and turn by points to port (negative) or starboard."""

    decision, example = WriteOrders, "+2 P1"
    pattern = r"(?P<text>[+-] ?{int}(?: ?[ps] ?{int})?|[ps] ?{int}(?: ?[+-] ?{int})?)"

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
    def offer(cls, battle: tw.Battle, unit: tw.Unit) -> Iterator["Helm"]:
        if unit[WrittenOrder].helm is None:
            top_speed = cast("Swimmer", unit.type).fastest(battle.options(AquaZone))
            yield from every_helm(unit[tw.Thrust].full, top_speed)

    @classmethod
    def area(cls, battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
        can = handling(unit, battle.options(AquaZone))
        slowest, fastest = (can.speed + change for change in _speed_changes(battle, unit))
        return [TurnArc(unit.at, unit.heading, POINT * can.most_turn, slowest, fastest)]

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        if helm := joined(unit[WrittenOrder].helm, self):
            return helm_fault(handling(unit, battle.options(AquaZone)), helm.change, helm.turn)
        return Fault("an order has one speed change and one turn", "AZ-2")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        position = unit.position
        position.speed += self.change
        if unit.on_table and (position.speed or self.turn):
            self._course(battle, unit, position.speed).follow(battle, unit)
        elif unit.on_table and self.change:
            battle.move(unit, rule="AZ-3")

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        """Other plugins' clauses and modifiers may change things or roll, so they get a copy."""
        helm = joined(unit[WrittenOrder].helm, self) or self
        if not (unit[WrittenOrder].others or battle.rules.modifiers[Movement]):
            return helm._course(battle, unit, unit.speed + helm.change).preview(battle, unit)
        with forecast(battle, unit) as (copy, mover):
            carry_out_other_orders(copy)
            mover.position.speed += helm.change
            return helm._course(copy, mover, mover.speed).preview(copy, mover)

    def _course(self, battle: tw.Battle, unit: tw.Unit, speed: float) -> Course:
        inches = speed and modified_run(battle, unit, speed, "AZ-3")
        through = plot(unit.at, unit.heading, inches, self.turn)
        return Course(through, unit.heading + POINT * self.turn, speed, "AZ-3")


def every_helm(thrust: int, top_speed: int) -> Iterator[Helm]:
    """All that a drive might ever allow, the gentlest turns first."""
    for turn in sorted(range(1 - ABOUT_TURN, ABOUT_TURN + 1), key=abs):
        spare = min(top_speed, thrust - abs(turn)) if 2 * abs(turn) <= thrust + 1 else 0
        for change in sorted(range(-spare, spare + 1), key=abs):
            yield Helm(change, turn)


def joined(written: Helm | None, helm: Helm) -> Helm | None:
    """A speed change and a turn make one clause, even if written apart. None if they clash."""
    if written is None:
        return helm
    if (written.change and helm.change) or (written.turn and helm.turn):
        return None
    return Helm(written.change + helm.change, written.turn + helm.turn)


def carry_out_other_orders(battle: tw.Battle) -> None:
    """The clauses that other plugins have added are carried out just before vessels move."""
    for unit, written in battle.query(WrittenOrder):
        while written.others and unit.active:
            battle.carry_out(unit, written.others.pop(0))


def play_moves(copy: tw.Battle) -> None:
    """Play a forecast's move phase: AquaZone's units carry out what they have written, or hold."""
    carry_out_other_orders(copy)
    move_vessels(copy)


def move_vessels(battle: tw.Battle) -> None:
    """AZ-3: every vessel and animal changes speed and moves as ordered, or holds its course."""
    for unit, written in battle.query(WrittenOrder):
        helm, written.helm = written.helm, None
        # AZ-20: a crew lost to a missile since it wrote the order cannot carry it out.
        if not (helm and unit.active and battle.carry_out(unit, helm)) and unit.speed:
            Helm().carry_out(battle, unit)
