"""The scenario files of one folder: which they are, and one that is open, with its history."""

import json
import os
import re
from collections import deque
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from tidewar.base import limits
from tidewar.base.errors import InputError, ScenarioError
from tidewar.base.outputs import opening_text, replacing, unused_path
from tidewar.base.spelling import quoted
from tidewar.scenario.reading.files import read_bytes, read_toml
from tidewar.server.messages import StaleError

UNDOS = 200
CHANGED = "the file was changed elsewhere. This is how it now stands, without your last change"


def is_scenario(path: Path, folder: Path) -> bool:
    """Whether this is a scenario in the folder, sound or not, and no other program's TOML."""
    real = Path(os.path.realpath(path))
    if not (real.is_relative_to(folder) and real.suffix.lower() == ".toml" and real.is_file()):
        return False
    with suppress(ScenarioError):
        keys = read_toml(real).keys()
        return not keys or bool(keys & {"sides", "rulesets", "include"})
    with suppress(OSError):
        return bool(re.search(r"\bsides\.|\[sides|rulesets", opening_text(real, limits.FILE_BYTES)))
    return False


def create(folder: Path, title: str, data: bytes) -> Path:
    """A file that holds this: a new one, unless an earlier copy is still as it was made."""
    path = unused_path(folder, title, ".toml")
    for earlier in sorted(folder.glob(f"{path.stem.rpartition('-')[0]}-*.toml")):
        if is_scenario(earlier, folder) and _read(earlier) == data:
            return earlier
    if path.is_symlink():
        raise InputError(f"cannot write {path.name}: a broken link has that name")
    with replacing(path) as file:
        file.buffer.write(data)
    return path


class ScenarioFile:
    """An open file. Every change is on disk at once, and none is written over another's."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self._folder, self.data = path, folder, _read(path)
        self.past: deque[bytes] = deque(maxlen=UNDOS)
        self.future: list[bytes] = []
        self._gesture = ""

    @property
    def text(self) -> str:
        """With plain line ends, and with no byte order mark."""
        return "".join(map(_plain, self._split()[1]))

    def refresh(self) -> None:
        """Take up a change that was made elsewhere. Undo cannot reach back past it."""
        if (data := self._on_disk()) != self.data:
            self.data, self.future, self._gesture = data, [], ""
            self.past.clear()

    def continues(self, gesture: str) -> bool:
        """Whether a change would be undone together with the last."""
        return bool(gesture) and gesture == self._gesture

    def save(self, text: str, gesture: str = "") -> None:
        """Lines that are as they were keep their bytes. New ones follow the file's habits."""
        opening, old, closing, codec = self._split()
        ending = re.search(r"\r+\n?|\n|$", "".join(old[:1]))[0] or "\n"  # type: ignore[index]
        new, lines = re.findall(r"[^\n]*\n|[^\n]+", text), list[str]()
        matcher = SequenceMatcher(None, [*map(_plain, old)], new)
        for kind, start, stop, first, last in matcher.get_opcodes():
            fresh = [line.replace("\n", ending) for line in new[first:last]]
            lines += old[start:stop] if kind == "equal" else fresh
        data = "".join([opening, *lines, closing]).encode(codec, "surrogateescape")
        if len(data) > limits.FILE_BYTES:
            raise InputError(f"a scenario is limited to {limits.FILE_BYTES:,} bytes")
        if data != self.data:
            same_change, before = self.continues(gesture), self._write(data)
            if not same_change:
                self.past.append(before)
            self.future, self._gesture = [], gesture

    def undo(self) -> None:
        if self.past:
            self.future.append(self._write(self.past[-1]))
            self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self._write(self.future[-1]))
            self.future.pop()

    def _write(self, data: bytes) -> bytes:
        """Returns what the file held."""
        self._on_disk()
        if not os.access(self.path, os.W_OK):
            raise InputError(f"{self.path.name} is read-only")
        with replacing(self.path) as file:
            file.buffer.write(data)
            file.flush()
            os.fsync(file.fileno())  # The slow part comes first, so that the check is the last.
            if self._on_disk() != self.data:
                raise StaleError(CHANGED)
        before, self.data, self._gesture = self.data, data, ""
        return before

    def _on_disk(self) -> bytes:
        if not (self.path.is_file() and self.path.resolve().is_relative_to(self._folder)):
            raise InputError(f"{quoted(self.path.name)} is no longer in the folder")
        return _read(self.path)

    def _split(self) -> tuple[str, list[str], str, str]:
        """Any byte order mark, the lines with their ends, any end-of-file mark, and the codec."""
        codec = json.detect_encoding(self.data).removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):
            codec += "-le" if self.data[0] == 0xFF else "-be"
        text = self.data.decode(codec, "surrogateescape" if codec == "utf-8" else "replace")
        opened = text.lstrip("\ufeff")
        body = opened.rstrip("\x1a\0")
        lines = re.findall(r"[^\r\n]*(?:\r+\n?|\n)|[^\r\n]+", body)
        return text[: len(text) - len(opened)], lines, opened[len(body) :], codec


def _plain(line: str) -> str:
    return re.sub("[\ud800-\udfff]", "\ufffd", re.sub(r"\r+\n?", "\n", line))


def _read(path: Path) -> bytes:
    try:
        return read_bytes(path, limits.FILE_BYTES)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path.name} {error}") from None
