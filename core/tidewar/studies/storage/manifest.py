"""What a study file says about itself, and whether another run may add to it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field

from tidewar._version import __version__
from tidewar.base.spelling import fold
from tidewar.records.positions import Resumed
from tidewar.studies.jobs import Job
from tidewar.studies.metadata import Metadata
from tidewar.studies.workers.fingerprints import Fingerprints


@dataclass(frozen=True, slots=True)
class Manifest:
    """What was played, and by which rules. Each field is a row of the file's `study` table."""

    heading: Metadata
    scenario: Mapping[str, Any]
    edition: Fingerprints
    versions: Mapping[str, str]
    planned: Annotated[int, Field(ge=1, lt=2**63)]
    precision: Annotated[float, Field(gt=0, lt=0.5)] | None
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    position: tuple[str, ...] = ()
    """For a study of a position in a record: each leg of the play that led there, as JSON."""

    def __post_init__(self) -> None:
        heading = self.heading
        sides = {side for side, _ in heading.units.values()} - {None}
        if len(sides) < 2 or sides != set(heading.captains) or not 0 < len(heading.arguments) < 3:
            raise ValueError("the heading does not describe a battle")

    @classmethod
    def of(cls, job: Job, heading: Metadata, planned: int, precision: float | None) -> Self:
        scenario = job.scenarios[0]
        plugins = {name: plugin.version for name, plugin in scenario.plugins.items()}
        versions = {"tidewar": __version__, **plugins}
        legs = scenario.legs if isinstance(scenario, Resumed) else ()
        position = tuple(leg.model_dump_json() for leg in legs)
        return cls(
            heading,
            scenario.document,
            Fingerprints.of(scenario),
            versions,
            planned,
            precision,
            position=position,
        )

    def objection(self, new: "Manifest") -> str:
        """Why the new study's battles do not belong with these. Empty if they do."""
        if keys := _differing(self.scenario, new.scenario):
            return f"it is a study of another scenario, which differs in {', '.join(keys)}"
        if self.position != new.position:
            return "its battles start from another position"
        if changed := self.edition.differences(new.edition):
            return f"it was played by other rules: {changed} has changed since"
        if unsure := [name for name, mark in new.edition.plugins.items() if not mark]:
            return f"plugin {unsure[0]} has no file, so nothing shows that it has not changed"
        if self.heading.seed != new.heading.seed:
            return f"its seed is {self.heading.seed}, not {new.heading.seed}"
        if self.heading.swaps_sides != new.heading.swaps_sides:
            return f"it was played {'with' if self.heading.swaps_sides else 'without'} --swap-sides"
        return ""


def _differing(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    return [key for key in {**one, **other} if _meaning(one, key) != _meaning(other, key)]


def _meaning(document: Mapping[str, Any], key: str) -> object:
    """A key's value, for comparing: the order of sides and objectives counts, not of rulesets."""
    value = json.loads(json.dumps(document.get(key), default=str))
    if key == "rulesets" and isinstance(value, list):
        return {fold(str(name)) for name in value}
    if key in ("sides", "objectives") and isinstance(value, dict):
        return list(value.items())
    return value
