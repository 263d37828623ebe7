"""Asks a plugin how its events and units look.

A slip in that code is shown where it happened and stops nothing, because a battle must be the
same whether or not anyone is watching.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import WayOut
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Condition, Mark, Note, Shape, SheetPart
from tidewar.engine.events.standard import Event
from tidewar.records.format import Entry, UnitState
from tidewar.records.json_data import plain, text


def told(event: Event, data: Mapping[str, Any]) -> tuple[str, tuple[Mark, ...]]:
    """An event's line of narration, and its marks."""
    name = type(event).__name__
    # The default line is the event's repr, which can hold addresses and sets in any order.
    line = f"{name}({', '.join(f'{key}={value!r}' for key, value in data.items())})"
    try:
        if getattr(type(event), "tell", Event.tell) is not Event.tell:
            line = text(event.tell() or "")
        marks = list(event.marks() or ()) if hasattr(event, "marks") else []
        return line, Entry(event=name, turn=0, marks=plain(marks)).marks if marks else ()
    except Exception as error:
        return f"{line} ({name} cannot be shown in full: {_reason(error)})".lstrip(), ()


def sheet(
    unit: Unit, parts: Callable[[Unit], list[SheetPart]] = Unit.sheet
) -> Sequence[SheetPart | None]:
    """A unit's record sheet as it stands."""
    try:
        return [_part(part) for part in parts(unit)]
    except Exception as error:
        return [Note("Sheet", f"cannot be shown: {_reason(error)}")]


def badge(battle: Battle, unit: Unit) -> str:
    """What the objectives have to say of a unit, and whether it is retreating."""
    try:
        said = [each.badge(battle, unit) for each in battle.scenario.objectives]
        if unit.active and (way_out := unit.get(WayOut)) and way_out.fleeing:
            said.append("retreating")
        return text(", ".join(filter(None, said)))
    except Exception as error:
        return f"cannot be shown: {_reason(error)}"


def shape(unit: Unit) -> Shape | None:
    """The shape that a unit's type declares. Without a sound one it gets its kind's."""
    try:
        return TypeAdapter(Shape).validate_python(plain(unit.type.shape))
    except ValidationError:
        return None


def condition(value: object) -> Condition:
    """The wind, the weather or the like. Anything but a sound `Condition` is shown as text."""
    try:
        return TypeAdapter(Condition).validate_python(plain(value))
    except ValidationError:
        return Condition(str(plain(getattr(value, "text", value))))


def _part(part: SheetPart) -> SheetPart | None:
    try:
        return UnitState(sheet=[plain(part)]).sheet[0]  # type: ignore[arg-type]
    except ValidationError as error:
        return Note(text(getattr(part, "label", "Sheet")), f"cannot be shown: {_reason(error)}")


def _reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{first['loc'][-1]}: {first['msg']}"
    return text(f"{type(error).__name__}: {error}")
