from dataclasses import dataclass

import tidewar as tw
from tidewar.decisions import Fault, OrderRule


@dataclass
class Charge:  # A component: what changes on one unit during a battle.
    left: int
    up: bool = False


class Shield(tw.Equipment):  # Every vessel gains the field `shield.charges`.
    charges: int = tw.setting(0, "Turns for which it can be raised", ge=0)

    def fit_out(self, battle, unit):
        return [Charge(self.charges)]

    def sheet(self, unit):
        return [tw.Gauge("Shield", unit[Charge].left, self.charges)]


class UseShield(tw.Decision):
    """Whether to raise the shield this turn."""


@dataclass
class Raise(tw.Order):
    decision, pattern, example = UseShield, "raise shield", "raise shield"


@dataclass
class Absorbed(tw.Event):
    unit: str
    points: float

    def tell(self):
        return f"The shield of {self.unit} absorbs {self.points:g}"


def check_raise(battle, unit, order):  # It rolls no dice and changes nothing.
    if Charge not in unit or not unit[Charge].left:
        return Fault("it has no charge left")
    return Fault("its shield is up already") if unit[Charge].up else None


def raise_shield(battle, unit, order):
    unit[Charge].left -= 1
    unit[Charge].up = True


def work_shields(battle):
    for unit in battle.units_with(Charge):
        unit[Charge].up = False
        if unit.active:
            battle.command(unit, UseShield())


def absorb(battle, hit):
    if Charge in hit.target and hit.target[Charge].up:
        hit.points /= 2
        battle.emit(Absorbed, hit.target.name, hit.points)


@tw.hookimpl
def tidewar_equipment():
    return Shield


@tw.hookimpl
def tidewar_systems():
    return [tw.System(work_shields, "start")]


@tw.hookimpl
def tidewar_modifiers():
    return [tw.Modifier(tw.Hit, absorb)]


@tw.hookimpl
def tidewar_orders():
    return [OrderRule(Raise, raise_shield, check_raise)]


@tw.hookimpl
def tidewar_statistics():
    return [tw.Statistic("absorbed", Absorbed, lambda event: {"points": event.points})]
