"""What a study says about its scenario, as plain data that a study file can hold."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from tidewar.scenario.options import changed_options
from tidewar.studies.jobs import Job


@dataclass(frozen=True, slots=True)
class Metadata:
    """The names that a study's rows need to be read without the scenario.

    `units` gives each unit's side and type, and `statistics` each statistic's description.
    `arguments` names the scenario on a command line: as written, then with the sides swapped
    if the study plays that too. `details` are the statistics that a brief summary leaves out, and
    `options` has a line for each option that is not at its default.
    """

    title: str
    seed: int
    captains: Mapping[str, str]
    units: Mapping[str, tuple[str | None, str]]
    statistics: Mapping[str, str]
    arguments: tuple[tuple[str, ...], ...]
    details: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @classmethod
    def of(cls, job: Job) -> Self:
        scenario = job.scenarios[0]
        statistics = scenario.rulebook.statistics
        return cls(
            scenario.name,
            job.seed,
            {name: side.captain for name, side in scenario.sides.items()},
            {unit.name: (unit.side, unit.blueprint.name) for unit in scenario.units},
            {name: each.description for name, each in statistics.items()},
            tuple(tuple(shlex.split(each.command("run"))[2:]) for each in job.scenarios),
            tuple(name for name, each in statistics.items() if each.detail),
            tuple(changed_options(scenario)),
        )

    @property
    def swaps_sides(self) -> bool:
        return len(self.arguments) > 1

    def locate(self, place: int) -> tuple[int, bool]:
        """The number of the battle at a place in the study, and whether its sides are swapped."""
        battle, deployment = divmod(place, len(self.arguments))
        return battle, bool(deployment)

    def command(self, name: str, *more: object, swapped: bool = False) -> str:
        """A command line for this scenario and seed."""
        words = ["tidewar", name, *self.arguments[swapped], "--seed", self.seed, *more]
        return shlex.join(map(str, words))

    def replay_command(self, place: int) -> str:
        battle, swapped = self.locate(place)
        return self.command("run", "--battle", battle, swapped=swapped)
