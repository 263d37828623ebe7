"""Changes a TOML text to hold new data, and leaves the rest of it as it was written."""

import json
import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from tidewar.base.errors import InputError
from tidewar.scenario.reading.files import check_nesting
from tidewar.scenario.reading.includes import Document
from tidewar.scenario.writing import toml_item, toml_key
from tidewar.server.workshop.messages import Edit

_Path = Sequence[str | int]
_BY_HAND = "that change does not fit the way this file is written. Make it under File"
_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made."""
    try:
        data = tomli.loads(text)
        for edit in edits:
            if edit.do == "rename":
                data = tomli.loads(text := _renamed(patched(text, data), edit))
            else:
                _make(edit, data)
        return patched(text, data)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise InputError(_BY_HAND) from None


def patched(text: str, data: Document) -> str:
    """The text, changed as little as will make it hold this data."""
    try:
        check_nesting(data)
        document = tomlkit.parse(text)
        _change_table(document, tomli.loads(text), data, ())
        changed = tomlkit.dumps(document)
        for result in (_with_comments(text, changed), changed):
            if _canonical(tomli.loads(result)) == _canonical(data):
                return result
    except (TOMLKitError, ValueError):
        pass
    raise InputError(_BY_HAND)


def _make(edit: Edit, holder: Any) -> None:
    key: Any
    key, *rest = edit.path
    while rest:
        if isinstance(holder, dict):
            if len(rest) > 1 and f"{key}.{rest[0]}" in holder:  # As in [types."h2o.small_ship"].
                key = f"{key}.{rest.pop(0)}"
            if key not in holder and edit.value is None:
                return
            holder.setdefault(key, [] if isinstance(rest[0], int) else {})
        holder, key = holder[key], rest.pop(0)
    if edit.do == "insert":
        holder.insert(key, deepcopy(edit.value))
    elif edit.value is not None:
        holder[key] = deepcopy(edit.value)
    elif isinstance(holder, list) or key in holder:
        del holder[key]


def _renamed(text: str, edit: Edit) -> str:
    """A side or type renamed in its headings. It keeps its place, which gives a side its edge."""
    (section, old), new = edit.path, str(edit.value)
    names = list(tomli.loads(text)[str(section)])
    if new in names:
        raise InputError(f"the name {new!r} is taken")

    def respelt(found: re.Match[str]) -> str:
        return found[1] + toml_key(new) if old in tomli.loads(f"{found[2]} = 0") else found[0]

    text = re.sub(rf"(?m)^([ \t\[]*{re.escape(str(section))} *\. *)({_KEY})", respelt, text)
    if list(tomli.loads(text)[str(section)]) != [new if it == old else it for it in names]:
        raise InputError(_BY_HAND)
    return text


def _change_table(table: Any, old: Document, new: Document, path: _Path) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key not in old:
            _add(table, key, value, (*path, key))
        else:
            _change(table, key, old[key], value, (*path, key))


def _change(holder: Any, key: str | int, old: Any, new: Any, path: _Path) -> None:
    if _canonical(old) == _canonical(new):
        return None
    item = holder[key]
    # tomlkit spaces the keys that it adds to a line badly, so such a line is written afresh.
    one_line = isinstance(item, InlineTable | Array) and "\n" not in item.as_string()
    if isinstance(old, dict) and isinstance(new, dict):
        if not one_line or old.keys() == new.keys():
            return _change_table(item, old, new, path)
    elif isinstance(old, list) and isinstance(new, list) and old and new and not one_line:
        return _change_list(item, old, new, path)
    if isinstance(holder, dict) and (isinstance(item, AoT) or isinstance(old, dict) > one_line):
        del holder[key]
    in_line = isinstance(holder, InlineTable | Array) or (one_line and bool(old))
    holder[key] = toml_item(new, in_line)
    return None


def _change_list(items: Any, old: list[Any], new: list[Any], path: _Path) -> None:
    matcher = SequenceMatcher(None, [*map(_canonical, old)], [*map(_canonical, new)], False)
    for _, start, stop, first, last in reversed(matcher.get_opcodes()):
        paired = min(stop - start, last - first)
        for place in reversed(range(start + paired, stop)):
            del items[place]
        for place, value in enumerate(new[first + paired : last], start + paired):
            if isinstance(items, AoT):
                items.insert(place, _section(value, (*path, place)))
            else:
                items.insert(place, toml_item(value, in_line=True))
        for place in range(start, start + paired):
            _change(items, place, old[place], new[first + place - start], (*path, place))


def _add(table: Any, key: str, value: Any, path: _Path) -> None:
    in_line = isinstance(table, InlineTable)
    if not in_line and _is_section(value, path):
        table[key] = _section(value, path)
    else:
        table[key] = toml_item(value, in_line)


def _is_section(value: Any, path: _Path) -> bool:
    """Whether a new table gets a heading of its own, as it would in the bundled files."""
    owned = path[0] in ("tables", "objectives") or (path[0] == "types" and path[-1] != "helm")
    return isinstance(value, dict) and len(path) <= (3 if owned else 2 if path[0] == "sides" else 1)


def _section(fields: Document, path: _Path) -> Any:
    bare = all(_is_section(it, (*path, key)) for key, it in fields.items())
    table = tomlkit.table(is_super_table=bare and bool(fields))
    _change_table(table, {}, fields, path)
    return table


def _canonical(value: Any) -> str:
    """Equal for equal data. It tells 1 from true, and takes nan for nan."""
    return json.dumps(value, sort_keys=True, default=str)


def _with_comments(old: str, new: str) -> str:
    """tomlkit takes the comments above a heading to end the section before it. Undo the harm."""
    before, after = old.split("\n"), new.split("\n")
    lines: list[str] = []
    for kind, start, stop, first, last in SequenceMatcher(None, before, after).get_opcodes():
        fresh, place = after[first:last], len(lines)
        if kind == "insert" and "".join(before[start : start + 1]).startswith("["):
            while place and lines[place - 1].lstrip()[:1] in ("", "#"):
                place -= 1
            if place < len(lines) and (added := "\n".join(fresh).strip("\n")):
                fresh = [""] * added.startswith("[") + added.split("\n")
        lines[place:place] = fresh
        lines += [it for it in before[start:stop] if it.lstrip()[:1] == "#" and it not in fresh]
    return "\n".join(lines)
