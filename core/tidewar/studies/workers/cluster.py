"""Workers on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import Any

from tidewar.base.errors import InputError, TidewarError
from tidewar.base.spelling import quoted
from tidewar.studies.rows import Job
from tidewar.studies.workers.dispatch import Played, Workers
from tidewar.studies.workers.remote import Shipment, arrive, play_shipped, refusal

CONNECT_SECONDS = 3
WORKER_SECONDS = 20
"""How long a cluster may have no worker before the study gives up."""
_ROLL_CALL_SECONDS = 1
_DASK_LOG = logging.getLogger("distributed.client")
_SAME_RULES = "Install the same Tidewar and the same plugins on the scheduler and every worker."


class Cluster(Workers):
    """The workers of the scheduler at `address`. Dask moves a dead worker's pieces to another."""

    piece_seconds = 0.3

    def __init__(self, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            fix = "Install Tidewar with its extra, as in: pip install '.[cluster]'"
            raise InputError(f"a cluster needs Dask distributed. {fix}") from None
        self._address = address
        self._client = self._connect()
        _DASK_LOG.addFilter(self._hush)
        self._out: dict[Any, range] = {}
        self._back: SimpleQueue[Any] = SimpleQueue()
        self._threads = 0
        self._counted = 0.0

    @property
    def room(self) -> int:
        """A piece in play and one waiting, for each thread, hides the network's delay."""
        return 2 * self._threads

    def brief(self, job: Job) -> None:
        shipment = Shipment.of(job)
        with self._explained():
            self._call_roll()
            answers = self._client.run(refusal, shipment, on_error="return")
            # One that has just died cannot answer, and will be given no work.
            refusals = [
                f"{worker}: {why}"
                for worker, why in sorted(answers.items())
                if why and not isinstance(why, OSError)
            ]
            if refusals:
                raise _refused(refusals)
            self._shipment = self._client.submit(arrive, shipment, key=f"job-{shipment.label}")

    def send(self, piece: range) -> None:
        with self._explained():
            future = self._client.submit(
                play_shipped, self._shipment, piece.start, piece.stop, pure=False
            )
        self._out[future] = piece
        future.add_done_callback(self._back.put)

    def receive(self) -> Played:
        with self._explained():
            future = None
            while future is None:
                if monotonic() - self._counted > _ROLL_CALL_SECONDS:
                    self._call_roll()
                with suppress(Empty):
                    future = self._back.get(timeout=_ROLL_CALL_SECONDS)
            piece = self._out.pop(future)
            try:
                # A finished piece is lost with its worker, and none may be left to replay it.
                played: Played | str = future.result(timeout=WORKER_SECONDS)
            except (self._dask.KilledWorker, TimeoutError):
                return Played(piece, None)
        if isinstance(played, str):
            raise _refused([played])
        return played

    def dismiss(self) -> None:
        """Leaving cancels our pieces. The scheduler and its workers stay up."""
        try:
            with suppress(OSError):
                self._client.close(timeout=CONNECT_SECONDS)
        finally:
            _DASK_LOG.removeFilter(self._hush)

    def _hush(self, _: logging.LogRecord) -> bool:
        """Dask logs each lost result and a lost scheduler. We recover, or explain it ourselves."""
        return False

    def _connect(self) -> Any:
        address = self._address
        fix = "Start one with `dask scheduler`, and give the address that it prints"
        # Given no address, Dask would start a cluster of its own.
        if not (isinstance(address, str) and address.rpartition(":")[2].isdecimal()):
            raise InputError(f"{quoted(address)} should be a scheduler's HOST:PORT. {fix}.")
        try:
            return self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError, OverflowError):
            raise InputError(f"no Dask scheduler answers at {address}. {fix}.") from None

    def _call_roll(self) -> None:
        """Count the workers, who may come and go. Wait a while if there are none."""
        began = monotonic()
        while not (threads := sum(self._client.nthreads().values())):
            if monotonic() - began > WORKER_SECONDS:
                raise TidewarError(
                    f"the scheduler at {self._address} has had no worker for {WORKER_SECONDS} "
                    f"seconds. Start one with: dask worker {self._address}"
                )
            sleep(0.1)
        self._threads, self._counted = threads, monotonic()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except TidewarError:
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise TidewarError(f"lost the scheduler at {self._address}.") from error
            fault = f"{type(error).__name__}: {error}"
            raise TidewarError(f"the cluster failed: {fault}\n{_SAME_RULES}") from error


def _refused(reasons: list[str]) -> InputError:
    return InputError("\n  ".join(["refusing workers whose rules differ:", *reasons, _SAME_RULES]))
