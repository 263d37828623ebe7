"""Finds a candidate that beats the usual answer, with few trials.

Most candidates are worse or make no difference, so each gets one trial as a screen. The best of
many such trials is mostly luck, so a winner must then prove itself on other dice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from math import ceil, sqrt
from statistics import fmean, stdev
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)

WINNING, LOOKS = 0.6, 2
"""The usual answer stands if it is worth this much in each of so many rollouts."""
SCREENING = 0.6
"""The share of the budget that may go on screening."""
MOST_SCREENS = 3
"""The rollouts in which a candidate is screened, if there are few and none has mattered."""
LEVEL, MOST_LEVEL = 0.005, 6
"""A decision does not matter if its first few trials all change the worth by less than this."""
FINALISTS = 4
"""One screened candidate in so many may go on to be proved, and never fewer than this."""
FEWEST_PROOFS, LEAST_GAIN, EVIDENCE = 2, 0.02, 1.0
"""The trials after its screen, their mean gain, and its standard errors, that a winner needs."""


class Trials(Protocol[T_contra]):
    """Plays answers in numbered rollouts. Every answer meets the same dice in the same rollout."""

    def spent(self) -> float:
        """The share of the budget that has been used."""

    def par(self, rollout: int) -> float:
        """The worth of the usual answer."""

    def gain(self, candidate: T_contra, rollout: int, screening: bool) -> float:
        """A candidate's worth above par. In `screening`, one that starts badly is cut short."""


@dataclass(slots=True)
class Entrant(Generic[T]):
    """A candidate, its gain in the `screen` that picked it, and its gains since."""

    candidate: T
    screen: float
    proofs: list[float] = field(default_factory=list)

    @property
    def gain(self) -> float:
        """Its mean gain, which leaves out the screen."""
        return fmean(self.proofs)

    @property
    def total(self) -> float:
        return self.screen + sum(self.proofs)

    def is_proved(self) -> bool:
        trials = len(self.proofs)
        if trials < FEWEST_PROOFS or self.gain <= LEAST_GAIN:
            return False
        return self.gain > EVIDENCE * stdev(self.proofs) / sqrt(trials) + LEVEL


def race(candidates: Sequence[T], trials: Trials[T], most_proofs: int) -> Entrant[T] | None:
    """The winner, or None if the usual answer stands."""
    first = next((it for it in range(LOOKS) if trials.par(it) < WINNING), None)
    if first is None:
        return None
    rollouts = count(first)
    ahead = _screen(candidates, trials, rollouts)
    for proofs, rollout in enumerate(islice(rollouts, most_proofs)):
        if not ahead or (proofs >= FEWEST_PROOFS and trials.spent() >= 1):
            break
        for entrant in ahead:
            entrant.proofs.append(trials.gain(entrant.candidate, rollout, False))
        ahead = [it for it in ahead if it.total > 0]
        ahead = sorted(ahead, key=lambda it: -it.total)[: ceil(len(ahead) / 2)]
        if ahead and ahead[0].is_proved():
            return ahead[0]
    return None


def _screen(
    candidates: Sequence[T], trials: Trials[T], rollouts: Iterator[int]
) -> list[Entrant[T]]:
    """The best of those that gain in one trial."""
    tried, level = list[Entrant[T]](), True
    for rollout in islice(rollouts, MOST_SCREENS):
        for candidate in candidates:
            tried.append(Entrant(candidate, trials.gain(candidate, rollout, True)))
            level &= abs(tried[-1].screen) < LEVEL
            if trials.spent() >= SCREENING or (level and len(tried) == MOST_LEVEL):
                return _best(tried)
        if not level:
            break
    return _best(tried)


def _best(tried: list[Entrant[T]]) -> list[Entrant[T]]:
    ahead = sorted((it for it in tried if it.screen > LEAST_GAIN), key=lambda it: -it.screen)
    return ahead[: max(FINALISTS, len(tried) // FINALISTS)]
