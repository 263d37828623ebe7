"""Workers on a Dask cluster."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import Any

from tidewar.base.errors import InputError, TidewarError
from tidewar.base.spelling import quoted
from tidewar.studies.jobs import Job
from tidewar.studies.workers.dask_tasks import RemoteJob, identity, play_remote
from tidewar.studies.workers.executors import ParallelExecutor, Played
from tidewar.studies.workers.packing import RefusedError

CONNECT_SECONDS = 3
WORKER_SECONDS = 20
"""How long a cluster may have no worker before the study gives up."""
_RECOUNT_SECONDS = 1
_DASK_LOG = logging.getLogger("distributed.client")
_SAME_RULES = "Install the same Tidewar and the same plugins on the scheduler and every worker."


class Cluster(ParallelExecutor):
    """The workers of the scheduler at `address`. Dask moves a dead worker's batches to another."""

    batch_seconds = 0.3

    def __init__(self, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            fix = "Install Tidewar with its extra, as in: pip install '.[cluster]'"
            raise InputError(f"a cluster needs Dask distributed. {fix}") from None
        self._address = address
        self._client = self._connect()
        _DASK_LOG.addFilter(self._silence)
        self._out: dict[Any, range] = {}
        self._back: SimpleQueue[Any] = SimpleQueue()
        self._counted = 0.0

    def load(self, job: Job) -> None:
        remote = RemoteJob.of(job)
        with self._explained():
            self._count_workers()
            self._check_versions()
            self._remote = self._client.submit(identity, remote, key=f"job-{remote.packed.key}")

    def send(self, batch: range) -> None:
        with self._explained():
            future = self._client.submit(play_remote, self._remote, batch, pure=False)
        self._out[future] = batch
        future.add_done_callback(self._back.put)

    def receive(self) -> Played:
        with self._explained():
            future = None
            while future is None:
                if monotonic() - self._counted > _RECOUNT_SECONDS:
                    self._count_workers()
                with suppress(Empty):
                    future = self._back.get(timeout=_RECOUNT_SECONDS)
            batch = self._out.pop(future)
            try:
                # A finished batch is lost with its worker, and none may be left to replay it.
                played: Played | TidewarError = future.result(timeout=WORKER_SECONDS)
            except (self._dask.KilledWorker, TimeoutError):
                return Played(batch, None)
        if isinstance(played, RefusedError):
            raise InputError(f"refusing a worker whose rules differ:\n  {played}\n  {_SAME_RULES}")
        if isinstance(played, TidewarError):
            raise played
        return played

    def close(self) -> None:
        """Leaving cancels our batches. The scheduler and its workers stay up."""
        try:
            with suppress(OSError):
                self._client.close(timeout=CONNECT_SECONDS)
        finally:
            _DASK_LOG.removeFilter(self._silence)

    def _silence(self, _: logging.LogRecord) -> bool:
        """Dask logs each lost result and a lost scheduler. We recover, or explain it ourselves."""
        return False

    def _connect(self) -> Any:
        address = self._address
        fix = "Start one with `dask scheduler`, and give the address that it prints"
        # Given no address, Dask would start a cluster of its own.
        if not (isinstance(address, str) and address.rpartition(":")[2].isdecimal()):
            raise InputError(f"{quoted(address)} should be a scheduler's HOST:PORT. {fix}.")
        try:
            # `_check_versions` names the differences that matter.
            mismatch = self._dask.versions.VersionMismatchWarning
            with warnings.catch_warnings(action="ignore", category=mismatch):
                return self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError, OverflowError):
            raise InputError(f"no Dask scheduler answers at {address}. {fix}.") from None

    def _check_versions(self) -> None:
        """Refuse another Python or Dask, which could not be relied on to read what we send."""
        found = self._client.get_versions()
        ours = _versions(found["client"])
        workers = {f"the worker at {at}": it for at, it in found["workers"].items()}
        for name, machine in {"the scheduler": found["scheduler"], **workers}.items():
            if (theirs := _versions(machine)) != ours:
                fix = "Install the same on every machine of the cluster"
                raise InputError(f"{name} has {theirs}, and this machine has {ours}. {fix}.")

    def _count_workers(self) -> None:
        """Count the workers, who may come and go. Wait a while if there are none."""
        began = monotonic()
        while not (threads := sum(self._client.nthreads().values())):
            if monotonic() - began > WORKER_SECONDS:
                raise TidewarError(
                    f"the scheduler at {self._address} has had no worker for {WORKER_SECONDS} "
                    f"seconds. Start one with: dask worker {self._address}"
                )
            sleep(0.1)
        # A batch in play and one waiting, for each thread, hides the network's delay.
        self.capacity, self._counted = 2 * threads, monotonic()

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


def _versions(machine: dict[str, Any]) -> str:
    packages = machine["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return f"Python {python} and Dask {packages['distributed']}"
