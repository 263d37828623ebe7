"""Attributes that an object offers on behalf of one of its parts."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any


def forwarded(path: str, *, writable: bool = True) -> Any:
    """A property for a dotted path, such as `_damage.taken`. Reading it costs no Python call."""
    owner, _, name = path.rpartition(".")
    part: Callable[[object], object] = attrgetter(owner)

    def write(whole: object, value: object) -> None:
        setattr(part(whole), name, value)

    return property(attrgetter(path), write if writable else None, doc="")
