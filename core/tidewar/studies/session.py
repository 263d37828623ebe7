"""What every kind of study does alike: check its arguments, find a crew, and show progress."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from tidewar.base.arguments import whole_number
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario
from tidewar.studies.progress import Bar
from tidewar.studies.rows import Job, Row
from tidewar.studies.workers.dispatch import Crew, cores
from tidewar.studies.workers.fingerprints import stays_here

BATTLES = 1_000
MOST_BATTLES = 1_000_000_000
MOST_WORKERS = 512

ScenarioSource = Scenario | str | os.PathLike[str] | Mapping[str, Any]
"""A scenario, or anything that `load_scenario` takes."""


def as_scenario(source: ScenarioSource) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InputError(f"expected a scenario, or its name or path, not {quoted(source)}")
    return load_scenario(source)


def count(name: str, value: object, most: int = MOST_BATTLES) -> int:
    """A checked number of battles or workers."""
    return whole_number(name, value, 1, most)


@dataclass(slots=True)
class Session:
    """A crew at work. `seconds` is the time that its latest job has been in play."""

    crew: Crew
    bar: Bar
    _job: Job | None = None
    _began: float = 0.0

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began if self._job else 0.0

    def play(self, job: Job, start: int, stop: int) -> Iterator[Row]:
        """The rows at these places of a job, in order."""
        if job is not self._job:
            self.crew.brief(job)
            self._job, self._began = job, perf_counter()
        for row in self.crew.play(start, stop):
            self.bar.advance()
            yield row


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a study is to be played, and whether it shows a progress bar."""

    workers: int | None
    cluster: str | None
    progress: bool

    def __post_init__(self) -> None:
        if self.workers is not None:
            count("workers", self.workers, MOST_WORKERS)
            if self.cluster is not None:
                raise InputError("give workers or a cluster, not both: a cluster has its own")

    @contextmanager
    def open(self, scenarios: Sequence[Scenario], battles: int | None) -> Iterator[Session]:
        """A session for these scenarios. `battles` is how many it will play, if that is known."""
        with ExitStack() as stack:
            crew = stack.enter_context(self._crew(scenarios, battles))
            yield Session(crew, stack.enter_context(Bar(battles, shown=self.progress)))

    def _crew(self, scenarios: Sequence[Scenario], battles: int | None) -> Crew:
        homebound = [name for scenario in scenarios for name in stays_here(scenario)]
        if self.cluster is not None:
            if homebound:
                raise InputError(
                    f"plugin {homebound[0]} needs a file of its own to go to a cluster"
                )
            from tidewar.studies.workers.cluster import Cluster

            return Cluster(self.cluster)
        size = min(self.workers or cores(), battles or MOST_WORKERS)
        if size == 1 or homebound:
            return Crew()
        from multiprocessing import current_process

        from tidewar.studies.workers.pool import Pool

        # A worker of the caller's own pool may not have children.
        return Crew() if current_process().daemon else Pool(size)
