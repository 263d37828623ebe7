"""What `tidewar list` shows, as rows of plain data."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from tidewar.base.docstrings import summary
from tidewar.base.errors import InputError, PluginError
from tidewar.base.settings import Settings, choices
from tidewar.base.spelling import match, unknown
from tidewar.engine.rules import Rules
from tidewar.rulebook import discovery
from tidewar.rulebook.assembly import Rulebook
from tidewar.rulebook.discovery import Plugin, PluginSource
from tidewar.rulebook.hooks import with_requirements
from tidewar.scenario.origin import given_plugins
from tidewar.scenario.reading.files import bundled, read_toml
from tidewar.scenario.reading.overrides import format_value
from tidewar.scenario.reading.rule_changes import default_rules

Row = dict[str, Any]


class Declared(NamedTuple):
    """The declarations to list, and their values."""

    rulebook: Rulebook
    rules: Rules


def of_everything(sources: Iterable[PluginSource], warn: Callable[[str], None]) -> Declared:
    """The given plugins and every installed one that loads and fits with the rest."""
    given = given_plugins(sources)
    plugins = {name: each.plugin for name, each in given.items()}
    for name in discovery.installed():
        try:
            plugins.setdefault(name, discovery.load_installed(name))
        except PluginError as error:
            warn(str(error))
    chosen: dict[str, Plugin] = {}
    for name in plugins:
        try:
            wider = chosen | with_requirements(name, plugins.get)
            Rulebook(list(wider.values()))
            chosen = wider
        except PluginError as error:
            if name in given:
                raise
            warn(f"{name} is left out: {error}")
    rulebook = Rulebook(list(chosen.values()), parts=True)
    return Declared(rulebook, default_rules(rulebook))


def rows(what: str, declared: Declared, ruleset: str | None = None) -> list[Row]:
    """The rows of a list, or only those that belong to or use one ruleset."""
    if (name := match(what, _LISTS)) is None:
        raise InputError(unknown("list", what, _LISTS))
    found = [row for row in _LISTS[name](declared) if ruleset is None or ruleset in _owners(row)]
    return to_jsonable_python(found, fallback=str)  # type: ignore[no-any-return]


def cell(value: object) -> str:
    """A value of a row, for a column of text."""
    if isinstance(value, Mapping):
        return " ".join(f"{key}={format_value(_given(each))}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value in (None, "") else format_value(value)


def _given(value: Any) -> Any:
    """A value as a scenario would write it, with no key for what is left out."""
    if isinstance(value, Mapping):
        return {key: _given(each) for key, each in value.items() if each is not None}
    return list(map(_given, value)) if isinstance(value, list) else value


def _owners(row: Row) -> list[str]:
    named = str(row.get("name")).split(".")
    return [*named, row.get("owner", ""), *row.get("rulesets", ()), *row.get("plugins", ())]


def _scenarios(_: Declared) -> Iterable[Row]:
    for name, path in bundled().items():
        document = read_toml(path)
        yield {"name": name, "rulesets": document["rulesets"], "title": document["name"]}


def _rulesets(declared: Declared) -> Iterable[Row]:
    for name, plugin in declared.rulebook.plugins.items():
        about = declared.rulebook.about[name]
        row = {"name": name, "version": plugin.version, "requires": about.requires}
        yield row | {"description": about.description}


def _types(declared: Declared) -> Iterable[Row]:
    for name, blueprint in declared.rules.types.items():
        fields = {key: value for key, value in blueprint.type if value not in ((), None)}
        description = fields.pop("description")
        for plugin, each in declared.rulebook.fitted(blueprint).items():
            fields |= {f"{plugin}.{key}": value for key, value in each}
        yield {"name": name, "description": description, "fields": fields}


def _options(declared: Declared) -> Iterable[Row]:
    for plugin, kind in declared.rulebook.options.items():
        yield from _settings(plugin, kind, dict(declared.rules.options(kind)))
    for plugin, kind in declared.rulebook.side_options.items():
        yield from _settings(f"sides.SIDE.{plugin}", kind, dict(kind.model_construct()))


def _settings(prefix: str, kind: type[Settings], values: Mapping[str, Any]) -> Iterable[Row]:
    for key, field in kind.model_fields.items():
        row = {"name": f"{prefix}.{key}", "value": values.get(key)}
        yield row | {"description": field.description, "choices": choices(kind, key)}


def _tables(declared: Declared) -> Iterable[Row]:
    for name, table in declared.rules.tables.items():
        bands = {band.key: band.row for band in table.bands}
        yield {"name": name, "die": table.die, "description": table.description, "rows": bands}


def _systems(declared: Declared) -> Iterable[Row]:
    for it in declared.rulebook.steps:
        yield {"phase": it.phase, "name": it.name, "owner": it.owner, "does": it.description}


def _captains(declared: Declared) -> Iterable[Row]:
    for name, roster in declared.rulebook.rosters.items():
        authors = sorted(set(roster.authors.values()))
        yield {"name": name, "description": roster.description, "plugins": authors}


def _orders(declared: Declared) -> Iterable[Row]:
    for kind, owner in declared.rulebook.orders.items():
        yield {"example": kind.example, "owner": owner, "does": summary(kind)}


def _objectives(declared: Declared) -> Iterable[Row]:
    for name, kind in declared.rulebook.objectives.items():
        yield {"name": name, "fields": list(kind.model_fields), "description": summary(kind)}


_LISTS: Mapping[str, Callable[[Declared], Iterable[Row]]] = {
    "scenarios": _scenarios,
    "rulesets": _rulesets,
    "types": _types,
    "options": _options,
    "tables": _tables,
    "systems": _systems,
    "captains": _captains,
    "orders": _orders,
    "objectives": _objectives,
}
