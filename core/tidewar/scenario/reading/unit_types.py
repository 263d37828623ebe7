"""Unit types: the plugins' own, the scenario's changes to them, and new ones with a `base`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tidewar.base import limits
from tidewar.base.spelling import fold, quoted
from tidewar.engine.ecs.types import Blueprint, Equipment, UnitType
from tidewar.engine.rules import Rules
from tidewar.rulebook.assembly import Rulebook
from tidewar.rulebook.discovery import PARTS
from tidewar.scenario.reading.includes import merge
from tidewar.scenario.reading.keys import ConductKeys
from tidewar.scenario.reading.reader import Index, Reader


@dataclass(frozen=True, slots=True)
class _Recipe:
    """The fields given so far for a type, equipment included, and what they build."""

    fields: Mapping[str, Any]
    blueprint: Blueprint


class Shipyard:
    """Builds blueprints. They have no weapons yet, as those depend on the finished rules."""

    def __init__(self, rulebook: Rulebook, section: object, reader: Reader) -> None:
        self.rulebook = rulebook
        self._reader = reader
        self._declared: dict[str, Any] = dict(rulebook.types)
        self._changes: dict[str, Mapping[str, Any]] = {}
        self._recipes: dict[str, _Recipe | None] = {}
        self._bases: dict[str, str] = {}
        self.unvalued: dict[str, str] = {}
        """The scenario's new types that give no `value`, each with its base."""
        self._read(reader.table(section, "types"))
        self._index = Index("type", self._declared)
        recipes = {name: self._recipe(name, ()) for name in self._declared}
        self.blueprints = {name: recipe.blueprint for name, recipe in recipes.items() if recipe}

    def build(
        self, type_name: str, fields: Mapping[str, Any], place: str, also: Collection[str]
    ) -> Blueprint | None:
        """One unit's blueprint: a type with its own fields. `also` are the entry's other keys."""
        name = self._index.find(type_name, f"{place}.type", self._reader)
        recipe = self._recipes[name] if name else None
        if name and recipe and fields:
            recipe = self._change(name, recipe, fields, place, *also)
        return recipe.blueprint if recipe else None

    def designs(self, blueprints: Iterable[Blueprint]) -> tuple[dict[str, Any], set[str]]:
        """The `[types]` that another scenario needs for these, and the plugins that they need.

        Changes to a plugin's type go into the types based on it, so that they reach nobody else.
        """
        types: dict[str, Any] = {}
        plugins = set()
        for blueprint in blueprints:
            name: str | None = blueprint.name
            while name:
                base = self._bases.get(name)
                if name in self.rulebook.types:
                    plugins.add(name.partition(".")[0])
                elif base:
                    fields = merge(self._changes.get(base, {}), self._declared[name])
                    types[name] = {"base": base} | fields | {"base": base}
                name = base
            plugins.update(self.rulebook.fitted(blueprint))
        return types, plugins

    def _read(self, section: Mapping[str, Any]) -> None:
        reader, existing = self._reader, Index("type", self.rulebook.types)
        owners, spellings = (*self.rulebook.plugins, PARTS), set[str]()
        for key, value in section.items():
            place, table = f"types.{key}", reader.table(value, f"types.{key}")
            if fold(key) in (*owners, *reader.out_of_play) and "base" in table:
                reader.error(place, "a type cannot take a plugin's name. Rename it")
            elif fold(key) in owners:
                for short, fields in table.items():
                    here = f"{place}.{short}"
                    if name := existing.find(f"{key}.{short}", here, reader):
                        earlier = self._changes.get(name, {})
                        self._changes[name] = merge(earlier, reader.table(fields, here))
            elif fold(key) in spellings:
                reader.error(place, "is another spelling of a type already given")
            elif not reader.is_out_of_play(key, place):
                spellings.add(fold(key))
                self._declared[key] = table

    def _recipe(self, name: str, chain: tuple[str, ...]) -> _Recipe | None:
        if name not in self._recipes:
            declared, place = self._declared[name], f"types.{name}"
            recipe: _Recipe | None
            if isinstance(declared, UnitType):
                given = {key: value for key, value in declared if key in declared.model_fields_set}
                recipe = self._equip(name, declared, given, place)
            else:
                recipe = self._derive(name, declared, (*chain, name))
            if recipe and name in self._changes:
                recipe = self._change(name, recipe, self._changes[name], place)
            self._recipes[name] = recipe
        return self._recipes[name]

    def _derive(
        self, name: str, table: Mapping[str, Any], chain: tuple[str, ...]
    ) -> _Recipe | None:
        reader, place = self._reader, f"types.{name}"
        if not isinstance(table.get("base"), str):
            fix = "To change an existing type, write [types.PLUGIN.NAME]"
            reader.error(f"{place}.base", f"a new type needs the name of a type here. {fix}")
            return None
        base = self._index.find(table["base"], f"{place}.base", reader, unless=name)
        if base in chain:
            cycle = " -> ".join((*chain[chain.index(base) :], base))
            reader.error(f"{place}.base", f"the types are based on each other in a cycle: {cycle}")
        elif len(chain) > limits.NESTING:
            reader.error(f"{place}.base", f"types are based at most {limits.NESTING} deep")
        elif base and (parent := self._recipe(base, chain)):
            self._bases[name] = base
            if "value" not in table and name not in self.rulebook.types:
                self.unvalued[name] = base
            table = {"description": f"Based on {base}", **table}
            return self._change(name, parent, table, place, "base")
        return None

    def _change(
        self, name: str, old: _Recipe, changes: Mapping[str, Any], place: str, *also: str
    ) -> _Recipe | None:
        kind = type(old.blueprint.type)
        allowed = [*kind.model_fields, *self.rulebook.equipment, *also]
        conduct = {"tidewar": ConductKeys} if "tidewar" in also else {}
        changes = self._reader.known(
            changes, place, allowed, {**conduct, **self.rulebook.equipment}
        )
        fields = merge(old.fields, {key: it for key, it in changes.items() if key not in also})
        own = {key: value for key, value in fields.items() if key in kind.model_fields}
        unit_type = self._reader.strict(kind, own, place)
        return self._equip(name, unit_type, fields, place) if unit_type else None

    def _equip(
        self, name: str, unit_type: UnitType, fields: Mapping[str, Any], place: str
    ) -> _Recipe:
        fitted: list[Equipment] = []
        for plugin, kind in self.rulebook.equipment.items():
            given = None if plugin in type(unit_type).model_fields else fields.get(plugin)
            if kind.suits(unit_type):
                here = f"{place}.{plugin}"
                if equipment := self._reader.strict(kind, {} if given is None else given, here):
                    fitted.append(equipment)
            elif given is not None:
                self._reader.error(f"{place}.{plugin}", f"{quoted(name)} cannot carry this")
        return _Recipe(fields, Blueprint(name, unit_type, tuple(fitted)))


def armed(blueprint: Blueprint, rules: Rules) -> Blueprint:
    """The blueprint with the weapons of its type and its equipment."""
    extras = [weapon for each in blueprint.equipment for weapon in each.armament(rules)]
    return replace(blueprint, weapons=(*blueprint.type.armament(rules), *extras))
