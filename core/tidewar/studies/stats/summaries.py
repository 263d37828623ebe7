"""The parts of a study: its sides, units, statistics, notable battles and failures."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from tidewar.engine.ecs.types import Fate
from tidewar.studies.stats.intervals import Estimate

FATES = get_args(Fate)


@dataclass(frozen=True, slots=True)
class SideSummary:
    """A side's wins. `rate` is of the completed battles, and `decided` of those that were won.

    `loses_anyone` is how often one or more of its named people died, if it has any.
    """

    captain: str
    wins: int
    rate: float
    low: float
    high: float
    decided: Estimate
    loses_anyone: Estimate | None

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.rate, self.low, self.high)


@dataclass(frozen=True, slots=True)
class UnitSummary:
    """How often a unit was not lost, its mean damage, and the rate of each final status.

    `statuses` has those that came up, and `fates` all of them. `members` has the rate of each fate
    for each named person aboard, and `member_estimates` the same with intervals.
    """

    side: str | None
    type: str
    survived: float
    damage_taken: float
    statuses: Mapping[str, float]
    fates: Mapping[str, float]
    members: Mapping[str, Mapping[str, float]]
    member_estimates: Mapping[str, Mapping[str, Estimate]]


@dataclass(frozen=True, slots=True)
class StatisticSummary:
    """One of a ruleset's statistics: the mean amount in a battle, by label."""

    description: str
    means: Mapping[str, float]
    detail: bool


@dataclass(frozen=True, slots=True)
class Notable:
    """A battle worth a look, and the command that shows it."""

    battle: int
    swapped: bool
    winner: str | None
    turns: int
    command: str


@dataclass(frozen=True, slots=True)
class Failure:
    """An error, how many battles it stopped, and the command that replays the first of them."""

    error: str
    count: int
    battle: int
    command: str
