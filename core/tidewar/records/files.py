"""Writes record files, and reads one that may be cut off, saved by an editor, or a stranger's."""

import codecs
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from tidewar.base import limits
from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.base.paths import without_folders
from tidewar.base.spelling import quoted
from tidewar.records.format import FORMAT, SIGNATURE, Entry, Foot, Head, Model
from tidewar.records.migration import migrated
from tidewar.scenario.reading.files import NOT_UNICODE, read_bytes

RECORD_BYTES = 500_000_000
LINE_CHARACTERS = 30_000_000

_NOT_A_RECORD = "is not a battle record. Write one with: tidewar run SCENARIO --log FILE"

M = TypeVar("M", bound=Model)


def write_lines(path: FilePath, head: Head, entries: Sequence[Entry], foot: Foot) -> None:
    """Write a record, whole or not at all."""
    check_outputs([], record=path)
    head = head.model_copy(update={"command": without_folders(head.command)})
    if foot.failure:  # Its last line is a command too.
        foot = Foot(failure=without_folders(foot.failure))
    with replacing(path) as file:
        for line in (head, *entries, foot):
            if line.model_fields_set:
                file.write(line.model_dump_json(exclude_unset=True) + "\n")


def read_lines(path: FilePath) -> tuple[Head, list[Entry], Foot]:
    """A record's checked lines. Errors give the line and the cause, never the contents."""
    try:
        return _assemble(_objects(_text(Path(path).expanduser())))
    except OSError as error:
        why = f"cannot be read: {error.strerror}"
    except UnicodeError:
        why = f"is {NOT_UNICODE}"
    except ValueError as error:
        why = str(error)
    raise InputError(f"{os.fspath(path)}: {why}.")


def _text(path: Path) -> str:
    data = read_bytes(path, RECORD_BYTES)
    if data.startswith(b"SQLite format 3"):
        raise ValueError("is a study, not a battle record. Show it with: tidewar report")
    # Never told that the input is final, so that a character cut in two is dropped.
    return codecs.getincrementaldecoder(json.detect_encoding(data))().decode(data)


def _assemble(objects: Iterator[tuple[int, Any]]) -> tuple[Head, list[Entry], Foot]:
    number, first = next(objects, (1, None))
    head = _head(number, first)
    entries, foot = [], None
    for number, value in objects:
        if foot is not None and not isinstance(value, Foot):
            raise ValueError(f"line {number} comes after the battle's end. A record holds one")
        if isinstance(value, Foot):
            foot = foot or value
        elif isinstance(value, dict) and "event" not in value and value.keys() & Foot.model_fields:
            foot = _checked(Foot, number, value)
        else:
            entries.append(_checked(Entry, number, value))
    if head.format < FORMAT:
        head, foot = migrated(head, foot, first)
    return head, entries, foot or Foot()


def _head(number: int, value: Any) -> Head:
    if not isinstance(value, dict) or value.get("tidewar") != SIGNATURE:
        raise ValueError(_NOT_A_RECORD)
    version = value.get("format")
    if isinstance(version, int | float) and version > FORMAT:
        raise ValueError(
            f"the record is format {quoted(version)}, and this Tidewar reads up to format "
            f"{FORMAT}. Upgrade Tidewar"
        )
    return _checked(Head, number, value)


def _checked(kind: type[M], number: int, value: object) -> M:
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(key)[:40] for key in first["loc"]) or "the line"
        known = {"union_tag_invalid": "its kind is unknown", "model_type": "should be an object"}
        why = known.get(first["type"], first["msg"].removeprefix("Value error, "))
        raise ValueError(f"line {number} is damaged: {place}: {why}") from None


def _objects(text: str) -> Iterator[tuple[int, Any]]:
    """Each line's JSON. Only the last line may be cut short, and gives an empty `Foot`."""
    lines = [line.strip(" \t\0\x1a\ufeff") for line in re.split(r"\r\n?|\n", text)]
    if max(map(len, lines)) > LINE_CHARACTERS:
        raise ValueError(f"has a line past the limit of {LINE_CHARACTERS:,} characters")
    numbers = [number for number, line in enumerate(lines, 1) if line]
    for number in numbers:
        try:
            yield number, from_json(lines[number - 1], allow_inf_nan=False)
        except ValueError:
            first, last = number == numbers[0], number == numbers[-1]
            if first and SIGNATURE not in lines[number - 1][:40]:
                raise ValueError(_NOT_A_RECORD) from None
            cut = last and _is_cut_short(lines[number - 1])
            if first and cut:
                raise ValueError("is cut off in its first line, so nothing can be shown") from None
            if not cut:
                deep = f"is nested past the limit of {limits.NESTING} deep"
                raise ValueError(
                    f"line {number} is damaged: it is not strict JSON, or {deep}"
                ) from None
            yield number, Foot()


def _is_cut_short(line: str) -> bool:
    try:
        return isinstance(from_json(line, allow_partial=True), dict)
    except ValueError:
        return False
