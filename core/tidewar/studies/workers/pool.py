"""Worker processes on this machine.

Each has a pipe of its own. `ProcessPoolExecutor` cannot say which piece killed a worker, nor
stop a worker in the middle of a piece.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import ModuleType

from tidewar.base.errors import InputError, TidewarError
from tidewar.studies.rows import Job
from tidewar.studies.workers.dispatch import DEATHS_TO_FAIL, Played, Workers, play_piece
from tidewar.studies.workers.packing import Parcel

_STARTING = threading.Lock()


class Pool(Workers):
    """`size` processes. One that dies is replaced."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, range] = {}

    @property
    def room(self) -> int:
        return self._size

    def brief(self, job: Job) -> None:
        self._parcel = Parcel.of(job)
        self._fill(list(self._processes))

    def send(self, piece: range) -> None:
        self._fill([])
        pipe = next(pipe for pipe in self._processes if pipe not in self._busy)
        self._busy[pipe] = piece
        with suppress(OSError):  # `receive` finds a dead worker.
            pipe.send(piece)

    def receive(self) -> Played:
        ready = wait(list(self._busy))
        pipe = next(pipe for pipe in self._busy if pipe in ready)
        piece = self._busy.pop(pipe)
        try:
            return pipe.recv()  # type: ignore[no-any-return]
        except (EOFError, OSError):
            self._bury(pipe)
            return Played(piece, None)

    def dismiss(self) -> None:
        with _interrupts_held():
            for pipe in list(self._processes):
                self._bury(pipe)

    def _fill(self, unbriefed: list[Connection]) -> None:
        """Start any workers that are missing, and give the job to those that lack it."""
        for _ in range(DEATHS_TO_FAIL):
            unbriefed += [self._start() for _ in range(self._size - len(self._processes))]
            for pipe in unbriefed:
                with suppress(OSError):
                    pipe.send(self._parcel)
            while unbriefed:
                self._await_ready(unbriefed.pop())
            if len(self._processes) == self._size:
                return
        raise TidewarError("worker processes keep dying as they start. Try --workers 1.")

    def _await_ready(self, pipe: Connection) -> None:
        try:
            refusal = pipe.recv()
        except (EOFError, OSError):
            self._bury(pipe)
            return
        if refusal:
            raise InputError(
                f"a worker cannot play by the rules that this study loaded: {refusal}. "
                "If they were edited since, start again."
            )

    def _start(self) -> Connection:
        context = multiprocessing.get_context("fork") if _can_fork() else _SPAWN
        with _STARTING, _interrupts_held(), _script_hidden():
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._processes[ours] = process
        return ours

    def _bury(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        process.close()
        pipe.close()


_SPAWN = multiprocessing.get_context("spawn")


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
    """A worker's life. It answers a parcel with any reason to refuse it, and a piece with rows."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        message = pipe.recv()
        while True:
            try:
                job = message.open()
            except TidewarError as error:
                pipe.send(str(error).rstrip("."))
                return
            pipe.send("")
            while isinstance(message := pipe.recv(), range):
                pipe.send(play_piece(job, message))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
