"""Turns whatever a plugin puts in an event into JSON data that is the same in any process."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from math import isfinite
from numbers import Integral, Real
from typing import Any

from tidewar.engine.ecs.units import Unit

DECIMALS = 6
DEEPEST = 6
MOST_ITEMS = 10_000
LEFT_OUT = "..."

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def plain(value: object, within: tuple[int, ...] = ()) -> Any:
    """`value` as JSON data. `within` holds the ids of its containers, to break cycles."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, (Enum, Unit)):
        return text(value.name)
    if isinstance(value, str):
        return text(value)
    if isinstance(value, (float, int, Real)):
        return _number(value)
    if len(within) >= DEEPEST or id(value) in within:
        return LEFT_OUT
    within = (*within, id(value))
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return [plain(each, within) for each in islice(value, MOST_ITEMS)]
    if isinstance(value, Set):
        return sorted((plain(each, within) for each in value), key=repr)
    if isinstance(value, Mapping) or (is_dataclass(value) and not isinstance(value, type)):
        pairs = value.items() if isinstance(value, Mapping) else attributes(value).items()
        return {str(plain(key, within)): plain(each, within) for key, each in pairs}
    return text(_ADDRESS.sub("", repr(value)))


def attributes(thing: object) -> dict[str, object]:
    """A dataclass's fields, or any other object's public attributes."""
    if is_dataclass(thing):
        names = [field.name for field in fields(thing)]
    else:
        slots = [getattr(kind, "__slots__", ()) for kind in type(thing).__mro__]
        names = [name for each in slots for name in ([each] if isinstance(each, str) else each)]
        names += getattr(thing, "__dict__", ())
    return {name: getattr(thing, name, None) for name in names if not name.startswith("_")}


def text(value: object) -> str:
    """Text that UTF-8 can hold. A file's name, for one, may have stray bytes in it."""
    return str(value).encode(errors="backslashreplace").decode()


def strings(data: object) -> Iterator[str]:
    """Every piece of text among the values of some JSON data."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for each in data.values() if isinstance(data, dict) else data:
            yield from strings(each)


def _number(value: float | Real) -> float | str:
    if isinstance(value, int | Integral) and int(value).bit_length() < 64:
        return int(value)
    try:
        number = float(value)
    except OverflowError:
        return "-inf" if value < 0 else "inf"
    return round(number, DECIMALS) + 0.0 if isfinite(number) else str(number)
