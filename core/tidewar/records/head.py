"""The first and last lines of a record: what was played, and how it ended."""

import platform
from importlib import metadata

from tidewar._version import __version__
from tidewar.engine.result import Result
from tidewar.records.format import FORMAT, SIGNATURE, Ending, Foot, Head, Person
from tidewar.records.in_force import as_recorded
from tidewar.records.json_data import text
from tidewar.records.positions import Resumed
from tidewar.scenario.options import changed_options
from tidewar.scenario.scenario import Scenario

LIBRARIES = ("esper", "pluggy", "pydantic", "shapely")


def foot_of(result: Result) -> Foot:
    ending = Ending.model_validate(result, from_attributes=True)
    people = tuple(
        Person(name=text(name), aboard=aboard, fate=text(fate))
        for aboard, unit in result.units.items()
        for name, fate in unit.members.items()
    )
    return Foot(result=ending.model_copy(update={"people": people}) if people else ending)


def head_of(scenario: Scenario, seed: int, battle: int) -> Head:
    sea, plugins = scenario.sea, scenario.plugins
    versions = {"tidewar": __version__, "python": platform.python_version()}
    return Head.model_validate(
        {
            "tidewar": SIGNATURE,
            "format": FORMAT,
            "title": text(scenario.name),
            "seed": seed,
            "battle": battle,
            "command": text(scenario.replay_command(seed, battle)),
            "versions": versions | {name: metadata.version(name) for name in LIBRARIES},
            "plugins": plugins,
            "sea": sea,
            "sides": tuple(scenario.sides.values()),
            "briefing": text(scenario.briefing),
            "options": changed_options(scenario),
            **as_recorded(scenario),
            "legs": scenario.legs if isinstance(scenario, Resumed) else (),
        },
        from_attributes=True,
    )
