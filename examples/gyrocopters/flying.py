"""The two steps of a gyrocopter's turn, with their decisions and orders."""

from dataclasses import dataclass
from math import dist
from typing import Annotated, cast

import tidewar as tw
from tidewar.decisions import AUnit, Between, Course, Odds, Preview

from .craft import REACHES, Airframe, Gyro, Gyrocopters


class ChooseCourse(tw.Decision):
    asked_of = Gyro


class ChooseTarget(tw.Decision):
    asked_of = Gyro


def bank_limits(battle: tw.Battle, unit: tw.Unit) -> tuple[float, float]:
    return -battle.options(Gyrocopters).bank, battle.options(Gyrocopters).bank


def in_reach(battle: tw.Battle, unit: tw.Unit) -> list[tw.Unit]:
    return battle.units_within(unit, unit.type.armament(battle.rules)[0].range, REACHES)


@dataclass(slots=True)
class Fly(tw.Order):
    """Bank so many degrees, negative to port, and then fly so many metres."""

    decision, once, notation = ChooseCourse, True, "fly {metres}[ bank {degrees}]"

    metres: Annotated[int, Between(0, lambda _, unit: unit[Airframe].speed)]
    degrees: Annotated[int, Between(bank_limits, step=30)] = 0

    def course(self, battle: tw.Battle, unit: tw.Unit) -> Course:
        heading = unit.heading + self.degrees
        inches = self.metres / battle.options(Gyrocopters).metres_per_inch
        return Course([tw.ahead(unit.at, heading, inches)], heading, inches)


@dataclass(slots=True)
class Shoot(tw.Order):
    """Fire the harpoon gun."""

    decision, once = ChooseTarget, True

    target: Annotated[str, AUnit(in_reach)]

    def aim(self, battle: tw.Battle, unit: tw.Unit) -> tuple[tw.Unit, int, str]:
        """The target, the most that the d100 may show, and the damage dice."""
        options, target = battle.options(Gyrocopters), cast("tw.Unit", battle.find(self.target))
        metres = round(dist(unit.at, target.at) * options.metres_per_inch)
        needs = options.to_hit - int(metres / options.metres_per_point)
        return target, needs, cast("Gyro", unit.type).harpoon

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        target, needs, damage = self.aim(battle, unit)
        chance = max(0, needs) / 100
        return Preview(odds=[Odds(target.name, chance, chance * tw.mean_roll(damage))])


@dataclass(slots=True)
class Shot(tw.Event):
    unit: tw.UnitName
    target: tw.UnitName
    score: int
    needs: int

    @property
    def hit(self) -> bool:
        return self.score <= self.needs

    def tell(self) -> str:
        roll = f"d100 [{self.score}] needs {self.needs} or less"
        return f"{self.unit} {'hits' if self.hit else 'misses'} {self.target}: {roll}"

    def marks(self) -> list[tw.Mark]:
        return [tw.Beam(self.unit, self.target, "hit" if self.hit else "miss")]


def fly(battle: tw.Battle) -> None:
    """All pilots choose, and then all fly. A craft with no order hovers."""
    flights = {unit: battle.ask(unit, ChooseCourse()) for unit in battle.units_with(Airframe)}
    for unit, orders in flights.items():
        (orders[0] if orders else Fly(0)).carry_out(battle, unit)


def shoot(battle: tw.Battle) -> None:
    """All pilots aim, and then all fire, so that neither side shoots first."""
    dice, shots = battle.dice("gyrocopters.harpoons"), []
    for unit in battle.units_with(Airframe):
        for order in () if "gun" in unit[Airframe].broken else battle.ask(unit, ChooseTarget()):
            shots.append((unit, *cast("Shoot", order).aim(battle, unit)))
    for unit, target, needs, damage in shots:
        score = dice.d(100)
        battle.emit(Shot, unit.name, target.name, score, needs)
        if score <= needs:
            battle.hit(tw.Hit(unit, target, dice.roll(damage).total, "harpoon"))
