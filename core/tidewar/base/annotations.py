"""What the annotations of a dataclass's fields say. Orders and events are both read this way."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

T = TypeVar("T")


class NamesUnit:
    """Marks a field whose text is the name of a unit."""


UnitName = Annotated[str, NamesUnit()]
"""The type of a field that names a unit. It may be optional, or in a sequence."""


class TypedField(NamedTuple):
    """One field. `default` is `dataclasses.MISSING` if it has none."""

    name: str
    type: Any
    default: Any
    label: str

    @property
    def leaves(self) -> tuple[object, ...]:
        return tuple(leaves(self.type))

    @property
    def is_container(self) -> bool:
        """Whether it is a tuple, a list or the like, of its `leaves`."""
        return _is_container(self.type)

    @property
    def marks(self) -> tuple[object, ...]:
        """Whatever `Annotated` attaches to its type, at any depth."""
        return tuple(_marks(self.type))


def by_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """Remember a function's answer for each class."""
    return cache(function)


@by_class
def typed_fields(kind: type) -> tuple[TypedField, ...]:
    """A dataclass's fields. One whose annotation names something out of scope has the type Any."""
    return tuple(
        TypedField(
            field.name,
            _resolved(kind, field),
            field.default if field.default_factory is MISSING else field.default_factory(),
            str(field.metadata.get("label", field.name.replace("_", " ").capitalize())),
        )
        for field in (fields(kind) if is_dataclass(kind) else ())
    )


def leaves(annotation: object) -> Iterator[object]:
    """The plain types and literal choices inside an annotation."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        yield from arguments
    elif not arguments:
        yield annotation
    else:
        for argument in arguments[:1] if origin is Annotated else arguments:
            yield from leaves(argument)


def _is_container(annotation: object) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _is_container(arguments[0])
    if origin in (Union, UnionType):
        return any(map(_is_container, arguments))
    return origin not in (None, Literal)


def _marks(annotation: object) -> Iterator[object]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from arguments[1:]
    for argument in arguments[:1] if origin is Annotated else arguments:
        yield from _marks(argument)


def _resolved(kind: type, field: Field[Any]) -> Any:
    if type(field.type) is type:
        return field.type
    owner = next(it for it in kind.mro() if field.name in getattr(it, "__annotations__", ()))
    holder = type("Holder", (), {"__annotations__": {"it": field.type}})
    scope = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    try:
        return get_type_hints(holder, scope, include_extras=True)["it"]
    except NameError:
        return Any
