"""Reading the attributes of an object, and forwarding them to one of its parts."""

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


def attributes(thing: object) -> dict[str, object]:
    """An object's public attributes, whether they are in slots or in its dict."""
    state = object.__getstate__(thing)
    parts: Any = state if isinstance(state, tuple) else [state]
    return {key: it for part in parts if part for key, it in part.items() if key[0] != "_"}
