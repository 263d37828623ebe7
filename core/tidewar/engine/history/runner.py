"""Plays a battle along a journal of answers, and waits wherever the journal ends.

Systems are plain functions that call `battle.ask`, so the turn runs in a greenlet that can stop
in the middle of one. The esper world is entered from outside the greenlet: a battle that waits
holds neither the world nor its lock.
"""

import threading
from collections.abc import Callable

from greenlet import getcurrent, greenlet

from tidewar.base.errors import InputError
from tidewar.engine import turns
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import HAND, SCRIPT, Answer, JournalItem, Question, Reseed


class OutOfStepError(InputError):
    """A journal's next answer is not to the decision that the rules have come to."""


class Runner:
    """`battle` has had the first `position` entries of `journal`, which others may add to.

    To `rehearse` is to consult captains on the answers that were theirs, so that their
    memories and dice stand as they did. `before_turn(runner)` is called between turns.
    """

    def __init__(
        self,
        battle: Battle,
        journal: list[JournalItem],
        position: int = 0,
        *,
        rehearse: bool = True,
        before_turn: Callable[["Runner"], object] | None = None,
    ) -> None:
        self.battle, self.journal, self.position = battle, journal, position
        self.rehearse, self.before_turn = rehearse, before_turn
        self.thread = threading.current_thread()
        """A greenlet can be resumed only by the thread that made it."""
        self._turns: greenlet | None = greenlet(self._play)
        self._delegating = False
        battle._commanders.answerer = self._answer

    def run(self) -> Question | None:
        """Play on to the first decision that the journal does not answer, or to the end."""
        battle = self.battle
        if not battle.over:
            battle._bus.watch(battle._bus.observer is not None)
            battle._guarded(self._resume)
            battle._bus.heard.clear()
        if battle.question and self.position < len(self.journal):
            asked, had = battle.question, self.journal[self.position]
            assert isinstance(had, Answer)
            raise OutOfStepError(
                f"on turn {battle.turn} the rules put {type(asked.decision).__name__} to "
                f"{asked.unit.name}, but the next orders are {had.unit}'s for {had.decision}"
            )
        return battle.question

    def delegate(self) -> Question | None:
        """Add the usual answer of script or captain to the journal, and `run` on."""
        self._delegating = True
        return self.run()

    def close(self) -> None:
        """Unwind the turn, by dropping its greenlet, and release the battle's entities."""
        self._turns = None
        self.battle._commanders.answerer = None
        self.battle.close()

    def _resume(self, _: Battle) -> None:
        assert self._turns is not None
        self._turns.parent = getcurrent()
        self._turns.switch()

    def _play(self) -> None:
        while not self.battle.over:
            if self.before_turn:
                self.before_turn(self)
            turns.play_turn(self.battle)

    def _answer(self, battle: Battle, question: Question) -> Answer:
        asked, journal = question.answer((), HAND)[:2], self.journal
        while True:
            entry = journal[self.position] if self.position < len(journal) else None
            if isinstance(entry, Reseed):
                battle._state.reseed(entry.seed)
                self.position += 1
            elif entry is None and self._delegating:
                self._delegating = False
                journal.append(answer := battle._commanders.usual_answer(battle, question))
                self.position += 1
                return answer
            elif entry is None or entry[:2] != asked:
                getcurrent().parent.switch()  # type: ignore[union-attr]
            else:
                if entry.by == SCRIPT or (self.rehearse and entry.by != HAND):
                    battle._commanders.usual_answer(battle, question, search=False)
                self.position += 1
                return entry
