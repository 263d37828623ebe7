"""What pricing needs of a scenario: its types, a copy with other fleets, and prices as TOML."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from tidewar.base.errors import InputError, ScenarioError
from tidewar.base.spelling import match, quoted
from tidewar.engine.ecs.types import BODIES
from tidewar.rulebook import discovery
from tidewar.scenario.reading.reader import Index, Reader
from tidewar.scenario.scenario import Scenario
from tidewar.studies.axes import plain_number
from tidewar.studies.house_rules import as_toml
from tidewar.studies.pricing.results import Fleet


def type_list(types: str | Iterable[str]) -> list[str]:
    """An argument that is one type's name, or several."""
    if not isinstance(types, Iterable):
        raise InputError(f"types should be a list of names, not {quoted(types)}")
    return [types] if isinstance(types, str) else list(types)


def find_types(scenario: Scenario, texts: Iterable[object]) -> list[str]:
    """The full names of types as a user typed them, each once."""
    index = Index("type", scenario.rules.types)
    reader = Reader([], [name for name in discovery.installed() if name not in scenario.plugins])
    found = [index.find(str(text), "", reader) for text in texts]
    if reader.errors:
        raise ScenarioError(scenario.origin.source, reader.errors)
    names = list(dict.fromkeys(filter(None, found)))
    for name in names:
        if (kind := scenario.rules.types[name].type.kind) not in BODIES:
            raise InputError(f"{quoted(name)} cannot make up a fleet, since its kind is {kind}")
    return names


def values_as_toml(scenario: Scenario, values: Mapping[str, float]) -> str:
    """TOML that sets each type's value, to lay over the scenario."""
    leaves = {}
    for name, value in values.items():
        path = name.split(".", 1) if name in scenario.rulebook.types else [name]
        leaves["types", *path, "value"] = plain_number(value)
    return as_toml(leaves)


class Arena:
    """A scenario's sea, rules and first two sides, for other fleets to fight in.

    `left_out` are the keys that hold only for its own fleets: any further sides, and each objective
    or plugin's key on a side, such as a budget, that it refuses with the `extremes` as its fleets.
    """

    def __init__(self, base: Scenario, extremes: Iterable[Fleet]) -> None:
        if base.position:
            raise InputError("a position from a record has its own pieces. Price in a scenario")
        self._base = base
        sides = {
            name: {**deepcopy(base.side_table(name)), "edge": side.edge}
            for name, side in base.sides.items()
        }
        self._sides = dict(list(sides.items())[:2])
        self._objectives = deepcopy(base.document.get("objectives", {}))
        self.left_out = [f"sides.{name}" for name in sides if name not in self._sides]
        for fleet in extremes:
            self._make_room(fleet)

    def scenario(self, fleets: Iterable[Fleet], values: Mapping[str, float]) -> Scenario:
        """The scenario with these fleets, at these values, which points and captains may use."""
        sides = {
            name: {**table, "units": [_entry(*each, values) for each in fleet.items()]}
            for (name, table), fleet in zip(self._sides.items(), fleets, strict=True)
        }
        changes = {"sides": sides}
        if self._objectives != self._base.document.get("objectives", {}):
            changes["objectives"] = self._objectives
        return self._base.with_overrides(changes)

    def _make_room(self, fleet: Fleet) -> None:
        while True:
            try:
                self.scenario((fleet, fleet), {})
            except ScenarioError as error:
                if not [key for it in error.problems if (key := self._leave_out(it.place))]:
                    ((name, count),) = fleet.items()
                    what = f"fleets of up to {count} {name} cannot be played in this scenario"
                    raise InputError(f"{what}:\n{error}") from None
            else:
                return

    def _leave_out(self, place: str) -> str | None:
        """Drop the key that a problem is in, if it can be done without."""
        holders = {f"objectives.{plugin}": each for plugin, each in self._objectives.items()}
        for name, table in self._sides.items():
            for plugin in self._base.rulebook.side_options:
                holders[f"sides.{name}.{plugin}"] = table.get(plugin, {})
        for path, holder in holders.items():
            if place.startswith(f"{path}.") and (
                key := match(place.removeprefix(f"{path}.").partition(".")[0], holder)
            ):
                del holder[key]
                self.left_out.append(f"{path}.{key}")
                return key
        return None


def _entry(name: str, count: int, values: Mapping[str, float]) -> dict[str, Any]:
    return {"type": name, "count": count} | ({"value": values[name]} if values else {})
