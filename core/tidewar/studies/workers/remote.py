"""Takes a job, with its plugins' files, to a Dask worker on another machine, and plays it there."""

import shutil
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from tidewar.base.errors import TidewarError
from tidewar.rulebook.discovery import GROUP, Plugin
from tidewar.studies.rows import Job
from tidewar.studies.workers.dispatch import Played, play_piece
from tidewar.studies.workers.packing import Parcel

_UNPACKING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Shipment:
    """A parcel, and the files of each plugin that is not installed, by their relative paths."""

    label: str
    parcel: Parcel = field(compare=False)
    files: Mapping[str, Mapping[str, bytes]] = field(compare=False)

    @classmethod
    def of(cls, job: Job) -> Self:
        parcel = Parcel.of(job)
        plugins = {n: p for each in job.scenarios for n, p in each.plugins.items()}
        return cls(uuid4().hex, parcel, {name: _pack(plugins[name]) for name in parcel.given})


def arrive(shipment: Shipment) -> Shipment:
    """A task whose result the scheduler copies to each worker once, and remakes if it is lost."""
    return shipment


def refusal(shipment: Shipment, dask_worker: Any) -> str:
    """Why this worker cannot play the job. Empty if it can. Dask fills in `dask_worker`."""
    try:
        _job(shipment, dask_worker)
    except TidewarError as error:
        return str(error)
    return ""


def play_shipped(shipment: Shipment, start: int, stop: int) -> Played | str:
    """Play a piece, or refuse to: a worker that joined late has not been asked yet."""
    from distributed import get_worker

    worker = get_worker()
    if why := refusal(shipment, worker):
        return f"{worker.address}: {why}"
    return play_piece(_job(shipment, worker), range(start, stop))


def _pack(plugin: Plugin) -> dict[str, bytes]:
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


def _job(shipment: Shipment, worker: Any) -> Job:
    with _UNPACKING:
        return _unpack(shipment, Path(worker.local_directory) / "tidewar")


@lru_cache(maxsize=4)
def _unpack(shipment: Shipment, scratch: Path) -> Job:
    # One folder for each name: an edited package then replaces its old self in `sys.modules`.
    given = {name: scratch / name for name in shipment.files}
    for name, folder in given.items():
        shutil.rmtree(folder, ignore_errors=True)
        for relative, content in shipment.files[name].items():
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).write_bytes(content)
    return replace(shipment.parcel, given=given).open()
