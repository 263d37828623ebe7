"""The answers that the admiral tries: the usual one, with one thing done differently."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from math import sqrt
from typing import Any, NamedTuple

from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.commanders import Answerer
from tidewar.engine.decisions.orders import Order
from tidewar.engine.dice import Dice
from tidewar.engine.history.imagining import StopPlay
from tidewar.engine.history.rollouts import Rollouts, as_usual

LATER = 0.25
"""How much a change is put back in the queue for each usual order that comes before it."""
DOUBTFUL = 0.2
"""The same for a change in the kinds of order. A tactic is more often wrong about a figure."""


class _Change(NamedTuple):
    """An answer, the `sort` of change that it makes, and its `delay` in the queue."""

    sort: object
    answer: Answer
    delay: float = 0


def giving(answer: Answer, then: Answerer = as_usual) -> Answerer:
    """An answerer that gives this answer. If the decision is put again, `then` has it."""
    waiting = [answer]

    def answerer(battle: Battle, question: Question) -> Answer:
        return waiting.pop() if waiting else then(battle, question)

    return answerer


def alternatives(rollouts: Rollouts, usual: Answer, stepwise: bool, dice: Dice) -> list[Answer]:
    """Every alternative, in the order in which to try them.

    If the decision is `stepwise`, its tactic can carry on from any orders given so far.
    """
    changes = (_branches if stepwise else _edits)(rollouts, usual)
    return [it for it in _deal(changes, dice) if it != usual]


def _deal(changes: Iterable[_Change], dice: Dice) -> list[Answer]:
    """Mix the sorts of change, so that a short search meets a few of each."""
    sorts: dict[object, list[_Change]] = {}
    for change in changes:
        sorts.setdefault((change.sort, change.delay), []).append(change)
    queue = [
        ((rank + dice.between(0, 1)) / sqrt(len(alike)) + change.delay, change.answer)
        for alike in sorts.values()
        for rank, change in enumerate(dice.shuffled(alike))
    ]
    queue.sort(key=lambda pair: pair[0])
    return list({repr(answer): answer for _, answer in queue}.values())


def _branches(rollouts: Rollouts, usual: Answer) -> Iterator[_Change]:
    """Part ways with the usual answer at some order, and be asked anew."""
    for place in range(len(usual.orders) + (not usual.more)):
        before, old = usual.orders[:place], usual.orders[place : place + 1]
        later = LATER * place
        if old:
            yield _Change("stop", usual._replace(orders=before, more=False), DOUBTFUL + later)
        for order in _choices_after(rollouts, usual, before):
            if (order,) != old:
                branch = usual._replace(orders=(*before, order), more=True)
                unlike = type(order) not in map(type, old)
                yield _Change(type(order), branch, DOUBTFUL * unlike + later)


def _edits(rollouts: Rollouts, usual: Answer) -> Iterator[_Change]:
    """Add an order, drop one, or swap one for another."""
    orders = usual.orders
    yield _Change("drop", usual._replace(orders=(), more=False), DOUBTFUL)
    for order in _choices_after(rollouts, usual, orders):
        yield _Change(("add", type(order)), usual._replace(orders=(*orders, order)), DOUBTFUL)
    for place, old in enumerate(orders):
        before, after = orders[:place], orders[place + 1 :]
        yield _Change("drop", usual._replace(orders=before + after), DOUBTFUL)
        for order in _choices_after(rollouts, usual, before + after):
            kind = type(order)
            if kind is type(old) or len(orders) == 1:
                yield _Change(("swap", kind), usual._replace(orders=(*before, order, *after)))
            if kind is type(old) and (salvo := _all_alike(orders, old, order)):
                yield _Change(("all", kind), usual._replace(orders=salvo))


def _choices_after(rollouts: Rollouts, usual: Answer, orders: tuple[Order, ...]) -> list[Order]:
    found: list[Order] = []

    def look(battle: Battle, question: Question) -> Answer:
        found.extend(control.choices(battle, question))
        raise StopPlay

    rollouts.play(0, giving(usual._replace(orders=orders, more=True), look))
    return found


def _all_alike(orders: Sequence[Any], old: Any, new: Any) -> tuple[Order, ...]:
    """If one figure is all that changes, and other orders share it: the change made to them all."""
    names = [field.name for field in fields(old)] if is_dataclass(old) else []
    changed = [name for name in names if getattr(old, name) != getattr(new, name)]
    if len(changed) != 1:
        return ()
    (name,) = changed
    alike = [type(it) is type(old) and getattr(it, name) == getattr(old, name) for it in orders]
    made = (
        replace(it, **{name: getattr(new, name)}) if same else it
        for it, same in zip(orders, alike, strict=True)
    )
    return tuple(made) if sum(alike) > 1 else ()
