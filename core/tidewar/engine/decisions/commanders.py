"""The one seam through which every choice passes, whether a bot or a script answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tidewar.engine.decisions.captains import Tactic
from tidewar.engine.decisions.orders import Decision, Order, Script
from tidewar.engine.decisions.views import Contacts, View
from tidewar.engine.ecs.tabletop import Tabletop
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Decided, Event, Refused
from tidewar.engine.setup import Setup

Post = tuple[str, Mapping[type, Tactic], View]
"""A side's captain: its name, its tactics and what it sees."""

_LISTS = (list, tuple)


class Bridge(Tabletop):
    """The part of `Battle` that puts decisions to scripts and captains."""

    def __init__(self, scenario: Setup, observer: Callable[[Any, Event], object] | None) -> None:
        super().__init__(scenario, observer)
        self._contacts = Contacts()
        self._posts: dict[str | None, Post] = {}
        self._scripted: list[Unit] = []

    def ask(self, unit: Unit, decision: Decision) -> Sequence[Order]:
        """Put a decision to a unit's script or captain. The caller checks what is legal."""
        kind = type(decision)
        if self._scripted and self.is_scripted(unit):
            by, orders = "script", _take_written(unit[Script], decision)
        else:
            by, tactics, view = self._posts.get(unit.side) or self._post(unit.side)
            tactic = tactics.get(kind)
            orders = tactic(view, self._contacts[unit], decision) if tactic else ()
            if not isinstance(orders, _LISTS):
                if orders is not None:
                    raise TypeError(f"captain {by!r} gave {orders!r}, not a list of orders")
                orders = ()
            for order in orders:
                if not (isinstance(order, Order) and decision.takes(order)):
                    asked = kind.__name__
                    raise TypeError(f"captain {by!r} gave {order!r}, which is no answer to {asked}")
        if Decided not in self._silent:
            self.emit(Decided, unit.name, kind.__name__, tuple(map(str, orders)), by)
        return orders

    def is_scripted(self, unit: Unit) -> bool:
        """Whether written orders, and not its captain, decide for a unit this turn."""
        return Script in unit._parts and unit[Script].waiting is not None

    def refuse(self, unit: Unit, order: Order, why: str, rule: str = "") -> None:
        """Log that an order is illegal and was not carried out."""
        self.emit(Refused, unit.name, str(order), why, rule)

    def view(self, side: str | None) -> View:
        """The battle as a side's captain sees it."""
        return (self._posts.get(side) or self._post(side))[2]

    def _post(self, side: str | None) -> Post:
        name = self.scenario.neutral_captain if side is None else self.scenario.sides[side].captain
        view = View(self, side, self._contacts)  # type: ignore[arg-type]
        post = self._posts[side] = name, self.rules._captains[name], view
        return post

    def _dismiss_captains(self) -> None:
        """Cut the battle's reference cycles, so that it needs no costly garbage collection."""
        for _, _, view in self._posts.values():
            view.memory.clear()
            view.scratch.clear()
        self._posts.clear()

    def _open_scripts(self) -> None:
        """Lay out this turn's written orders. Where they have run out, the captain takes over."""
        for unit in self._scripted:
            script, turn = unit[Script], self.turn
            script.waiting = list(script.turns[turn - 1]) if turn <= len(script.turns) else None

    def _close_scripts(self) -> None:
        """Account for the written orders that no rule asked for."""
        for unit in self._scripted:
            why = "there was no chance to this turn" if unit.active else f"it is {unit.status}"
            for order in unit[Script].waiting or ():
                self.refuse(unit, order, why)


def _take_written(script: Script, decision: Decision) -> Sequence[Order]:
    waiting = script.waiting or ()
    script.waiting = [each for each in waiting if not decision.takes(each)]
    return [each for each in waiting if decision.takes(each)]
