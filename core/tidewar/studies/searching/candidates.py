"""A search's candidates, and playing them. A candidate is a variant of each scenario."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from tidewar.base.terminal import one_line
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Job, Row
from tidewar.studies.results import Study
from tidewar.studies.searching.aims import Aim, Reading, Scenarios
from tidewar.studies.searching.measures import Sample, find_measure
from tidewar.studies.session import Session, tally_for

Changes = Mapping[str, Mapping[str, Any]]
"""The overrides to make in each scenario."""

FIRST_LOOK = 200
"""The usual `-n`, to which all of a search's effort is in proportion."""
SHARED_BY = 16
"""About how many runs of a search are long, and so share a result's memory for rows."""


class Run:
    """One variant's battles on one seed, with a sample for each of its scenario's aims."""

    def __init__(self, scenario: Scenario, aims: Sequence[Aim], seed: int) -> None:
        self.scenario, self.seed, self.seconds = scenario, seed, 0.0
        self.tally = tally_for(Job((scenario,), seed), SHARED_BY)
        self._measures = {aim: find_measure(scenario, aim.measure) for aim in aims}
        self.samples = {aim: Sample(aim.is_share) for aim in aims}

    def add(self, row: Row) -> None:
        self.tally.add(row)
        if row.error is None:
            for aim, measure in self._measures.items():
                self.samples[aim].add(measure.read(row))

    def readings(self, *, fresh: bool) -> list[Reading]:
        return [aim.reading(sample, fresh=fresh) for aim, sample in self.samples.items()]

    def study(self) -> Study:
        return self.tally.study(self.scenario, self.seconds)


class Candidate:
    """A run for each scenario. It is `fresh` if its seed had no part in choosing it."""

    def __init__(self, runs: Mapping[str, Run], *, fresh: bool) -> None:
        self.runs, self.fresh = runs, fresh

    def __iter__(self) -> Iterator[Run]:
        return iter(self.runs.values())

    @property
    def readings(self) -> tuple[Reading, ...]:
        return tuple(it for run in self for it in run.readings(fresh=self.fresh))

    @property
    def met(self) -> bool:
        return all(it.met for it in self.readings)

    @property
    def missed(self) -> bool:
        return any(it.missed for it in self.readings)

    @property
    def battles(self) -> int:
        """The length of its longest run."""
        return max(run.tally.battles for run in self)

    def studies(self) -> dict[str, Study]:
        return {name: run.study() for name, run in self.runs.items()}


class Player:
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
            runs[name] = Run(variant, aims, seed + place * own_seeds)
        return Candidate(runs, fresh=fresh)

    def play(self, doing: str, runs: Sequence[Run], until: int) -> None:
        """Play runs of one length on to another. They have one seed, or seeds that count up."""
        first, bar = runs[0], self.session.bar
        scenarios = tuple(run.scenario for run in runs)
        job = Job(scenarios, first.seed, own_seeds=first.seed != runs[-1].seed)
        start, stop = first.tally.battles * len(runs), until * len(runs)
        self.played += stop - start
        bar.total = max(self.planned, self.played)
        bar.set_description(one_line(doing), refresh=False)
        for row, run in zip(self.session.play(job, start, stop), cycle(runs)):
            run.add(row)
            self.failed += row.error is not None
        for run in runs:
            run.seconds += self.session.seconds / len(runs)
