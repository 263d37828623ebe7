"""Compares a record with the same battle played again: how it was played, and how it is told.

Only what the record holds is compared, so an event may gain fields. Keys may be in any order.
"""

import json
import re
from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from math import dist, isclose
from typing import Any

from tidewar.engine.events.display import Boxes, Checklist, Gauge
from tidewar.engine.events.standard import BattleEnded, Told, TurnBegan, place
from tidewar.records.format import Entry, Foot, Head, UnitState, advance, standing
from tidewar.records.json_data import DECIMALS

_LAST_DIGIT = 2 * 10**-DECIMALS
"""Platforms' sines differ in their last digits, which can tip a rounded number either way."""
_SLACK = 1e-4
"""The inches or degrees by which a unit may differ."""

Units = dict[str, UnitState]
Lines = tuple[Head, Sequence[Entry], Foot]


def difference_in_play(
    recorded: Sequence[Entry], foot: Foot, today: Sequence[Entry]
) -> tuple[int, str] | None:
    """The last turn whose start both show alike, or 0, and the first difference after that.

    Play is the orders, the numbers and names in each event, and the units as each turn begins
    and at the end. Words may change, and new events may come between the recorded ones.
    """
    units = standing(recorded)
    names = {*units, *(unit.side for unit in units.values())}
    events = defaultdict[tuple[int, str], deque[Entry]](deque)
    for entry in today:
        events[entry.turn, entry.event].append(entry)
    moments = {(it.turn, it.event): now for it, now in _with_units(today) if _is_moment(it)}
    last = 0
    for entry, was in _with_units(recorded):
        key = entry.turn, entry.event
        when = f"by turn {entry.turn}" if entry.event == TurnBegan.__name__ else f"in turn {last}"
        if _is_moment(entry):
            if key not in moments:
                return last, f"{when} the battle takes another course"
            if why := _units_difference(was, moments[key]):
                return last, f"{when} {why}"
        if why := _missing(entry, events[key], names):
            return last, f"{when} {why}"
        last = entry.turn if _is_moment(entry) else last
    why = _units_difference(units, standing(today)) if foot.paused else ""
    return (last, f"in turn {last} {why}") if why else None


def difference_in_telling(recorded: Lines, today: Lines) -> str:
    """The first thing that the record says and today's does not, line by line."""
    (head, entries, foot), (new_head, new_entries, new_foot) = recorded, today
    was: Units = {}
    now: Units = {}
    for number, entry in enumerate(entries, 1):
        where = f"event {number}, {entry.event} on turn {entry.turn}, differs"
        if number > len(new_entries):
            ending = new_foot.failure or f"the battle {'is over' if new_foot.result else 'waits'}"
            return f"{where}\n  recorded: {_line(entry)}\n  now:      {ending}"
        other = new_entries[number - 1]
        advance(was, entry)
        advance(now, other)
        if found := _compare(_told(entry, entry, was), _told(other, entry, now)):
            return f"{where}: {found}\n  recorded: {_line(entry)}\n  now:      {_line(other)}"
    if foot.result or foot.failure is not None:
        if extra := new_entries[len(entries) :]:
            return f"the record ends after event {len(entries)}, and now follows: {_line(extra[0])}"
        if found := _compare(foot.written().get("result"), new_foot.written().get("result")):
            return f"the result differs: {found}"
    tables = (it.model_dump(mode="json", include={"sea", "sides"}) for it in (head, new_head))
    found = _compare(next(tables), next(tables))
    return f"the table differs: {found}" if found else ""


def _told(entry: Entry, recorded: Entry, units: Units) -> dict[str, Any]:
    """An entry, with whatever the recorded one redraws as it stands by then."""
    redrawn = {}
    for name in recorded.units.keys() & units:
        keys = recorded.units[name].model_fields_set
        keys = keys - {"parts", "items"} | {"sheet"} if keys & {"parts", "items"} else keys
        redrawn[name] = units[name].model_dump(mode="json", include=keys)
    told = {"event": entry.event, "data": entry.data, "text": entry.text} | entry.written()
    return told | {"about": None, "units": dict(sorted(redrawn.items()))}


