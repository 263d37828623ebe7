"""Numbers a scenario's orders once, with spare numbers for those that set-up cannot foresee."""

import warnings
from dataclasses import dataclass
from math import dist
from typing import Any

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.choices import legal
from tidewar.engine.decisions.fields import aimed_at, target_of
from tidewar.engine.decisions.offers import offered, undeclared
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.setup import Setup
from tidewar.game.request import Request

SPARES = 32


@dataclass(frozen=True, slots=True)
class Spare:
    """The action for the order at this place, from 0, on the page of those with no number."""

    place: int


@dataclass(frozen=True, slots=True)
class NextPage:
    """The action that puts the next orders with no number under the spare numbers."""


Action = Order | Spare | NextPage | None


class Actions:
    """`orders[n]` is what action `n` gives. Action 0 is `None`: no more orders."""

    def __init__(self, scenario: Setup) -> None:
        types = scenario.rules.types
        summoned = [name.rpartition(".")[2] for name in types if types[name].type.summoned]
        self._deployed = {placement.name for placement in scenario.units}
        found = _foreseen(scenario)
        aimed: list[Any] = [it for it in found.values() if target_of(it) in self._deployed]
        for latecomer in summoned:
            found |= {repr(it): it for it in (aimed_at(each, latecomer) for each in aimed)}
        spares = map(Spare, range(SPARES))
        self.orders: tuple[Action, ...] = (None, *found.values(), *spares, NextPage())
        self._numbers = {key: number for number, key in enumerate(found, 1)}

    def legal(self, request: Request, page: int = 0) -> dict[int, Order | NextPage]:
        """The legal orders by number. A summoned type's number goes to the first of that type."""
        with request.as_put() as (battle, question):
            orders = {repr(order): order for order in legal(battle, question, wide=True)}
        found: dict[int, Order | NextPage] = {}
        others = []
        for key, order in orders.items():
            number = self._numbers.get(key) or self._by_type(request, order)
            if number and number not in found:
                found[number] = order
            else:
                others.append(order)
        others.sort(key=lambda order: _range(request, order))
        pages: list[Order | NextPage] = [*others[page * SPARES :]]
        if len(pages) > SPARES:
            pages[SPARES:] = [NextPage()]
        return found | dict(enumerate(pages, len(self._numbers) + 1))

    def _by_type(self, request: Request, order: Any) -> int | None:
        name = target_of(order)
        if name is None or name in self._deployed or not (target := request.view.find(name)):
            return None
        type_name = target.type_name.rpartition(".")[2]
        return self._numbers.get(repr(aimed_at(order, type_name)))


def _foreseen(scenario: Setup) -> dict[str, Order]:
    """All that the deployed units' rules say that they may ever offer, by `repr`."""
    found: dict[str, Order] = {}
    vague: dict[str, str] = {}
    with Battle(scenario, seed=0) as battle, battle.entered():
        for unit in [battle[each.name] for each in scenario.units if each.side is not None]:
            for rule in scenario.rules.orders.open_to(unit.type):
                found |= {repr(order): order for order in offered(battle, unit, rule, ever=True)}
                if not issubclass(rule.kind, AskAgain) and (bare := undeclared(battle, unit, rule)):
                    vague[rule.kind.__name__] = ", ".join(bare)
    for kind, fields in vague.items():
        fix = "Annotate each as AUnit, OneOf, Between or EitherSide"
        why = f"it does not say what these fields hold: {fields}"
        warnings.warn(f"an agent cannot give the order {kind}, as {why}. {fix}.", stacklevel=6)
    return found


def _range(request: Request, order: Order) -> float:
    """Inches to an order's target, or 0 if it has none."""
    me, target = request.view.find(request.unit), request.view.find(target_of(order) or "")
    return dist(me.at, target.at) if me and target else 0.0
