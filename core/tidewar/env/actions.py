"""Numbers every order of a scenario, once, so that a number always means the same order."""

from typing import Any

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import aimed_at, target_of
from tidewar.engine.decisions.offers import offered
from tidewar.engine.decisions.orders import Order
from tidewar.engine.setup import Setup
from tidewar.game.request import Request


class Actions:
    """`orders[n]` is what action `n` gives. Action 0 is `None`: no more orders."""

    def __init__(self, scenario: Setup) -> None:
        types = scenario.rules.types
        self._summoned = [name.rpartition(".")[2] for name in types if types[name].type.summoned]
        self._deployed = {placement.name for placement in scenario.units}
        found: dict[str, Order] = {}
        with Battle(scenario, seed=0) as battle, battle.entered():
            for unit in [battle[each.name] for each in scenario.units if each.side is not None]:
                for rule in scenario.rules.orders.open_to(unit.type):
                    found |= {
                        repr(order): order for order in offered(battle, unit, rule, ever=True)
                    }
        aimed: list[Any] = [it for it in found.values() if target_of(it) in self._deployed]
        for latecomer in self._summoned:
            found |= {repr(it): it for it in (aimed_at(each, latecomer) for each in aimed)}
        self.orders: tuple[Order | None, ...] = (None, *found.values())
        self._numbers = {key: number for number, key in enumerate(found, 1)}

    def legal(self, request: Request) -> dict[int, Order]:
        """The request's choices that have numbers. A summoned type's stands for the first of it."""
        found: dict[int, Order] = {}
        for order in request.choices:
            if number := self._numbers.get(repr(order)) or self._by_type(request, order):
                found.setdefault(number, order)
        return found

    def _by_type(self, request: Request, order: Any) -> int | None:
        name = target_of(order)
        if name is None or name in self._deployed or not (target := request.view.find(name)):
            return None
        type_name = target.type_name.rpartition(".")[2]
        return self._numbers.get(repr(aimed_at(order, type_name)))
