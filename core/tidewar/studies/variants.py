"""Runs of battles that are played side by side, a stage at a time."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from tidewar.scenario.reading.overrides import as_data, format_setting
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Job, Row
from tidewar.studies.results import Study
from tidewar.studies.session import Session, tally_for


class Run:
    """A scenario's battles so far on one seed. `shared_by` is as for `tally_for`."""

    def __init__(self, scenario: Scenario, seed: int, shared_by: int) -> None:
        self.scenario, self.seed, self.seconds = scenario, seed, 0.0
        self.tally = tally_for(Job((scenario,), seed), shared_by)

    def add(self, row: Row) -> None:
        self.tally.add(row)

    def study(self) -> Study:
        return self.tally.study(self.scenario, self.seconds)


class Variant(Run):
    """A run of a `base` scenario with some `changes`."""

    def __init__(
        self, base: Scenario, changes: Mapping[str, Any], seed: int, shared_by: int
    ) -> None:
        super().__init__(base.with_overrides(changes) if changes else base, seed, shared_by)
        self.base, self.changes = base, changes

    def command(self) -> str:
        """The `compare` that plays the same battles."""
        words = [
            word
            for key, value in as_data(self.changes).items()
            for word in ("--vs", format_setting(key, value))
        ]
        battles = str(self.tally.battles)
        return self.base.command("compare", "--seed", str(self.seed), *words, "-n", battles)


def stages(battles: int, least: int) -> list[int]:
    """The numbers of battles after which a check may stop: a quarter, a half, all, and so on."""
    return [*stages(battles // 2, least), battles] if battles >= 2 * least else [battles]


def play_in_turn(
    session: Session, runs: Sequence[Run], total: int, kind: Callable[..., Job] = Job
) -> Iterator[tuple[Run, Row]]:
    """Add a battle to each run in turn, until they have `total` between them. Yields each one.

    The runs begin at one length. They have one seed, or seeds that count up.
    """
    first = runs[0]
    job = kind(tuple(it.scenario for it in runs), first.seed, own_seeds=first.seed != runs[-1].seed)
    for row, run in zip(session.play(job, first.tally.battles * len(runs), total), cycle(runs)):
        run.add(row)
        yield run, row
    for run in runs:
        run.seconds += session.seconds / len(runs)


def play_together(
    session: Session, runs: Sequence[Run], until: int, kind: Callable[..., Job] = Job
) -> Iterator[tuple[int, tuple[Row, ...]]]:
    """Play on up to battle `until`. Yields each battle's number, and its row in each run."""
    rows = (row for _, row in play_in_turn(session, runs, until * len(runs), kind))
    return enumerate(zip(*[rows] * len(runs), strict=True), runs[0].tally.battles)


def play_on(
    session: Session, runs: Sequence[Run], until: int, kind: Callable[..., Job] = Job
) -> None:
    """Play on up to battle `until`, for runs that keep all that they need of each row."""
    deque(play_together(session, runs, until, kind), maxlen=0)
