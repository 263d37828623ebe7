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
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import HAND, Answer, Question
from tidewar.engine.decisions.captains import ADMIRAL
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.views import View
from tidewar.engine.events.bus import Observer
from tidewar.engine.events.standard import Event
from tidewar.engine.history.history import History
from tidewar.engine.history.playback import Playback, played
from tidewar.engine.history.rollouts import endings
from tidewar.engine.result import Result
from tidewar.engine.setup import Setup
from tidewar.game import saving
from tidewar.game.request import Request
from tidewar.records.log import EventLog
from tidewar.scenario.sides import spelt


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
        history = History(scenario, choose_seed(seed), whole_number("battle", battle))
        self._begin(history, sides, [], observer)

    @classmethod
    def at_end_of(
        cls, history: History, sides: Iterable[str] | str | None, steps: list[int] | None = None
    ) -> Self:
        """The game that a history leads to. Its sides' answers in that history can be undone."""
        game = cls.__new__(cls)
        cls._begin(game, history, sides, steps, None)
        return game

    def _begin(
        self,
        history: History,
        sides: Iterable[str] | str | None,
        steps: list[int] | None,
        observer: Observer | None,
    ) -> None:
        self.scenario, self.seed, self.observer = history.scenario, history.seed, observer
        self.sides = spelt(self.scenario, sides)
        self._log: EventLog | None = None
        self._close: Callable[[], object] = lambda: None
        self._adopt(played(history, observer))
        self.steps = self._steps_in_journal() if steps is None else steps
        """How long the journal was before each call that can be undone."""
        self._wait_for_caller()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __deepcopy__(self, _: object) -> "Game":
        return self.fork()

    def close(self) -> None:
        """Release the battle's entities, as dropping the game does. It can still be saved."""
        self._close()
        self.request: Request | None = None
        """The decision that the game is waiting on. None once it is over or closed."""

    result: Result | None = forwarded("_playback.battle.result", writable=False)
    turn: int = forwarded("_playback.battle.turn", writable=False)
    history: History = forwarded("_playback.history", writable=False)

    def view(self, side: str) -> View:
        """The battle as one side sees it now."""
        return self._playback.battle.view(spelt(self.scenario, side)[0])

    def give(self, order: Order | str) -> None:
        """Give an order, or several in notation. The decision stays open if more could be."""
        if self.request is None:
            raise InputError("this game is over or closed, and takes no more orders")
        orders = self.request.read(order)
        if refusal := self.request.refusal(orders[0]):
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
        with closing(played(self.history)) as playback:
            return list(control.advice(playback.battle, captain).orders)

    def undo(self, steps: int = 1) -> None:
        """Take back the last `give`, `done` or `delegate`. The same dice are still to come."""
        if not 0 < whole_number("steps", steps) <= len(self.steps):
            raise InputError(f"there is nothing to undo{f' {steps} steps back' * (steps != 1)}")
        length = self.steps[-steps]
        del self.steps[-steps:]
        self._go_to(self.history.until(length, self.history.last_seed(length)))
        if not self._wait_for_caller() and self.steps:
            self.undo()

    def fork(self, seed: int | None = None) -> "Game":
        """An independent copy, at the same request. With a seed, its dice to come are fresh."""
        fresh = self.history.fresh_seed if seed is None else choose_seed(seed)
        return Game.at_end_of(self.history.until(None, fresh), self.sides, self.steps.copy())

    def save(self, path: FilePath) -> None:
        """Write the game so far as a record, which `load_game` takes up at the same request."""
        saving.save(path, self.log(), self.history, self.sides)

    def log(self, viewers: Iterable[str | None] = ()) -> EventLog:
        """The game's event log, with what each of `viewers` may know.

        Logging is slow, so it starts when first asked for. The game is then played again, once.
        """
        wanted = [*(self._log.known if self._log else ()), *viewers]
        if self._log is None or self._log.known.keys() != set(wanted):
            self._log = EventLog.of(self.history, wanted)
        return self._log

    def imagined_endings(
        self, numbers: Iterable[int], interrupted: Callable[[], bool] = bool
    ) -> list[Result]:
        """Ways in which the tacticians might finish from here, on what the asked side may know."""
        with self._playback.battle.entered():
            return endings(self._playback.battle, numbers, interrupted)

    def move_to_this_thread(self) -> None:
        """Play the turn again, if another thread began it: only that one could go on with it."""
        if self.request and self._playback.thread is not threading.current_thread():
            self._go_to(self.history.until(None, self.history.fresh_seed))
            self._wait_for_caller()

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name!r}, turn {self.turn}>"

    def _go_to(self, history: History) -> None:
        """Play the last turn of a history again. Only the log hears it."""
        if self._log:
            self._log.rewind(history.restart_turn)
        self._adopt(played(history, self._log.observe if self._log else None))

    def _adopt(self, playback: Playback) -> None:
        self.close()
        self._playback, self._close = playback, weakref.finalize(self, playback.close)

    def _step(self, act: Callable[[Question], object]) -> None:
        """Answer the request, and play on to the next. If anything fails, go back."""
        if self.request is None:
            return
        self.move_to_this_thread()
        before = self.history.until(None, self.history.fresh_seed)
        try:
            assert self._playback.battle.question is not None
            act(self._playback.battle.question)
            self._wait_for_caller()
        except BaseException:
            self._go_to(before)
            self._wait_for_caller()
            raise
        self.steps.append(len(before.journal))

    def _give(self, question: Question, orders: list[Order]) -> None:
        for number, order in enumerate(orders):
            if self._playback.battle.question is not question:
                return
            if number and (refusal := Request(self._playback, question).refusal(order)):
                raise refusal
            self._answer(question.answer((order,), HAND, more=True))

    def _delegate(self, question: Question) -> None:
        while self._playback.battle.question is question:
            self._answer(None)

    def _answer(self, answer: Answer | None) -> None:
        self._playback.run(self._hear if self._log or self.observer else None, answer)

    def _hear(self, battle: Battle, event: Event) -> None:
        if self._log:
            self._log.observe(battle, event)
        if self.observer:
            self.observer(battle, event)

    def _wait_for_caller(self) -> bool:
        """Pass over whatever is not the caller's to decide. Returns whether there was nothing."""
        battle, journal = self._playback.battle, self.history.journal
        length, self.request = len(journal), None
        while (question := battle.question) is not None:
            if question.unit.side in self.sides and not battle.is_scripted(question.unit):
                request = Request(self._playback, question)
                if request.has_choices():
                    self.request = request
                    break
            last = journal[-1].answer if journal else None
            if last and last.by == HAND and last.more and last.unit == question.unit.name:
                self._answer(question.answer((), HAND))
            else:
                self._delegate(question)
        if self._log:
            self._log.pause(battle)
        return len(journal) == length

    def _steps_in_journal(self) -> list[int]:
        steps, answering = [], False
        for at, logged in enumerate(self.history.journal):
            if logged.side in self.sides and not answering:
                steps.append(at)
            answering = logged.answer.more and logged.answer.by != HAND
        return steps
