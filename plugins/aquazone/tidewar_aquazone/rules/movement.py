"""AZ-1 to AZ-4: what a unit may be ordered to do, and how it moves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, cast

import tidewar as tw
from tidewar.decisions import Fault, Movement, OrderRule, Preview
from tidewar.space import TurnArc
from tidewar_aquazone.components import WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm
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
    return _handling(unit.speed, top_speed, unit.thrust, rounds_up, options.free_pivot)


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


def every_helm(thrust: int, top_speed: int) -> Iterator[Helm]:
    """All that a drive might ever allow, the gentlest turns first."""
    for turn in sorted(range(1 - ABOUT_TURN, ABOUT_TURN + 1), key=abs):
        spare = min(top_speed, thrust - abs(turn)) if 2 * abs(turn) <= thrust + 1 else 0
        for change in sorted(range(-spare, spare + 1), key=abs):
            yield Helm(change, turn)


def plot(start: tw.Point, heading: float, inches: float, turn: int) -> tuple[tw.Point, tw.Point]:
    """AZ-3: the mid-point and end of a move. The smaller half of the turn comes first."""
    middle = tw.ahead(start, heading + POINT * int(turn / 2), inches / 2)
    return middle, tw.ahead(middle, heading + POINT * turn, inches / 2)


def modified_run(battle: tw.Battle, unit: tw.Unit, inches: float, rule: str) -> float:
    """How far a unit goes, once other plugins have had their say."""
    run = max(0, battle.modify(Movement(unit, inches)).distance)
    if run != inches:
        battle.say(f'{unit.name}\'s move of {inches:g}" becomes {run:g}"', rule, unit=unit)
    return run


def move_vessels(battle: tw.Battle) -> None:
    """AZ-3: every vessel and animal changes speed and moves as ordered, or holds its course."""
    for unit, written in battle.query(WrittenOrder):
        helm, written.helm = written.helm, None
        # AZ-20: a crew lost to a missile since it wrote the order cannot carry it out.
        if not (helm and unit.active and battle.carry_out(unit, helm)) and unit.speed:
            _move(battle, unit, Helm())


def _move(battle: tw.Battle, unit: tw.Unit, helm: Helm) -> None:
    position = unit.position
    position.speed += helm.change
    if unit.on_table and (position.speed or helm.turn):
        inches = position.speed and modified_run(battle, unit, position.speed, "AZ-3")
        middle, end = plot(position.at, position.heading, inches, helm.turn)
        heading = position.heading + POINT * helm.turn
        if battle.move(unit, middle, end, heading=heading, rule="AZ-3"):
            position.speed = 0
    elif unit.on_table and helm.change:
        battle.move(unit, rule="AZ-3")


def joined(written: Helm | None, helm: Helm) -> Helm | None:
    """A speed change and a turn make one clause, even if written apart. None if they clash."""
    if written is None:
        return helm
    if (written.change and helm.change) or (written.turn and helm.turn):
        return None
    return Helm(written.change + helm.change, written.turn + helm.turn)


def _check(battle: tw.Battle, unit: tw.Unit, order: Helm) -> Fault | None:
    if helm := joined(unit[WrittenOrder].helm, order):
        return helm_fault(handling(unit, battle.options(AquaZone)), helm.change, helm.turn)
    return Fault("an order has one speed change and one turn", "AZ-2")


def _offer(battle: tw.Battle, unit: tw.Unit) -> Iterator[Helm]:
    if unit[WrittenOrder].helm is None:
        top_speed = cast("Swimmer", unit.type).fastest(battle.options(AquaZone))
        yield from every_helm(unit[tw.Thrust].full, top_speed)


def _bounds(battle: tw.Battle, unit: tw.Unit) -> dict[str, tuple[float, float]]:
    can = handling(unit, battle.options(AquaZone))
    faster = max(0, min(can.thrust, can.top_speed - can.speed))
    points = ABOUT_TURN if can.pivots else can.most_turn
    return {"change": (-min(can.speed, can.thrust), faster), "turn": (-points, points)}


def _area(battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
    can = handling(unit, battle.options(AquaZone))
    slowest, fastest = (can.speed + change for change in _bounds(battle, unit)["change"])
    return [TurnArc(unit.at, unit.heading, POINT * can.most_turn, slowest, fastest)]


def _preview(battle: tw.Battle, unit: tw.Unit, order: Helm) -> Preview:
    helm = joined(unit[WrittenOrder].helm, order) or order
    path = unit.at, *plot(unit.at, unit.heading, unit.speed + helm.change, helm.turn)
    return Preview(battle.sea.clip(path, unit.layer)[0], (unit.heading + POINT * helm.turn) % 360)


def _describe(helm: Helm) -> str:
    pace = f"{'speed up' if helm.change > 0 else 'slow down'} by {abs(helm.change)}"
    turn = f"turn {POINT * abs(helm.turn)}° to {'port' if helm.turn < 0 else 'starboard'}"
    parts = [pace] * bool(helm.change) + [turn] * bool(helm.turn)
    return " and ".join(parts).capitalize() or "Hold course and speed"


HELM = OrderRule(Helm, _move, _check, _offer, _bounds, _preview, _area, _describe, "Helm")
