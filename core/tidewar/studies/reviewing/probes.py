"""The variants that a review plays, each weighed against the game as written on the same dice."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import sqrt
from statistics import fmean, pstdev
from typing import Any

from tidewar.base.errors import InputError
from tidewar.scenario.reading.overrides import join_key
from tidewar.scenario.restrictions import order_groups
from tidewar.scenario.scenario import Scenario
from tidewar.scenario.swap import swap_overrides
from tidewar.studies.jobs import Row
from tidewar.studies.reviewing.watching import Notes
from tidewar.studies.stats.intervals import Estimate, mean_change, score_of, wilson
from tidewar.studies.variants import Variant

MARGIN = 0.05
"""An order that is worth less of a side's score than this is idle, in an even game."""
RARELY = 0.25
"""An order that is given, or a unit that hits, in fewer battles than this gets a closer look."""
DOMINANT = 0.15
"""The least that a dominant order is surely worth. It must also surely beat each rival."""
MOST_UNITS_TRIED = 6
_SHARED_BY = 40


class Watched(Variant):
    """A variant, with the winner of each completed battle and the notes of each watched one."""

    def __init__(self, base: Scenario, changes: Mapping[str, Any], seed: int) -> None:
        super().__init__(base, changes, seed, _SHARED_BY if changes else 2)
        self.rows: dict[int, Row] = {}
        self.notes: dict[int, Notes] = {}

    def add(self, row: Row) -> None:
        number = self.tally.battles
        super().add(row)
        if row.error is None:
            self.rows[number] = Row(row.winner, turns=row.turns, ending=row.ending)
            self.notes |= {number: row.notes} if row.notes else {}

    def score(self, side: str, number: int) -> float:
        return score_of(side, self.rows[number].winner, len(self.base.sides))

    def mean_score(self, side: str, z: float) -> Estimate:
        return wilson(sum(self.score(side, it) for it in self.rows), len(self.rows), z)

    def given(self, side: str, key: str) -> float:
        """The share of watched battles in which a side gave an order."""
        return fmean([it.orders[side, key] > 0 for it in self.notes.values()] or [0])

    def per_turn(self, side: str, key: str, battles: Container[int]) -> float:
        """How often a side gave an order in some of the watched battles."""
        notes = [it for number, it in self.notes.items() if number in battles]
        return sum(it.orders[side, key] for it in notes) / (sum(it.turns for it in notes) or 1)


class Probe(Watched):
    """A change to one side: to `forbid` or `insist` on an order, `remove` units, or `swap`."""

    def __init__(
        self, usual: Watched, how: str, side: str, subject: str, changes: Mapping[str, Any]
    ) -> None:
        super().__init__(usual.base, changes, usual.seed)
        self.usual, self.how, self.side, self.subject = usual, how, side, subject

    @cached_property
    def margin(self) -> float:
        """It shrinks where the result hardly varies, as nothing can show its worth there."""
        spread = pstdev(self.usual.score(self.side, it) for it in self.usual.rows)
        return MARGIN * 2 * spread * (2 if self.how == "remove" else 1)

    def cost(self, z: float) -> Estimate:
        """The side's score as written, less its score here."""
        both = (it for it in self.rows if it in self.usual.rows)
        lost = Counter(self.usual.score(self.side, it) - self.score(self.side, it) for it in both)
        return mean_change(lost.items(), z)

    def needs_second_look(self, z: float, battles: int) -> bool:
        """After the first, most costs are too rough to report."""
        return self.is_open(z, battles) if self.how == "insist" else self.cost(z).low < DOMINANT

    def is_open(self, z: float, battles: int) -> bool:
        """Whether playing on to so many battles looks like settling what is not yet settled."""
        cost = self.cost(z)
        arm = cost.margin * sqrt(self.tally.battles / battles)
        if self.how == "insist":
            return cost.high >= 0 and -cost.value > arm / 2
        if self.how == "swap" or not self.rows:
            return bool(self.rows)
        if not cost.covers(0) or cost.high < self.margin:
            return False
        return abs(cost.value) > arm or cost.value + arm * 0.6 < self.margin


def probes_of(usual: Watched) -> Iterator[Probe]:
    """What is worth trying, given how the game went as written."""
    scenario, groups = usual.base, order_groups(usual.base.rulebook)
    kinds = {group.kind: key for key, group in groups.items() if not group.field}
    for side in scenario.sides:
        types = [it.blueprint.type for it in scenario.units if it.side == side]
        for key, group in groups.items():
            given = usual.given(side, key)
            asked = any(isinstance(it, group.kind.decision.asked_of) for it in types)
            if given:
                yield Probe(usual, "forbid", side, key, _adding(scenario, side, "forbid", key))
            if given < RARELY and (usual.given(side, kinds[group.kind]) if group.field else asked):
                yield Probe(usual, "insist", side, key, _adding(scenario, side, "insist", key))
    for _, side, entry, names in sorted(_bystanders(usual))[:MOST_UNITS_TRIED]:
        with suppress(InputError):  # The scenario cannot do without them.
            changes = {join_key("sides", side, "units", entry, "count"): 0}
            yield Probe(usual, "remove", side, " and ".join(names), changes)
    leader = max(scenario.sides, key=lambda it: usual.mean_score(it, 1).value)
    if usual.mean_score(leader, 1).value > 0.5 + MARGIN and not scenario.position:
        with suppress(InputError):  # It has no other deployment.
            yield Probe(usual, "swap", leader, "", swap_overrides(scenario))


def _bystanders(usual: Watched) -> Iterator[tuple[float, str, int, Sequence[str]]]:
    """The entries of the fleets that seldom hit anything: how seldom, where, and their names."""
    for side in usual.base.sides:
        for number, (_, units) in enumerate(usual.base.entries(side), 1):
            names, size = [it.name for it in units], len(units)
            hit = fmean(not it.hitters.isdisjoint(names) for it in usual.notes.values())
            if names and hit < RARELY:
                yield hit, side, number, names if size < 3 else [names[0], f"{size - 1} like it"]


def _adding(scenario: Scenario, side: str, how: str, key: str) -> dict[str, Any]:
    """The override that adds an order to one of a side's lists."""
    listed = scenario.side_table(side).get("tidewar", {}).get(how, ())
    return {join_key("sides", side, "tidewar", how): [*listed, key]}
