"""One side of a battle as it stands, written as a file for the next scenario to include."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import isclose
from typing import Any

from pydantic_core import to_jsonable_python

from tidewar.base.errors import InputError, PluginError, TidewarError
from tidewar.base.settings import Settings
from tidewar.base.spelling import match, unknown
from tidewar.base.terminal import one_line
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import UNBEATEN
from tidewar.engine.ecs.types import BODIES, Blueprint, Equipment, UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Boxes, Checklist, Gauge, Note
from tidewar.rulebook.assembly import Rulebook
from tidewar.rulebook.hooks import with_requirements
from tidewar.scenario.reading.includes import Document
from tidewar.scenario.reading.reader import Reader
from tidewar.scenario.reading.unit_types import Shipyard
from tidewar.scenario.scenario import Scenario, build


@dataclass(frozen=True, slots=True)
class Survivors:
    """`document` is the file's data, and `caveats` say what it does not carry over."""

    title: str
    document: Mapping[str, Any]
    caveats: tuple[str, ...]

    def toml(self) -> str:
        """The file's text, with the title and the caveats as comments."""
        import tomlkit  # Late, since few commands write TOML.

        remarks = "".join(f"# {one_line(line)}\n" for line in (self.title, *self.caveats))
        return remarks + tomlkit.dumps({key: it for key, it in self.document.items() if it != {}})


def survivors_of(battle: Battle, side: str) -> Survivors:
    """A side's units that are not lost. The battle may be over or under way."""
    scenario = battle.scenario
    assert isinstance(scenario, Scenario)
    if (name := match(side, scenario.sides)) is None:
        raise InputError(f"{scenario.origin.source}: {unknown('side', side, scenario.sides)}")
    everyone = dict.fromkeys([*(battle[each.name] for each in scenario.units), *battle.units])
    fleet = [unit for unit in everyone if unit.side == name and unit.kind in BODIES]
    left = [unit for unit in fleet if unit.status in UNBEATEN]
    if not (units := [unit for unit in left if unit.blueprint.name in scenario.rules.types]):
        fates = ", ".join(f"{unit.name} is {unit.status}" for unit in fleet[:10])
        raise InputError(f"{scenario.origin.source}: side {name!r} has nobody left: {fates}.")
    yard = Shipyard(scenario.rulebook, scenario.document.get("types", {}), Reader())
    types, plugins = yard.designs(unit.blueprint for unit in units)
    plain = Shipyard(scenario.rulebook, types, Reader()).blueprints
    needed = {each for it in plugins for each in with_requirements(it, scenario.plugins.get)}
    document = {
        "rulesets": sorted(needed),
        "types": types,
        "sides": {name: {"units": [_entry(unit, plain, scenario.rulebook) for unit in units]}},
    }
    caveats = [
        f"{unit.name} is left out, since its type has no name that a scenario could give"
        for unit in left
        if unit.blueprint.name not in scenario.rules.types
    ]
    title = f"The survivors of {name}, from turn {battle.turn} of {scenario.name}"
    return Survivors(title, document, (*caveats, *_changes(scenario, document, units)))


def _entry(unit: Unit, types: Mapping[str, Blueprint], rulebook: Rulebook) -> Document:
    """A unit's line in a fleet list: its name, its type, and how it differs from that type."""
    plain = types[unit.blueprint.name]
    entry = {"name": unit.name, "type": plain.name} | _fields(unit, unit.type, plain.type)
    usual = rulebook.fitted(plain)
    for plugin, own in rulebook.fitted(unit.blueprint).items():
        if fields := _fields(unit, own, usual.get(plugin)):
            entry[plugin] = fields
    return entry


def _fields(unit: Unit, own: UnitType | Equipment, plain: Settings | None) -> Document:
    """Those of its own fields and of its state that `plain` would not give it."""
    maker = f"{type(own).__name__}.as_fields"
    try:
        state = to_jsonable_python(dict(own.as_fields(unit)))
    except Exception as error:
        why = f"{type(error).__name__}: {error}"
        raise PluginError(f"{maker} failed for {unit.name}: {why}") from error
    for key in state.keys() - type(own).model_fields.keys():
        raise PluginError(f"{maker} gives an {unknown('field', key, type(own).model_fields)}")
    given = plain.model_dump(mode="json", exclude_unset=True) if plain else {}
    usual = (plain.model_dump(mode="json") if plain else {}) | given
    design = own.model_dump(mode="json", exclude_unset=True)
    fields = {k: v for k, v in design.items() if k not in state and v != given.get(k)}
    fields |= {k: v for k, v in _without_nulls(state).items() if v != usual.get(k)}
    return _without_nulls(fields)  # type: ignore[no-any-return]


def _without_nulls(value: Any) -> Any:
    """TOML has no None, so such a field is left out."""
    if isinstance(value, dict):
        return {key: _without_nulls(it) for key, it in value.items() if it is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value


def _changes(scenario: Scenario, document: Document, units: Sequence[Unit]) -> Iterator[str]:
    """Set the survivors up again under the same rules, and say what is not as it was."""
    ((name, side),) = document["sides"].items()
    foe = {"units": [side["units"][0] | {"name": "a stand-in for the next enemy"}]}
    rules = {k: v for k, v in scenario.document.items() if k in (*scenario.plugins, "tables")}
    trial = document | rules | {"rulesets": [*scenario.plugins]}
    trial["sides"] = {name: side, "the next enemy": foe}
    try:
        with Battle(build(trial, replace(scenario.origin, keys={})), seed=0) as battle:
            for unit in units:
                if change := _unlike(unit, battle[unit.name]):
                    silent = f". The type {unit.blueprint.name} needs an `as_fields` method"
                    fix = "" if unit.type.as_fields(unit) else silent
                    yield f"{unit.name} will not begin as it stands: {change}{fix}"
    except TidewarError as error:
        yield f"these units may need mending by hand, since setting them up fails: {error}"


def _unlike(unit: Unit, again: Unit) -> str:
    """The lines of the record sheet that differ, or failing that any other sign of lost harm."""
    was, now = Counter(_lines(unit)), Counter(_lines(again))
    if was != now:
        gone, new = (", ".join(map(repr, it)) or "nothing" for it in (was - now, now - was))
        return f"its sheet will have {new} in place of {gone}"
    healed = again.damage_taken < unit.damage_taken and not unit.type.as_fields(unit)
    stronger = unit.status != "due" and not isclose(unit.strength, again.strength)
    return "its damage is not carried over" if healed or stronger else ""


def _lines(unit: Unit) -> Iterator[str]:
    for part in unit.sheet():
        match part:
            case Boxes(label, rows, crossed):
                yield f"{label} {crossed:g} of {sum(rows)} marked"
            case Gauge(label, value, maximum):
                yield f"{label} {value:g} of {maximum:g}"
            case Checklist(_, items):
                yield from (name if works else f"{name} (lost)" for name, works in items)
            case Note(label, text):
                yield f"{label} {text}"
