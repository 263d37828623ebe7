"""A test ruleset with momentum: secret helm orders, and beams that weaken with range."""

from dataclasses import dataclass
from math import dist
from typing import Annotated

import tidewar as tw
from tests.support.hulls import Fired, Hulled, at_nearest, bears
from tidewar.decisions import AUnit, Between, Course, Fault, Odds, OneOf, Preview

POINT = 30
BEAMS = {
    "fore": tw.Weapon("fore", 24, points=2.4, arc=30),
    "port": tw.Weapon("port", 24, points=1.6, arc=60, bearings=(-60,)),
    "starboard": tw.Weapon("starboard", 24, points=1.6, arc=60, bearings=(60,)),
}


class Cruiser(Hulled):
    thrust: int = tw.setting(4, "Points to spend on speed, and up to half on turning")

    def armament(self, rules):
        return list(BEAMS.values())


class WriteHelm(tw.Decision):
    asked_of = Cruiser


class OpenFire(tw.Decision):
    asked_of = Cruiser


def speeds(battle, unit):
    return -min(unit.speed, unit.type.thrust), unit.type.thrust


def turns(battle, unit):
    return -(unit.type.thrust // 2), unit.type.thrust // 2


@dataclass(slots=True)
class Helm(tw.Order):
    """Change speed, and turn so many points: half as the move begins and half in its middle."""

    decision, once = WriteHelm, True

    change: Annotated[int, Between(speeds)]
    turn: Annotated[int, Between(turns)]

    def check(self, battle, unit):
        if abs(self.change) + abs(self.turn) > unit.type.thrust:
            return Fault("it has not that much thrust")
        return None

    def course(self, battle, unit):
        speed, heading = unit.speed + self.change, unit.heading + POINT * self.turn
        middle = tw.ahead(unit.at, unit.heading + POINT * int(self.turn / 2), speed / 2)
        return Course([middle, tw.ahead(middle, heading, speed / 2)], heading, speed)


@dataclass(slots=True)
class Beam(tw.Order):
    """Fire a battery: three dice within 8 inches, two within 16 and one within 24."""

    decision = OpenFire

    battery: Annotated[str, OneOf(tuple(BEAMS))]
    target: Annotated[str, AUnit()]

    def check(self, battle, unit):
        if battle.question and any(it.battery == self.battery for it in battle.question.given):
            return Fault("it has fired")
        if not bears(battle, unit, BEAMS[self.battery], battle[self.target]):
            return Fault("it does not bear")
        return None

    def dice(self, battle, unit):
        band = min(2, int(dist(unit.at, battle[self.target].at) / 8))
        return 3 - band + (self.battery == "fore")

    def preview(self, battle, unit):
        dice = self.dice(battle, unit)
        return Preview(odds=[Odds(self.target, 1 - 0.5**dice, dice * 4 / 6)])

    def carry_out(self, battle, unit):
        faces = battle.dice("cruisers.beams", unit).pool(self.dice(battle, unit), 6)
        points = sum((face >= 4) + (face == 6) for face in faces)
        battle.emit(Fired, unit.name, self.target, points)
        battle.hit(tw.Hit(unit, battle[self.target], points, "beam"))


def close(view, me, _):
    """Turn towards the nearest enemy, or away from an edge, at a speed that suits the range."""
    foe, thrust = view.nearest_enemy(me.at), me.type.thrust
    goal = foe.expected_at() if foe else me.at
    wanted = 8 if dist(me.at, goal) > 20 else 4 if dist(me.at, goal) > 10 else 2
    if view.sea.edge_crossed(tw.ahead(me.at, me.heading, 2 * me.speed + 4)):
        goal, wanted = (view.sea.width / 2, view.sea.height / 2), 2
    turn = round(tw.turn_towards(me.at, me.heading, goal) / POINT)
    turn = max(-(thrust // 2), min(thrust // 2, turn))
    spare = thrust - abs(turn)
    return [Helm(int(max(-spare, min(spare, wanted - me.speed))), turn)]


def fire(view, me, _):
    return at_nearest(view, me, lambda it: it.battery)


@tw.hookimpl
def tidewar_unit_types():
    return {"ship": Cruiser()}


@tw.hookimpl
def tidewar_systems():
    return [
        tw.System(tw.asking(WriteHelm, together=True, otherwise=Helm(0, 0)), "move"),
        tw.System(tw.asking(OpenFire, together=True), "action"),
    ]


@tw.hookimpl
def tidewar_orders():
    return [Helm, Beam]


@tw.hookimpl
def tidewar_captains():
    return [tw.Captain("plain", {WriteHelm: close, OpenFire: fire}, "Closes and fires")]
