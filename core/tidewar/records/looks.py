"""Asks a plugin how its events and units look.

A slip in that code is shown where it happened and stops nothing, because a battle must be the
same whether or not anyone is watching.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tidewar.engine.ecs.units import Unit
from tidewar.engine.events import looks as display
from tidewar.engine.events.standard import Event
from tidewar.records.format import Condition, Mark, Note, Shape, SheetPart
from tidewar.records.plain import attributes, plain, text

_KINDS = (display.Boxes, display.Gauge, display.Checklist, display.Note, display.Ring, display.Beam)
_WORDS = frozenset({"label", "text"})


def told(event: Event, data: Mapping[str, Any]) -> tuple[str, tuple[Mark, ...]]:
    """An event's line of narration, and its marks."""
    name = type(event).__name__
    # The default line is the event's repr, which can hold addresses and sets in any order.
    line = f"{name}({', '.join(f'{key}={value!r}' for key, value in data.items())})"
    try:
        if getattr(type(event), "tell", Event.tell) is not Event.tell:
            line = text(event.tell() or "")
        marks = event.marks() if hasattr(event, "marks") else ()
        return line, _marks().validate_python([_data(mark) for mark in marks or ()])
    except Exception as error:
        return f"{line} ({name} cannot be shown in full: {_reason(error)})".lstrip(), ()


def sheet(unit: Unit, known: dict[str, SheetPart]) -> Sequence[SheetPart]:
    """A unit's record sheet as it stands. `known` keeps the parts already checked, by repr."""
    try:
        parts = [(repr(part), part) for part in unit.sheet()]
        return [known.get(key) or known.setdefault(key, _part(part)) for key, part in parts]
    except Exception as error:
        return [_apology("Sheet", error)]


def shape(unit: Unit) -> Shape | None:
    """The shape that a unit's type declares. Without a sound one it gets its kind's."""
    try:
        return Shape.model_validate(plain(unit.type.shape)) if unit.type.shape else None
    except ValidationError:
        return None


def condition(value: object) -> Condition:
    """The wind, the weather or the like. Anything but a sound `Condition` is shown as text."""
    try:
        return Condition.model_validate(plain(value))
    except ValidationError:
        return Condition(text=str(plain(getattr(value, "text", value))))


def _part(part: object) -> SheetPart:
    try:
        return _parts().validate_python(_data(part))
    except ValidationError as error:
        return _apology(text(getattr(part, "label", "Sheet")), error)


def _data(thing: object) -> dict[str, Any]:
    kind = next((each for each in _KINDS if isinstance(thing, each)), type(thing))
    data = {
        key: text(value) if key in _WORDS else plain(value)
        for key, value in attributes(thing).items()
    }
    return data | {"kind": kind.__name__.lower()}


def _apology(label: str, error: Exception) -> Note:
    return Note(kind="note", label=label, text=f"cannot be shown: {_reason(error)}")


def _reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return text(f"{type(error).__name__}: {error}")


@cache
def _marks() -> TypeAdapter[tuple[Mark, ...]]:
    return TypeAdapter(tuple[Mark, ...])


@cache
def _parts() -> TypeAdapter[SheetPart]:
    return TypeAdapter(SheetPart)
