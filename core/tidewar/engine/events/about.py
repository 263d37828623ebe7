"""Which units an event is about. Secrets and records both go by this."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from inspect import get_annotations

from tidewar.base.annotations import NamesUnit, typed_fields
from tidewar.base.attributes import attributes
from tidewar.engine.decisions.views import Contact
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Event


def units_about(event: Event, named: Mapping[str, Unit]) -> list[Unit]:
    """The units in an event's `UnitName` fields, in order, and then those in its marks.

    Where a class annotates no field so, any value in it that is a unit or a unit's name counts.
    """
    values = _values(event)
    with suppress(Exception):  # The record reports marks that cannot be made.
        values += event.marks()
    return units_in(values, named)


def units_in(value: object, named: Mapping[str, Unit]) -> list[Unit]:
    """The units that a value is, names or holds, each once."""
    return [named[name] for name in dict.fromkeys(_names(value, {})) if name in named]


@cache
def unit_fields(kind: type) -> tuple[str, ...]:
    """The fields that a class annotates with `UnitName`."""
    fields = typed_fields(kind)
    return tuple(it.name for it in fields if any(isinstance(m, NamesUnit) for m in it.marks))


@cache
def _other_fields(kind: type) -> frozenset[str]:
    """The fields known to hold no unit. A class does not speak for those that a subclass adds."""
    units = set(unit_fields(kind))
    declaring = [fields for fields in map(get_annotations, kind.mro()) if units & fields.keys()]
    return frozenset({"rule"}.union(*declaring) - units)


def _values(thing: object) -> list[object]:
    kind: type = type(thing)
    return [value for key, value in attributes(thing).items() if key not in _other_fields(kind)]


def _names(value: object, visited: dict[int, object]) -> Iterator[str]:
    """Each unit's name and each whole string in a value, at any depth."""
    if isinstance(value, str | Unit | Contact):
        yield value if isinstance(value, str) else value.name
    elif id(value) not in visited:
        visited[id(value)] = value
        if is_dataclass(type(value)):
            value = _values(value)
        if isinstance(value, Mapping):
            value = list(value.items())
        if isinstance(value, Set):
            yield from sorted(_names(list(value), visited))
        elif isinstance(value, Sequence):
            for item in value:
                yield from _names(item, visited)
