"""Orders that a scenario has written out for a unit, turn by turn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.ecs.units import Unit

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


@dataclass(slots=True)
class Script:
    """A unit's written orders, a tuple a turn, and those of this turn not yet asked for."""

    secret: ClassVar[bool] = True

    turns: Sequence[Sequence[Order]]
    waiting: list[Order] | None = None


def is_scripted(unit: Unit) -> bool:
    return Script in unit and unit[Script].waiting is not None


def take(unit: Unit, decision: Decision) -> Sequence[Order]:
    """This turn's written orders that answer a decision. Each is given once."""
    script = unit[Script]
    waiting = script.waiting or ()
    script.waiting = [each for each in waiting if not decision.takes(each)]
    return [each for each in waiting if decision.takes(each)]


def open_turn(battle: Battle) -> None:
    """Lay out this turn's written orders. Where they have run out, the captain takes over."""
    for unit in _with_scripts(battle):
        script, turn = unit[Script], battle.turn
        script.waiting = list(script.turns[turn - 1]) if turn <= len(script.turns) else None


def close_turn(battle: Battle) -> None:
    """Account for the written orders that no rule asked for."""
    for unit in _with_scripts(battle):
        why = "there was no chance to this turn" if unit.active else f"it is {unit.status}"
        for order in unit[Script].waiting or ():
            battle.refuse(unit, order, why)


def _with_scripts(battle: Battle) -> list[Unit]:
    """Those that have left the table too, since their orders must be accounted for."""
    if not battle._commanders.scripted:
        return []
    return [battle[each.name] for each in battle.scenario.units if each.script]
