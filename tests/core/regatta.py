"""A homebrew in which units, targets and choices turn up only after set-up."""

from dataclasses import dataclass
from typing import Annotated

import tidewar as tw
from tidewar.decisions import AUnit, OneOf


@dataclass(slots=True)
class Voyage:
    days: int = 0


class Stores(tw.Equipment):
    def fit_out(self, battle, unit):
        return [Voyage()]

    def sheet(self, unit):
        days = unit[Voyage].days
        return [
            *(tw.Gauge(f"Biscuits {n}", 10 - days, 10) for n in range(1, 10)),
            tw.Checklist("Oars", (("port", True), ("starboard", days < 2))),
            tw.Note("Cargo", f"{days} fish"),
        ]


class Dinghy(tw.UnitType):
    def sheet(self, unit):
        return [tw.Gauge("Planks", 8, 10)]


class Float(tw.UnitType):
    kind = "ordnance"


class Signal(tw.Decision):
    asked_of = Dinghy


def _others(battle, unit):
    return [name for name in ("Plank", "Float", "Log") if battle.find(name)]


@dataclass(slots=True)
class Hoist(tw.Order):
    """Show a flag to another unit."""

    decision = Signal
    target: Annotated[str, AUnit(_others)]
    flag: Annotated[int, OneOf(lambda battle, _: range(20 * battle.turn))]

    def carry_out(self, battle, unit):
        battle.say(f"{unit.name} hoists flag {self.flag}", unit=unit)


class Laps(tw.Objective):
    """Keep rowing."""

    def begin(self, battle):
        battle.conditions["swell"] = tw.Condition("no swell")

    def badge(self, battle, unit):
        return f"on lap {battle.turn}"

    def prospects(self, battle, side):
        return battle.turn / 4

    def waypoint(self, view, me):
        return tw.Waypoint((22, 24))


def pass_a_day(battle):
    battle.conditions["swell"] = tw.Condition(f"a swell of {battle.turn} feet")
    for _, voyage in battle.query(Voyage):
        voyage.days += 1
    if battle.turn == 1:
        battle.spawn(Dinghy(), name="Dinghy", side="west", at=(10, 28))
        battle.spawn(Float(), name="Float", at=(10, 40))
    for order in battle.ask(battle["Dinghy"], Signal()):
        battle.carry_out(battle["Dinghy"], order)


@tw.hookimpl
def tidewar_equipment():
    return Stores


@tw.hookimpl
def tidewar_objectives():
    return {"laps": Laps}


@tw.hookimpl
def tidewar_orders():
    return [Hoist]


@tw.hookimpl
def tidewar_systems():
    return [tw.System(pass_a_day, "start")]
