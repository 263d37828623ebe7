from dataclasses import dataclass

import tidewar as tw
from tidewar.decisions import Fault, Movement, OrderRule, Permit
from tidewar_aquazone import Fire, WriteOrders


@dataclass
class Dive(tw.Order):
    decision, pattern, example = WriteOrders, "dive", "dive"


def dive(battle, unit, order):
    unit.layer = "deep"


def check_dive(battle, unit, order):
    return Fault("it is deep already", "DIVE-1") if unit.layer == "deep" else None


def hold_fire(battle, permit):
    if permit.unit.layer == "deep" and isinstance(permit.order, Fire):
        permit.forbid("a deep DSV cannot fire", "DIVE-2")


def go_slowly(battle, movement):
    if movement.unit.layer == "deep":
        movement.distance /= 2


@tw.hookimpl
def tidewar_orders():
    return [OrderRule(Dive, dive, check_dive)]


@tw.hookimpl
def tidewar_modifiers():
    return [tw.Modifier(Permit, hold_fire), tw.Modifier(Movement, go_slowly)]
