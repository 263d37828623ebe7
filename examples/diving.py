"""Diving and depth charges: a new DSV order, a new boat action, and limits on the built-in ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import tidewar as tw
from tidewar.decisions import AskAgain, Fault, Movement, Odds, Permit, Preview, ToHit
from tidewar_aquazone import Dsv, Fire, Ram, WriteOrders
from tidewar_h2o import ChooseActions, Ship, orders


class Diving(tw.Settings):
    charges: int = tw.setting(4, "Depth charges on each boat", ge=0)
    throw: float = tw.setting(12, "Inches that a charge is thrown", ge=0)
    damage: tw.DiceText = tw.setting("3d6", "Points of damage that a charge does")


@dataclass
class Risen:
    turn: int


@dataclass
class Dropped:
    count: int


class ChargeRack(tw.Equipment):
    dropped: int = tw.setting(0, "Depth charges that it has dropped already", ge=0)

    @classmethod
    def suits(cls, unit_type: tw.UnitType) -> bool:
        return isinstance(unit_type, Ship)

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> list[object]:
        return [Dropped(self.dropped)]

    def as_fields(self, unit: tw.Unit) -> dict[str, object]:
        return {"dropped": unit[Dropped].count}


def check_depth(unit: tw.Unit, needed: tw.Layer) -> Fault | None:
    if not isinstance(unit.type, Dsv):
        return Fault("only a DSV changes depth", "DIVE-1")
    return Fault(f"it is {unit.layer} already", "DIVE-1") if unit.layer != needed else None


@dataclass
class Dive(tw.Order):
    """Go deep, where a DSV moves at half speed and cannot fire or ram."""

    decision, once, title = WriteOrders, True, "Depth"

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        return check_depth(unit, "shallow")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit.layer = "deep"
        battle.say(f"{unit.name} dives", "DIVE-1", unit=unit)


@dataclass
class Rise(tw.Order):
    """Come up from the deep, and be easier to hit for a turn."""

    decision, once, title = WriteOrders, True, "Depth"

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        return check_depth(unit, "deep")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit.layer = "shallow"
        battle.attach(unit, Risen(battle.turn))
        battle.say(f"{unit.name} rises in a boil of foam", "DIVE-1", unit=unit)


@dataclass
class ChargeDropped(tw.Event):
    rule = "DIVE-3"

    unit: tw.UnitName
    target: tw.UnitName
    faces: tuple[int, ...]

    def tell(self) -> str:
        return f"{self.unit} drops a charge on {self.target}: damage dice {list(self.faces)}"


@dataclass
class Drop(orders.ShipAction):  # H2O takes one of the ship's actions for it.
    """Throw a depth charge at a deep target. It always hits."""

    title = "Depth charge"

    target: str

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        options, target = battle.options(Diving), battle.find(self.target)
        if unit[Dropped].count >= options.charges:
            return Fault("it has no depth charge left", "DIVE-3")
        if not (target and target.layer == "deep" and tw.within(unit.at, target.at, options.throw)):
            return Fault(f'a charge needs a deep target within {options.throw:g}"', "DIVE-3")
        return None

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        return Preview(odds=[Odds(self.target, 1, tw.mean_roll(battle.options(Diving).damage))])

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit[Dropped].count += 1
        target = cast("tw.Unit", battle.find(self.target))
        roll = battle.dice("diving.charges", of=unit).roll(battle.options(Diving).damage)
        battle.emit(ChargeDropped, unit.name, target.name, roll.faces)
        battle.hit(tw.Hit(unit, target, roll.total, "depth charge"))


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
def tidewar_equipment() -> type[tw.Equipment]:
    return ChargeRack


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [Dive, Rise, Drop]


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
