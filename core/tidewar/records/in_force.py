"""The numbers that a battle was played under, kept so that a later default cannot change it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tidewar.base.errors import ScenarioError
from tidewar.base.settings import adapter
from tidewar.records.format import Played
from tidewar.records.json_data import plain
from tidewar.records.migration import FORMER_SEA, former_defaults
from tidewar.scenario.reading.includes import Document, merge, table_at
from tidewar.scenario.reading.keys import SEA_VALUES
from tidewar.scenario.scenario import Scenario, build


def as_recorded(scenario: Scenario) -> dict[str, Any]:
    """The keys of `Played` that describe a scenario."""
    document = json.loads(json.dumps(scenario.document, default=str))
    order = {place: tuple(table) for place, table in _ordered_tables(document).items()}
    return {"scenario": document, "in_force": _in_force(scenario), "order": order}


def document_of(played: Played) -> Document:
    """A record's scenario with its tables in their first order, which a JSON tool may change."""
    document: Document = json.loads(json.dumps(played.scenario))
    for place, table in _ordered_tables(document).items():
        places = {key: at for at, key in enumerate(played.order.get(place, ()))}
        for key in sorted(table, key=lambda key: places.get(key, len(places))):
            table[key] = table.pop(key)
    return document


def as_played(scenario: Scenario, played: Played) -> Scenario:
    """A record's scenario, with each default that has changed since set to what it was.

    If today's plugins refuse those values it stays as it is, and any change in play will show.
    """
    then, now = dict(played.in_force), _in_force(scenario)
    if played.release:
        then["sea"] = FORMER_SEA
    for name, about in scenario.rulebook.about.items():
        if former := former_defaults(about, played.release):
            then[name] = merge(_data(former), scenario.document.get(name, {}))
    document = merge(scenario.document, _changes(then | {"tables": {}}, now))
    for plugin, tables in now.get("tables", {}).items():
        # Rows may be banded in another way now, so a table is put back whole.
        for name, was in table_at(then, "tables", plugin).items():
            if was != tables.get(name, was):
                document = merge(document, {"tables": {plugin: {name: None}}})
                document["tables"][plugin][name] = was
    if document != scenario.document:
        with suppress(ScenarioError):
            return build(document, scenario.origin)
    return scenario


def _in_force(scenario: Scenario) -> Document:
    """Every option, table and plugin's type, laid out as in a scenario file."""
    rulebook, rules, sea = scenario.rulebook, scenario.rules, scenario.sea
    found: Document = {
        **{key: getattr(scenario, key) for key in ("turns", "at_limit", "stalemate_turns")},
        "tidewar": {"effort": scenario.effort, "search": scenario.search},
        "sea": {key: getattr(sea, key) for key in SEA_VALUES},
        **{name: _data(rules.options(kind)) for name, kind in rulebook.options.items()},
        "sides": {
            side.name: {name: _data(side.options(it)) for name, it in rulebook.side_options.items()}
            for side in scenario.sides.values()
        },
    }

    def add(section: str, name: str, value: object) -> None:
        plugin, _, short = name.partition(".")
        found.setdefault(section, {}).setdefault(plugin, {})[short] = _data(value)

    for name in rulebook.tables:
        table = rules.table(name)
        rows = {band.key: band.row for band in table.bands}
        add("tables", name, rows | ({"die": table.die} if table.die else {}))
    for name in rulebook.types:
        blueprint = rules.types[name]
        add("types", name, rulebook.fitted(blueprint) | dict(blueprint.type))
    names = {kind: name for name, kind in rulebook.objectives.items()}
    for objective in scenario.objectives:
        add("objectives", names[type(objective)], objective)
    return found


def _changes(then: Mapping[str, Any], now: Mapping[str, Any]) -> Document:
    """The former values of the keys that still exist."""
    found: Document = {}
    for key, was in then.items():
        if key not in now or was == now[key]:
            continue
        if not isinstance(was, Mapping) or not isinstance(now[key], Mapping):
            found[key] = was
        elif inner := _changes(was, now[key]):
            found[key] = inner
    return found


def _ordered_tables(document: Document) -> dict[str, Document]:
    """The tables in which the order of the keys can change a battle, by dotted place."""
    tables = {key: table_at(document, key) for key in ("sides", "types", "objectives")}
    tables |= {f"objectives.{name}": table_at(it) for name, it in tables["objectives"].items()}
    return {place: table for place, table in tables.items() if len(table) > 1}


def _data(value: object) -> Any:
    return plain(adapter(Any).dump_python(value, warnings=False))
