"""Diving and depth charges: a new DSV order, a new boat action, and limits on the built-in ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import tidewar as tw
from tidewar.decisions import AskAgain, Fault, Movement, OrderRule, Permit, ToHit
from tidewar_aquazone import Dsv, Fire, Ram, WriteOrders
from tidewar_h2o import ChooseActions, orders


class Diving(tw.Settings):
    charges: int = tw.setting(4, "Depth charges on each boat", ge=0)
    throw: float = tw.setting(12, "Inches that a charge is thrown", ge=0)
    damage: tw.DiceText = tw.setting("3d6", "Points of damage that a charge does")


@dataclass
class Dive(tw.Order):
    decision, pattern, example = WriteOrders, "dive", "dive"


@dataclass
class Rise(tw.Order):
    decision, pattern, example = WriteOrders, "rise", "rise"


@dataclass
class Drop(orders.ShipAction):  # H2O takes one of the ship's actions for it.
    pattern, example = "drop (?P<target>{name})", "drop NAME"

    target: str

    def __str__(self) -> str:
        return f'drop "{self.target}"'


@dataclass
class Risen:
    turn: int


@dataclass
class Dropped:
    count: int = 0


def check_depth(battle: tw.Battle, unit: tw.Unit, order: Dive | Rise) -> Fault | None:
    if not isinstance(unit.type, Dsv):
        return Fault("only a DSV changes depth", "DIVE-1")
    if unit.layer != ("shallow" if isinstance(order, Dive) else "deep"):
        return Fault(f"it is {unit.layer} already", "DIVE-1")
    if battle.question and order in battle.question.given:
        return Fault("it has that order already", "DIVE-1")
    return None


def dive(battle: tw.Battle, unit: tw.Unit, _: Dive) -> None:
    unit.layer = "deep"
    battle.say(f"{unit.name} dives", "DIVE-1", unit=unit)


def rise(battle: tw.Battle, unit: tw.Unit, _: Rise) -> None:
    unit.layer = "shallow"
    battle.attach(unit, Risen(battle.turn))
    battle.say(f"{unit.name} rises in a boil of foam", "DIVE-1", unit=unit)


def check_drop(battle: tw.Battle, unit: tw.Unit, order: Drop) -> Fault | None:
    options, target = battle.options(Diving), battle.find(order.target)
    if (unit.get(Dropped) or Dropped()).count >= options.charges:
        return Fault("it has no depth charge left", "DIVE-3")
    if not (target and target.layer == "deep" and tw.within(unit.at, target.at, options.throw)):
        return Fault(f'a charge needs a deep target within {options.throw:g}"', "DIVE-3")
    return None


def drop(battle: tw.Battle, unit: tw.Unit, order: Drop) -> None:
    battle.attach(unit, Dropped((unit.get(Dropped) or Dropped()).count + 1))
    roll = battle.dice("diving.charges", of=unit).roll(battle.options(Diving).damage)
    told = f"{unit.name} drops a charge on {order.target}: damage dice {list(roll.faces)}"
    battle.say(told, "DIVE-3", unit=unit)
    battle.hit(tw.Hit(unit, battle.find(order.target) or unit, roll.total, "depth charge"))


def hold_fire(battle: tw.Battle, permit: Permit) -> None:
    if permit.unit.layer == "deep" and isinstance(permit.order, Fire | Ram):
        permit.forbid("a deep DSV cannot fire or ram", "DIVE-2")


def go_slowly(battle: tw.Battle, movement: Movement) -> None:
    if movement.unit.layer == "deep":
        movement.distance /= 2


def stand_out(battle: tw.Battle, roll: ToHit) -> None:
    """A DSV is easier to hit on the turn that it rises."""
    if roll.target.get(Risen) == Risen(battle.turn):
        roll.bonus += 2


def reload_in_the_deep(
    view: tw.View, me: tw.Contact, can: WriteOrders, given: Sequence[tw.Order]
) -> list[tw.Order]:
    if can.loadable and not can.ready and view.allows(me, Dive()):
        return [Dive(), *(order for order in given if not isinstance(order, Ram))]
    return [Rise(), *given] if view.allows(me, Rise()) else [*given]


def drop_on_any_foe(
    view: tw.View, me: tw.Contact, _: ChooseActions, given: Sequence[tw.Order]
) -> Sequence[tw.Order]:
    """Move as planned and look again. Then a charge comes before all else."""
    for foe in tw.captains.foes(view):
        if view.allows(me, Drop(foe.name)):
            return [Drop(foe.name), AskAgain()]
    return [given[0], AskAgain()] if given and isinstance(given[0], orders.Move) else given


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["aquazone", "h2o"])


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Diving


@tw.hookimpl
def tidewar_orders() -> list[OrderRule]:
    return [
        OrderRule(Dive, dive, check_depth, title="Depth"),
        OrderRule(Rise, rise, check_depth, title="Depth"),
        OrderRule(Drop, drop, check_drop, title="Depth charge"),
    ]


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [
        tw.Modifier(Permit, hold_fire),
        tw.Modifier(Movement, go_slowly),
        tw.Modifier(ToHit, stand_out),
    ]


@tw.hookimpl
def tidewar_captains() -> list[tw.Advice]:
    return [tw.Advice(WriteOrders, reload_in_the_deep), tw.Advice(ChooseActions, drop_on_any_foe)]
