"""TW-3: a stunned unit loses its next action, whichever ruleset stunned it or moves it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tidewar.base.annotations import UnitName
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Event

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


@dataclass(slots=True)
class Stunned:
    """The `actions` that a unit has still to lose, by which `rule`, and the turn it last lost."""

    actions: int
    rule: str
    missed: int = -1


@dataclass(slots=True)
class ActionLost(Event):
    """A stunned unit did nothing when its time came."""

    unit: UnitName
    rule: str

    def tell(self) -> str:
        return f"{self.unit} is stunned, and loses this action"


def stun(battle: Battle, unit: Unit, rule: str = "") -> None:
    """Make any ruleset's unit lose its next action. Each call takes one more."""
    if stunned := unit.get(Stunned):
        stunned.actions += 1
    else:
        battle.attach(unit, Stunned(1, rule or "TW-3"))


def misses_action(battle: Battle, unit: Unit) -> bool:
    """Call this as a unit is about to act. If it is stunned, it loses the rest of this turn.

    `ask` does so itself, so only a rule that acts for a unit without asking needs to.
    """
    stunned = unit.get(Stunned)
    if stunned is None:
        return False
    if stunned.missed != battle.turn:
        if not stunned.actions:
            battle.detach(unit, Stunned)
            return False
        stunned.actions, stunned.missed = stunned.actions - 1, battle.turn
        battle.emit(ActionLost, unit.name, stunned.rule)
    return True
