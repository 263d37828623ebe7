"""The answers that the admiral tries: the usual one, with one thing done differently."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import chain, zip_longest
from typing import Any

from tidewar.captains.admiral.imagining import StopPlay
from tidewar.captains.admiral.worlds import Worlds, as_usual
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.choices import legal
from tidewar.engine.decisions.commanders import Helm
from tidewar.engine.decisions.orders import Order
from tidewar.engine.dice import Dice
from tidewar.engine.events.standard import Event, Refused

Change = tuple[object, Answer]
"""A sort of change, and an answer that has it."""


def giving(answer: Answer, then: Helm = as_usual) -> Helm:
    """A helm that gives this answer. If the decision is put again, `then` has it."""
    waiting = [answer]

    def helm(battle: Battle, question: Question) -> Answer:
        return waiting.pop() if waiting else then(battle, question)

    return helm


def alternatives(worlds: Worlds, usual: Answer, unfolds: bool, dice: Dice) -> list[Answer]:
    """Every alternative, with a turn for each sort of change before any has a second."""
    sorts: dict[object, list[Answer]] = {}
    for sort, answer in (_branches if unfolds else _edits)(worlds, usual):
        sorts.setdefault(sort, []).append(answer)
    hands = [dice.shuffled(each) for each in dice.shuffled(sorts.values())]
    dealt = {repr(it): it for it in chain(*zip_longest(*hands)) if it and it != usual}
    return list(dealt.values())


def is_refused(worlds: Worlds, answer: Answer) -> bool:
    """An order with no stated rule is known to be illegal only when its own system refuses it."""
    written, refusals = set(map(str, answer.orders)), []

    def listen(_: Battle, event: Event) -> None:
        if isinstance(event, Refused) and event.unit == answer.unit and event.order in written:
            refusals.append(event)

    worlds.play(0, giving(answer), observer=listen)
    return bool(refusals)


def _branches(worlds: Worlds, usual: Answer) -> Iterator[Change]:
    """For a decision that changes as it is answered: part ways at some order, and be asked anew."""
    for place in range(len(usual.orders) + (not usual.more)):
        before, old = usual.orders[:place], usual.orders[place : place + 1]
        if old:
            yield "stop", usual._replace(orders=before, more=False)
        for order in _choices_after(worlds, usual, before):
            if (order,) != old:
                yield (place, type(order)), usual._replace(orders=(*before, order), more=True)


def _edits(worlds: Worlds, usual: Answer) -> Iterator[Change]:
    """For any other: add an order, drop one, or swap one for another."""
    orders = usual.orders
    yield "drop", usual._replace(orders=(), more=False)
    for order in _choices_after(worlds, usual, orders):
        yield ("add", type(order)), usual._replace(orders=(*orders, order))
    for place, old in enumerate(orders):
        before, after = orders[:place], orders[place + 1 :]
        yield "drop", usual._replace(orders=before + after)
        for order in _choices_after(worlds, usual, before + after):
            if type(order) is type(old) or len(orders) == 1:
                yield ("swap", type(order)), usual._replace(orders=(*before, order, *after))
            if type(order) is type(old) and (salvo := _all_alike(orders, old, order)):
                yield ("all", type(order)), usual._replace(orders=salvo)


def _choices_after(worlds: Worlds, usual: Answer, orders: tuple[Order, ...]) -> list[Order]:
    found: list[Order] = []

    def look(battle: Battle, question: Question) -> Answer:
        found.extend(legal(battle, question))
        raise StopPlay

    worlds.play(0, giving(usual._replace(orders=orders, more=True), look))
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
