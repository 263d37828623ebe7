"""What runs on a Dask worker: it takes in a job, with its plugins' files, and plays batches."""

import shutil
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Self

from tidewar.base.errors import TidewarError
from tidewar.rulebook.discovery import GROUP, Plugin
from tidewar.studies.jobs import Job
from tidewar.studies.workers.packing import PackedJob
from tidewar.studies.workers.runners import Played, play_batch

_UNPACKING = threading.Lock()


@dataclass(frozen=True, slots=True)
class RemoteJob:
    """A job, and for each plugin given by path: its name, and its files by relative path."""

    packed: PackedJob
    plugins: Mapping[str, tuple[str, Mapping[str, bytes]]] = field(compare=False)

    @classmethod
    def of(cls, job: Job) -> Self:
        given = {
            one.path: one.plugin for each in job.scenarios for one in each.origin.given.values()
        }
        plugins = {str(path): (plugin.name, _files(plugin)) for path, plugin in given.items()}
        return cls(PackedJob.of(job), plugins)


def identity(remote: RemoteJob) -> RemoteJob:
    """A task whose result the scheduler copies to each worker once, and remakes if it is lost."""
    return remote


def play_remote(remote: RemoteJob, batch: range) -> Played | str:
    """Play a batch, or say why this worker cannot."""
    from distributed import get_worker

    worker = get_worker()
    try:
        with _UNPACKING:
            job = _unpack(remote, Path(worker.local_directory) / "tidewar")
    except TidewarError as error:
        return f"{worker.address}: {error}"
    return play_batch(job, batch)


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


@lru_cache(maxsize=4)
def _unpack(remote: RemoteJob, scratch: Path) -> Job:
    moved = {}
    for path, (name, files) in remote.plugins.items():
        # One folder for each name: an edited package then replaces its old self in `sys.modules`.
        folder = moved[path] = scratch / name
        shutil.rmtree(folder, ignore_errors=True)
        for relative, content in files.items():
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).write_bytes(content)
    return remote.packed.unpack(moved)
