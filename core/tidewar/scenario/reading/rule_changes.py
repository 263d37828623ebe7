"""Lays a scenario's options, tables, types and objectives over the rulebook."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from tidewar.base.settings import Settings
from tidewar.base.spelling import match, unknown
from tidewar.engine.ecs.types import Blueprint
from tidewar.engine.objectives import Objective
from tidewar.engine.rules import Rules
from tidewar.engine.tables import revise
from tidewar.rulebook.assembly import Rulebook
from tidewar.scenario.reading.reader import Index, Reader
from tidewar.scenario.reading.unit_types import Shipyard, armed


def read_rules(
    rulebook: Rulebook, document: Mapping[str, Any], reader: Reader
) -> tuple[Rules, Shipyard]:
    """The rules in force, and the shipyard that builds this scenario's units."""
    for plugin in rulebook.plugins:
        if document.get(plugin) and plugin not in rulebook.options:
            reader.error(plugin, "this plugin has no options")
    options = read_options(rulebook.options, document, "", reader)
    tables = dict(rulebook.tables)
    for name, rows in _by_plugin(document, "table", rulebook.tables, rulebook.plugins, reader):
        row_type = rulebook.row_types[name]
        tables[name] = revise(tables[name], row_type, rows, f"tables.{name}", reader.problems)
    shipyard = Shipyard(rulebook, document.get("types", {}), reader)
    types: dict[str, Blueprint] = {}
    rules = Rules(
        types,
        tables,
        options,
        rulebook.steps,
        rulebook.captains,
        rulebook.listeners,
        rulebook.modifiers,
        rulebook.order_book,
        rulebook.searches,
    )
    types |= {name: armed(blueprint, rules) for name, blueprint in shipyard.blueprints.items()}
    return rules, shipyard


def default_rules(rulebook: Rulebook) -> Rules:
    """The rules as the plugins declare them, with no scenario's changes."""
    return read_rules(rulebook, {}, Reader())[0]


def read_options(
    kinds: Mapping[str, type[Settings]], holder: Mapping[str, Any], prefix: str, reader: Reader
) -> dict[type, Settings]:
    """Each plugin's options from the table under its name, by options class."""
    return {
        kind: reader.section(kind, holder.get(plugin, {}), f"{prefix}{plugin}")
        for plugin, kind in kinds.items()
    }


def read_objectives(
    rulebook: Rulebook, document: Mapping[str, Any], reader: Reader
) -> dict[str, Objective]:
    """The objectives in play, by name, in the order in which they are judged."""
    kinds, found = rulebook.objectives, {}
    owners = [*rulebook.plugins, "tidewar"]
    for name, fields in _by_plugin(document, "objective", kinds, owners, reader):
        if objective := reader.strict(kinds[name], fields, f"objectives.{name}"):
            found[name] = objective
    return found


def respell(objective: Objective, names: Collection[str]) -> Objective:
    """The objective with the sides and units that it names spelt as the scenario spells them."""
    fields = type(objective).model_fields
    spelt = {
        key: match(value, names) or value
        for key, value in objective
        if fields[key].annotation is str and value not in names
    }
    return objective.model_copy(update=spelt)


def _by_plugin(
    document: Mapping[str, Any],
    what: str,
    known: Collection[str],
    plugins: Collection[str],
    reader: Reader,
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The `[SECTION.PLUGIN.NAME]` tables of a section."""
    section, index = f"{what}s", Index(what, known)
    for plugin, entries in reader.table(document.get(section, {}), section).items():
        place = f"{section}.{plugin}"
        if plugin in plugins:
            for short, value in reader.table(entries, place).items():
                if name := index.find(f"{plugin}.{short}", f"{place}.{short}", reader):
                    yield name, reader.table(value, f"{place}.{short}")
        elif not reader.is_out_of_play(plugin, place):
            reader.error(place, unknown(what, plugin, [*known, *plugins]))
