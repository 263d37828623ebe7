"""`--set KEY=VALUE`: a dotted path into the scenario, and a value to put there."""

import json
import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from itertools import chain
from pathlib import PurePath
from typing import Any

import tomli

from tidewar.base import limits
from tidewar.base.errors import InputError, Problem
from tidewar.base.spelling import fold, match, quoted, unknown
from tidewar.scenario.reading.files import check_nesting
from tidewar.scenario.reading.includes import Document, Includes, unquote
from tidewar.scenario.reading.unit_names import names_of, stem_of

_STEP = re.compile(r'\s*(?:"((?:[^"]|"")*+)"|([^."]*))\s*(\.|\Z)')
_LONGEST = 100_000


def parse_settings(texts: Iterable[str]) -> dict[str, Any]:
    """Read `KEY=VALUE` texts. A later one for the same key wins, but includes add up."""
    found: dict[str, Any] = {}
    for key, value in map(split_setting, texts):
        while is_include(key) and key in found:
            key += " "
        found.pop(key, None)  # So that it also follows any wildcard in between.
        found[key] = parse_value(value)
    return found


def is_include(key: object) -> bool:
    """Whether a key names a file to lay over the scenario. Spaces tell several such keys apart."""
    return str(key).strip() == "include"


def format_setting(key: str, value: Any) -> str:
    """The `KEY=VALUE` that `parse_settings` reads as this."""
    return f"{str(key).strip()}={format_value(value)}"


def split_setting(text: str) -> tuple[str, str]:
    """The key and the unread value of `KEY=VALUE`."""
    found = re.fullmatch(r'((?:"[^"]*+"|[^="])++)=(.*)', text, re.DOTALL)
    if not (found and found[1].strip() and found[2].strip()):
        raise InputError(f"{quoted(text)} should be KEY=VALUE, as in turns=20")
    return found[1].strip(), found[2].strip()


def parse_value(text: str) -> Any:
    """A TOML value. Plain words need no quotes, in a list either: `[guided, heat]`."""
    if len(text) > _LONGEST:
        raise InputError(f"a value is limited to {_LONGEST:,} characters")
    text = re.sub(r"^[\u2010-\u2015\u2212](?=\d)", "-", text.strip())
    try:
        parsed = tomli.loads(f"value = {text}")
    except (ValueError, RecursionError):
        if words := re.fullmatch(r"\[([^\[\]{}\"']*)\]", text):
            return [parse_value(word) for word in words[1].split(",") if word.strip()]
        return text
    value = parsed["value"]
    commented = "#" in text and isinstance(value, int | float)
    ordinary = isinstance(value, str | int | float | list | dict)
    return value if len(parsed) == 1 and ordinary and not commented else text


def format_value(value: Any) -> str:
    """The text that `parse_value` reads as this value."""
    if isinstance(value, str) and value and parse_value(value) == value:
        return value
    return _as_toml(value)


