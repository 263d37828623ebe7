"""A gyrocopter's two decisions, and their orders."""

from dataclasses import dataclass
from math import dist
from typing import Annotated, cast

import tidewar as tw
from tidewar.decisions import AUnit, Between, Course, Odds, Preview

from .craft import REACHES, Airframe, Gyro, Gyrocopters


class ChooseCourse(tw.Decision):
    """Where to fly. A craft with no order hovers."""

    asked_of = Gyro


class ChooseTarget(tw.Decision):
    """What to shoot at."""

    asked_of = Gyro


def bank_limits(battle: tw.Battle, unit: tw.Unit) -> tuple[float, float]:
    return -battle.options(Gyrocopters).bank, battle.options(Gyrocopters).bank


def in_reach(battle: tw.Battle, unit: tw.Unit) -> list[tw.Unit]:
    return [
        it for gun in battle.weapons(unit) for it in battle.units_within(unit, gun.range, REACHES)
    ]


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
        options, target = (
            battle.options(Gyrocopters),
            battle.find(self.target) or battle[self.target],
        )
        metres = round(dist(unit.at, target.at) * options.metres_per_inch)
        needs = options.to_hit - int(metres / options.metres_per_point)
        return target, needs, cast("Gyro", unit.type).harpoon

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        target, needs, damage = self.aim(battle, unit)
        chance = max(0, needs) / 100
        return Preview(odds=[Odds(target.name, chance, chance * tw.mean_roll(damage))])

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        (target, needs, damage), dice = self.aim(battle, unit), battle.dice("gyrocopters.harpoons")
        score = dice.d(100)
        battle.emit(Shot, unit.name, target.name, score, needs)
        if score <= needs:
            battle.hit(tw.Hit(unit, target, dice.roll(damage).total, "harpoon"))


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
