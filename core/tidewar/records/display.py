"""Asks a plugin how its events and units look.

A slip in that code is shown where it happened and stops nothing, because a battle must be the
same whether or not anyone is watching.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, count
from operator import is_not, ne
from typing import Any, cast

from pydantic import ValidationError

from tidewar.base.settings import adapter
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import WayOut
from tidewar.engine.ecs.types import UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Checklist, Condition, Mark, Note, Shape, SheetPart
from tidewar.engine.events.standard import Event
from tidewar.records.format import Entry, UnitState
from tidewar.records.json_data import plain, text

LONG = 16
"""Past this many parts in a sheet, or items in a checklist, changes are written by place."""


def told(event: Event, data: Mapping[str, Any]) -> tuple[str, tuple[Mark, ...]]:
    """An event's line of narration, and its marks."""
    name = type(event).__name__
    tells, line = getattr(type(event), "tell", Event.tell) is not Event.tell, None
    try:
        line = text(event.tell() or "") if tells else _default_line(name, data)
        marks = list(event.marks() or ()) if hasattr(event, "marks") else []
        return line, Entry(event=name, turn=0, marks=plain(marks)).marks if marks else ()
    except Exception as error:
        line = _default_line(name, data) if line is None else line
        return f"{line} ({name} cannot be shown in full: {_reason(error)})".lstrip(), ()


class Sheet:
    """One unit's record sheet. Drawing it again checks only the parts and items that changed."""

    def __init__(self) -> None:
        self._shown: list[Any] = []
        self._given: list[Any] = []
        """The plugin's own part if it equals the one shown. It is then sound, and cannot change."""

    def draw(self, unit: Unit, parts: Callable[[Unit], list[SheetPart]]) -> list[SheetPart]:
        try:
            given = list(parts(unit))
            if _same(given, self._given):
                return self._shown
            padding = [None] * len(given)
            shown, kept = ((old + padding)[: len(given)] for old in (self._shown, self._given))
            for at in compress(count(), map(is_not, given, kept)):
                if not _same(given[at], kept[at]):
                    shown[at] = _redrawn(given[at], shown[at])
                kept[at] = given[at] if _same(given[at], shown[at]) else shown[at]
        except Exception as error:
            return [Note("Sheet", f"cannot be shown: {_reason(error)}")]
        self._shown, self._given = shown, kept
        return shown


def sheet(unit: Unit) -> Sequence[SheetPart | None]:
    """A unit's record sheet as it stands."""
    return Sheet().draw(unit, Unit.sheet)


def sheet_change(old: Sequence[SheetPart], new: Sequence[SheetPart]) -> dict[str, Any]:
    """The keys of a `UnitState` that turn one sheet into another."""
    places = compress(count(), map(is_not, old, new))
    parts = {at: new[at] for at in places if new[at] != old[at]}
    items = {at: found for at in parts if (found := _changed_items(old[at], new[at]))}
    if len(old) == len(new) and (items or len(new) > LONG):
        whole = {at: part for at, part in parts.items() if at not in items}
        return {"parts": whole} | ({"items": items} if items else {})
    return {"sheet": [*map(parts.get, range(min(len(old), len(new)))), *new[len(old) :]]}


def badge(battle: Battle, unit: Unit) -> str:
    """What the objectives have to say of a unit, and whether it is retreating."""
    try:
        said = [each.badge(battle, unit) for each in battle.scenario.objectives]
        if unit.active and (way_out := unit.get(WayOut)) and way_out.fleeing:
            said.append("retreating")
        return text(", ".join(filter(None, said)))
    except Exception as error:
        return f"cannot be shown: {_reason(error)}"


def drawn_as(design: UnitType) -> Shape | None:
    """What a design says that it looks like."""
    try:
        return design.drawn_as()
    except Exception:
        return None


def shape(battle: Battle, unit: Unit) -> Shape | None:
    """The one shape for all of a unit's type. Without a sound one it gets its kind's."""
    own, name = drawn_as(unit.type), unit.blueprint.name
    fellows = (it.blueprint.type for it in battle.scenario.units if it.blueprint.name == name)
    shared = own if all(drawn_as(it) == own for it in fellows) else unit.type.shape
    try:
        return cast(Shape, adapter(Shape).validate_python(plain(shared)))
    except ValidationError:
        return None


def condition(value: object) -> Condition:
    """The wind, the weather or the like. Anything but a sound `Condition` is shown as text."""
    try:
        return cast(Condition, adapter(Condition).validate_python(plain(value)))
    except ValidationError:
        return Condition(str(plain(getattr(value, "text", value))))


def _default_line(name: str, data: Mapping[str, Any]) -> str:
    """Not the event's repr, which can hold addresses and sets in any order."""
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in data.items())})"


def _same(one: object, other: object) -> bool:
    try:
        return bool(one == other)
    except Exception:  # Such as an array where a number should be.
        return False


def _changed_items(old: object, new: object) -> dict[int, tuple[str, bool]]:
    """The items that differ, by place, if these are one long checklist before and after."""
    if type(old) is Checklist and type(new) is Checklist and len(old.items) > LONG:
        with suppress(Exception):  # A list with a slip in it is checked whole, which reports it.
            if (old.label, old.faces, len(old.items)) == (new.label, new.faces, len(new.items)):
                places = compress(count(), map(ne, old.items, new.items))
                return {at: new.items[at] for at in places}
    return {}


def _redrawn(part: Any, before: Any) -> SheetPart | None:
    if not (changed := _changed_items(before, part)):
        return _part(part)
    checked = _part(replace(part, items=tuple(changed.values())))
    if not isinstance(checked, Checklist):
        return _part(part)
    items = list(before.items)
    for at, item in zip(changed, checked.items, strict=True):
        items[at] = item
    return replace(checked, items=tuple(items))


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
