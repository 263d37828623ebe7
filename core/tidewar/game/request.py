"""One decision as it is put to a game's caller: its choices, and why an order is not one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from tidewar.base.errors import BattleError, IllegalOrderError, InputError, TidewarError
from tidewar.base.spelling import quoted, unknown
from tidewar.engine import turns
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import HAND, Question, Reseed
from tidewar.engine.decisions.choices import legal
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.decisions.orderbook import Fault, OrderRule
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.decisions.views import View
from tidewar.engine.events.display import SheetPart
from tidewar.engine.events.standard import Event, Refused
from tidewar.engine.history.runner import Runner
from tidewar.engine.history.timeline import Timeline


class Request:
    """What a game is waiting for. `side`, `unit` and `decision` are names.

    `given` holds the orders that the unit has had for this decision so far, and `view` is the
    side's view of the battle, which moves on with the game.
    """

    def __init__(self, timeline: Timeline, runner: Runner, question: Question) -> None:
        self._timeline, self._runner, self._question = timeline, runner, question
        self._position = runner.position
        assert question.unit.side is not None
        self.side: str = question.unit.side
        self.unit = question.unit.name
        self.decision = type(question.decision).__name__
        self.turn = runner.battle.turn
        self.given = tuple(question.given)
        self.view: View = runner.battle.view(self.side)

    @cached_property
    def choices(self) -> list[Order]:
        """The orders on offer. `str(order)` is one's notation. Other legal orders can be typed."""
        with self._as_put() as (battle, question):
            found = {repr(order): order for order in self._legal(battle, question)}
        return list(found.values())

    def fault(self, order: Order) -> Fault | None:
        """Why an order cannot be given, if it cannot."""
        with self._as_put() as (battle, question):
            unit = question.unit
            if isinstance(order, AskAgain) or not question.decision.takes(order):
                return Fault(f"it is no answer to {self.decision}, which is the decision in hand")
            view = battle.view(self.side)
            if not view._can_aim(order):
                names = [each.name for each in view.units]
                return Fault(unknown("unit in sight", order.target, names))  # type: ignore[attr-defined]
            return battle.fault(unit, order) or self._on_trial(battle, question, order)

    def rule(self, kind: type[Order]) -> OrderRule:
        """What is declared of a kind of order, such as its `title`."""
        return self.view.rules.orders[kind]

    def sheet(self) -> list[SheetPart]:
        """The unit's record sheet."""
        with self._as_put() as (_, question):
            return question.unit.sheet()

    def read(self, orders: Order | str) -> list[Order]:
        """Orders from notation, with their targets' names spelt as the scenario spells them."""
        if isinstance(orders, Order):
            return [copy(orders)]
        if not isinstance(orders, str):
            raise InputError(f"expected an order or its notation, not {quoted(orders)}")
        rules = self.view.rules.orders.open_to(self._question.unit.type)
        found = parse_orders(orders, [rule.kind for rule in rules])
        if not found:
            raise InputError("there is no order in that. To give none, say done")
        return [self._respelt(order) for order in found]

    def __repr__(self) -> str:
        return f"<Request {self.decision} of {self.unit!r}, turn {self.turn}>"

    def _refusal(self, order: Order) -> IllegalOrderError | None:
        if found := self.fault(order):
            return IllegalOrderError(f"{self.unit} cannot {quoted(str(order))}: {found}", *found)
        return None

    def _has_choices(self) -> bool:
        with self._as_put() as (battle, question):
            return next(self._legal(battle, question), None) is not None

    def _respelt(self, order: Any) -> Order:
        target = getattr(order, "target", None)
        seen = self.view.find(target) if isinstance(target, str) else None
        return replace(order, target=seen.name) if seen else order  # type: ignore[no-any-return]

    def _legal(self, battle: Battle, question: Question) -> Iterator[Order]:
        return (it for it in legal(battle, question) if not self._on_trial(battle, question, it))

    @contextmanager
    def _as_put(self) -> Iterator[tuple[Battle, Question]]:
        """The battle as it stood at this request: played again, if the game has moved on."""
        runner = self._runner
        if runner.position != self._position or runner.battle.question is None:
            runner = self._timeline.until(self._position).run()
        try:
            with runner.battle._state.table.world:
                assert runner.battle.question is not None
                yield runner.battle, runner.battle.question
        except TidewarError:
            raise
        except Exception as error:
            raise turns.failure(runner.battle, error) from error
        finally:
            if runner is not self._runner:
                runner.close()

    def _on_trial(self, battle: Battle, question: Question, order: Order) -> Fault | None:
        """An order with no stated rule is tried on a copy, to see if its own system refuses it.

        The copy has dice of its own and stops with that system, so it gives nothing away.
        """
        if battle.rules.orders[type(order)].stated:
            return None
        if battle is self._runner.battle:
            self._timeline.follow(self._runner)
        refusals, written = [], (self.unit, str(order))

        def listen(trial: Battle, event: Event) -> None:
            if isinstance(event, Refused) and (event.unit, event.order) == written:
                refusals.extend([Fault(event.why, event.rule)] * (trial._step is battle._step))

        timeline = self._timeline.until(self._position)
        with closing(timeline.run(rehearse=False)) as runner:
            runner.battle._bus.observer = listen
            timeline.journal += [Reseed(0), question.answer((order,), HAND)]
            try:
                runner.run()
            except BattleError as error:
                return Fault(error.reason) if runner.battle._step is battle._step else None
        return next(iter(refusals), None)