def _as_toml(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{_as_toml(str(key))} = {_as_toml(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)


def as_data(value: Any) -> Any:
    """A copy of a Python value in the plain forms that a TOML file would give."""
    if isinstance(value, Mapping):
        return {str(key): as_data(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(each) for each in value]
    if isinstance(value, PurePath):
        return str(value)
    return value.tolist() if hasattr(value, "tolist") else value  # numpy's numbers and arrays


def apply_overrides(
    document: Document, overrides: Mapping[str, Any], includes: Includes, problems: list[Problem]
) -> Document:
    """A copy of the document with each override made, in order. `includes` reads any files."""
    document = deepcopy(document)
    for key, value in overrides.items():
        if is_include(key):
            document = includes.lay_over(unquote(document), as_data(value))
            continue
        includes.origins[str(key)] = "--set"
        try:
            check_nesting(value)
            _assign(document, [], split_key(str(key)), as_data(value))
        except ValueError as error:
            problems.append(Problem(f"--set {key}"[:200], str(error)))
    return unquote(document)


def join_key(*steps: str | int) -> str:
    """The dotted key with these steps, whatever marks a name among them holds."""
    doubled = (str(step).replace('"', '""') for step in steps)
    return ".".join(f'"{step}"' if re.search(r'[."=]', step) else step for step in doubled)


def split_key(key: str) -> list[str]:
    """The steps of a dotted key. In a quoted step, two quotes stand for one."""
    steps: list[str] = []
    position, more = 0, True
    while more:
        found = _STEP.match(key, position)
        step = (found[1] or found[2] or "").replace('""', '"').strip() if found else ""
        if not found or not step or len(steps) >= limits.NESTING:
            raise ValueError("should be a dotted path, as in sea.width")
        steps.append(step)
        position, more = found.end(), bool(found[3])
    if steps[0] == "include" and steps[1:]:
        raise ValueError("should be include=F.toml")
    return steps


def _assign(holder: Any, path: list[str], steps: list[str], value: object) -> None:
    """Follow `steps` from `holder`, which lies at `path`, and put the value at their end."""
    steps = _with_dotted_name(holder, path, steps)
    for slot in _slots(holder, path, steps):
        if len(steps) == 1:
            holder[slot] = deepcopy(value)
        else:
            inner = holder[slot] if isinstance(holder, list) else holder.setdefault(slot, {})
            _assign(inner, [*path, str(slot)], steps[1:], value)


def _with_dotted_name(holder: Any, path: list[str], steps: list[str]) -> list[str]:
    """The steps, with the first few joined if they spell a name such as `St. Elmo`."""
    names: Iterable[str] = ()
    if path == ["sides"] and isinstance(holder, dict):
        names = holder
    elif path[-1:] == ["units"] and isinstance(holder, list):
        side = path[1] if path[0] == "sides" else None
        entries = [entry for entry in holder if isinstance(entry, dict)]
        names = chain(*names_of(side, entries), (stem_of(side, entry) for entry in entries))
    dotted = [name for name in names if "." in name]
    for length in range(len(steps), 1, -1):
        if name := match(".".join(steps[:length]), dotted):
            return [name, *steps[length:]]
    return steps


def _slots(holder: Any, path: list[str], steps: list[str]) -> Iterable[Any]:
    """The keys or list places that the first step means. `*` is every side, or every entry."""
    step, last = steps[0], len(steps) == 1
    if isinstance(holder, list):
        if path != ["sea", "units"] and not (len(path) == 3 and path[::2] == ["sides", "units"]):
            return [_list_slot(holder, step)]
        holder[:] = [{"type": entry} if isinstance(entry, str) else entry for entry in holder]
        if step == "*" and holder:
            return range(len(holder))
        side = path[1] if path[0] == "sides" else None
        return [_unit_slot(holder, side, step, last or steps[1] == "count")]
    if not isinstance(holder, dict):
        raise ValueError(f"{'.'.join(path)} is a single value, with no {quoted(step)} in it")
    if step in holder:
        return [step]
    if path == ["sides"] and not last:
        if step != "*" and match(step, holder) is None:
            raise ValueError(unknown("side", step, holder))
        return [name for name in holder if step == "*" or fold(name) == fold(step)]
    return [match(step, holder) or step] if path[:1] == ["types"] else [step]


def _list_slot(items: list[Any], step: str) -> int:
    if not (step.isascii() and step.isdigit() and 1 <= int(step[:9]) <= len(items)):
        raise ValueError(f"{quoted(step)} should be a place in the list, from 1 to {len(items)}")
    return int(step) - 1


def _unit_slot(entries: list[Any], side: str | None, step: str, whole: bool) -> int:
    """Find a unit or a group by name, or an entry by number. One unit is split from its group."""
    if not all(isinstance(entry, dict) for entry in entries):
        return _list_slot(entries, step)
    wanted, names = fold(step), names_of(side, entries)
    groups = [index for index, entry in enumerate(entries) if fold(stem_of(side, entry)) == wanted]
    if len(groups) == 1:
        return groups[0]
    for index, members in enumerate(names):
        if member := match(step, members):
            if len(members) == 1:
                return index
            if whole:
                raise ValueError(f"that is one of a group. Name {stem_of(side, entries[index])!r}")
            entry = {key: value for key, value in entries[index].items() if key != "count"}
            entries[index : index + 1] = [
                deepcopy(entry) | ({"name": name} if "name" in entry else {}) for name in members
            ]
            return index + members.index(member)
    if step.isdigit():
        return _list_slot(entries, step)
    raise ValueError(unknown("unit", step, (name for members in names for name in members)))
