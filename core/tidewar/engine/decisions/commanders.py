"""The one seam through which every choice passes, whether a bot or a script answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tidewar.engine.decisions import scripts
from tidewar.engine.decisions.captains import Tactic
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.views import Contacts, View
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Decided

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


class Post(NamedTuple):
    """A side's captain, and what it sees."""

    captain: str
    tactics: Mapping[type, Tactic]
    view: View


class Commanders:
    """Puts one battle's decisions to scripts and captains."""

    __slots__ = ("_contacts", "_posts", "_scripted")

    def __init__(self, scripted: bool) -> None:
        self._scripted = scripted
        self._contacts = Contacts()
        self._posts: dict[str | None, Post] = {}

    def ask(self, battle: Battle, unit: Unit, decision: Decision) -> Sequence[Order]:
        kind = type(decision)
        if self._scripted and scripts.is_scripted(unit):
            by, orders = "script", scripts.take(unit, decision)
        else:
            by, tactics, view = self._posts.get(unit.side) or self.post(battle, unit.side)
            tactic = tactics.get(kind)
            orders = tactic(view, self._contacts[unit], decision) if tactic else ()
            if not isinstance(orders, (list, tuple)):
                if orders is not None:
                    raise TypeError(f"captain {by!r} gave {orders!r}, not a list of orders")
                orders = ()
            for order in orders:
                if not (isinstance(order, Order) and decision.takes(order)):
                    asked = kind.__name__
                    raise TypeError(f"captain {by!r} gave {order!r}, which is no answer to {asked}")
        if Decided not in battle._bus.silent:
            battle.emit(Decided, unit.name, kind.__name__, tuple(map(str, orders)), by)
        return orders

    def post(self, battle: Battle, side: str | None) -> Post:
        if side not in self._posts:
            scenario = battle.scenario
            name = scenario.neutral_captain if side is None else scenario.sides[side].captain
            view = View(battle, side, self._contacts)
            self._posts[side] = Post(name, battle.rules._captains[name], view)
        return self._posts[side]

    def dismiss(self) -> None:
        """Cut the battle's reference cycles, so that it needs no costly garbage collection."""
        for post in self._posts.values():
            post.view.memory.clear()
            post.view.scratch.clear()
        self._posts.clear()
