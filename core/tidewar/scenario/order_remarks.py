"""Finds the orders that a scenario's units could be given, but will never be offered."""

from collections.abc import Iterator

from tidewar.base.errors import Problem
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import Between
from tidewar.engine.decisions.offers import fields_of, undeclared
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.ecs.units import Unit
from tidewar.scenario.scenario import Scenario


def unoffered_orders(scenario: Scenario) -> list[Problem]:
    """A warning for each, with the field to mend. This sets up a battle, so only `check` asks."""
    found: dict[type, Problem] = {}
    with Battle(scenario, seed=0) as battle, battle.entered():
        for unit in {id(it.blueprint): battle[it.name] for it in scenario.units}.values():
            for rule in scenario.rules.orders.open_to(unit.type):
                for slip in _slips(battle, unit, rule):
                    owner = scenario.rulebook.orders[rule.kind]
                    found.setdefault(rule.kind, Problem("", f"plugin {owner}: {slip}", True))
    return list(found.values())


def _slips(battle: Battle, unit: Unit, rule: OrderRule) -> Iterator[str]:
    name = rule.kind.__name__
    try:
        bare, fields = undeclared(battle, unit, rule), fields_of(battle, unit, rule)
        ranges = [(it.name, it.domain) for it in fields if isinstance(it.domain, Between)]
        ends = [(field, *it.ends(battle, unit)) for field, it in ranges if it.ever is None]
    except KeyError:  # It lacks a component, so its rule never asks this unit.
        return
    if bare:
        yield (
            f"the order {name} is never offered to people, agents or the admiral, as nothing says "
            f"what its {' and '.join(f'`{it}`' for it in bare)} may be. Declare each, as in "
            f"`{bare[0]}: Annotated[int, Between(0, 10)]`, or with OneOf or AUnit"
        )
    for field, low, high in ends:
        if low > high and rule.offer is None:
            yield (
                f"{name}.{field} runs from {low:g} to {high:g} for {unit.name}, so nothing is "
                "offered. Give the lower bound first, or list its figures in `ever`"
            )
