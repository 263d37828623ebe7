"""One decision's search: what it may spend, how far it looks, and what it takes to overrule."""

from contextlib import suppress
from functools import partial
from math import sqrt

from tidewar.base.errors import BattleError
from tidewar.captains.admiral.candidates import additions, alternatives, giving, is_refused
from tidewar.captains.admiral.instinct import aim_at_nearest, way_to_go
from tidewar.captains.admiral.race import Race
from tidewar.captains.outlook import WON, can_be_judged, worth
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.dice import OwnDice
from tidewar.engine.events.standard import Overruled
from tidewar.engine.history.rollouts import Rollouts

DEPTH, LEAST_DEPTH = 5, 2
"""The turns in a trial, counting the one in play. With no tactic, a wide choice gets fewer."""
LEAST_SEARCH = 150
"""The fewest turns that make a search. A fleet with less for each unit searches for only some."""
EVIDENCE, LEAST_GAIN = 1.0, 0.01
"""The standard errors, and the worth, by which a candidate must beat a tactic."""
MOST_ADDED = 3
"""Where there is no tactic: the further orders that may join the first in one answer."""
INCH = 0.002
"""Where there is no tactic: the worth of an inch closed."""
FAILED = -2.0
"""The worth of a trial in which a rule raised an error: worse than any defeat."""


def improve(battle: Battle, usual: Answer, alone: bool) -> Answer:
    """The usual answer to the decision in hand, unless there is good evidence for another."""
    question = battle.question
    if question is None or question.unit.side is None or not control.can_search(battle):
        return usual
    guided = battle.rules.captains[usual.by].get(type(question.decision)) not in _NO_TACTIC
    kinds = [rule.kind for rule in battle.rules.orders.answering(question.decision)]
    if guided and battle.scenario.search == "new":
        kinds = [kind for kind in kinds if _is_added(battle, question, kind)]
    if not kinds or not (usual.orders or control.choices(battle, question)):
        return usual
    # A guess at a secret can make a position that no rule expects.
    with suppress(BattleError):
        return _Search(battle, question, question.unit.side, usual, guided).run(alone)
    return usual


_NO_TACTIC = (None, aim_at_nearest)


def _is_added(battle: Battle, question: Question, kind: type) -> bool:
    """Whether a kind of order is one that another plugin has added to a decision."""
    return battle.scenario.author(kind) != battle.scenario.author(type(question.decision))


class _Search:
    """It is `guided` if the usual answer comes from a tactic."""

    def __init__(
        self, battle: Battle, question: Question, side: str, usual: Answer, guided: bool
    ) -> None:
        self._battle, self._question, self._usual, self._guided = battle, question, usual, guided
        self._view = battle.view(side)
        self._rollouts = Rollouts(battle, side, usual.by)
        self._dice = OwnDice(self._rollouts.key)

    def run(self, alone: bool) -> Answer:
        usual, rollouts, unfolds = self._usual, self._rollouts, self._question.unfolds
        if not (budget := self._budget(alone)):
            return usual
        if not self._guided and usual.orders and is_refused(rollouts, usual):
            usual = usual._replace(orders=())
        best, gain = self._race(usual, alternatives(rollouts, usual, unfolds, self._dice), budget)
        if best is usual:
            return usual
        for _ in range(0 if self._guided or unfolds else MOST_ADDED):
            field = additions(rollouts, best, self._battle.rules.orders, self._dice)
            best, more = self._race(best, field, rollouts.turns + budget)
            if not more:
                break
            gain += more
        was = tuple(map(str, self._usual.orders if self._guided else ()))
        facts = self._battle.turn, best.unit, best.decision, was, tuple(map(str, best.orders)), gain
        return best._replace(overruled=Overruled(*facts))

    def _budget(self, alone: bool) -> float:
        """This unit's share of the side's effort, in turns."""
        effort, fleet = self._battle.scenario.effort, self._view.friends
        share, least = effort / (1 if alone else len(fleet) or 1), min(effort, LEAST_SEARCH)
        if share >= least:
            return share
        sampled = self._guided and self._battle.scenario.search == "all"
        return least if not sampled or self._dice.between(0, least) < share else 0

    def _race(self, usual: Answer, field: list[Answer], limit: float) -> tuple[Answer, float]:
        """The winner and its gain, by the time that the rollouts have run to `limit` turns."""
        rollouts, begun = self._rollouts, self._rollouts.turns
        if not (field := list(filter(self._is_allowed, field))):
            return usual, 0
        budget = max(1, limit - begun)
        trial = partial(self._trial, self._last_turn(budget / len(field)))
        race = Race(usual, trial, lambda: (rollouts.turns - begun) / budget)
        if self._guided and race.worst >= WON:
            return usual, 0
        for entrant in race.run(field, most_trials=max(8, round(sqrt(budget)))):
            if entrant.leads_by(EVIDENCE, LEAST_GAIN) if self._guided else entrant.leads_by(0):
                return entrant.candidate, entrant.gain
        return usual, 0

    def _is_allowed(self, answer: Answer) -> bool:
        """Not if it is aimed at a unit that only a guess has put in sight, or has nothing new."""
        if self._guided and self._battle.scenario.search == "new":
            added = partial(_is_added, self._battle, self._question)
            if not any(added(type(it)) for it in answer.orders if it not in self._usual.orders):
                return False
        return all(map(self._view.can_aim, answer.orders))

    def _last_turn(self, turns_each: float) -> int:
        battle = self._battle
        if not self._guided:
            return battle.turn - 1 + min(DEPTH, max(LEAST_DEPTH, int(turns_each / 3)))
        if can_be_judged(battle, self._rollouts.side):
            return battle.turn - 1 + DEPTH
        return battle.scenario.turns

    def _trial(self, last_turn: int, answer: Answer, number: int) -> float:
        try:
            rollout = self._rollouts.play(number, giving(answer), last_turn)
        except BattleError:
            return FAILED
        if rollout is None:
            return 0
        found = worth(rollout, self._rollouts.side)
        if not (self._guided or rollout.over):
            view = rollout.view(self._rollouts.side)
            if me := view.find(answer.unit):
                found -= INCH * way_to_go(view, me)
        control.release(rollout)
        return found
