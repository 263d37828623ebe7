"""A battle that waits for its caller at each decision of some sides."""

import threading
import weakref
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Self

from tidewar.base.arguments import choose_seed, whole_number
from tidewar.base.attributes import forwarded
from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath
from tidewar.base.spelling import unknown
from tidewar.engine import control
from tidewar.engine.decisions import scripts
from tidewar.engine.decisions.answers import HAND, Answer, Question, Reseed
from tidewar.engine.decisions.captains import ADMIRAL
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.views import View
from tidewar.engine.events.bus import Observer
from tidewar.engine.history.rollouts import endings
from tidewar.engine.history.runner import Runner
from tidewar.engine.history.timeline import Timeline
from tidewar.engine.result import Result
from tidewar.engine.setup import Setup
from tidewar.game.request import Request
from tidewar.game.saving import RecordWriter
from tidewar.game.sides import spelt


class Game:
    """Battle number `battle` of a scenario and seed, in which the caller commands `sides`.

    By default that is every side. The others keep their captains, and a unit follows any orders
    that the scenario has written for it. `observer(battle, event)` sees everything, secrets too,
    as it is first played. A call that raises leaves the game as it was.
    """

    def __init__(
        self,
        scenario: Setup,
        seed: int | None = None,
        sides: Iterable[str] | str | None = None,
        *,
        battle: int = 0,
        observer: Observer | None = None,
    ) -> None:
        if not isinstance(scenario, Setup):
            raise InputError(f"expected a scenario from load_scenario, not {scenario!r}")
        timeline = Timeline(scenario, choose_seed(seed), whole_number("battle", battle))
        self._begin(timeline, sides, [], observer)

    @classmethod
    def _following(cls, timeline: Timeline, sides: Iterable[str] | str | None) -> Self:
        """The game at the end of a journal. Its sides' answers in the journal can be undone."""
        game = cls.__new__(cls)
        game._begin(timeline, sides, None, None)
        return game

    def _begin(
        self,
        timeline: Timeline,
        sides: Iterable[str] | str | None,
        steps: list[int] | None,
        observer: Observer | None,
    ) -> None:
        self.scenario = timeline.scenario
        self.seed = timeline.seed
        self.sides = spelt(self.scenario, sides)
        self._writer = RecordWriter()
        self._close: Callable[[], object] = lambda: None
        self._adopt(timeline, timeline.run(observer))
        self._steps = self._steps_in_journal() if steps is None else steps
        """How long the journal was before each call that can be undone."""
        self._wait_for_caller()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the battle's entities, as dropping the game does. It can still be saved."""
        self._close()
        self._writer.close()
        self.request: Request | None = None
        """The decision that the game is waiting on. None once it is over or closed."""

    result: Result | None = forwarded("_runner.battle.result", writable=False)
    turn: int = forwarded("_runner.battle.turn", writable=False)

    @property
    def observer(self) -> Observer | None:
        return control.observer_of(self._runner.battle)

    @observer.setter
    def observer(self, observer: Observer | None) -> None:
        control.observe(self._runner.battle, observer)

    def view(self, side: str) -> View:
        """The battle as one side sees it now."""
        return self._runner.battle.view(spelt(self.scenario, side)[0])

    def give(self, order: Order | str) -> None:
        """Give an order, or several in notation. The decision stays open if more could be."""
        if self.request is None:
            raise InputError("this game is over or closed, and takes no more orders")
        orders = self.request.read(order)
        if refusal := self.request._refusal(orders[0]):
            raise refusal
        self._step(lambda question: self._give(question, orders))

    def done(self) -> None:
        """Give no more orders for this decision."""
        self._step(lambda question: self._answer(question.answer((), HAND)))

    def delegate(self) -> None:
        """Have the side's own captain answer what is left of this decision."""
        self._step(self._delegate)

    def hint(self, captain: str = ADMIRAL) -> list[Order]:
        """The orders that the admiral, or another captain, would give next. Nothing changes."""
        if self.request is None:
            return []
        known = self.scenario.rules.captains
        if captain not in known:
            raise InputError(unknown("captain", captain, known))
        with closing(self._past().run(to_search=True)) as runner:
            return list(control.advice(runner.battle, captain).orders)

    def undo(self, steps: int = 1) -> None:
        """Take back the last `give`, `done` or `delegate`. The same dice are still to come."""
        if not 0 < whole_number("steps", steps) <= len(self._steps):
            raise InputError(f"there is nothing to undo{f' {steps} steps back' * (steps != 1)}")
        length, timeline = self._steps[-steps], self._timeline
        del self._steps[-steps:]
        fresh_dice = [entry for entry in timeline.journal[length:] if isinstance(entry, Reseed)]
        self._go_to(timeline.until(length, *fresh_dice[-1:]))
        if not self._wait_for_caller() and self._steps:
            self.undo()

    def fork(self, seed: int | None = None) -> "Game":
        """An independent copy, at the same request. With a seed, its dice to come are fresh."""
        fresh_dice = [] if seed is None or self.result else [Reseed(choose_seed(seed))]
        timeline = self._past()
        timeline.journal += fresh_dice
        made = Game.__new__(Game)
        made._begin(timeline, self.sides, self._steps.copy(), None)
        return made

    def save(self, path: FilePath) -> None:
        """Write the game so far as a record, which `load_game` takes up at the same request."""
        self._writer.save(path, self._timeline, self.sides)
        if self.request is None:
            self._writer.close()

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name!r}, turn {self.turn}>"

    def _imagined(
        self, numbers: Iterable[int], interrupted: Callable[[], bool] = bool
    ) -> list[Result]:
        """Ways in which the tacticians might finish from here, on what the asked side may know."""
        with closing(self._past().run(to_search=True)) as runner, runner.battle.entered():
            return endings(runner.battle, numbers, interrupted)

    def _past(self) -> Timeline:
        """A copy of the game so far."""
        self._timeline.follow(self._runner)
        return self._timeline.until(len(self._timeline.journal))

    def _go_to(self, timeline: Timeline) -> None:
        runner = timeline.run()
        control.observe(runner.battle, self.observer)
        self._adopt(timeline, runner)

    def _adopt(self, timeline: Timeline, runner: Runner) -> None:
        self.close()
        self._timeline, self._runner = timeline, runner
        self._close = weakref.finalize(self, runner.close)

    def _step(self, act: Callable[[Question], object]) -> None:
        """Answer the request, and play on to the next. If anything fails, go back."""
        if self.request is None:
            return
        length = len(self._timeline.journal)
        if self._runner.thread is not threading.current_thread():
            self._go_to(self._timeline)
        try:
            assert self._runner.battle.question is not None
            act(self._runner.battle.question)
            self._wait_for_caller()
        except BaseException:
            self._go_to(self._timeline.until(length))
            self._wait_for_caller()
            raise
        self._steps.append(length)

    def _give(self, question: Question, orders: list[Order]) -> None:
        for number, order in enumerate(orders):
            if self._runner.battle.question is not question:
                return
            request = Request(self._timeline, self._runner, question)
            if number and (refusal := request._refusal(order)):
                raise refusal
            self._answer(question.answer((order,), HAND, more=True))

    def _answer(self, answer: Answer) -> None:
        self._timeline.journal.append(answer)
        self._runner.run()

    def _delegate(self, question: Question) -> None:
        while self._runner.delegate() is question:
            pass

    def _wait_for_caller(self) -> bool:
        """Pass over whatever is not the caller's to decide. Returns whether there was nothing."""
        runner, journal = self._runner, self._timeline.journal
        length, self.request = len(journal), None
        while (question := runner.battle.question) is not None:
            if question.unit.side in self.sides and not scripts.is_scripted(question.unit):
                request = Request(self._timeline, runner, question)
                if request._has_choices():
                    self.request = request
                    break
            last = next((it for it in reversed(journal) if isinstance(it, Answer)), None)
            if last and last.by == HAND and last.more and last.unit == question.unit.name:
                self._answer(question.answer((), HAND))
            else:
                self._delegate(question)
        return len(journal) == length

    def _steps_in_journal(self) -> list[int]:
        steps, answering = [], False
        for at, entry in enumerate(self._timeline.journal):
            if isinstance(entry, Answer):
                if self._runner.battle[entry.unit].side in self.sides and not answering:
                    steps.append(at)
                answering = entry.more and entry.by != HAND
        return steps
