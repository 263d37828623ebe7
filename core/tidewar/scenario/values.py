"""The values that a scenario's keys have, whether written there or left at their defaults."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from tidewar.base.spelling import match
from tidewar.engine.ecs.types import Blueprint
from tidewar.scenario.reading.keys import SEA_VALUES
from tidewar.scenario.reading.overrides import split_key
from tidewar.scenario.scenario import Scenario


def values_at(scenario: Scenario, key: str) -> list[Any]:
    """Each distinct value that `--set` on this key would replace. Empty if there is none."""
    steps = split_key(key)
    found = list(_follow(scenario.document, steps))
    if not found or "*" in steps:
        found = list(_follow(_in_force(scenario), steps)) or found
    return [value for index, value in enumerate(found) if value not in found[:index]]


def _follow(holder: Any, steps: list[str]) -> Iterator[Any]:
    if isinstance(holder, BaseModel):
        holder = holder.model_dump(mode="json", warnings=False)
    if not steps:
        yield from () if holder is None else [holder]
        return
    if isinstance(holder, list):
        named = {each["name"]: each for each in holder if isinstance(each, dict) and "name" in each}
        holder = named | {str(place): each for place, each in enumerate(holder, 1)}
    if isinstance(holder, Mapping):
        for name in holder if steps[0] == "*" else filter(None, [match(steps[0], holder)]):
            yield from _follow(holder[name], steps[1:])


def _in_force(scenario: Scenario) -> dict[str, Any]:
    """The scenario in the shape of its file, with every default filled in."""
    rules, rulebook, sea = scenario.rules, scenario.rulebook, scenario.sea

    def design(blueprint: Blueprint) -> dict[str, Any]:
        return blueprint.type.model_dump(mode="json", warnings=False) | rulebook.fitted(blueprint)

    def fleet(side: str | None) -> dict[str, Any]:
        """Units by name, and the file's entries by number."""
        found = {}
        for place, (entry, units) in enumerate(scenario.entries(side), 1):
            for unit in units:
                keys = {"type": unit.blueprint.name, "count": len(units), "heading": unit.heading}
                found[unit.name] = found[str(place)] = design(unit.blueprint) | keys
                if "name" in entry:
                    found[str(entry["name"])] = found[unit.name]
        return found

    def by_plugin(named: Mapping[str, Any]) -> dict[str, Any]:
        nested = dict(named)
        for name, value in named.items():
            plugin, dot, rest = name.partition(".")
            if dot:
                nested.setdefault(plugin, {})[rest] = value
        return nested

    sides = {
        name: {plugin: side.options(kind) for plugin, kind in rulebook.side_options.items()}
        | {"captain": side.captain, "edge": side.edge, "units": fleet(name)}
        for name, side in scenario.sides.items()
    }
    tables = {
        name: {str(score): row for low, high, row in table.bands for score in (low, high)}
        for name, table in rules.tables.items()
    }
    neutrals = fleet(None)
    return {
        **{name: rules.options(kind) for name, kind in rulebook.options.items()},
        **{key: getattr(scenario, key) for key in ("name", "turns", "at_limit", "stalemate_turns")},
        "sea": {key: getattr(sea, key) for key in SEA_VALUES} | {"units": neutrals},
        "tidewar": {"effort": scenario.effort, "search": scenario.search},
        "sides": sides,
        "types": by_plugin({name: design(each) for name, each in rules.types.items()}),
        "tables": by_plugin(tables),
        "objectives": by_plugin(
            {
                name: each
                for name, kind in rulebook.objectives.items()
                for each in scenario.objectives
                if type(each) is kind
            }
        ),
    }
