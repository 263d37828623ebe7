"""A search's candidates, and playing them. A candidate is a variant of each scenario."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tidewar.base.terminal import one_line
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Row
from tidewar.studies.results import Study
from tidewar.studies.searching.aims import Aim, Measured, Scenarios
from tidewar.studies.searching.measures import Sample, find_measure
from tidewar.studies.session import Session
from tidewar.studies.variants import Run, play_in_turn

Changes = Mapping[str, Mapping[str, Any]]
"""The overrides to make in each scenario."""

FIRST_LOOK = 200
"""The usual `-n`, to which all of a search's effort is in proportion."""
SHARED_BY = 16
"""About how many runs of a search are long, and so share a result's memory for rows."""


class MeasuredRun(Run):
    """A run with a sample for each of its scenario's aims."""

    def __init__(self, scenario: Scenario, aims: Sequence[Aim], seed: int) -> None:
        super().__init__(scenario, seed, SHARED_BY)
        self._measures = {aim: find_measure(scenario, aim.measure) for aim in aims}
        self.samples = {aim: Sample(aim.is_share) for aim in aims}

    def add(self, row: Row) -> None:
        super().add(row)
        if row.error is None:
            for aim, measure in self._measures.items():
                self.samples[aim].add(measure.read(row))

    def measured(self, *, fresh: bool) -> list[Measured]:
        return [aim.measured(sample, fresh=fresh) for aim, sample in self.samples.items()]


class Candidate:
    """A run for each scenario. It is `fresh` if its seed had no part in choosing it."""

    def __init__(self, runs: Mapping[str, MeasuredRun], *, fresh: bool) -> None:
        self.runs, self.fresh = runs, fresh

    def __iter__(self) -> Iterator[MeasuredRun]:
        return iter(self.runs.values())

    @property
    def measured(self) -> tuple[Measured, ...]:
        return tuple(it for run in self for it in run.measured(fresh=self.fresh))

    @property
    def met(self) -> bool:
        return all(it.met for it in self.measured)

    @property
    def missed(self) -> bool:
        return any(it.missed for it in self.measured)

    @property
    def battles(self) -> int:
        """The length of its longest run."""
        return max(run.tally.battles for run in self)

    def studies(self) -> dict[str, Study]:
        return {name: run.study() for name, run in self.runs.items()}


class CandidatePlayer:
    """Makes candidates and plays them. `planned` is the length that the progress bar expects."""

    def __init__(self, session: Session, scenarios: Scenarios, aims: Sequence[Aim]) -> None:
        self.session, self.scenarios, self.aims = session, scenarios, aims
        self.planned = self.played = self.failed = 0

    def candidate(
        self, changes: Changes, seed: int, *, fresh: bool = False, own_seeds: bool = False
    ) -> Candidate:
        """Raises `InputError` if the changes are not legal. `own_seeds` is as for a `Job`."""
        runs = {}
        for place, (name, base) in enumerate(self.scenarios.items()):
            variant = base.with_overrides(changes[name]) if changes.get(name) else base
            aims = [aim for aim in self.aims if aim.scenario == name]
            runs[name] = MeasuredRun(variant, aims, seed + place * own_seeds)
        return Candidate(runs, fresh=fresh)

    def play(self, doing: str, runs: Sequence[Run], until: int) -> None:
        """Play runs of one length on to another."""
        bar = self.session.bar
        self.played += (until - runs[0].tally.battles) * len(runs)
        bar.total = max(self.planned, self.played)
        bar.set_description(one_line(doing), refresh=False)
        for _, row in play_in_turn(self.session, runs, until * len(runs)):
            self.failed += row.error is not None
