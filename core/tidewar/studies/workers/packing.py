"""A job packed for another process, which loads the plugins for itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tidewar.base.errors import InputError
from tidewar.scenario.origin import Origin, given_plugins
from tidewar.scenario.scenario import Scenario, build
from tidewar.studies.rows import Job
from tidewar.studies.workers.fingerprints import Edition


@dataclass(frozen=True, slots=True)
class Parcel:
    """Plain data. `given` has the paths of the plugins in play that are not installed."""

    documents: tuple[dict[str, Any], ...]
    source: str
    seed: int
    edition: Edition
    given: Mapping[str, Path]

    @classmethod
    def of(cls, job: Job) -> Self:
        return cls(
            tuple(dict(scenario.document) for scenario in job.scenarios),
            job.scenarios[0].origin.source,
            job.seed,
            Edition.of(*job.scenarios),
            {name: path for each in job.scenarios for name, path in _given(each)},
        )

    def open(self) -> Job:
        """The job, if this process has the sender's rules."""
        origin = Origin(self.source, given_plugins(self.given.values()))
        scenarios = tuple(build(document, origin) for document in self.documents)
        if changed := self.edition.differences(Edition.of(*scenarios)):
            raise InputError(f"its copy of {changed} is different")
        return Job(scenarios, self.seed)


def _given(scenario: Scenario) -> Iterator[tuple[str, Path]]:
    for name, given in scenario.origin.given.items():
        if given.path and name in scenario.plugins and not given.plugin.installed:
            yield name, given.path
