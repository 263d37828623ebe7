"""Races the usual answer against its alternatives, on the same imagined dice."""

from contextlib import suppress
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from tidewar.base.errors import BattleError
from tidewar.captains.admiral.candidates import alternatives, giving, is_refused
from tidewar.captains.admiral.instinct import aim_at_nearest, way_to_go
from tidewar.captains.admiral.worlds import Worlds
from tidewar.captains.outlook import can_be_judged, worth
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer, Question
from tidewar.engine.decisions.orders import Order
from tidewar.engine.dice import OwnDice
from tidewar.engine.events.standard import Overruled

DEPTH = 3
"""The turns in a trial, counting the one in play."""
LEAST_SEARCH = 120
"""The fewest turns that make a search. A fleet with less for each unit searches for only some."""
FIRST_ROUND = 0.4
"""The share of a search that goes on giving each candidate one trial."""
EVIDENCE = 1.0
"""The standard errors by which a candidate must beat a tactic."""
LEAST_GAIN = 0.01
"""The worth by which it must."""
INCH = 0.002
"""Where there is no tactic: the worth of an inch closed."""
FAILED = -2.0
"""The worth of a trial in which a rule raised an error: worse than any defeat."""


def improve(battle: Battle, usual: Answer, alone: bool) -> Answer:
    """The usual answer to the decision in hand, unless there is good evidence for another."""
    question = battle.question
    if question is None or question.unit.side is None or not battle._commanders.log:
        return usual
    if battle.scenario.search == "new" and not _offers_anything_new(battle, question, usual.by):
        return usual
    # A guess at a secret can make a position that no rule expects.
    with suppress(BattleError):
        return Search(battle, question, question.unit.side, usual.by).improve(usual, alone)
    return usual


def _has_tactic(battle: Battle, question: Question, captain: str) -> bool:
    tactic = battle.rules._captains[captain].get(type(question.decision))
    return tactic not in (None, aim_at_nearest)


def _is_added(battle: Battle, question: Question, kind: type) -> bool:
    """Whether a kind of order is one that another plugin has added to a decision."""
    return battle.scenario.author(kind) != battle.scenario.author(type(question.decision))


def _offers_anything_new(battle: Battle, question: Question, captain: str) -> bool:
    rules = battle.rules._orders.answering(question.decision)
    added = any(_is_added(battle, question, rule.kind) for rule in rules)
    return added or not _has_tactic(battle, question, captain)


class Search:
    """One decision's search. It is `guided` if the usual answer comes from a tactic."""

    def __init__(self, battle: Battle, question: Question, side: str, captain: str) -> None:
        self._battle, self._question, self._side = battle, question, side
        self._guided = _has_tactic(battle, question, captain)
        self._worlds = Worlds(battle, side, captain)
        self._dice = OwnDice(self._worlds.key)
        self._last_turn = battle.turn + DEPTH - 1
        if self._guided and not can_be_judged(battle, side):
            self._last_turn = battle.scenario.turns

    def improve(self, usual: Answer, alone: bool) -> Answer:
        if not (budget := self._budget(alone)):
            return usual
        if not self._guided and usual.orders and is_refused(self._worlds, usual):
            usual = usual._replace(orders=())
        field = self._field(usual)
        best, gain = self._race(usual, field, budget) if field else (usual, 0)
        if best is not usual:
            self._report(usual.orders if self._guided else (), best, gain)
        return best

    def _report(self, usual: tuple[Order, ...], best: Answer, gain: float) -> None:
        battle, was, now = self._battle, tuple(map(str, usual)), tuple(map(str, best.orders))
        facts = battle.turn, best.unit, best.decision, was, now, gain
        battle._commanders.overruled.append(Overruled(*facts))
        battle.emit(Overruled, *facts)

    def _field(self, usual: Answer) -> list[Answer]:
        """The alternatives, but for those aimed at a unit that only a guess has put in sight."""
        view = self._battle.view(self._side)
        every = alternatives(self._worlds, usual, self._question.unfolds, self._dice)
        if self._guided and self._battle.scenario.search == "new":
            added = partial(_is_added, self._battle, self._question)
            every = [it for it in every if any(map(added, map(type, it.orders)))]
        return [it for it in every if all(map(view._can_aim, it.orders))]

    def _budget(self, alone: bool) -> float:
        """This unit's share of the side's effort, in turns."""
        effort, fleet = self._battle.scenario.effort, self._battle.view(self._side).friends
        share, least = effort / (1 if alone else len(fleet) or 1), min(effort, LEAST_SEARCH)
        if share >= least:
            return share
        return least if not self._guided or self._dice.between(0, least) < share else 0

    def _race(self, usual: Answer, field: list[Answer], budget: float) -> tuple[Answer, float]:
        """Give every candidate one world, and then each further world to fewer of them."""
        gains: dict[int, list[float]] = {}
        par = self._trial(usual, 0)
        for place, candidate in enumerate(field):
            gains[place] = [self._trial(candidate, 0) - par]
            if self._guided and self._worlds.turns >= FIRST_ROUND * budget:
                break
        world = 1
        while gains := self._survivors(gains, world):
            if self._worlds.turns >= budget and world > 1:
                break
            par = self._trial(usual, world)
            for place, so_far in gains.items():
                so_far.append(self._trial(field[place], world) - par)
            world += 1
        for place, so_far in gains.items():
            if self._convinces(so_far):
                return field[place], fmean(so_far)
        return usual, 0

    def _survivors(self, gains: dict[int, list[float]], worlds: int) -> dict[int, list[float]]:
        """The better half of those that are ahead, best first."""
        ahead = [(place, each) for place, each in gains.items() if sum(each) > 0]
        ahead.sort(key=lambda pair: -sum(pair[1]))
        return dict(ahead[: max(1, len(gains) // 2)])

    def _convinces(self, gains: list[float]) -> bool:
        mean = fmean(gains)
        if not self._guided:
            return mean > 0
        return mean > max(LEAST_GAIN, EVIDENCE * stdev(gains) / sqrt(len(gains)))

    def _trial(self, answer: Answer, number: int) -> float:
        try:
            world = self._worlds.play(number, giving(answer), self._last_turn)
        except BattleError:
            return FAILED
        if world is None:
            return 0
        found = worth(world, self._side)
        if not (self._guided or world.over):
            view = world.view(self._side)
            if me := view.find(answer.unit):
                found -= INCH * way_to_go(view, me)
        world._commanders.dismiss()
        return found
