"""The page's forms: the JSON Schema of each class of settings, and the values that it inherits."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_jsonable_python

from tidewar.base.settings import Settings
from tidewar.engine.ecs.types import Blueprint, UnitType
from tidewar.records.display import drawn_as
from tidewar.records.json_data import plain
from tidewar.scenario.reading import keys
from tidewar.scenario.reading.includes import table_at
from tidewar.scenario.reading.reader import Index, Reader
from tidewar.scenario.scenario import Scenario
from tidewar.server.messages import Json
from tidewar.server.workshop.reading import Reading

NEW_CRAFT = {
    "base": "tidewar.craft",
    "hull": 30,
    "helm": {"speed": 8, "turn": 45},
    "weapons": [{"name": "Gun", "range": 18, "shots": 2}],
}
_CONDITION = re.compile("(before|as) play begins|battle under way")
"""How a field's description says that it is about damage already done."""


class _Lenient(GenerateJsonSchema):
    """A homebrew's field that has no schema is typed as text."""

    def handle_invalid_for_json_schema(self, *_: Any, **__: Any) -> Json:
        return {}

    def emit_warning(self, *_: Any, **__: Any) -> None:
        pass


def forms(reading: Reading) -> Json:
    """Everything that the page can offer for this scenario."""
    scenario, book = reading.draft, reading.draft.rulebook
    captain = {"enum": list(book.captains)}
    rulesets = {"type": "array", "items": {"enum": sorted(reading.rulesets)}, "uniqueItems": True}
    rulesets |= {"description": "The rules in play", "default": []}
    types = list(_types(reading))
    return {
        "battle": _joined(
            _form(keys.Head, "format"), rulesets=rulesets, tidewar=_form(keys.StartKeys)
        ),
        "sea": _form(keys.SeaKeys, "scenery", "units", captain=captain),
        "scenery": _form(keys.SceneryKeys),
        "side": _joined(_form(keys.SideKeys, "units", captain=captain), **_each(book.side_options)),
        "unit": _form(keys.UnitKeys, type={"enum": [it["name"] for it in types]}),
        "types": types,
        "objectives": {
            name: _form(it) | {"two_sided": it.two_sided} for name, it in book.objectives.items()
        },
        "options": _each(book.options),
        "tables": dict(_tables(scenario)),
        "craft": NEW_CRAFT,
    }


def _types(reading: Reading) -> Iterator[Json]:
    """A type that has a mistake is listed too, with its base's form, so that it can be mended."""
    built, book = reading.draft.rules.types, reading.draft.rulebook
    own = {key: it for key, it in table_at(reading.document, "types").items() if _has_base(it)}
    index = Index("type", {*book.types, *own})

    def base_of(name: str) -> str | None:
        return index.find(str(own[name]["base"]), "", Reader(), name) if name in own else None

    for name in dict.fromkeys([*book.types, *own]):
        chain = [name]
        while (base := base_of(chain[-1])) and base not in chain:
            chain.append(base)
        found = [built.get(it) or book.types.get(it) for it in chain]
        designs = [it.type if isinstance(it, Blueprint) else it for it in found]
        design, *bases = [it for it in designs if isinstance(it, UnitType)] or [UnitType()]
        base_design = bases[0] if bases and name in built else book.types.get(name, design)
        fitted = {key: kind for key, kind in book.equipment.items() if kind.suits(design)}
        form = _joined(_form(type(design)), **_each(fitted))
        carried = book.fitted(built[name]) if name in built else {}
        yield {
            "name": name,
            "path": ["types", name] if name in own else ["types", *name.split(".", 1)],
            "own": name in own,
            "form": form,
            "given": _usual(design) | {key: _given(carried.get(key, {})) for key in fitted},
            "inherited": _usual(base_design),
            "kind": design.kind,
            "layer": design.layer,
            "value": design.value,
            "shape": plain(drawn_as(design)),
        }


def _tables(scenario: Scenario) -> Iterator[tuple[str, Json]]:
    for name, table in scenario.rules.tables.items():
        row = _schema(scenario.rulebook.row_types[name]) | {"whole": True, "description": ""}
        rows = {it.key: row | {"default": _given(it.row)} for it in table.bands}
        die = {"type": "string", "default": table.die, "description": "What is rolled on it"}
        fields = ({"die": die} if table.die else {}) | rows
        yield name, {"description": table.description, "fields": list(fields.items()), "all": True}


def _usual(design: UnitType) -> Json:
    """A type may work out its value, as from a price, so the field's default will not do."""
    return {**_given(design), "value": design.value}


def _given(value: Any) -> Any:
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_unset=True, exclude_none=True, warnings=False)
    return to_jsonable_python(value, fallback=str)


def _each(kinds: Mapping[str, type[Settings]]) -> dict[str, Json]:
    return {name: _form(kind) for name, kind in kinds.items()}


def _form(kind: type[Settings], *left_out: str, **more: Json) -> Json:
    schema = _schema(kind)
    fields = [(key, it | more.get(key, {})) for key, it in schema["fields"] if key not in left_out]
    return schema | {"fields": fields}


def _joined(form: Json, **fields: Json) -> Json:
    return form | {"fields": [*form["fields"], *fields.items()]}


@cache
def _schema(kind: Any) -> Json:
    schema = TypeAdapter(kind).json_schema(schema_generator=_Lenient)
    return _flat(schema, schema.get("$defs", {}), ())


def _flat(schema: Json, shared: Json, within: tuple[str, ...]) -> Json:
    """A schema with no references, whose `fields` are a list, as JavaScript reorders keys."""
    schema = {key: it for key, it in schema.items() if key not in ("$defs", "title")}
    if name := schema.pop("$ref", "").rpartition("/")[2]:
        return _flat(({} if name in within else shared[name]) | schema, shared, (*within, name))
    kinds = [*schema.pop("anyOf", ()), *schema.pop("oneOf", ())]
    kinds = [_flat(it, shared, within) for it in kinds if it.get("type") != "null"]
    schema = (kinds[0] if len(kinds) == 1 else {"kinds": kinds} if kinds else {}) | schema
    if isinstance(schema.get("items"), dict):
        schema["items"] = _flat(schema["items"], shared, within)
    if "properties" in schema:
        fields = schema.pop("properties").items()
        schema["fields"] = [(key, _flat(it, shared, within)) for key, it in fields]
    if _CONDITION.search(schema.get("description", "")):
        schema["condition"] = True
    return schema


def _has_base(table: object) -> bool:
    return isinstance(table, dict) and "base" in table
