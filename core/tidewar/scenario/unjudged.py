"""Finds the orders that a captain will never give, because nothing says what they are for."""

from collections.abc import Iterator
from itertools import islice

from tidewar.base.errors import BattleError, Problem
from tidewar.captains.default.tactic import by_default
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import unit_fields
from tidewar.engine.decisions.offers import offered, undeclared
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.ecs.units import Unit
from tidewar.scenario.scenario import Scenario

_SAMPLE = 20
"""How many of an order's offers are previewed."""


def unjudged_orders(scenario: Scenario) -> dict[type[Order], list[str]]:
    """Each such kind of order, and the sides that have it. An admiral tries any order."""
    found: dict[type[Order], dict[str, None]] = {}
    if doubtful := list(_without_tactic(scenario)):
        with Battle(scenario, seed=0) as battle:
            for name, side, rule, added in doubtful:
                if _is_unjudged(battle, battle[name], rule, added):
                    found.setdefault(rule.kind, {})[side] = None
    return {kind: list(sides) for kind, sides in found.items()}


def unjudged_remarks(scenario: Scenario) -> list[Problem]:
    """A warning for each, with the way to mend it."""
    return [
        Problem(
            "",
            f"plugin {scenario.rulebook.orders[kind]}: the captain of {' and '.join(sides)} "
            f"cannot judge the order {kind.__name__}, and will never give it. Say when it is worth "
            "giving, with a method `worth_giving(self, view, me)`, or write a tactic",
            True,
        )
        for kind, sides in unjudged_orders(scenario).items()
    ]


def _without_tactic(scenario: Scenario) -> Iterator[tuple[str, str, OrderRule, bool]]:
    """A unit, its side, an order, and whether that was added to another plugin's decision."""
    book = scenario.rulebook
    led = {(it.side, id(it.blueprint)): it for it in scenario.units if not it.script}
    for unit in led.values():
        if unit.side is None or (captain := scenario.sides[unit.side].captain) in book.searches:
            continue
        tactics, usual = book.captains[captain], book.rosters["tactician"]
        for rule in scenario.rules.orders.open_to(unit.blueprint.type):
            decision, owner = rule.kind.decision, book.orders[rule.kind]
            if issubclass(rule.kind, AskAgain):
                continue
            if tactics.get(decision) is by_default:
                yield unit.name, unit.side, rule, False
            elif captain == "tactician" and usual.authors.get(decision, owner) != owner:
                advised = (owner, decision) in usual.advisers
                if not advised and rule.kind in scenario.homebrew_orders.get(unit.name, ()):
                    yield unit.name, unit.side, rule, True


def _is_unjudged(battle: Battle, unit: Unit, rule: OrderRule, added: bool) -> bool:
    try:
        with battle.entered():
            if undeclared(battle, unit, rule):
                return True
            if rule.worth_giving or (unit_fields(rule.kind) and not added):
                return False
            if added or rule.preview is None:
                return True
            offers = islice(offered(battle, unit, rule), _SAMPLE)
            shown = [rule.preview(battle, unit, it) for it in offers if not battle.fault(unit, it)]
    except BattleError:  # It lacks a component, so its rule never asks this unit.
        return False
    # An empty list of odds is that of an attack with nothing in reach.
    return bool(shown) and not any(it.is_move or it.path or it.odds != () for it in shown)
