"""A tiny third ruleset, on the public API alone: rafts that throw rocks."""

from dataclasses import dataclass
from math import dist

import tidewar as tw


class Raft(tw.UnitType):
    logs: int = tw.setting(12, "Points of damage that it can take", ge=1)
    paddle: float = tw.setting(6, "Inches a turn", ge=0)
    throw: float = tw.setting(20, "The range of its rocks", ge=0)

    def armament(self, rules):
        return [tw.Weapon("rock", self.throw, points=7)] if self.throw else []

    def fit_out(self, battle, unit):
        return [Paddles()]

    def take_hit(self, battle, unit, hit):
        unit.damage_taken += battle.dice("rafts.rounding").round(hit.points)
        unit.strength = max(0, 1 - unit.damage_taken / self.logs)
        if not unit.strength:
            battle.retire(unit, "destroyed", "its last log is gone")


@dataclass(slots=True)
class Paddles:
    strokes: int = 0


class ChooseFoe(tw.Decision):
    asked_of = Raft


@dataclass(slots=True)
class Attack(tw.Order):
    """Paddle towards a unit, and throw a rock if it is in range."""

    decision, pattern, example = ChooseFoe, "attack (?P<target>{name})", "attack NAME"
    target: str

    def __str__(self):
        return f"attack {self.target}"


@dataclass(slots=True)
class RockThrown(tw.Event):
    rule = "RAFT-1"
    unit: str
    target: str
    faces: tuple[int, ...]

    def tell(self):
        return f"{self.unit} throws a rock at {self.target}: 2d6 {list(self.faces)}"

    def marks(self):
        return [tw.Beam(self.unit, self.target)]


def paddle_and_throw(battle):
    """All rafts choose, then paddle, then throw at once."""
    rafts = [raft for raft in battle.units_with(Paddles) if raft.active]
    plans = [(raft, order) for raft in rafts for order in battle.ask(raft, ChooseFoe())]
    plans = [(raft, foe, foe.at) for raft, order in plans if (foe := battle.find(order.target))]
    for raft, _, goal in plans:
        heading = tw.bearing(raft.at, goal)
        run = min(raft.type.paddle, max(0, dist(raft.at, goal) - 10))
        raft[Paddles].strokes += 1
        battle.move(raft, tw.ahead(raft.at, heading, run), heading=heading)
    for raft, foe, _ in plans:
        if raft.type.throw and tw.within(raft.at, foe.at, raft.type.throw):
            roll = battle.dice("rafts.rocks").roll("2d6")
            battle.emit(RockThrown, raft.name, foe.name, roll.faces)
            battle.hit(tw.Hit(raft, foe, roll.total, "rock"))


def attack_nearest(view, me, decision):
    foe = view.nearest_enemy(me.at)
    return [Attack(foe.name)] if foe else []


@tw.hookimpl
def tidewar_unit_types():
    return {"raft": Raft()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(paddle_and_throw, "action", after="tidewar.launches_done")]


@tw.hookimpl
def tidewar_orders():
    return [Attack]


@tw.hookimpl
def tidewar_captains():
    return [tw.Captain("tactician", {ChooseFoe: attack_nearest})]


@tw.hookimpl
def tidewar_statistics():
    return [tw.Statistic("rocks", RockThrown, lambda event: {"thrown": 1}, "Rocks thrown")]
