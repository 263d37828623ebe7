"""How an audit weighs its battles: how wide to draw its intervals, and what counts as a finding."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tidewar.studies.auditing.results import Finding
from tidewar.studies.stats.intervals import Estimate, Pairs, mean_change, score_of, z_for

FALSE_ALARMS = 0.025
"""The chance that luck passes for a finding, once among the rules and once among the captains."""

ROUT = 0.3
"""A sure gain of this size under the admiral is a finding, even if every side gains as much."""


def allowing_for(comparisons: int) -> float:
    """The normal quantile for one of that many checks in an audit."""
    return z_for(comparisons, FALSE_ALARMS)


def shifts(pairs: Pairs, sides: Sequence[str], z: float) -> dict[str, Estimate]:
    """The change in each side's share of the battles, with those that nobody won shared out."""

    def shift(side: str, one: str | None, two: str | None) -> float:
        return score_of(side, two, len(sides)) - score_of(side, one, len(sides))

    return {
        side: mean_change(((shift(side, *pair), count) for pair, count in pairs.items()), z)
        for side in sides
    }


def rates(pairs: Pairs, side: str) -> tuple[float, float]:
    """A side's win rate in the first battles, and in the second."""
    before, after = (sum(n for pair, n in pairs.items() if pair[at] == side) for at in (0, 1))
    return before / (pairs.total() or 1), after / (pairs.total() or 1)


class Handovers(Counter[tuple[str | None, ...]]):
    """Battles on the same dice, by their winners: as written, then with each side handed over."""

    def pairs(self, place: int) -> Pairs:
        """The pairs of winners, as written and with the side at this index handed over."""
        found = Pairs()
        for (usual, *handed), count in self.items():
            found[usual, handed[place]] += count
        return found

    def net(self, sides: Sequence[str], place: int, z: float) -> Estimate:
        """One side's gain, less the mean of the others'."""

        def lead(usual: str | None, *handed: str | None) -> float:
            gains = [(won == it) - (usual == it) for it, won in zip(sides, handed, strict=True)]
            return gains[place] - (sum(gains) - gains[place]) / max(1, len(gains) - 1)

        return mean_change(((lead(*winners), count) for winners, count in self.items()), z, 2)


def judge_rule(
    shift: Mapping[str, Estimate], wide: Mapping[str, Estimate], margin: float
) -> Finding:
    """The finding for one switch. `wide` is its `shift`, widened for the number of checks.

    A plain interval can clear a rule, since the result holds only if all are cleared.
    """
    if any(abs(it.value) >= margin and not it.covers(0) for it in wide.values()):
        return "rests"
    return "holds" if all(max(-it.low, it.high) < margin for it in shift.values()) else "unsure"


def judge_captain(gain: Estimate, net: Estimate, wide_net: Estimate, margin: float) -> Finding:
    """The finding for one captain. `gain` and `wide_net` are widened for the number of checks.

    `net` is not: it serves only to clear a captain, and the result holds only if all are cleared.
    """
    lopsided = gain.low > 0 and wide_net.low > 0 and min(gain.value, net.value) >= margin
    if lopsided or gain.low >= max(ROUT, margin):
        return "rests"
    small = min(gain.high, net.high) < margin and gain.value < max(ROUT, margin)
    return "holds" if small else "unsure"


def overall(findings: Iterable[Finding]) -> Finding:
    found = set(findings)
    return "rests" if "rests" in found else "unsure" if "unsure" in found else "holds"
