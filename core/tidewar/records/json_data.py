"""Turns whatever a plugin puts in an event into JSON data that is the same in any process."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

from tidewar.base.attributes import attributes
from tidewar.engine.ecs.units import Unit
from tidewar.scenario.reading.files import check_nesting

DECIMALS = 6


def plain(value: object) -> Any:
    """`value` as JSON data, or as text if JSON cannot hold it."""
    try:
        # Not pydantic's encoder, which leaves sets in hash order and uses generators up.
        written = json.dumps(value, default=_stand_in, ensure_ascii=False).encode(errors="replace")
        data = json.loads(
            written,
            parse_float=lambda digits: round(float(digits), DECIMALS) + 0.0,
            parse_constant=lambda word: str(float(word)),
        )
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
