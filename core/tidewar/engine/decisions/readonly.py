"""Read-only proxies for components, so that captains can read them but not change them."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from inspect import getmembers_static, isfunction
from operator import attrgetter
from types import MappingProxyType
from typing import Any, TypeVar

from tidewar.base.annotations import typed_fields

T = TypeVar("T")

_PLAIN = frozenset({int, float, str, bool, type(None)})


class _Proxy:
    __slots__ = ("_real",)

    def __init__(self, real: object) -> None:
        self._real = real

    def __repr__(self) -> str:
        return repr(self._real)

    def __eq__(self, other: object) -> bool:
        return self._real == getattr(other, "_real", other)

    def __hash__(self) -> int:
        return hash(self._real)


def read_only(value: T) -> T:
    """A stand-in for `value` that reads the same and refuses changes, at every depth."""
    kind: Any = type(value)
    frozen: Any = value
    if kind in _PLAIN:
        return value
    if kind is list or kind is tuple:
        plain = _PLAIN.issuperset(map(type, frozen))
        frozen = tuple(frozen if plain else map(read_only, frozen))
    elif isinstance(value, dict):
        frozen = MappingProxyType({key: read_only(item) for key, item in value.items()})
    elif kind is set:
        frozen = frozenset(frozen)
    elif proxy := _proxy_class(kind):
        frozen = proxy(value)
    return frozen  # type: ignore[no-any-return]


@cache
def _proxy_class(kind: type) -> type | None:
    """A class with the dataclass's methods, and a property with no setter for each field."""
    if not is_dataclass(kind):
        return None
    namespace: dict[str, object] = {
        name: member
        for name, member in getmembers_static(kind)
        if not name.startswith("__") or (name == "__str__" and isfunction(member))
    }
    for field in typed_fields(kind):
        read = attrgetter(f"_real.{field.name}")
        plain = not field.is_container and _PLAIN.issuperset(field.leaves)
        namespace[field.name] = property(read if plain else _guarded(read))
    return type(f"ReadOnly{kind.__name__}", (_Proxy,), namespace | {"__slots__": ()})


def _guarded(read: Callable[[object], object]) -> Callable[[object], object]:
    return lambda proxy: read_only(read(proxy))
