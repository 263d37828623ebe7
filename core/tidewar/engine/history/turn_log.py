"""The turn in play so far, from which a captain that searches can play it again."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tidewar.base.errors import ForkError
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.schedule import Step

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


class Logged(NamedTuple):
    """An answer, the system that asked for it, and how the battle then stood."""

    answer: Answer
    side: str | None
    step: Step | None
    collected: bool
    trail: int
    dice_key: str


class TurnLog:
    """A copy of a battle as its turn began, and the answers since."""

    def __init__(self, battle: Battle) -> None:
        self.answers: list[Logged] = []
        self._start: Battle | ForkError
        try:
            self._start = battle._snapshot()
        except ForkError as error:  # It matters only if somebody searches.
            self._start = error

    @property
    def start(self) -> Battle:
        if isinstance(self._start, ForkError):
            raise self._start
        return self._start

    def add(self, battle: Battle, question: Question, answer: Answer) -> None:
        state, side = battle._state, question.unit.side
        self.answers.append(
            Logged(answer, side, battle._step, question.collected, len(state.trail), state.dice_key)
        )
