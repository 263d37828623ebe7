"""A test ruleset with wind: ships sail one at a time, cannot stop, and fire broadsides.

Its orders declare the least that they can: a move previews its path, and an attack has only a
`target`.
"""

from dataclasses import dataclass
from math import dist

import tidewar as tw
from tests.support.hulls import Fired, Hulled, at_nearest, bears
from tidewar.decisions import Fault, OrderRule, Preview

WIND_FROM = 0
TURNS = (-45, -30, -15, 0, 15, 30, 45)
SIDES = {
    "port": tw.Weapon("port", 14, points=5, arc=40, bearings=(-90,)),
    "starboard": tw.Weapon("starboard", 14, points=5, arc=40, bearings=(90,)),
}


class Frigate(Hulled):
    def armament(self, rules):
        return list(SIDES.values())


class SetSail(tw.Decision):
    asked_of = Frigate


class RunOut(tw.Decision):
    asked_of = Frigate


@dataclass(slots=True)
class Sail(tw.Order):
    """Turn, and run as far as the wind takes it: half as far under battle sail."""

    decision, example = SetSail, "sail 15 full"
    pattern = "sail (?P<turn>-?{int}) (?P<canvas>full|battle)"

    turn: int
    canvas: str = "full"

    def __str__(self):
        return f"sail {self.turn} {self.canvas}"


@dataclass(slots=True)
class Broadside(tw.Order):
    """Fire whichever side bears."""

    decision, example, pattern = RunOut, "broadside NAME", "broadside (?P<target>{name})"

    target: str

    def __str__(self):
        return f"broadside {self.target}"


def plot(battle, unit, order):
    heading = unit.heading + order.turn
    off_wind = abs((heading - WIND_FROM + 180) % 360 - 180)
    run = 1 if off_wind < 40 else 4 if off_wind < 80 else 8 if off_wind < 150 else 6
    end = tw.ahead(unit.at, heading, run if order.canvas == "full" else run / 2)
    return Preview([unit.at, end], heading)


def sail(battle, unit, order):
    path, heading, *_ = plot(battle, unit, order)
    unit.position.speed = dist(*path)
    battle.move(unit, path[-1], heading=heading)


def check_sail(battle, unit, order):
    return Fault("it turns 45 degrees at most") if abs(order.turn) > 45 else None


def check_broadside(battle, unit, order):
    target = battle.find(order.target)
    if target and any(bears(battle, unit, it, target) for it in SIDES.values()):
        return None
    return Fault("no side bears")


def broadside(battle, unit, order):
    target = battle[order.target]
    dice = "2d6" if dist(unit.at, target.at) <= 7 else "1d6"
    points = battle.dice("frigates.guns", unit).roll(dice).total
    battle.emit(Fired, unit.name, target.name, points)
    battle.hit(tw.Hit(unit, target, points, "broadside"))


def frigates(battle):
    ships = [it for it in battle.units if isinstance(it.type, Frigate) and it.active]
    return battle.dice("frigates.initiative").shuffled(ships)


def make_sail(battle):
    for unit in frigates(battle):
        sail(battle, unit, (battle.ask(unit, SetSail()) or [Sail(0)])[0])


def exchange_fire(battle):
    shots = [(unit, it) for unit in frigates(battle) for it in battle.ask(unit, RunOut())[:1]]
    for unit, order in shots:
        broadside(battle, unit, order)


def close(view, me, _):
    """Make for the nearest enemy, turn a side to it in range, and keep off the edges."""
    foe = view.nearest_enemy(me.at)
    near = foe is not None and dist(me.at, foe.at) < 14
    turn = tw.turn_towards(me.at, me.heading, foe.at) if foe else 0
    if near:
        turn -= 90 if turn > 0 else -90
    if view.sea.edge_crossed(tw.ahead(me.at, me.heading, 12)):
        near, turn = True, tw.turn_towards(me.at, me.heading, view.sea.clamp(me.at, 20))
    return [Sail(min(TURNS, key=lambda it: abs(it - turn)), "battle" if near else "full")]


def fire(view, me, _):
    return at_nearest(view, me, type)


@tw.hookimpl
def tidewar_unit_types():
    return {"ship": Frigate()}


@tw.hookimpl
def tidewar_systems():
    return [tw.System(make_sail, "move"), tw.System(exchange_fire, "action")]


@tw.hookimpl
def tidewar_orders():
    def offer(battle, unit):
        return [Sail(turn, canvas) for turn in TURNS for canvas in ("full", "battle")]

    return [
        OrderRule(Sail, sail, check_sail, offer, preview=plot),
        OrderRule(Broadside, broadside, check_broadside),
    ]


@tw.hookimpl
def tidewar_captains():
    return [tw.Captain("plain", {SetSail: close, RunOut: fire}, "Closes and fires")]
