"""Which orders are legal, and carrying them out. `Battle` and `View` offer these as methods."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.offers import offered
from tidewar.engine.decisions.orderbook import Fault, Permit
from tidewar.engine.decisions.orders import Order
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Refused

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


def fault(battle: Battle, unit: Unit, order: Order) -> Fault | None:
    """Why an order is illegal now, by its own rule or by another plugin's ban."""
    rules = battle.rules
    found: Fault | None = rules.orders.procedures[type(order)].check(order, battle, unit)
    if found or not rules.modifiers[Permit]:
        return found
    return battle.modify(Permit(unit, order)).fault


def refuse(battle: Battle, unit: Unit, order: Order, why: str, rule: str = "") -> None:
    """Log that an order is illegal and was not carried out."""
    battle.emit(Refused, unit.name, str(order), why, rule)


def accept(battle: Battle, unit: Unit, order: Order) -> bool:
    """Count a legal order as given, or refuse an illegal one."""
    if found := fault(battle, unit, order):
        battle.refuse(unit, order, *found)
        return False
    if (question := battle._commanders.question) and question.unit is unit:
        question.given.append(order)
    return True


def carry_out(battle: Battle, unit: Unit, order: Order) -> bool:
    """Carry out an order if it is legal now, or else refuse it in the log. Returns which."""
    _, effect = battle.rules.orders.procedures[type(order)]
    if effect is None:
        name = type(order).__name__
        battle.refuse(unit, order, f"no rule carries it out. Give {name} a carry_out method")
        return False
    if not accept(battle, unit, order):
        return False
    effect(order, battle, unit)
    return True


def legal(battle: Battle, question: Question, *, wide: bool = False) -> Iterator[Order]:
    """The orders on offer that the rules allow. Go through them within `fog.known_to`.

    With `wide`, also those with a target or choice that is legal though it is not on offer.
    """
    return allowed(battle, question, on_offer(battle, question, wide=wide))


def on_offer(battle: Battle, question: Question, *, wide: bool = False) -> Iterator[Order]:
    """The candidates for a decision, before their checks."""
    for rule in battle.rules.orders.answering(question.decision):
        yield from offered(battle, question.unit, rule, wide=wide)


def allowed(battle: Battle, question: Question, orders: Iterable[Order]) -> Iterator[Order]:
    """Those of some candidates that are legal now."""
    unit, decision, given = question.unit, question.decision, question.given
    view, rules = battle.view(unit.side), battle.rules.orders
    for order in orders:
        if (
            decision.takes(order)
            and (not given or rules[type(order)].stated or order not in given)
            and view.can_aim(order)
            and not fault(battle, unit, order)
        ):
            yield order
