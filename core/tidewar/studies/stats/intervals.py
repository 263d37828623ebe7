"""95% intervals: for a rate, a rate measured on pairs, and a paired difference."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist

Z = 1.959963984540054
"""The normal quantile that leaves 2.5% in each tail."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A measured value and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.high - self.value, self.value - self.low)

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __neg__(self) -> "Estimate":
        return Estimate(0 - self.value, -self.high, -self.low)  # A plain minus would give -0.0.


def share(value: float, digits: int = 1) -> str:
    """`52.1%`, with more digits where it would otherwise round to 0% or 100%."""
    while 0 < value < 1 and round(100 * value, digits) in (0, 100) and digits < 12:
        digits += 1
    return f"{value:.{digits}%}"


def z_for(checks: int, false_alarms: float = 0.05) -> float:
    """The normal quantile at which that many intervals hold together, by Bonferroni's bound."""
    return NormalDist().inv_cdf(1 - false_alarms / 2 / max(1, checks))


def wilson(hits: float, trials: float, z: float = Z) -> Estimate:
    """Wilson's score interval. With no trials, the rate could be anything."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    rate, pull = hits / trials, z * z / trials
    centre = (rate + pull / 2) / (1 + pull)
    arm = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return Estimate(rate, centre - arm if hits else 0.0, centre + arm if rate < 1 else 1.0)


def sure_lead(one: Estimate, other: Estimate) -> float:
    """The lower end of Newcombe's interval for one rate minus another."""
    return one.value - other.value - hypot(one.value - one.low, other.high - other.value)


def score_of(side: str, winner: str | None, sides: int) -> float:
    """1 for a win and 0 for a loss. A battle that nobody won is shared among the `sides`."""
    return 1 / sides if winner is None else float(winner == side)


def mean_change(changes: Iterable[tuple[float, int]], z: float, most: float = 1) -> Estimate:
    """The mean of paired changes of up to `most` either way, given how often each came up."""
    seen = list(changes)
    if not (pairs := sum(count for _, count in seen)):
        return Estimate(0.0, -most, most)
    mean = sum(change * count for change, count in seen) / pairs
    # As in Wilson's interval, z² imagined pairs stand for the changes too rare to have come up.
    padded = [*seen, (-1, z * z / 2), (1, z * z / 2)]
    arm = z * sqrt(sum(count * (change - mean) ** 2 for change, count in padded)) / pairs
    return Estimate(mean, max(-most, mean - arm), min(most, mean + arm))


def clustered(groups: Mapping[tuple[int, int], int]) -> Estimate:
    """A rate from groups of trials that share dice, counted by their (hits, trials).

    It is Wilson's interval on the number of independent trials that would be as informative.
    """
    hits = sum(won * count for (won, _), count in groups.items())
    trials = sum(size * count for (_, size), count in groups.items())
    if not trials:
        return wilson(0, 0)
    # Half a pair of each kind keeps a width when every pair has gone the same way.
    padded = [*groups.items(), ((0, 2), 0.5), ((1, 2), 1.0), ((2, 2), 0.5)]
    rate = (hits + 2) / (trials + 4)
    spread = sum(count * (won - rate * size) ** 2 for (won, size), count in padded)
    worth = trials * (trials + 4) * rate * (1 - rate) / spread
    interval = wilson(hits / trials * worth, worth)
    return Estimate(hits / trials, interval.low, interval.high)


def tango(gained: int, lost: int, pairs: int, z: float = Z) -> Estimate:
    """Tango's score interval for the change in a rate, from the pairs that went each way."""
    if not pairs:
        return Estimate(0.0, -1.0, 1.0)
    return Estimate(
        (gained - lost) / pairs,
        -_tango_high(lost, gained, pairs, z),
        _tango_high(gained, lost, pairs, z),
    )


def _tango_high(gained: int, lost: int, pairs: int, z: float) -> float:
    """The largest difference that the score test does not reject, by bisection."""
    inside, outside = (gained - lost) / pairs, 1.0
    for _ in range(60):
        change = (inside + outside) / 2
        b = (2 * pairs - gained + lost) * change - gained - lost
        root = sqrt(max(0.0, b * b + 8 * pairs * lost * change * (1 - change)))
        likeliest_loss = (root - b) / (4 * pairs)
        variance = pairs * (2 * likeliest_loss + change * (1 - change))
        if (gained - lost - pairs * change) ** 2 <= z * z * variance:
            inside = change
        else:
            outside = change
    return inside


class Pairs(Counter[tuple[str | None, str | None]]):
    """Battles played twice on the same dice, counted by the two winners."""

    def difference(self, side: str, z: float = Z) -> Estimate:
        """A side's win rate in the second battles, minus that in the first."""
        gained = sum(count for (one, two), count in self.items() if one != side == two)
        lost = sum(count for (one, two), count in self.items() if one == side != two)
        return tango(gained, lost, self.total(), z)

    def changed(self) -> Estimate:
        """The share of pairs whose winner differs. Having no winner counts as a result."""
        return wilson(sum(count for (one, two), count in self.items() if one != two), self.total())
