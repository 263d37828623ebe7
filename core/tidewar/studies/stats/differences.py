"""What changed between paired battles, over everything that a result reports."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from tidewar.studies.jobs import Row
from tidewar.studies.metadata import Metadata
from tidewar.studies.stats.intervals import Estimate, Pairs, Z, tango, z_for

_Label = tuple[str, str, bool]
"""A dotted path in `sim --json`, what it measures in words, and whether it is a rate."""

_COIN = 0.5
"""The standard deviation of an even chance."""


@dataclass(frozen=True, slots=True)
class Change(Estimate):
    """How far the `measure`, a dotted path in `sim --json`, moved from `before` to `after`.

    It is a `rate` or else a mean. It is `sure` if chance does not explain it, allowing for the
    number of measures that moved.
    """

    measure: str
    what: str
    rate: bool
    before: float
    after: float
    sure: bool


@dataclass(slots=True)
class _Sums:
    before: float = 0.0
    after: float = 0.0
    squares: float = 0.0
    squared_changes: float = 0.0


class Differences:
    """Adds up pairs of battles in which neither failed. `differing` counts those not alike."""

    def __init__(self, base: Metadata, variant: Metadata) -> None:
        self._metas = base, variant
        self._units = base.units.keys() & variant.units.keys()
        self._sums: dict[_Label, _Sums] = defaultdict(_Sums)
        self.winners, self.differing = Pairs(), 0

    def add(self, one: Row, other: Row) -> None:
        if one.error is not None or other.error is not None:
            return
        self.winners[one.winner, other.winner] += 1
        self.differing += one.differs_from(other)
        before = dict(self._measures(one, self._metas[0]))
        after = dict(self._measures(other, self._metas[1]))
        for measure in before | after:
            sums, was, now = self._sums[measure], before.get(measure, 0), after.get(measure, 0)
            sums.before += was
            sums.after += now
            sums.squares += was * was + now * now
            sums.squared_changes += (now - was) * (now - was)

    def changes(self) -> tuple[Change, ...]:
        """Each measure that moved: the sure ones first, and then the largest."""
        moved = {key: it for key, it in self._sums.items() if it.after != it.before}
        z = z_for(len(moved))
        sized = [self._change(measure, sums, z) for measure, sums in moved.items()]
        return tuple(it for it, _ in sorted(sized, key=lambda it: (not it[0].sure, -it[1])))

    def _change(self, measure: _Label, sums: _Sums, z: float) -> tuple[Change, float]:
        """A change and its size. A mean's is in two standard deviations, to rank with rates."""
        pairs, net, moves = self.winners.total(), sums.after - sums.before, sums.squared_changes
        before, after, mean = sums.before / pairs, sums.after / pairs, net / pairs
        if measure[2]:
            change, spread = tango(round(moves + net) // 2, round(moves - net) // 2, pairs), _COIN
        else:
            arm = Z * sqrt(max(0, moves - net * mean) / pairs / max(1, pairs - 1))
            change = Estimate(mean, mean - arm, mean + arm)
            spread = sqrt(max(0, sums.squares / pairs - before * before - after * after) / 2)
        sure = abs(net) > z * sqrt(moves)
        found = Change(change.value, change.low, change.high, *measure, before, after, sure)
        return found, abs(mean) / 2 / max(_COIN, spread)

    def _measures(self, row: Row, meta: Metadata) -> Iterator[tuple[_Label, float]]:
        """Those that are not 0 in a battle. Of equal changes, the first here is named."""
        if row.winner is not None:
            yield (f"sides.{row.winner}.rate", f"{row.winner} wins", True), 1
        for unit, (status, damage) in zip(meta.units, row.units, strict=True):
            if unit in self._units:
                for name, fate in row.members.get(unit, {}).items():
                    if fate != "standing":
                        path = f"units.{unit}.members.{name}.{fate}"
                        yield (path, f"{name} of {unit} ends {fate}", True), 1
                if status != "active":
                    yield (f"units.{unit}.fates.{status}", f"{unit} ends {status}", True), 1
                yield (f"units.{unit}.damage_taken", f"the damage to {unit}", False), damage
        yield (f"endings.{row.ending}", f"the ending is '{row.ending}'", True), 1
        yield (f"outcomes.{row.outcome}", f"the outcome is '{row.outcome}'", True), 1
        yield ("mean_turns", "the number of turns", False), row.turns
        for name, amounts in row.statistics.items():
            for label, amount in amounts.items():
                what = f"'{meta.statistics.get(name) or name}: {label}'"
                yield (f"statistics.{name}.means.{label}", what, False), amount
