"""The one seam through which every choice passes, whether a bot or a script answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tidewar.engine.events import Decided
from tidewar.engine.orders import Decision, Order, Script
from tidewar.engine.units import Unit
from tidewar.engine.views import Contact, Contacts, View

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

Tactic = Callable[[View, Contact, Any], Sequence[Order]]
"""Answers one class of decision: `tactic(view, me, decision)` returns orders."""

_LISTS = (list, tuple)


@dataclass(frozen=True, slots=True)
class Captain:
    """Declares tactics for the captain called `name`. Many plugins can add to one captain.

    A new captain leaves the decisions it has no tactic for to `base`. Set `replaces` to take
    over decisions that another plugin already answers for this captain.
    """

    name: str
    tactics: Mapping[type[Decision], Tactic] = field(default_factory=dict)
    description: str = ""
    base: str = "tactician"
    replaces: bool = False


@dataclass(frozen=True, slots=True)
class Advice:
    """Declares a second opinion: `amend(view, me, decision, orders)` returns the orders to give.

    It applies to `captain` and to the captains based on it, and never to a script.
    """

    decision: type[Decision]
    amend: Callable[[View, Contact, Any, Sequence[Order]], Sequence[Order]]
    captain: str = "tactician"


class Bridge:
    """Puts one battle's decisions to its scripts and captains."""

    __slots__ = ("_battle", "_contacts", "_posts")

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._contacts = Contacts()
        self._posts: dict[str | None, tuple[str, Mapping[type, Tactic], View]] = {}

    def view(self, side: str | None) -> View:
        return self._post(side)[2]

    def dismiss(self) -> None:
        """Forget what the captains remember, which often leads back to their views."""
        for _, _, view in self._posts.values():
            view.memory.clear()

    def ask(self, unit: Unit, decision: Decision) -> Sequence[Order]:
        battle = self._battle
        script: Script | None = unit._parts.get(Script)
        if script is not None and script.waiting is not None:
            by = "script"
            orders: Sequence[Order] = [each for each in script.waiting if decision.takes(each)]
            script.waiting = [each for each in script.waiting if not decision.takes(each)]
        else:
            by, tactics, view = self._posts.get(unit.side) or self._post(unit.side)
            tactic = tactics.get(type(decision))
            orders = tactic(view, self._contacts[unit], decision) if tactic else ()
            if not isinstance(orders, _LISTS) and orders is not None:
                raise TypeError(f"captain {by!r} gave {orders!r}, not a list of orders")
            for order in orders or ():
                if not (isinstance(order, Order) and decision.takes(order)):
                    asked = type(decision).__name__
                    raise TypeError(f"captain {by!r} gave {order!r}, which is no answer to {asked}")
        if battle.observes(Decided):
            written = tuple(map(str, orders or ()))
            battle.emit(Decided, unit.name, type(decision).__name__, written, by)
        return orders or ()

    def _post(self, side: str | None) -> tuple[str, Mapping[type, Tactic], View]:
        if side not in self._posts:
            scenario = self._battle.scenario
            name = scenario.neutral_captain if side is None else scenario.sides[side].captain
            view = View(self._battle, side, self._contacts)
            self._posts[side] = name, scenario.rules._captains[name], view
        return self._posts[side]


def open_scripts(scripted: Sequence[Unit], turn: int) -> None:
    """Lay out this turn's written orders. Where they have run out, the captain takes over."""
    for unit in scripted:
        script = unit[Script]
        script.waiting = list(script.turns[turn - 1]) if turn <= len(script.turns) else None


def close_scripts(battle: Battle, scripted: Sequence[Unit]) -> None:
    """Account for the written orders that no rule asked for."""
    for unit in scripted:
        why = "there was no chance to this turn" if unit.active else f"it is {unit.status}"
        for order in unit[Script].waiting or ():
            battle.refuse(unit, order, why)
