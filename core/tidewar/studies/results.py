"""The results of `simulate`, `compare` and `sweep`, and what all results share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Annotated, Any

from pydantic import Field, InstanceOf, TypeAdapter

from tidewar.scenario.scenario import Scenario
from tidewar.studies.stats.differences import Change
from tidewar.studies.stats.intervals import Estimate, share
from tidewar.studies.stats.signs import Signs
from tidewar.studies.stats.summaries import (
    Failure,
    Notable,
    SideSummary,
    StatisticSummary,
    UnitSummary,
)
from tidewar.studies.storage.frames import BattleTable, import_pandas

EVEN_WITHIN = 0.05
"""A share of decided battles this close to an equal one is even."""


@dataclass(frozen=True, slots=True)
class StudyResult:
    """The result of any kind of study. A subclass is a dataclass that lists its `parts`.

    `command` repeats the study, and `failed` counts the battles that ended in an error.
    """

    title: str
    command: str
    seed: int
    failed: int

    def parts(self) -> list[tuple[Mapping[str, Any], "Study"]]:
        """Each study that it is made of, with the values that tell it from the others."""
        raise NotImplementedError

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each battle, and the columns of `--csv`."""
        frames = []
        for values, study in self.parts():
            frame = study.table.frame(study.digest)
            for place, (key, value) in enumerate(values.items()):
                frame.insert(place, f"set.{key}" if key in frame else key, [value] * len(frame))
            frames.append(frame)
        return import_pandas().concat(frames, ignore_index=True)

    def _repr_html_(self) -> str:
        """What a notebook shows. The import is late, since pages are a layer above studies."""
        return str(import_module("tidewar.present.pages.notebook").notebook_html(self))

    def to_json(self) -> dict[str, Any]:
        """The result as its command prints it with `--json`."""
        return dict(TypeAdapter(type(self)).dump_python(self, mode="json"))


@dataclass(frozen=True, slots=True, repr=False)
class Study(StudyResult):
    """Many battles of one scenario. Rates and means leave out the battles that `failed`.

    `planned` is the number of battles asked for, which is the cap if there is a `precision`.
    `endings` has the share of each named way in which battles ended, the commonest first.
    `lengths` counts battles by their turns. `notable` has `typical`, `quickest` and `closest`,
    where there are such; the typical battle is never a swapped one. With swapped sides,
    `position` is each side's win rate from its own deployment minus that from the other's.
    `scenario` is None when a stored study's rules are not the ones installed. `options` has a
    line for each option that is not at its default. `signs` hint that the captains decided it.
    """

    battles: int
    planned: int
    precision: float | None
    digest: str
    unit_turns: int
    seconds: float = field(compare=False)
    sides: Mapping[str, SideSummary]
    outcomes: Mapping[str, int]
    ended_by: Mapping[str, int]
    endings: Mapping[str, float]
    mean_turns: float
    lengths: Mapping[int, int]
    units: Mapping[str, UnitSummary]
    statistics: Mapping[str, StatisticSummary]
    position: Mapping[str, Estimate] | None
    notable: Mapping[str, Notable]
    failures: tuple[Failure, ...]
    scenario: Annotated[InstanceOf[Scenario] | None, Field(exclude=True)] = field(compare=False)
    options: tuple[str, ...]
    table: Annotated[InstanceOf[BattleTable], Field(exclude=True)] = field(compare=False)
    signs: Signs | None

    def parts(self) -> list[tuple[Mapping[str, Any], "Study"]]:
        return [({}, self)]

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

    def __repr__(self) -> str:
        rates = ", ".join(f"{name} {share(side.rate)}" for name, side in self.sides.items())
        return f"<Study {self.title!r}: {self.battles:,} battles, {rates}>"


@dataclass(frozen=True, slots=True)
class Comparison(StudyResult):
    """A scenario and a variant of it, played on the same dice.

    `difference` is each side's win rate in the variant minus that in the base, and
    `winner_changed` the share of battles whose winner differs. Both are over the `pairs` in
    which neither battle failed. `before` has the values in the base that each change replaced.
    `differing` counts the pairs that differ in anything, and `moved` has each measure that moved.
    """

    changes: Mapping[str, Any]
    pairs: int
    difference: Mapping[str, Estimate]
    winner_changed: Estimate
    base: Study
    variant: Study
    before: Mapping[str, list[Any]]
    differing: int
    moved: tuple[Change, ...]

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        return [({"study": "base"}, self.base), ({"study": "variant"}, self.variant)]


@dataclass(frozen=True, slots=True)
class Cell:
    """One point of a sweep: the value of each key, and the study there."""

    values: Mapping[str, Any]
    study: Study


@dataclass(frozen=True, slots=True)
class Sweep(StudyResult):
    """A study for every combination of the `grid`'s values. The last key changes fastest."""

    grid: Mapping[str, tuple[Any, ...]]
    cells: tuple[Cell, ...]

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        return [(cell.values, cell.study) for cell in self.cells]