def _missing(entry: Entry, candidates: deque[Entry], names: Container[object]) -> str:
    """Take the first of today's events that shows the same play, or say how the next differs."""
    if entry.event == Told.__name__ and not _numbers(entry):
        return ""
    why = ""
    while candidates:
        other = candidates.popleft()
        if entry.event == Told.__name__:
            now = iter(_numbers(other))
            differs = not all(number in now for number in _numbers(entry))
        elif entry.answer:
            differs = bool(_compare(entry.written()["answer"], other.written().get("answer")))
        else:
            kept = {key: it for key, it in entry.data.items() if key in other.data}
            differs = bool(_compare(kept, other.data, names=names))
        if not differs:
            return ""
        why = why or f'"{_line(entry)}" is now "{_line(other)}"'
    return why or f'"{_line(entry)}" no longer happens'


def _numbers(entry: Entry) -> list[str]:
    """A line of plain narration has no fields, and shows its dice only in its text."""
    return re.findall(r"\d+", entry.text)


def _compare(was: Any, now: Any, at: str = "", names: Container[object] | None = None) -> str:
    """The first recorded value that differs. Given `names`, any other text may be reworded."""
    if isinstance(was, dict) and isinstance(now, dict):
        pairs = [(key, value, now.get(key)) for key, value in was.items()]
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        pairs = list(zip(range(len(now)), was, now, strict=True))
    else:
        if isinstance(was, int | float) and isinstance(now, int | float):
            same = max(abs(was), abs(now)) < 2**63 and isclose(was, now, abs_tol=_LAST_DIGIT)
        else:
            same = names is not None and type(was) is type(now) is str and was not in names
        then, today = (json.dumps(each, ensure_ascii=False)[:200] for each in (was, now))
        return "" if same or was == now else f"{at or 'it'} was {then} and is now {today}"
    found = (_compare(a, b, f"{at}.{key}".lstrip("."), names) for key, a, b in pairs if a != b)
    return next(filter(None, found), "")


def _line(entry: Entry) -> str:
    return entry.text or entry.event


def _is_moment(entry: Entry) -> bool:
    """Whether every unit has just been redrawn."""
    return entry.event in (TurnBegan.__name__, BattleEnded.__name__)


def _with_units(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Units]]:
    """Each entry, and at a moment the units as they stood before it."""
    units: Units = {}
    for entry in entries:
        yield entry, dict(units) if _is_moment(entry) else {}
        advance(units, entry)


def _units_difference(was: Units, now: Units) -> str:
    was, now = (
        {name: it for name, it in units.items() if it.on_table or it.kind != "ordnance"}
        for units in (was, now)
    )
    found = ((name, _unit_difference(was.get(name), now.get(name))) for name in now | was)
    return next((f"{name} {why}" for name, why in found if why), "")


def _unit_difference(was: UnitState | None, now: UnitState | None) -> str:
    if was is None or now is None:
        return "was not there, and now is" if was is None else "was there, and now is not"
    if (was.status == "active", was.on_table) != (now.status == "active", now.on_table):
        return f"was {was.status}, and is now {now.status}"
    if was.damage_taken != now.damage_taken:
        return f"had taken {was.damage_taken:g} damage, and now has {now.damage_taken:g}"
    if dist(was.at, now.at) > _SLACK or abs((was.heading - now.heading + 180) % 360 - 180) > _SLACK:
        then, today = (f"{place(it.at)} heading {it.heading:.0f}°" for it in (was, now))
        return f"was at {then}, and is now at {today}"
    before, after = _figures(was), _figures(now)
    changed = [key for key in before if before[key] != after.get(key, before[key])]
    return f"has a different entry for {changed[0][0]} on its sheet" if changed else ""


def _figures(unit: UnitState) -> dict[tuple[str, str, int], object]:
    """What a sheet counts. Its words may have changed."""
    found: dict[tuple[str, str, int], object] = {}
    for part in unit.sheet:
        if isinstance(part, Checklist):
            found[part.label, part.kind, len(part.items)] = sum(works for _, works in part.items)
        elif isinstance(part, Boxes | Gauge):
            found[part.label, part.kind, 0] = (
                part.crossed if isinstance(part, Boxes) else part.value
            )
    return found
