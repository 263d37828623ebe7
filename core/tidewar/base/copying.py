"""Deep copies that share whatever cannot change, several times quicker than `copy.deepcopy`."""

import copy
from collections import defaultdict
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, partial
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

_ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, range, object})
_UNSET = object()


class UncopyableError(Exception):
    """`kind` cannot be copied. `fields` are the (class, field) that lead to it, outermost first."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.fields: list[tuple[type, str]] = []


class Copier:
    """Makes one copy: an object that is reached twice is copied once.

    Instances of the `shared` classes are never copied, and `special` copies its own classes.
    """

    def __init__(
        self, shared: tuple[type, ...], special: Mapping[type, Callable[[Any], Any]]
    ) -> None:
        self._shared = shared
        self._special = special
        self.made: dict[int, Any] = {}
        """Each copy so far, by the id of its original."""

    def __call__(self, value: T) -> T:
        kind: Any = type(value)
        if kind in _ATOMS:
            return value
        if id(value) in self.made:
            return self.made[id(value)]  # type: ignore[no-any-return]
        if kind in self._special:
            return self._special[kind](value)  # type: ignore[no-any-return]
        return _method_for(kind, self._shared)(self, value)  # type: ignore[no-any-return]

    def keep(self, original: object, made: T) -> T:
        self.made[id(original)] = made
        return made


@cache
def _method_for(kind: type, shared: tuple[type, ...]) -> Callable[[Copier, Any], Any]:
    if issubclass(kind, (*shared, type, Enum, ModuleType)):
        return lambda _, value: value
    if kind in _BUILT_IN:
        return _BUILT_IN[kind]
    if issubclass(kind, tuple) and hasattr(kind, "_make"):
        return _frozen_items
    ordinary = ("__new__", "__reduce__", "__reduce_ex__", "__getstate__")
    plain = all(getattr(kind, name) is getattr(object, name) for name in ordinary)
    if hasattr(kind, "__deepcopy__") or not (plain or hasattr(kind, "__dataclass_fields__")):
        return _by_library
    members = [each for base in kind.mro() for each in vars(base).values()]
    slots = [each.__name__ for each in members if isinstance(each, MemberDescriptorType)]
    return partial(_attributes, slots, kind.__dictoffset__ != 0)


def _attributes(slots: list[str], has_dict: bool, copier: Copier, value: Any) -> Any:
    kind: Any = type(value)
    try:
        made = copier.made[id(value)] = object.__new__(kind)
    except TypeError:
        raise UncopyableError(f"a {kind.__name__}") from None
    put = setattr if kind.__setattr__ is object.__setattr__ else object.__setattr__
    for name in [*slots, *vars(value)] if has_dict else slots:
        held = getattr(value, name, _UNSET)
        try:
            if held is not _UNSET:
                put(made, name, held if type(held) in _ATOMS else copier(held))
        except UncopyableError as error:
            error.fields.insert(0, (kind, name))
            raise
    return made


def _list(copier: Copier, value: list[Any]) -> list[Any]:
    made = copier.keep(value, value.copy())
    if not _ATOMS.issuperset(map(type, value)):
        made[:] = map(copier, value)
    return made


def _dict(copier: Copier, value: dict[Any, Any]) -> dict[Any, Any]:
    made = copier.keep(value, value.copy())
    if not _ATOMS.issuperset(map(type, (*value, *value.values()))):
        made.clear()
        made.update({copier(key): copier(item) for key, item in value.items()})
    return made


def _frozen_items(copier: Copier, value: Any) -> Any:
    if _ATOMS.issuperset(map(type, value)):
        return value
    return getattr(value, "_make", type(value))(map(copier, value))


def _function(copier: Copier, value: FunctionType) -> FunctionType:
    """A function is shared, so it must not have closed over anything that a copy needs its own."""
    copier.keep(value, value)
    for held in [cell.cell_contents for cell in value.__closure__ or ()]:
        if (made := copier(held)) is not held and not (isinstance(made, tuple) and made == held):
            raise UncopyableError(f"a function that has captured a {type(held).__name__}")
    return value


def _built_in_function(copier: Copier, value: BuiltinFunctionType) -> Any:
    owner = copier(value.__self__)
    return value if owner is value.__self__ else getattr(owner, value.__name__)


def _by_library(copier: Copier, value: Any) -> Any:
    try:
        return copy.deepcopy(value, copier.made)
    except (TypeError, copy.Error):
        raise UncopyableError(f"a {type(value).__name__}") from None


_BUILT_IN: Mapping[type, Callable[[Copier, Any], Any]] = {
    list: _list,
    dict: _dict,
    defaultdict: _dict,
    set: lambda copier, value: copier.keep(value, set(map(copier, value))),
    tuple: _frozen_items,
    frozenset: _frozen_items,
    FunctionType: _function,
    BuiltinFunctionType: _built_in_function,
    MethodType: lambda copier, value: MethodType(value.__func__, copier(value.__self__)),
}
