"""One worker process: starting it, talking to it, and its life.

Each has a pipe of its own, so that one can be killed at any moment without harm to the rest.
`ProcessPoolExecutor` cannot say which batch killed a worker. Pebble's workers share a lock, which
a dead one keeps. loky's cannot be forked, so each would import Tidewar again.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from time import perf_counter
from types import ModuleType
from typing import Any

from tidewar.base.errors import TidewarError
from tidewar.base.watchdog import Watchdog
from tidewar.engine.turns import play_turn
from tidewar.studies.jobs import Job
from tidewar.studies.workers.executors import Played
from tidewar.studies.workers.packing import PackedJob, RefusedError
from tidewar.studies.workers.stuck import StuckError, play_watched

_STARTING = threading.Lock()


class Worker:
    """A process that plays batches. Given a job here, it is forked and plays only that one."""

    def __init__(self, inherited: Job | None = None) -> None:
        self.pipe, self._process = start(_work, inherited, fork=bool(inherited))
        self.alive = True

    def send(self, packed: PackedJob | None, batch: range) -> None:
        self._batch = batch
        with suppress(OSError):  # `receive` finds a dead worker.
            self.pipe.send((packed, batch))

    def receive(self) -> Played:
        """Wait for the batch that was sent. It has no rows if the process died."""
        try:
            answer: Played | TidewarError = self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            return Played(self._batch, None)
        if isinstance(answer, TidewarError):
            raise answer
        return answer

    def stop(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.join()
        self.pipe.close()


def start(work: Callable[..., None], *given: Any, fork: bool = False) -> tuple[Any, BaseProcess]:
    """A pipe, and a process that runs `work(its end, *given)` and cannot outlive this one."""
    context = get_context("fork") if fork or can_fork() else get_context("spawn")
    with _STARTING, interrupts_held(), _script_hidden(), _folder_hidden():
        ours, theirs = context.Pipe()
        process = context.Process(target=_run, args=(work, theirs, *given), daemon=True)
        process.start()
        theirs.close()
    return ours, process


def can_fork() -> bool:
    """Whether forking is safe: on Linux, with no threads. It saves each worker its imports.

    A caller who chose "spawn" gets it. "forkserver" is no sign of a choice: from Python 3.14 it is
    the default, and making a lock is enough to set it.
    """
    chosen = multiprocessing.get_start_method(allow_none=True)
    return sys.platform == "linux" and chosen != "spawn" and threading.active_count() == 1


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Hide the user's script while a worker starts, as a spawned process would run it again.

    Spawning also fixes the script's start method, so that is put back.
    """
    script, method = sys.modules["__main__"], multiprocessing.get_start_method(allow_none=True)
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        multiprocessing.set_start_method(method, force=True)


@contextmanager
def _folder_hidden() -> Iterator[None]:
    """A spawned process would take a `signal.py` or the like in this folder for Python's own."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block ends, so that no worker is left half started or stopped."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(work: Callable[..., None], *given: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # A plugin's `print` is no part of the study's output.
    work(*given)


def _work(pipe: Connection, inherited: Job | None) -> None:
    """Answer each batch with its rows, or with the error that ends the study."""
    unpack, watchdog = lru_cache(maxsize=4)(PackedJob.unpack), Watchdog(play_turn)
    with suppress(EOFError, ConnectionError):
        while True:
            packed, batch = pipe.recv()
            try:
                job, began = inherited or unpack(packed), perf_counter()
                rows = [play_watched(job, place, watchdog) for place in batch]
                pipe.send(Played(batch, rows, perf_counter() - began))
            except (RefusedError, StuckError) as error:
                pipe.send(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
