"""The two steps of a gyrocopter's turn, with their decisions and orders."""

from dataclasses import dataclass
from math import dist
from typing import cast

import tidewar as tw

from .craft import REACHES, Airframe, Gyro, Gyrocopters


@dataclass(slots=True)
class ChooseCourse(tw.Decision):
    asked_of = Gyro

    metres: float
    bank: float


class ChooseTarget(tw.Decision):
    asked_of = Gyro


@dataclass(slots=True)
class Fly(tw.Order):
    """Bank so many degrees, negative to port, and then fly so many metres."""

    decision, example = ChooseCourse, "fly 80 bank -45"
    pattern = "fly (?P<metres>{int})(?: bank (?P<degrees>-?{int}))?"

    metres: int
    degrees: int = 0

    def __str__(self) -> str:
        return f"fly {self.metres} bank {self.degrees}"


@dataclass(slots=True)
class Shoot(tw.Order):
    """Fire the harpoon gun."""

    decision, example, pattern = ChooseTarget, "shoot NAME", "shoot (?P<target>{name})"

    target: str

    def __str__(self) -> str:
        return f"shoot {self.target}"


@dataclass(slots=True)
class Shot(tw.Event):
    unit: str
    target: str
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
    options, flights = battle.options(Gyrocopters), []
    for unit in battle.units_with(Airframe):
        can, flight = ChooseCourse(unit[Airframe].speed, options.bank), None
        for order in cast("list[Fly]", battle.ask(unit, can)):
            if flight or not 0 <= order.metres <= can.metres or abs(order.degrees) > can.bank:
                limits = f"up to {can.metres:g} m and {can.bank:g}°"
                battle.refuse(unit, order, f"it flies once a turn, {limits}")
            else:
                flight = order
        flights.append((unit, flight or Fly(0)))
    for unit, flight in flights:
        heading = unit.heading + flight.degrees
        unit.position.speed = flight.metres / options.metres_per_inch
        battle.move(unit, tw.ahead(unit.at, heading, unit.speed), heading=heading)


def shoot(battle: tw.Battle) -> None:
    """All pilots aim, and then all fire, so that neither side shoots first."""
    options, dice, shots = battle.options(Gyrocopters), battle.dice("gyrocopters.harpoons"), {}
    for unit in battle.units_with(Airframe):
        if "gun" in unit[Airframe].broken:
            continue
        for order in cast("list[Shoot]", battle.ask(unit, ChooseTarget())):
            target, inches = battle.find(order.target), options.reach / options.metres_per_inch
            if unit in shots:
                battle.refuse(unit, order, "it shoots once a turn")
            elif target and target.layer in REACHES and tw.within(unit.at, target.at, inches):
                shots[unit] = target
            else:
                battle.refuse(unit, order, "the target is out of reach")
    for unit, target in shots.items():
        metres = round(dist(unit.at, target.at) * options.metres_per_inch)
        score, needs = dice.d(100), options.to_hit - int(metres / options.metres_per_point)
        battle.emit(Shot, unit.name, target.name, score, needs)
        if score <= needs:
            points = dice.roll(cast("Gyro", unit.type).harpoon).total
            battle.hit(tw.Hit(unit, target, points, "harpoon"))
