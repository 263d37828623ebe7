"""Finds the best of many candidates with few trials, and says whether it beats the usual answer.

Every trial is paired with the usual answer's in the same rollout. Most candidates are worse or make
no difference, so each keeps its place only for as long as it is ahead.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import Generic, TypeVar

T = TypeVar("T")

FIRST_ROUND = 0.4
"""The share of the budget that goes on giving candidates one trial each, before any has two."""
FEWEST_TRIALS = 3
"""The trials that a winner must have had, and that any candidate gets if there is time."""
SURE = 4.0
"""The standard errors of lead that need no more trials, after twice the fewest."""
LEVEL = 1e-9


@dataclass(slots=True)
class Entrant(Generic[T]):
    """A candidate, and what it has gained over the usual answer in each rollout so far."""

    candidate: T
    gains: list[float] = field(default_factory=list)

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    def leads_by(self, errors: float, least: float = LEVEL) -> bool:
        trials = len(self.gains)
        if trials < FEWEST_TRIALS or self.gain <= least:
            return False
        return self.gain > errors * stdev(self.gains) / sqrt(trials)


class Race(Generic[T]):
    """`trial(candidate, rollout)` is a worth, and `spent()` the share of the budget used."""

    def __init__(
        self, usual: T, trial: Callable[[T, int], float], spent: Callable[[], float]
    ) -> None:
        self._usual, self._trial, self._spent = usual, trial, spent
        # Where the usual answer did worst, a better one has most room to show itself.
        self._pars = sorted((trial(usual, rollout), rollout) for rollout in range(FEWEST_TRIALS))

    @property
    def worst(self) -> float:
        """The usual answer's worst worth in the first few rollouts."""
        return self._pars[0][0]

    def run(self, candidates: Sequence[T], most_trials: int) -> list[Entrant[T]]:
        """Those that were tried, best first."""
        fresh = [Entrant(it) for it in reversed(candidates)]
        tried: list[Entrant[T]] = []
        begun = self._spent()
        while fresh and (not tried or self._spent() < begun + FIRST_ROUND * (1 - begun)):
            tried.append(self._try(fresh.pop()))
        if len(tried) > FEWEST_TRIALS and all(abs(it.gain) < LEVEL for it in tried):
            return []  # The decision does not matter.
        while True:
            ahead = [it for it in tried if it.gain > LEVEL and _is_open(it, most_trials)]
            leader = max(ahead, key=lambda it: it.gain / sqrt(len(it.gains)), default=None)
            untested = [it for it in tried if len(it.gains) < FEWEST_TRIALS]
            if self._spent() >= 1:
                break
            if leader:
                self._try(leader)
            elif fresh:
                tried.append(self._try(fresh.pop()))
            elif untested:
                self._try(max(untested, key=lambda it: sum(it.gains)))
            else:
                break
        tried.sort(key=lambda it: -sum(it.gains) / (len(it.gains) + 2))
        while tried[0].gain > LEVEL and len(tried[0].gains) < FEWEST_TRIALS:
            self._try(tried[0])
        return tried

    def _try(self, entrant: Entrant[T]) -> Entrant[T]:
        number = len(entrant.gains)
        if number == len(self._pars):
            self._pars.append((self._trial(self._usual, number), number))
        par, rollout = self._pars[number]
        entrant.gains.append(self._trial(entrant.candidate, rollout) - par)
        return entrant


def _is_open(entrant: Entrant[T], most_trials: int) -> bool:
    trials = len(entrant.gains)
    return trials < most_trials and not (trials >= 2 * FEWEST_TRIALS and entrant.leads_by(SURE))
