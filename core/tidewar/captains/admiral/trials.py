"""What an answer is worth in one rollout: how far a trial looks, and when it is cut short."""

from statistics import fmean

from tidewar.base.errors import BattleError
from tidewar.captains.admiral.candidates import giving
from tidewar.captains.outlook import can_be_judged, worth
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.answers import Answer
from tidewar.engine.history.rollouts import Rollouts

WEIGHTS = (0, 1, 1, 3)
"""What the position after each turn of a trial counts for. The earlier ones hold less luck."""
BAD_START, START = 0.15, 2
"""A screen is given up if it falls this far behind the usual answer within so many turns."""
FAILED = -2.0
"""The worth of a trial in which a rule raised an error: worse than any defeat."""


class RolloutTrials:
    """Tries answers to the decision in hand against the `usual` one, for `budget` turns."""

    def __init__(self, battle: Battle, rollouts: Rollouts, usual: Answer, budget: float) -> None:
        self._rollouts, self._usual, self._budget = rollouts, usual, budget
        self._judged = can_be_judged(battle, rollouts.side)
        self._pars: dict[int, list[float]] = {}

    def spent(self) -> float:
        return self._rollouts.turns / self._budget

    def par(self, rollout: int) -> float:
        return fmean(self._par(rollout), WEIGHTS)

    def gain(self, candidate: Answer, rollout: int, screening: bool) -> float:
        par = self._par(rollout)
        floors = [it - BAD_START for it in par[:START]] if screening else []
        return fmean(self._play(candidate, rollout, floors), WEIGHTS) - fmean(par, WEIGHTS)

    def _par(self, rollout: int) -> list[float]:
        if rollout not in self._pars:
            self._pars[rollout] = self._play(self._usual, rollout, [])
        return self._pars[rollout]

    def _play(self, answer: Answer, number: int, floors: list[float]) -> list[float]:
        """The worth after each turn. If an objective cannot be judged, only the result counts."""
        side, worths = self._rollouts.side, list[float]()

        def enough(battle: Battle) -> bool:
            if not self._judged:
                return False
            turn, now = len(worths), worth(battle, side)
            worths.append(FAILED if turn < len(floors) and now < floors[turn] else now)
            return len(worths) == len(WEIGHTS) or worths[-1] == FAILED

        try:
            rollout = self._rollouts.play(number, giving(answer), enough)
        except BattleError:
            return [FAILED] * len(WEIGHTS)
        if rollout is None:
            return [0.0] * len(WEIGHTS)
        last = worth(rollout, side) if rollout.over else worths[-1]
        control.release(rollout)
        return worths + [last] * (len(WEIGHTS) - len(worths))
