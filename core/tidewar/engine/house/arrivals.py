"""TW-4: units that join the battle late."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tidewar.base.annotations import UnitName
from tidewar.engine.events.standard import Event, place
from tidewar.engine.space.geometry import Point

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


@dataclass(slots=True)
class Delayed(Event):
    """A unit has been set up, and waits off the table."""

    rule = "TW-4"

    unit: UnitName
    turn: int

    def tell(self) -> str:
        return f"{self.unit} is due on turn {self.turn}"


@dataclass(slots=True)
class Arrived(Event):
    """A late unit came on to the table."""

    rule = "TW-4"

    unit: UnitName
    at: Point

    def tell(self) -> str:
        return f"{self.unit} arrives at {place(self.at)}"


def hold_back(battle: Battle) -> None:
    """Take the late units off the table. This follows `setup`, so rulesets set them up as usual."""
    for late in battle.scenario.late_units:
        unit = battle[late.name]
        if unit.active and late.arrives:
            unit.status = "due"
            battle._state.table.lift(unit)
            battle.emit(Delayed, unit.name, late.arrives)


def bring_on(battle: Battle) -> None:
    """Place the late units that are due this turn. There is no stalemate while any is to come."""
    for late in battle.scenario.late_units:
        unit = battle[late.name]
        if unit.status == "due":
            battle.progress()
            if late.arrives == battle.turn:
                unit.status, unit.on_table = "active", True
                battle._state.table.place(unit)
                battle.emit(Arrived, unit.name, unit.at)
