"""Turns whatever a plugin puts in an event into JSON data that is the same in any process."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import is_dataclass
from enum import Enum
from math import isfinite
from typing import Any

from tidewar.base import limits
from tidewar.base.attributes import attributes
from tidewar.engine.ecs.units import Unit
from tidewar.scenario.reading.files import check_nesting

DECIMALS = 6


def plain(value: object) -> Any:
    """`value` as JSON data, or as text if JSON cannot hold it."""
    if value is None or type(value) is bool or (type(value) is str and value.isascii()):
        return value
    if type(value) is int and abs(value) < 2**63:
        return value
    if type(value) is float:
        return _rounded(value)
    try:
        # Not pydantic's encoder, which leaves sets in hash order and uses generators up.
        written = _ENCODER.encode(value).encode(errors="replace").decode()
        data = _DECODER.decode(written)
        if written.count("[") + written.count("{") >= limits.NESTING:
            check_nesting(data, depth=1)
    except (TypeError, ValueError, RecursionError):
        return without_addresses(text(ascii(value)))
    return data


def text(value: object) -> str:
    """Text that UTF-8 can hold. A file's name, for one, may have stray bytes in it."""
    return str(value).encode(errors="backslashreplace").decode()


def without_addresses(line: str) -> str:
    """A line with no memory addresses in its reprs."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", line)


def _rounded(number: float | str) -> float | str:
    number = float(number)
    return round(number, DECIMALS) + 0.0 if isfinite(number) else str(number)


def _stand_in(value: Any) -> object:
    if isinstance(value, Enum | Unit):
        return value.name
    if isinstance(value, Set):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Mapping | Sequence):
        return dict(value) if isinstance(value, Mapping) else list(value)
    if is_dataclass(type(value)):
        return attributes(value)
    return value.tolist() if hasattr(value, "tolist") else without_addresses(repr(value))


_ENCODER = json.JSONEncoder(default=_stand_in, ensure_ascii=False)
_DECODER = json.JSONDecoder(parse_float=_rounded, parse_constant=_rounded)
