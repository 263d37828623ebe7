"""The answers that the admiral tries: the usual one, with one thing done differently."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from math import sqrt
from typing import Any, NamedTuple

from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.commanders import Answerer
from tidewar.engine.decisions.orderbook import OrderBook
from tidewar.engine.decisions.orders import Order
from tidewar.engine.dice import Dice
from tidewar.engine.events.standard import Event, Refused
from tidewar.engine.history.imagining import StopPlay
from tidewar.engine.history.rollouts import Rollouts, as_usual

LATER = 0.25
"""How much a change is put back in the queue for each usual order that comes before it."""


class _Change(NamedTuple):
    """An answer, the `sort` of change that it makes, and how many orders it `keeps` first."""

    sort: object
    answer: Answer
    keeps: int = 0


def giving(answer: Answer, then: Answerer = as_usual) -> Answerer:
    """An answerer that gives this answer. If the decision is put again, `then` has it."""
    waiting = [answer]

    def answerer(battle: Battle, question: Question) -> Answer:
        return waiting.pop() if waiting else then(battle, question)

    return answerer


def alternatives(rollouts: Rollouts, usual: Answer, unfolds: bool, dice: Dice) -> list[Answer]:
    """Every alternative, in the order in which to try them."""
    changes = (_branches if unfolds else _edits)(rollouts, usual)
    return [it for it in _deal(changes, dice) if it != usual]


def additions(rollouts: Rollouts, answer: Answer, rules: OrderBook, dice: Dice) -> list[Answer]:
    """The answer with one more order. It has only one of any kind whose rule is not stated."""
    spent = {type(it) for it in answer.orders if not rules[type(it)].stated}
    return [it for it in _deal(_added(rollouts, answer), dice) if type(it.orders[-1]) not in spent]


def is_refused(rollouts: Rollouts, answer: Answer) -> bool:
    """An order with no stated rule is known to be illegal only when its own system refuses it."""
    written, refusals = set(map(str, answer.orders)), []

    def listen(_: Battle, event: Event) -> None:
        if isinstance(event, Refused) and event.unit == answer.unit and event.order in written:
            refusals.append(event)

    rollouts.play(0, giving(answer), observer=listen)
    return bool(refusals)


def _deal(changes: Iterable[_Change], dice: Dice) -> list[Answer]:
    """Mix the sorts of change, so that a short search meets a few of each."""
    sorts: dict[object, list[_Change]] = {}
    for change in changes:
        sorts.setdefault((change.sort, change.keeps), []).append(change)
    queue = [
        ((rank + dice.between(0, 1)) / sqrt(len(alike)) + LATER * change.keeps, change.answer)
        for alike in sorts.values()
        for rank, change in enumerate(dice.shuffled(alike))
    ]
    queue.sort(key=lambda pair: pair[0])
    return list({repr(answer): answer for _, answer in queue}.values())


def _branches(rollouts: Rollouts, usual: Answer) -> Iterator[_Change]:
    """For a decision that changes as it is answered: part ways at some order, and be asked anew."""
    for place in range(len(usual.orders) + (not usual.more)):
        before, old = usual.orders[:place], usual.orders[place : place + 1]
        if old:
            yield _Change("stop", usual._replace(orders=before, more=False), place)
        for order in _choices_after(rollouts, usual, before):
            if (order,) != old:
                branch = usual._replace(orders=(*before, order), more=True)
                yield _Change(type(order), branch, place)


def _edits(rollouts: Rollouts, usual: Answer) -> Iterator[_Change]:
    """For any other: add an order, drop one, or swap one for another."""
    orders = usual.orders
    yield _Change("drop", usual._replace(orders=(), more=False))
    yield from _added(rollouts, usual)
    for place, old in enumerate(orders):
        before, after = orders[:place], orders[place + 1 :]
        yield _Change("drop", usual._replace(orders=before + after))
        for order in _choices_after(rollouts, usual, before + after):
            kind = type(order)
            if kind is type(old) or len(orders) == 1:
                yield _Change(("swap", kind), usual._replace(orders=(*before, order, *after)))
            if kind is type(old) and (salvo := _all_alike(orders, old, order)):
                yield _Change(("all", kind), usual._replace(orders=salvo))


def _added(rollouts: Rollouts, usual: Answer) -> Iterator[_Change]:
    for order in _choices_after(rollouts, usual, usual.orders):
        yield _Change(("add", type(order)), usual._replace(orders=(*usual.orders, order)))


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
