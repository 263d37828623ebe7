"""The ways that a battle might go on from a decision, given only what one side may know.

A battle cannot be copied in mid-turn, so a rollout begins as the turn did and is given the turn's
answers again. At the decision its dice are made fresh and its secrets are replaced by a guess.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.captains import ADMIRAL
from tidewar.engine.decisions.commanders import Answerer
from tidewar.engine.decisions.scripts import Script
from tidewar.engine.history.hidden_state import replace_secrets
from tidewar.engine.history.imagining import StopPlay, imagine, play, understudy
from tidewar.engine.history.playback import Follower
from tidewar.engine.history.unrevealed import Asking, Lookout, askings
from tidewar.engine.result import Result

GUESSES, GUESSES_IN_FOG = 4, 16
"""How many guesses at the secrets the rollouts share: where no unit can hide, and where one can."""


class _Guess(NamedTuple):
    """This turn as far as the decision, as other sides might have played it."""

    battle: Battle | None
    answers: dict[Asking, list[Answer]]


class _SoFar(NamedTuple):
    """The decision in hand, and those before it whose answers must be guessed."""

    asked: Asking | None
    unrevealed: set[Asking]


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
        self._unit = question.unit.name
        (x, y), given = question.unit.at, sum(it.side == side for it in self._log)
        self.key = f"imagined/{side}/{battle.turn}/{given}/{x:.2f}/{y:.2f}"
        """What their dice are seeded from. It owes nothing to the battle's own seed."""
        self.turns = 0
        """How many turns have been imagined, in whole or in part."""
        self._view = view = battle.view(side)
        self._seen = {it.name for it in (*view.units, *view.objects)} if view._hiding else None
        holders = battle._state.table.secret_holders.items()
        self._secrets = any(battle[it].side != side and kinds != (Script,) for it, kinds in holders)
        self._guesses: dict[int, _Guess] = {}

    def play(
        self, number: int, answer: Answerer, enough: Callable[[Battle], bool] = lambda _: True
    ) -> Battle | None:
        """Play one rollout until it is over, or a turn ends with `enough`. Return it closed.

        `answer` takes the decision in hand, however often it is put. Captains take the rest.
        Returns None if what was guessed does not lead to the decision at all.
        """
        guess, follower, identify = self._guess(number), Follower(self._log), askings()
        guessed = {it: deque(guess.answers.get(it, ())) for it in self._so_far.unrevealed}
        in_hand: Question | None = None

        def answerer(battle: Battle, question: Question) -> Answer:
            nonlocal in_hand
            if question is in_hand:
                return answer(battle, question)
            if in_hand:
                return as_usual(battle, question)
            asking = identify(battle, question)
            if asking in guessed:
                return guessed[asking].popleft() if guessed[asking] else question.answer((), "")
            if again := follower.answer(battle, question):
                return again
            if asking != self._so_far.asked:
                return question.answer((), "")
            in_hand = question
            replace_secrets(battle, self.side, self._seen, guess.battle)
            battle._state.rekey(f"{self.key}/{number}")
            return answer(battle, question)

        rollout = imagine(self._start, self.side, self._captain, answerer)
        try:
            play(rollout, lambda it: in_hand is None or enough(it))
        finally:
            self.turns += rollout.turn - self._start.turn
        return rollout if in_hand else None

    @cached_property
    def _so_far(self) -> _SoFar:
        """Found by playing the turn again, which only a search has to pay for."""
        follower, identify, lookout = Follower(self._log), askings(), Lookout(self.side)
        found = _SoFar(None, set())

        def answerer(battle: Battle, question: Question) -> Answer:
            nonlocal found
            asking = identify(battle, question)
            lookout.note(battle, asking, question.unit)
            if again := follower.answer(battle, question):
                return again
            if asking.unit != self._unit:
                return question.answer((), "")
            found = _SoFar(asking, lookout.unrevealed(battle))
            raise StopPlay

        play(imagine(self._start, self.side, self._captain, answerer), lambda _: True)
        return found

    def _guess(self, number: int) -> _Guess:
        if self._seen is None and not (self._secrets or self._so_far.unrevealed):
            return _Guess(None, {})
        number %= GUESSES if self._seen is None else GUESSES_IN_FOG
        if number not in self._guesses:
            self._guesses[number] = self._make_guess(number)
        return self._guesses[number]

    def _make_guess(self, number: int) -> _Guess:
        follower, answers = Follower(self._log), defaultdict[Asking, list[Answer]](list)
        identify = askings()

        def answerer(battle: Battle, question: Question) -> Answer:
            asking = identify(battle, question)
            if question.unit.side == self.side and (again := follower.answer(battle, question)):
                return again
            if self._is_reached(battle, asking):
                raise StopPlay
            answers[asking].append(as_usual(battle, question))
            return answers[asking][-1]

        source = understudy(self._view, self._start, number)
        battle = imagine(self._start, self.side, self._captain, answerer)
        with battle._state.table.world:
            replace_secrets(battle, self.side, self._seen, source)
        battle._state.rekey(f"{self.key}/guess {number}")
        play(battle, lambda _: True)
        self.turns += 1
        return _Guess(battle, answers)

    def _is_reached(self, battle: Battle, asking: Asking) -> bool:
        """Whether this is the decision in hand, or its system is already past."""
        rank, asked = battle.rules.steps.index, self._so_far.asked or asking
        here, there = asking.step, asked.step
        return asking == asked or bool(here and there and rank(here) > rank(there))


def endings(
    battle: Battle, numbers: Iterable[int], interrupted: Callable[[], bool]
) -> list[Result]:
    """The results of some rollouts in which nobody searches, from the decision in hand."""
    side = battle.question.unit.side if battle.question else None
    if side is None:
        return []
    rollouts = Rollouts(battle, side, ADMIRAL)
    played = (rollouts.play(number, as_usual, lambda _: interrupted()) for number in numbers)
    return [rollout.result for rollout in played if rollout and rollout.result]


def as_usual(battle: Battle, question: Question) -> Answer:
    return battle._commanders.usual_answer(battle, question)
