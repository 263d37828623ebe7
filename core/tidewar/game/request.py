"""One decision as it is put to a game's caller: its choices, and why an order is not one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from tidewar.base.errors import IllegalOrderError, InputError
from tidewar.base.spelling import quoted, unknown
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Question
from tidewar.engine.decisions.choices import legal
from tidewar.engine.decisions.fields import aimed_at, target_of, units_named
from tidewar.engine.decisions.fog import known_to
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.decisions.offers import undeclared
from tidewar.engine.decisions.orderbook import Fault, OrderRule
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.decisions.views import View
from tidewar.engine.events.display import SheetPart
from tidewar.engine.history.playback import Playback, played


class Request:
    """What a game is waiting for. `side`, `unit` and `decision` are names.

    `given` holds the orders that the unit has had for this decision so far, and `view` is the
    side's view of the battle, which moves on with the game.
    """

    def __init__(self, playback: Playback, question: Question) -> None:
        self._playback, self.question = playback, question
        self._length = len(playback.history.journal)
        assert question.unit.side is not None
        self.side: str = question.unit.side
        self.unit = question.unit.name
        self.decision = type(question.decision).__name__
        self.turn = playback.battle.turn
        self.given = tuple(question.given)
        self.rules = playback.battle.rules.orders.answering(question.decision)
        """The rule of each kind of order that the decision could take, legal now or not."""
        self.view: View = playback.battle.view(self.side)

    @cached_property
    def choices(self) -> list[Order]:
        """The orders on offer. `str(order)` is one's notation. Other legal orders can be typed."""
        with self.as_put() as (battle, question):
            found = {repr(order): order for order in legal(battle, question)}
        return list(found.values())

    def fault(self, order: Order) -> Fault | None:
        """Why an order cannot be given, if it cannot."""
        with self.as_put() as (battle, question):
            unit = question.unit
            if isinstance(order, AskAgain) or not question.decision.takes(order):
                return Fault(f"it is no answer to {self.decision}, which is the decision in hand")
            view = battle.view(self.side)
            if not view.can_aim(order):
                names = [each.name for each in view.units]
                unseen = next(it for it in units_named(order).values() if not view.find(it))
                return Fault(unknown("unit in sight", unseen, names))
            return battle.fault(unit, order)

    def rule(self, kind: type[Order]) -> OrderRule:
        """What is declared of a kind of order, such as its `title`."""
        return self.view.rules.orders[kind]

    def sheet(self) -> list[SheetPart]:
        """The unit's record sheet."""
        with self.as_put() as (_, question):
            return question.unit.sheet()

    def read(self, orders: Order | str) -> list[Order]:
        """Orders from notation, with their targets' names spelt as the scenario spells them."""
        if isinstance(orders, Order):
            return [copy(orders)]
        if not isinstance(orders, str):
            raise InputError(f"expected an order or its notation, not {quoted(orders)}")
        rules = self.view.rules.orders.open_to(self.question.unit.type)
        try:
            found = parse_orders(orders, [rule.kind for rule in rules])
        except InputError:  # Fail again, suggesting only what answers this decision.
            found = parse_orders(orders, [rule.kind for rule in rules if rule in self.rules])
        if not found:
            raise InputError("there is no order in that. To give none, say done")
        return [self._respelt(order) for order in found]

    def __repr__(self) -> str:
        return f"<Request {self.decision} of {self.unit!r}, turn {self.turn}>"

    def refusal(self, order: Order) -> IllegalOrderError | None:
        if found := self.fault(order):
            return IllegalOrderError(f"{self.unit} cannot {quoted(str(order))}: {found}", *found)
        return None

    def has_choices(self) -> bool:
        """Whether anything is on offer, or could be typed though it says too little to be."""
        with self.as_put() as (battle, question):
            return next(legal(battle, question), None) is not None or bool(self.only_typed())

    def only_typed(self) -> list[type[Order]]:
        """The kinds of order that say too little of their fields to be offered."""
        with self.as_put() as (battle, question):
            return [it.kind for it in self.rules if undeclared(battle, question.unit, it)]

    def attacks_a_friend(self, order: Order) -> bool:
        """Whether it is aimed at a friend, and would hurt it or could as well be aimed at a foe."""
        target = self.view.find(name) if (name := target_of(order)) else None
        if target is None or target.side != self.side or target.name == self.unit:
            return False
        # A preview that fails is reported where it is shown.
        with self.as_put() as (battle, question), suppress(Exception):
            preview = self.rule(type(order)).preview
            odds = preview(battle, question.unit, order).odds if preview else ()
            if any(it.target == target.name and it.points > 0 for it in odds):
                return True
        return any(not self.fault(aimed_at(order, foe.name)) for foe in self.view.enemies)

    def _respelt(self, order: Any) -> Order:
        found = {field: self.view.find(name) for field, name in units_named(order).items()}
        seen = {field: contact.name for field, contact in found.items() if contact}
        return replace(order, **seen) if seen else order  # type: ignore[no-any-return]

    @contextmanager
    def as_put(self) -> Iterator[tuple[Battle, Question]]:
        """The battle as this side knew it then: played again, if the game has moved on."""
        playback = self._playback
        if len(playback.history.journal) != self._length or playback.battle.question is None:
            playback = played(playback.history.until(self._length))
        try:
            with playback.battle.entered(), known_to(playback.battle, self.side):
                assert playback.battle.question is not None
                yield playback.battle, playback.battle.question
        finally:
            if playback is not self._playback:
                playback.close()
