"""What every kind of study does alike: check its arguments, find workers, and show progress."""

import os
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from shutil import get_terminal_size
from time import perf_counter
from typing import Any

from tqdm import tqdm

from tidewar.base.arguments import whole_number
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.base.watchdog import can_watch
from tidewar.records.replaying import names_a_record, scenario_at
from tidewar.scenario.loading import load_scenario
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Job, Row
from tidewar.studies.metadata import Metadata
from tidewar.studies.stats.tally import Tally
from tidewar.studies.workers.executors import Executor, LocalExecutor, cores
from tidewar.studies.workers.packing import live_plugins, local_plugins
from tidewar.studies.workers.stuck import StuckError

BATTLES = 1_000
MOST_BATTLES = 1_000_000_000
MOST_WORKERS = 512

ScenarioSource = Scenario | str | os.PathLike[str] | Mapping[str, Any]
"""A scenario, or anything that `load_scenario` takes, or a record, for its last turn."""

Progress = bool | Callable[[float, float | None], object]
"""Whether to draw a bar, or a function to tell the battles played and those planned, if known."""


def as_scenario(source: ScenarioSource) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InputError(f"expected a scenario, or its name or path, not {quoted(source)}")
    if not isinstance(source, Mapping) and names_a_record(source):
        return scenario_at(source)
    return load_scenario(source)


def count(name: str, value: object, most: int = MOST_BATTLES) -> int:
    """A checked number of battles or workers."""
    return whole_number(name, value, 1, most)


def margin_of(name: str, value: object, example: str) -> float:
    """A checked margin round a rate, such as a precision. The `example` is for the error."""
    if not isinstance(value, int | float) or not 0 < value < 0.5:
        wanted = f"above 0 and below 0.5, as in {example}"
        raise InputError(f"{name} should be {wanted}, not {quoted(value)}")
    return float(value)


def tally_for(job: Job, shared_by: int = 1) -> Tally:
    """An empty tally for a job. `shared_by` tallies share one result's memory for rows."""
    return Tally(Metadata.of(job), partial(_play_again, job), shared_by)


def _play_again(job: Job, battles: int) -> Iterator[Row]:
    session = Session(workers=None, cluster=None, progress=False)
    with session.open(job.scenarios, battles):
        yield from session.play(job, 0, battles)


class ProgressBar(tqdm):  # type: ignore[type-arg]
    """A progress bar with no thread and no shared lock, so that workers can be forked under it."""

    monitor_interval = 0
    _lock = threading.RLock()


class Session:
    """Plays a study's jobs, one after another, inside `with session.open(...)`."""

    def __init__(self, workers: int | None, cluster: str | None, progress: Progress) -> None:
        if workers is not None:
            count("workers", workers, MOST_WORKERS)
            if cluster is not None:
                raise InputError("give workers or a cluster, not both: a cluster has its own")
        self._workers, self._cluster, self._progress = workers, cluster, progress
        self._job: Job | None = None

    @contextmanager
    def open(self, scenarios: Sequence[Scenario], battles: int | None) -> Iterator[None]:
        """Find workers for these scenarios. `battles` is how many will be played, if known."""
        columns, lines = get_terminal_size()  # tqdm draws nothing if a terminal gives no size.
        with (
            closing(self._choose_executor(scenarios, battles)) as self._executor,
            ProgressBar(
                total=battles,
                unit="battle",
                leave=False,
                disable=not self._progress or callable(self._progress),
                ncols=columns,
                nrows=lines,
            ) as self.bar,
        ):
            yield

    @property
    def seconds(self) -> float:
        """How long the latest job has been in play."""
        return perf_counter() - self._began if self._job else 0.0

    def play(self, job: Job, start: int, stop: int) -> Iterator[Row]:
        """The rows at these places of a job, in order. Only the last call may be left unread."""
        if job is not self._job:
            self._executor.load(job)
            self._job, self._began = job, perf_counter()
        try:
            for row in self._executor.play(start, stop):
                self.bar.update()
                if callable(self._progress):
                    self.bar.n += 1  # A bar that is not drawn does not count.
                    self._progress(self.bar.n, self.bar.total)
                yield row
        except StuckError as error:
            raise error.explained(job) from None

    def _choose_executor(self, scenarios: Sequence[Scenario], battles: int | None) -> Executor:
        local = [name for scenario in scenarios for name in local_plugins(scenario)]
        live = [name for scenario in scenarios for name in live_plugins(scenario)]
        if self._cluster is not None:
            if local:
                raise InputError(f"plugin {local[0]} needs a file of its own to go to a cluster")
            if live:
                why = "is played from its file, without any change made since it was imported"
                warnings.warn(f"on a cluster, plugin {live[0]} {why}", stacklevel=5)
            from tidewar.studies.workers.cluster import Cluster

            return Cluster(self._cluster)
        size = min(self._workers or cores(), battles or MOST_WORKERS)
        if (size == 1 and can_watch()) or local:
            return LocalExecutor()
        from multiprocessing import current_process

        from tidewar.studies.workers.pool import Pool
        from tidewar.studies.workers.process import can_fork

        # A worker of the caller's own pool may not have children.
        if current_process().daemon or (live and not can_fork()):
            return LocalExecutor()
        return Pool(size, inherit=bool(live))
