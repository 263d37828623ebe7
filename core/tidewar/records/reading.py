"""Reads a record file, which may be cut off, saved again by an editor, or a stranger's."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from tidewar.base import limits
from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath
from tidewar.base.spelling import quoted
from tidewar.records.format import FORMAT, SIGNATURE, Entry, Foot, Head, Model

RECORD_BYTES = 500_000_000
LINE_CHARACTERS = 30_000_000

_CHUNK = 1 << 20
_NOT_A_RECORD = "is not a battle record. Write one with: tidewar run SCENARIO --log FILE"

M = TypeVar("M", bound=Model)


def read_lines(path: FilePath) -> tuple[Head, list[Entry], Foot]:
    """A record's checked lines. Errors give the line and the cause, never the contents."""
    try:
        with Path(path).expanduser().open("rb") as file:
            if file.peek(16).startswith(b"SQLite format 3"):
                raise ValueError("is a study, not a battle record. Show it with: tidewar report")
            return _assemble(_objects(file))
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{os.fspath(path)}: {error}.") from None


def _assemble(objects: Iterator[tuple[int, Any]]) -> tuple[Head, list[Entry], Foot]:
    head = _head(*next(objects, (1, None)))
    entries, foot = [], None
    for number, value in objects:
        if foot is not None:
            raise ValueError(f"line {number} comes after the battle's end. A record holds one")
        if isinstance(value, dict) and "event" not in value and value.keys() & Foot.model_fields:
            foot = _checked(Foot, number, value)
        else:
            entries.append(_checked(Entry, number, value))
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


def _objects(file: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Each line's JSON. Only the last line may be cut short."""
    begun, unfinished = False, None
    for number, line in enumerate(_lines(file), 1):
        if not (line := line.strip(" \t\r\0\x1a\ufeff")):
            continue
        if unfinished:
            raise ValueError(f"line {unfinished} is damaged: it stops short")
        try:
            value = from_json(line, allow_inf_nan=False)
        except ValueError as error:
            cut = str(error).startswith("EOF")
            if begun and cut:
                unfinished = number
                continue
            raise ValueError(_explain(error, number, begun or SIGNATURE in line[:40])) from None
        begun = True
        yield number, value


def _explain(error: ValueError, number: int, ours: bool) -> str:
    if not ours:
        return _NOT_A_RECORD
    if str(error).startswith("EOF"):
        return "the record is incomplete: it is cut off in its first line, so nothing can be shown"
    if "recursion" in str(error):
        return f"line {number} is nested past the limit of {limits.NESTING} deep"
    return f"line {number} is damaged: it is not JSON"


def _lines(file: BinaryIO) -> Iterator[str]:
    size, rest = 0, ""
    chunk = file.read(_CHUNK)
    # Never told that the input is final, so that a character cut in two is dropped.
    characters = codecs.getincrementaldecoder(json.detect_encoding(chunk))()
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    while chunk:
        size += len(chunk)
        if max(size, os.fstat(file.fileno()).st_size) > RECORD_BYTES:
            raise ValueError(f"is larger than the limit of {RECORD_BYTES:,} bytes")
        try:
            first, *others = decoder.decode(chunk).split("\n")
        except UnicodeError:
            raise ValueError(
                "is not UTF-8 or UTF-16 text. If it is a record in a legacy encoding such as "
                "Windows-1252 (ANSI), save it as UTF-8"
            ) from None
        if len(rest) + len(first) > LINE_CHARACTERS:
            raise ValueError(f"has a line past the limit of {LINE_CHARACTERS:,} characters")
        *whole, rest = rest + first, *others
        yield from whole
        chunk = file.read(_CHUNK)
    yield rest
