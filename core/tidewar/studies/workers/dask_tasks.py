"""What runs on a Dask worker: it takes in a job, with its plugins' files, and plays batches.

The battles are played in a child process for each thread and set of plugins. So one study's
plugins never meet another's, and a battle that kills its process spares Dask's.
"""

import multiprocessing
import pickle
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

from tidewar.base.errors import TidewarError
from tidewar.rulebook.discovery import GROUP, Plugin
from tidewar.studies.jobs import Job
from tidewar.studies.workers.executors import Played
from tidewar.studies.workers.packing import PackedJob, RefusedError
from tidewar.studies.workers.process import Worker

KEPT_BY_A_THREAD = 3
"""Children that wait for more work. One that is dropped ends when its pipe closes."""

_THREAD = threading.local()


@dataclass(frozen=True, slots=True)
class RemoteJob:
    """A job, and the files of each plugin that was given by path. `rules` is a hash of them all."""

    packed: PackedJob
    plugins: Mapping[str, Mapping[str, bytes]]
    rules: str

    @classmethod
    def of(cls, job: Job) -> Self:
        given = (each for scenario in job.scenarios for each in scenario.origin.given.values())
        plugins = {str(path): _files(plugin) for plugin, _, path in given}
        packed = PackedJob.of(job)
        return cls(
            packed, plugins, blake2b(pickle.dumps((plugins, packed.fingerprints))).hexdigest()
        )


class _Child:
    """A process, and the copies of the plugins that it loads."""

    def __init__(self, _rules: str) -> None:
        self._folders: dict[str, Path] = {}
        self._worker: Worker | None = None

    def play(self, remote: RemoteJob, batch: range, scratch: str) -> Played:
        for path in remote.plugins.keys() - self._folders.keys():
            folder = Path(mkdtemp(prefix="tidewar-", dir=scratch))
            for relative, content in remote.plugins[path].items():
                (folder / relative).parent.mkdir(parents=True, exist_ok=True)
                (folder / relative).write_bytes(content)
            self._folders[path] = folder
        if not (self._worker and self._worker.alive):
            # Dask's workers are daemons, which may leave no orphans. Ours die with their parent.
            multiprocessing.current_process().daemon = False
            self._worker = Worker()
        self._worker.send(replace(remote.packed, moved=self._folders), batch)
        return self._worker.receive()


def identity(remote: RemoteJob) -> RemoteJob:
    """A task whose result the scheduler copies to each worker once, and remakes if it is lost."""
    return remote


def play_remote(remote: RemoteJob, batch: range) -> Played | TidewarError:
    """Play a batch. An error is returned, so that Dask does not log it as its own."""
    from distributed import get_worker

    worker = get_worker()
    children = vars(_THREAD).setdefault("children", lru_cache(KEPT_BY_A_THREAD)(_Child))
    child: _Child = children(remote.rules)
    try:
        return child.play(remote, batch, worker.local_directory)
    except RefusedError as error:
        children.cache_clear()  # The next study may find this machine's rules put right.
        return RefusedError(f"{worker.address}: {error}")
    except TidewarError as error:
        return error


def _files(plugin: Plugin) -> dict[str, bytes]:
    """The plugin as a project folder, so that it keeps its name whatever its files are called."""
    path = plugin.path
    assert path is not None
    if path.is_file():
        module, files = plugin.name, {f"{plugin.name}.py": path.read_bytes()}
    else:
        module, files = path.name, {}
        for file in path.rglob("*"):
            inside = file.relative_to(path)
            if file.is_file() and not any(p.startswith((".", "__pycache__")) for p in inside.parts):
                files[f"{module}/{inside.as_posix()}"] = file.read_bytes()
    project = f'[project.entry-points.{GROUP}]\n"{plugin.name}" = "{module}"\n'
    return files | {"pyproject.toml": project.encode()}
