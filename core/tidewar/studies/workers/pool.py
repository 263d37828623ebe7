"""Worker processes on this machine."""

import sys
from multiprocessing.connection import wait

from tidewar.base.errors import InputError, TidewarError
from tidewar.studies.jobs import Job
from tidewar.studies.workers.executors import DEATHS_TO_FAIL, ParallelExecutor, Played
from tidewar.studies.workers.packing import PackedJob, RefusedError
from tidewar.studies.workers.process import Worker, interrupts_held

MOST_ON_WINDOWS = 60
"""Windows can wait on only 63 pipes at once."""


class Pool(ParallelExecutor):
    """`size` processes. One that dies is replaced.

    With `inherit`, they are forked afresh for each job, and so have its plugins as they stand here.
    """

    def __init__(self, size: int, *, inherit: bool = False) -> None:
        self.capacity = min(size, MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._inherit = inherit
        self._idle: list[Worker] = []
        self._busy: list[Worker] = []

    def load(self, job: Job) -> None:
        """Start each worker and have it unpack the job, by sending it an empty batch."""
        if self._inherit or self._busy:
            self.close()
        self._job, self._packed = job, None if self._inherit else PackedJob.of(job)
        for _ in range(DEATHS_TO_FAIL):
            for _ in range(self.capacity):
                self.send(range(0))
            if None not in [self.receive().rows for _ in range(self.capacity)]:
                return
        raise TidewarError("worker processes keep dying as they start. Try --workers 1.")

    def send(self, batch: range) -> None:
        with interrupts_held():
            worker = self._idle.pop() if self._idle else Worker(None if self._packed else self._job)
            self._busy.append(worker)
        worker.send(self._packed, batch)

    def receive(self) -> Played:
        ready = wait([worker.pipe for worker in self._busy])
        worker = next(each for each in self._busy if each.pipe in ready)
        try:
            played = worker.receive()
        except RefusedError as error:
            raise InputError(
                f"a worker cannot play by the rules that this study loaded: {error}. "
                "If they were edited since, start again."
            ) from None
        if worker.alive:
            self._idle.append(worker)
        self._busy.remove(worker)
        return played

    def close(self) -> None:
        with interrupts_held():
            for worker in (*self._idle, *self._busy):
                worker.stop()
            self._idle, self._busy = [], []
