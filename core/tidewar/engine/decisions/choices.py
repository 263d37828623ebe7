"""Which orders are legal, and carrying them out. `Battle` and `View` offer these as methods."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any

from tidewar.base.errors import InputError
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.decisions.orderbook import Fault, OrderRule, Permit
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Refused

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle

_SCALES = (0, 0.5, 1, 2, -0.5, -1, -2)
"""The multiples of its example's figures that an order with no `offer` is offered at."""
_MOST_VARIED = 2


def fault(battle: Battle, unit: Unit, order: Order) -> Fault | None:
    """Why an order is illegal now, by its own rule or by another plugin's ban."""
    rules = battle.rules
    for check in rules.orders.checks[type(order)]:
        if found := check(battle, unit, order):
            return found
    return battle.modify(Permit(unit, order)).fault if rules.modifiers[Permit] else None


def refuse(battle: Battle, unit: Unit, order: Order, why: str, rule: str = "") -> None:
    """Log that an order is illegal and was not carried out."""
    battle.emit(Refused, unit.name, str(order), why, rule)


def accept(battle: Battle, unit: Unit, order: Order) -> bool:
    """Count a legal order as given, or refuse an illegal one."""
    if found := fault(battle, unit, order):
        battle.refuse(unit, order, *found)
        return False
    question = battle._commanders.question
    if question is not None and question.unit is unit:
        question.given.append(order)
    return True


def carry_out(battle: Battle, unit: Unit, order: Order) -> bool:
    """Carry out an order if it is legal now, or else refuse it in the log. Returns which."""
    act = battle.rules.orders[type(order)].carry_out
    if act is None:
        name = type(order).__name__
        battle.refuse(unit, order, f"no rule carries it out. Declare OrderRule({name}, carry_out)")
    elif accept(battle, unit, order):
        act(battle, unit, order)
        return True
    return False


def legal(battle: Battle, question: Question) -> Iterator[Order]:
    """The orders on offer that the rules allow, but for those aimed at what the side cannot see."""
    unit, decision = question.unit, question.decision
    view = battle.view(unit.side)
    for rule in battle.rules.orders.answering(decision):
        for order in offered(battle, unit, rule):
            if (
                decision.takes(order)
                and (rule.stated or order not in question.given)
                and view._can_aim(order)
                and not fault(battle, unit, order)
            ):
                yield order


def offered(battle: Battle, unit: Unit, rule: OrderRule) -> Iterable[Order]:
    """A rule's candidates. One with no `offer` gets variations on its example, at every unit."""
    if issubclass(rule.kind, AskAgain):
        return ()
    if rule.offer is not None:
        return rule.offer(battle, unit)
    kind: type = rule.kind
    samples: tuple[Any, ...] = _samples(kind)
    if not (samples and hasattr(samples[0], "target")):
        return samples
    others = [other.name for other in battle.units if other is not unit]
    return [replace(sample, target=name) for name in others for sample in samples]


@lru_cache(maxsize=256)
def _samples(kind: Any) -> tuple[Order, ...]:
    names = [field.name for field in fields(kind)]
    if names in ([], ["target"]):
        return (kind(*names),)
    example: Any = next(iter(_read(kind.example, kind)), None)
    if example is None:
        return ()
    figures = {name: getattr(example, name) for name in names}
    grids = [
        [(name, each) for each in sorted({type(figure)(figure * by) for by in _SCALES})]
        for name, figure in figures.items()
        if type(figure) in (int, float)
    ]
    varied = [replace(example, **dict(changes)) for changes in product(*grids[:_MOST_VARIED])]
    return tuple(each for each in varied if _read(str(each), kind) == [each]) or (example,)


def _read(text: str, kind: type[Order]) -> list[Order]:
    try:
        return parse_orders(text, [kind])
    except InputError:
        return []
