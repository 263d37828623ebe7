"""A test ruleset with a slow turn and a ram: galleys row one at a time, and then archers shoot."""

from dataclasses import dataclass
from math import dist
from typing import Annotated

import tidewar as tw
from tests.support.hulls import Fired, Hulled, at_nearest, bears
from tidewar.decisions import AUnit, Between, Course, EitherSide, Odds, Preview

TURN, SLOWEST, FASTEST = 30, 1, 7
RAM = tw.Weapon("ram", 2.5, points=9, arc=30)
BOWS = tw.Weapon("bows", 9, points=2)


class Galley(Hulled):
    def armament(self, rules):
        return [RAM, BOWS]


class SetStroke(tw.Decision):
    asked_of = Galley


class Loose(tw.Decision):
    asked_of = Galley


@dataclass(slots=True)
class Row(tw.Order):
    """Turn and row. A run of 3 inches or more rams an enemy that it leaves under the bow."""

    decision, once = SetStroke, True

    inches: Annotated[int, Between(SLOWEST, FASTEST)]
    turn: Annotated[int, EitherSide(TURN, step=10)] = 0

    def plan(self, battle, unit):
        """The course, and any enemy rammed with the dice that it suffers: fewer head on."""
        heading = unit.heading + self.turn
        course = Course([tw.ahead(unit.at, heading, self.inches)], heading, self.inches)
        end = course.preview(battle, unit).path[-1]
        for it in battle.units_within(end, RAM.range) if self.inches >= 3 else ():
            if it.side != unit.side and it.active and RAM.bears(end, heading, it.at):
                return course, it, "1d6" if tw.in_arc(it.at, it.heading, 45, end) else "3d6"
        return course, None, ""

    def preview(self, battle, unit):
        course, rammed, dice = self.plan(battle, unit)
        odds = [Odds(rammed.name, 1, tw.mean_roll(dice))] if rammed else []
        return course.preview(battle, unit)._replace(odds=odds)

    def carry_out(self, battle, unit):
        course, rammed, dice = self.plan(battle, unit)
        course.follow(battle, unit)
        if rammed:
            strike(battle, unit, rammed, dice, "ram")


def in_bowshot(battle, unit):
    return [it for it in battle.units if it is not unit and bears(battle, unit, BOWS, it)]


@dataclass(slots=True)
class Volley(tw.Order):
    """The archers shoot."""

    decision, once = Loose, True

    target: Annotated[str, AUnit(in_bowshot)]

    def preview(self, battle, unit):
        return Preview(odds=[Odds(self.target, 1, 2)])

    def carry_out(self, battle, unit):
        strike(battle, unit, battle[self.target], "1d3", "bows")


def strike(battle, unit, target, dice, weapon):
    points = battle.dice("galleys.damage", unit).roll(dice).total
    battle.emit(Fired, unit.name, target.name, points)
    battle.hit(tw.Hit(unit, target, points, weapon))


def row(battle):
    galleys = [it for it in battle.units if isinstance(it.type, Galley)]
    for unit in battle.dice("galleys.initiative").shuffled(galleys):
        if unit.active:
            battle.carry_out(unit, (battle.ask(unit, SetStroke()) or [Row(SLOWEST)])[0])


def close(view, me, _):
    """Ram the nearest enemy, come round slowly if it is not ahead, and keep off the edges."""
    foe = view.nearest_enemy(me.at)
    cornered = view.sea.edge_crossed(tw.ahead(me.at, me.heading, 5))
    goal = foe.at if foe and not cornered else view.sea.clamp(me.at, 20)
    turn = round(tw.turn_towards(me.at, me.heading, goal))
    if abs(turn) > TURN + 15:
        return [Row(SLOWEST, TURN if turn > 0 else -TURN)]
    inches = max(SLOWEST, min(FASTEST, int(dist(me.at, goal) - 0.5)))
    return [Row(inches, max(-TURN, min(TURN, turn)))]


def fire(view, me, _):
    return at_nearest(view, me, type)


@tw.hookimpl
def tidewar_unit_types():
    return {"ship": Galley()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(row, "move"), tw.System(tw.asking(Loose, together=True), "action")]


@tw.hookimpl
def tidewar_orders():
    return [Row, Volley]


@tw.hookimpl
def tidewar_captains():
    return [tw.Captain("plain", {SetStroke: close, Loose: fire}, "Closes and rams")]
