"""Which decisions the admiral searches, among which answers, and what each search may spend."""

from contextlib import suppress
from math import sqrt

from tidewar.base.errors import BattleError
from tidewar.captains.admiral.candidates import alternatives
from tidewar.captains.admiral.race import race
from tidewar.captains.admiral.trials import RolloutTrials
from tidewar.captains.default.tactic import by_default
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.dice import OwnDice
from tidewar.engine.events.standard import Overruled
from tidewar.engine.history.rollouts import Rollouts

LEAST_SEARCH = 150
"""The fewest turns that make a search. Of decisions that get fewer, only some are searched."""
FRIEND = 4
"""How many shares of the effort each other unit of the side takes away."""
OPENING = 4
"""The turns that get the whole effort. Later searches gain far less, so the effort then tapers."""
PROOFS = 8
"""The most trials that a candidate gets after its screen, unless the budget is large."""


def improve(battle: Battle, usual: Answer, alone: bool) -> Answer:
    """The usual answer to the decision in hand, unless there is good evidence for another."""
    question = battle.question
    if question is None or question.unit.side is None or not control.can_search(battle):
        return usual
    # A guess at a secret can make a position that no rule expects.
    with suppress(BattleError):
        return _Search(battle, question, question.unit.side, usual).run(alone)
    return usual


class _Search:
    """It is `guided` if a plugin wrote the tactic that gave the usual answer."""

    def __init__(self, battle: Battle, question: Question, side: str, usual: Answer) -> None:
        self._battle, self._question, self._usual = battle, question, usual
        tactic = battle.rules.captains[usual.by].get(type(question.decision))
        self._guided = tactic not in (None, by_default)
        self._only_added = self._guided and battle.scenario.search == "new"
        self._view = battle.view(side)
        self._rollouts = Rollouts(battle, side, usual.by)
        self._dice = OwnDice(self._rollouts.key)

    def run(self, alone: bool) -> Answer:
        battle, usual = self._battle, self._usual
        if not ((budget := self._budget(alone)) and self._has_choice()):
            return usual
        stepwise = self._question.unfolds or not self._guided
        found = alternatives(self._rollouts, usual, stepwise, self._dice)
        if not (field := list(filter(self._is_allowed, found))):
            return usual
        trials = RolloutTrials(battle, self._rollouts, usual, budget)
        if not (winner := race(field, trials, max(PROOFS, round(sqrt(budget) / 2)))):
            return usual
        best = winner.candidate
        was, now = (tuple(map(str, it.orders)) for it in (usual, best))
        facts = battle.turn, best.unit, best.decision, was, now, winner.gain
        return best._replace(overruled=Overruled(*facts))

    def _budget(self, alone: bool) -> float:
        """The turns to spend on this decision, or 0 to leave it to the tactician."""
        effort, given = self._battle.scenario.effort, self._question.given
        share, least = effort / (1 if alone else self._shares()), min(effort, LEAST_SEARCH)
        if share >= least:
            return share
        # The tactician may have said nothing only because it cannot judge what is on offer.
        unjudged = not (self._guided or self._usual.orders or given)
        always = unjudged or self._battle.scenario.search == "new"
        return least if always or self._dice.between(0, least) < share else 0

    def _shares(self) -> float:
        """What the effort is divided by: the more, the less this decision is likely to matter.

        One unit of a fleet moves the result less, and its friends' luck hides what it does.
        """
        friends = max(0, len(self._view.friends) - 1)
        turns = self._battle.turn - self._battle.scenario.first_turn + 1
        return (1 + FRIEND * friends) * max(1, turns / OPENING) * (1 + len(self._question.given))

    def _has_choice(self) -> bool:
        rules = self._battle.rules.orders.answering(self._question.decision)
        if not any(self._is_added(it.kind) or not self._only_added for it in rules):
            return False
        return bool(self._usual.orders or control.choices(self._battle, self._question))

    def _is_allowed(self, answer: Answer) -> bool:
        """Not if it is aimed at a unit that only a guess has put in sight, or has nothing new."""
        new = (type(it) for it in answer.orders if it not in self._usual.orders)
        if self._only_added and not any(map(self._is_added, new)):
            return False
        return all(map(self._view.can_aim, answer.orders))

    def _is_added(self, kind: type) -> bool:
        """Whether a kind of order is one that another plugin has added to the decision."""
        author = self._battle.scenario.author
        return author(kind) != author(type(self._question.decision))
