"""The answers that studies give."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, InstanceOf, TypeAdapter

from tidewar.scenario.scenario import Scenario
from tidewar.studies.stats.intervals import Estimate

EVEN_WITHIN = 0.05
"""A share of decided battles this close to an equal one is even."""

KeyValue = int | float
"""A value of a numeric key. A whole one stays whole in JSON."""


@dataclass(frozen=True, slots=True)
class SideSummary:
    """A side's wins. `rate` is of the completed battles, and `decided` of those that were won."""

    captain: str
    wins: int
    rate: float
    low: float
    high: float
    decided: Estimate

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.rate, self.low, self.high)


@dataclass(frozen=True, slots=True)
class UnitSummary:
    """How often a unit ended active, its mean damage, and the rate of each final status."""

    side: str | None
    type: str
    survived: float
    damage_taken: float
    statuses: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class StatisticSummary:
    """One of a ruleset's statistics: the mean amount in a battle, by label."""

    description: str
    means: Mapping[str, float]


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


class _Answer:
    __slots__ = ()

    def to_json(self) -> dict[str, Any]:
        """The result as its command prints it with `--json`."""
        return dict(TypeAdapter(type(self)).dump_python(self, mode="json"))


@dataclass(frozen=True, slots=True, repr=False)
class Study(_Answer):
    """Many battles of one scenario. Rates and means leave out the battles that `failed`.

    `planned` is the number of battles asked for, which is the cap if there is a `precision`.
    `lengths` counts battles by their turns. `notable` has `typical`, `quickest` and `closest`,
    where there are such; the typical battle is never a swapped one. With swapped sides,
    `position` is each side's win rate from its own deployment minus that from the other's.
    `scenario` is None when a stored study's rules are not the ones installed.
    """

    title: str
    command: str
    seed: int
    battles: int
    failed: int
    planned: int
    precision: float | None
    digest: str
    unit_turns: int
    seconds: float = field(compare=False)
    sides: Mapping[str, SideSummary]
    outcomes: Mapping[str, int]
    ended_by: Mapping[str, int]
    lengths: Mapping[int, int]
    units: Mapping[str, UnitSummary]
    statistics: Mapping[str, StatisticSummary]
    position: Mapping[str, Estimate] | None
    notable: Mapping[str, Notable]
    failures: tuple[Failure, ...]
    scenario: Annotated[InstanceOf[Scenario] | None, Field(exclude=True)] = field(compare=False)

    @property
    def completed(self) -> int:
        return self.battles - self.failed

    @property
    def decided(self) -> int:
        """How many battles had a winner."""
        return sum(side.wins for side in self.sides.values())

    @property
    def margin(self) -> float:
        """The longest arm of any side's interval."""
        return max(side.estimate.margin for side in self.sides.values())

    @property
    def mean_turns(self) -> float:
        return sum(turns * count for turns, count in self.lengths.items()) / (self.completed or 1)

    def __repr__(self) -> str:
        rates = ", ".join(f"{name} {side.rate:.1%}" for name, side in self.sides.items())
        return f"<Study {self.title!r}: {self.battles:,} battles, {rates}>"


@dataclass(frozen=True, slots=True)
class Comparison(_Answer):
    """A scenario and a variant of it, played on the same dice.

    `difference` is each side's win rate in the variant minus that in the base, and
    `winner_changed` the share of battles whose winner differs. Both are over the `pairs` in
    which neither battle failed.
    """

    title: str
    command: str
    seed: int
    changes: Mapping[str, Any]
    pairs: int
    failed: int
    difference: Mapping[str, Estimate]
    winner_changed: Estimate
    base: Study
    variant: Study


@dataclass(frozen=True, slots=True)
class Cell:
    """One point of a sweep: the value of each key, and the study there."""

    values: Mapping[str, Any]
    study: Study


@dataclass(frozen=True, slots=True)
class Sweep(_Answer):
    """A study for every combination of the `grid`'s values. The last key changes fastest."""

    title: str
    command: str
    seed: int
    grid: Mapping[str, tuple[Any, ...]]
    failed: int
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Trial:
    """A value that `balance` tried, and the side's share of the decided battles there."""

    value: KeyValue
    share: Estimate
    study: Study


@dataclass(frozen=True, slots=True)
class Balance(_Answer):
    """A search of `key` for the value at which `side` wins a `target` share of decided battles.

    `trials` is the search, in order of value. `best` is the value that came closest: played again
    on a fresh seed if it could be even, and None if no battle was decided. The `verdict` is
    `even` if its interval lies within five points of the target, and then `value` is set;
    `uneven` if the interval lies wholly outside; and otherwise `unsure`.
    """

    title: str
    command: str
    seed: int
    key: str
    low: KeyValue
    high: KeyValue
    side: str
    target: float
    verdict: Literal["even", "uneven", "unsure"]
    value: KeyValue | None
    failed: int
    best: Trial | None
    trials: tuple[Trial, ...]
