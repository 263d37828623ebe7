"""A battle's past as data: every answer so far, and a copy of the battle as each turn began."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from tidewar.base.errors import ForkError
from tidewar.engine.decisions.answers import Answer, Question

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.setup import Setup


class Logged(NamedTuple):
    """An answer in a journal. With a `seed`, the dice were made fresh just before it was given.

    A record does not keep the `side` that the unit was then on.
    """

    answer: Answer
    turn: int | None
    seed: int | None = None
    side: str | None = None


class Checkpoint(NamedTuple):
    """A battle that has had `length` answers, and is about to play `turn`."""

    turn: int
    length: int
    battle: Battle


@dataclass(slots=True, eq=False)
class History:
    """A scenario, a seed and a `journal` are a whole game. The `checkpoints` only save time."""

    scenario: Setup
    seed: int
    number: int
    journal: list[Logged] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    fresh_seed: int | None = None
    """The seed by which the dice have been made fresh since the last answer, if they have."""
    whole: bool = True
    """If not, only the turn in play is kept. That is all that a search needs."""
    uncopyable: ForkError | None = None
    """Why the last turn has no checkpoint. It can still be played from an earlier one."""

    def open_turn(self, battle: Battle) -> None:
        """Keep a checkpoint, unless the battle has just been made from one."""
        if not self.whole:
            self.journal, self.checkpoints = [], []
        if self.restart_turn <= battle.turn:
            try:
                kept = Checkpoint(battle.turn + 1, len(self.journal), battle._snapshot())
                self.checkpoints.append(kept)
            except ForkError as error:
                self.uncopyable = error.with_traceback(None)

    def add(self, battle: Battle, question: Question, answer: Answer) -> None:
        self.journal.append(Logged(answer, battle.turn, self.fresh_seed, question.unit.side))
        self.fresh_seed = None

    @property
    def restart_turn(self) -> int:
        """The turn from whose start the end of this history is played again. 0 is the set-up."""
        return self.checkpoints[-1].turn if self.checkpoints else 0

    def checkpoint(self, turn: int) -> Checkpoint | None:
        """The start of a turn, if play has come so far."""
        found = next((it for it in reversed(self.checkpoints) if it.turn == turn), None)
        if found is None and self.uncopyable:
            raise self.uncopyable
        return found

    def until(self, length: int | None = None, fresh_seed: int | None = None) -> History:
        """A copy that stops after so many answers, and then has its dice made fresh by a seed."""
        journal = self.journal[:length]
        checkpoints = [it for it in self.checkpoints if it.length <= len(journal)]
        return replace(self, journal=journal, checkpoints=checkpoints, fresh_seed=fresh_seed)

    def last_seed(self, since: int = 0) -> int | None:
        """The latest seed to have made the dice fresh, since there were so many answers."""
        seeds: Iterable[int | None] = (*(it.seed for it in self.journal[since:]), self.fresh_seed)
        return next((seed for seed in reversed([*seeds]) if seed is not None), None)

    def length_at(self, turn: int) -> int:
        """How many answers had been given when a turn began."""
        return sum((logged.turn or 0) < turn for logged in self.journal)
