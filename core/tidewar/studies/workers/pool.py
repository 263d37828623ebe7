"""Worker processes on this machine.

Each has a pipe of its own, so that one can be killed at any moment without harm to the rest.
`ProcessPoolExecutor` cannot say which batch killed a worker. Pebble's workers share a lock, which
a dead one keeps. loky's cannot be forked, so each would import Tidewar again.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import ModuleType

from tidewar.base.errors import InputError, TidewarError
from tidewar.studies.jobs import Job
from tidewar.studies.workers.packing import PackedJob
from tidewar.studies.workers.runners import DEATHS_TO_FAIL, ParallelRunner, Played, play_batch

_STARTING = threading.Lock()


class Pool(ParallelRunner):
    """`size` processes. One that dies is replaced."""

    def __init__(self, size: int) -> None:
        self.capacity = size
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, range] = {}

    def load(self, job: Job) -> None:
        """An empty batch starts each worker, and has it unpack the job."""
        self._packed = PackedJob.of(job)
        for _ in range(DEATHS_TO_FAIL):
            for _ in range(self.capacity):
                self.send(range(0))
            if None not in [self.receive().rows for _ in range(self.capacity)]:
                return
        raise TidewarError("worker processes keep dying as they start. Try --workers 1.")

    def send(self, batch: range) -> None:
        idle = (pipe for pipe in self._processes if pipe not in self._busy)
        pipe = next(idle, None) or self._start()
        self._busy[pipe] = batch
        with suppress(OSError):  # `receive` finds a dead worker.
            pipe.send((self._packed, batch))

    def receive(self) -> Played:
        ready = wait(list(self._busy))
        pipe = next(pipe for pipe in self._busy if pipe in ready)
        batch = self._busy.pop(pipe)
        try:
            played: Played | str = pipe.recv()
        except (EOFError, OSError):
            self._stop(pipe)
            return Played(batch, None)
        if isinstance(played, str):
            raise InputError(
                f"a worker cannot play by the rules that this study loaded: {played}. "
                "If they were edited since, start again."
            )
        return played

    def close(self) -> None:
        with _interrupts_held():
            for pipe in list(self._processes):
                self._stop(pipe)

    def _start(self) -> Connection:
        context = get_context("fork") if _can_fork() else get_context("spawn")
        with _STARTING, _interrupts_held(), _script_hidden():
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._processes[ours] = process
        return ours

    def _stop(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        process.close()
        pipe.close()


def _can_fork() -> bool:
    """Forking saves each worker its imports, but is safe only on Linux and with no threads."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return sys.platform == "linux" and chosen in (None, "fork") and threading.active_count() == 1


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A spawned process would run the user's script again. Workers need nothing from it."""
    script = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits, so that it finds no worker half started or half stopped."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection) -> None:
    """A worker's life. It answers each batch with its rows, or with a reason to refuse the job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    unpack = lru_cache(maxsize=1)(PackedJob.unpack)
    with suppress(EOFError, ConnectionError):
        while True:
            packed, batch = pipe.recv()
            try:
                pipe.send(play_batch(unpack(packed), batch))
            except TidewarError as error:
                pipe.send(str(error).rstrip("."))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
