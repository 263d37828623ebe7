"""A job packed for another process, which loads the plugins for itself."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Self
from uuid import uuid4

from tidewar.base.errors import TidewarError
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Job
from tidewar.studies.workers.fingerprints import Fingerprints


class RefusedError(TidewarError):
    """A worker cannot load a job, or would play it by other rules."""


@dataclass(frozen=True, slots=True)
class PackedJob:
    """A pickled job, and the fingerprints of the rules that it must be played by.

    `moved` says where this machine has the sender's plugins, if elsewhere.
    """

    key: str
    pickled: bytes = field(compare=False)
    fingerprints: Fingerprints = field(compare=False)
    moved: Mapping[str, Path] = field(compare=False, default_factory=dict)

    @classmethod
    def of(cls, job: Job) -> Self:
        file = BytesIO()
        _Pickler(file).dump(job)
        return cls(uuid4().hex, file.getvalue(), Fingerprints.of(*job.scenarios))

    def unpack(self) -> Job:
        """The job, if this process has the sender's rules."""
        moved = self.moved

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, path: str) -> Path:
                return moved.get(path) or Path(path)

        try:
            job: Job = Unpickler(BytesIO(self.pickled)).load()
        except TidewarError as error:
            raise RefusedError(str(error).rstrip(".")) from None
        if changed := self.fingerprints.differences(Fingerprints.of(*job.scenarios)):
            raise RefusedError(f"its copy of {changed} is different")
        return job


class _Pickler(pickle.Pickler):
    """Sends paths as text, since Linux cannot unpickle a Windows path, nor the reverse."""

    def persistent_id(self, value: object) -> str | None:
        return str(value) if isinstance(value, Path) else None


def local_plugins(scenario: Scenario) -> list[str]:
    """The plugins that no other process can load, having no file of their own."""
    return [
        name
        for name, (plugin, _, path) in scenario.origin.given.items()
        if path is None or getattr(plugin.hooks, "__name__", "") == "__main__"
    ]


def live_plugins(scenario: Scenario) -> list[str]:
    """The plugins that the caller imported, and which may no longer be what their files say."""
    return [name for name, plugin in scenario.plugins.items() if plugin.live]
