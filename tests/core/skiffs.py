"""A tiny ruleset whose orders use every kind of field."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Literal

import tidewar as tw
from tidewar.decisions import AUnit, Between, Course, EitherSide, Fault, OneOf


class Skiff(tw.UnitType):
    pace: int = 14

    def fit_out(self, battle, unit):
        return [Locker(["red flare", "white flare"])]


@dataclass
class Locker:
    flares: list[str]


class Act(tw.Decision):
    asked_of = Skiff


class Canvas(Enum):
    FULL = 1
    CLOSE_REEFED = 2


def foes(battle, unit):
    return [other for other in battle.units if other.side != unit.side]


@dataclass
class Row(tw.Order):
    """Turn, and then row."""

    decision, once = Act, True

    inches: Annotated[int, Between(0, lambda _, unit: unit.type.pace, rule="SK-1")]
    turn: Annotated[float, EitherSide(90)] = 0

    def course(self, battle, unit):
        heading = unit.heading + self.turn
        return Course([tw.ahead(unit.at, heading, self.inches)], heading, self.inches)


@dataclass
class SendUp(tw.Order):
    decision = Act

    flare: Annotated[str, OneOf(lambda _, unit: unit[Locker].flares)]

    def carry_out(self, battle, unit):
        unit[Locker].flares.remove(self.flare)


@dataclass
class Hail(tw.Order):
    decision, notation = Act, "hail[o] {whom}[ by {hands}]"

    whom: Annotated[str, AUnit(foes)]
    hands: Annotated[int | None, Between(1, 3, ever=(None, 1), none="all")] = 1

    def check(self, battle, unit):
        return None if battle[self.whom].active else Fault("nobody answers")

    def carry_out(self, battle, unit):
        battle.say(f"{unit.name} hails {self.whom}", unit=unit)


@dataclass
class Trim(tw.Order):
    decision = Act

    canvas: Canvas
    tack: Literal["port", "starboard"] = "port"
    quietly: bool = False

    def carry_out(self, battle, unit):
        pass


def act(battle):
    for unit in battle.units_with(Locker):
        battle.command(unit, Act())


@tw.hookimpl
def tidewar_unit_types():
    return {"skiff": Skiff()}


@tw.hookimpl
def tidewar_orders():
    return [Row, SendUp, Hail, Trim]


@tw.hookimpl
def tidewar_systems():
    return [tw.System(act, "move")]
