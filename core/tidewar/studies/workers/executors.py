"""Executors play a study's battles, here or in other processes, and give the rows in order."""

import os
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from tidewar.base.watchdog import Watchdog
from tidewar.engine.turns import play_turn
from tidewar.studies.jobs import Job, Row
from tidewar.studies.workers.stuck import play_watched

MOST_IN_A_BATCH = 200
BATCHES_AHEAD = 8
"""For each worker: how far play may run ahead of a slow batch. This keeps memory flat."""
DEATHS_TO_FAIL = 3


class Played(NamedTuple):
    """A batch of a job, back from a worker. It has no rows if the worker died."""

    batch: range
    rows: list[Row] | None
    seconds: float = 0.0


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor(ABC):
    """Plays the battles of one job at a time."""

    @abstractmethod
    def load(self, job: Job) -> None:
        """Get ready for a job. Start-up happens here, so that it is not timed as play."""

    @abstractmethod
    def play(self, start: int, stop: int) -> Iterator[Row]:
        """The rows at these places of the job, in order. Only the last call may be left unread."""

    @abstractmethod
    def close(self) -> None:
        """Stop all work, at once."""


class LocalExecutor(Executor):
    """Plays battles in this process."""

    def __init__(self) -> None:
        self._watchdog = Watchdog(play_turn)

    def load(self, job: Job) -> None:
        self._job = job

    def play(self, start: int, stop: int) -> Iterator[Row]:
        return (play_watched(self._job, place, self._watchdog) for place in range(start, stop))

    def close(self) -> None:
        self._watchdog.close()


class ParallelExecutor(Executor):
    """Plays battles in other processes, a batch at a time."""

    batch_seconds = 0.1
    """Long enough that sending a batch costs little, and short enough to end a job together."""

    capacity: int
    """How many batches can be out at once."""

    @abstractmethod
    def send(self, batch: range) -> None: ...

    @abstractmethod
    def receive(self) -> Played:
        """Wait for any batch that is out."""

    def play(self, start: int, stop: int) -> Iterator[Row]:
        early: dict[int, list[Row]] = {}
        again: deque[range] = deque()
        deaths: Counter[int] = Counter()
        due, out, size = start, 0, 1
        while due < stop:
            ready: list[Row] = []
            while due in early:
                ready += (rows := early.pop(due))
                due += len(rows)
            # Workers get their next batches before the caller spends time on these rows.
            while out < self.capacity:
                if not again and start < stop and len(early) < BATCHES_AHEAD * self.capacity:
                    share = min(size, (stop - start) // (2 * self.capacity) + 1)
                    again.append(range(start, start := start + share))
                if not again:
                    break
                self.send(again.popleft())
                out += 1
            yield from ready
            if out:
                batch, played, seconds = self.receive()
                out -= 1
                if played is None:
                    played = _after_death(batch, again, deaths)
                else:
                    fits = int(self.batch_seconds * len(batch) / max(seconds, 1e-9))
                    size = max(1, min(fits, 4 * size, MOST_IN_A_BATCH))
                if played:
                    early[batch.start] = played


def _after_death(batch: range, again: deque[range], deaths: Counter[int]) -> list[Row]:
    """Play a lost batch again one battle at a time, so that one that kills workers stands alone."""
    deaths.update(batch)
    if deaths[batch.start] < DEATHS_TO_FAIL:
        again.extendleft(range(place, place + 1) for place in reversed(batch))
        return []
    return [Row(error=f"the worker process died each of the {DEATHS_TO_FAIL} times it was played")]
