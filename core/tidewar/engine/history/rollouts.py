"""The ways that a battle might go on from a decision, given only what one side may know.

A battle cannot be copied in mid-turn, so a rollout begins as the turn did and is given the turn's
answers again. At the decision its dice are made fresh and its secrets are replaced by a guess.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.captains import ADMIRAL
from tidewar.engine.decisions.commanders import Answerer
from tidewar.engine.events.bus import Observer
from tidewar.engine.history.hidden_state import has_secrets, replace_secrets
from tidewar.engine.history.history import Logged
from tidewar.engine.history.imagining import StopPlay, imagine, play, understudy
from tidewar.engine.history.playback import Follower
from tidewar.engine.result import Result
from tidewar.engine.schedule import Step

GUESSES, GUESSES_IN_FOG = 4, 16
"""How many guesses at the secrets the rollouts share: with every unit in sight, and without."""

Asking = tuple[Step | None, str, str]
"""A system, and the unit and decision that it asks about."""


class _Guess(NamedTuple):
    """This turn as far as the decision, as other sides might have played it."""

    battle: Battle | None
    answers: dict[Asking, list[Answer]]


class Rollouts:
    """Numbered rollouts for the decision that a battle is waiting on. It must keep a history."""

    def __init__(self, battle: Battle, side: str, captain: str) -> None:
        history, question = battle._commanders.history, battle.question
        assert history is not None
        assert question is not None
        start = history.checkpoint(battle.turn)
        assert start is not None
        self.side, self._captain = side, captain
        self._start, self._log = start.battle, history.journal[start.length :]
        self._asked = _asking(battle, question)
        (x, y), given = question.unit.at, sum(it.side == side for it in self._log)
        self.key = f"imagined/{side}/{battle.turn}/{given}/{x:.2f}/{y:.2f}"
        """What their dice are seeded from. It owes nothing to the battle's own seed."""
        self.turns = 0
        """How many turns have been imagined, in whole or in part."""
        self.interrupted: Callable[[], bool] = bool
        """Asked after each turn. If it says so, the rollout is left unfinished."""
        self._view = view = battle.view(side)
        units = battle._state.table.world.units.values()
        self._hidden = {it.name for it in units if not view._sees(it)} if view._hiding else set()
        self._unrevealed = {
            _logged_asking(it) for it in self._log if it.side != side and _is_held(battle, it)
        }
        self._guessing = bool(self._hidden or self._unrevealed) or has_secrets(battle, side)
        self._guesses: dict[int, _Guess] = {}

    def play(
        self, number: int, answer: Answerer, last_turn: int = 0, observer: Observer | None = None
    ) -> Battle | None:
        """Play one rollout to the end of `last_turn`, or at least of this one. Return it closed.

        `answer` takes the decision in hand, however often it is put. Captains take the rest.
        Returns None if what was guessed does not lead to the decision at all.
        """
        guess, follower = self._guess(number), Follower(self._log)
        guessed = {it: deque(guess.answers.get(it, ())) for it in self._unrevealed}
        in_hand: Question | None = None

        def answerer(battle: Battle, question: Question) -> Answer:
            nonlocal in_hand
            if question is in_hand:
                return answer(battle, question)
            if in_hand:
                return as_usual(battle, question)
            asking = _asking(battle, question)
            if asking in guessed:
                return guessed[asking].popleft() if guessed[asking] else question.answer((), "")
            if again := follower.answer(battle, question):
                return again
            if asking != self._asked:
                return question.answer((), "")
            in_hand = question
            replace_secrets(battle, self.side, self._hidden, guess.battle)
            battle._state.rekey(f"{self.key}/{number}")
            return answer(battle, question)

        rollout = imagine(self._start, self.side, self._captain, answerer, observer)
        try:
            play(rollout, lambda it: in_hand is None or it.turn >= last_turn or self.interrupted())
        finally:
            self.turns += rollout.turn - self._start.turn
        return rollout if in_hand else None

    def _guess(self, number: int) -> _Guess:
        if not self._guessing:
            return _Guess(None, {})
        number %= GUESSES_IN_FOG if self._hidden else GUESSES
        if number not in self._guesses:
            self._guesses[number] = self._make_guess(number)
        return self._guesses[number]

    def _make_guess(self, number: int) -> _Guess:
        follower, answers = Follower(self._log), defaultdict[Asking, list[Answer]](list)

        def answerer(battle: Battle, question: Question) -> Answer:
            asking = _asking(battle, question)
            if question.unit.side == self.side and (again := follower.answer(battle, question)):
                return again
            if self._is_reached(battle, asking):
                raise StopPlay
            answers[asking].append(as_usual(battle, question))
            return answers[asking][-1]

        source = understudy(self._view, self._start, number)
        battle = imagine(self._start, self.side, self._captain, answerer)
        with battle._state.table.world:
            replace_secrets(battle, self.side, self._hidden, source)
        battle._state.rekey(f"{self.key}/guess {number}")
        play(battle, lambda _: True)
        self.turns += 1
        return _Guess(battle, answers)

    def _is_reached(self, battle: Battle, asking: Asking) -> bool:
        """Whether this is the decision in hand, or its system is already past."""
        rank = battle.rules.steps.index
        here, there = asking[0], self._asked[0]
        return asking == self._asked or bool(here and there and rank(here) > rank(there))


def endings(
    battle: Battle, numbers: Iterable[int], interrupted: Callable[[], bool]
) -> list[Result]:
    """The results of some rollouts in which nobody searches, from the decision in hand."""
    side = battle.question.unit.side if battle.question else None
    if side is None:
        return []
    rollouts = Rollouts(battle, side, ADMIRAL)
    rollouts.interrupted = interrupted
    played = (rollouts.play(number, as_usual, battle.scenario.turns) for number in numbers)
    return [rollout.result for rollout in played if rollout and rollout.result]


def as_usual(battle: Battle, question: Question) -> Answer:
    return battle._commanders.usual_answer(battle, question)


def _asking(battle: Battle, question: Question) -> Asking:
    return battle._step, question.unit.name, type(question.decision).__name__


def _logged_asking(logged: Logged) -> Asking:
    return logged.step, logged.answer.unit, logged.answer.decision


def _is_held(battle: Battle, logged: Logged) -> bool:
    """Whether an answer is one that rules hold back, and nothing has moved or been hit since."""
    in_orders = logged.step is not None and logged.step.phase == "orders"
    return (in_orders or logged.collected) and logged.trail == len(battle._state.trail)
