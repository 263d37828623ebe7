"""Writes result files whole or not at all."""

import errno
import json
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from tidewar.base.errors import InputError, TidewarError

FilePath = str | os.PathLike[str]

_STUDY, _RECORD = "a stored study or other database", "a battle record or saved game"
_GAME = "a saved game that was played by hand"
_LONGEST_HEAD = 30_000_000
_BY_SUFFIX = {".toml": "a scenario or other TOML file", ".py": "a plugin or other Python file"}


class OutputError(TidewarError):
    """A result could not be written, as on a full disk."""


def check_outputs(
    outputs: Iterable[FilePath | None],
    inputs: Iterable[FilePath] = (),
    *,
    study: FilePath | None = None,
    record: FilePath | None = None,
    log: FilePath | None = None,
) -> None:
    """Refuse, before any work is done, a path that cannot be written or holds someone's work.

    `study`, `record` and `log` are outputs too, and may be a file of their own kind already. A
    `log` is a record that may not take the place of a game played by hand.
    """
    taken = [(Path(each), "one of this command's inputs") for each in inputs]
    own = [(study, [_STUDY]), (record, [_RECORD, _GAME]), (log, [_RECORD])]
    for given, kinds in [*own, *((it, []) for it in outputs)]:
        if given is None:
            continue
        output = Path(given)
        try:
            roles = [role for other, role in taken if _same_file(output, other)]
            # A study's own code refuses any other file, and says more about why.
            if _STUDY not in kinds and (kind := _kind_of(output)) not in ("", *kinds):
                roles.append(f"{kind}, which would be lost")
            if roles:
                raise InputError(f"cannot write {output}: it is {roles[0]}. Choose another name.")
            _try_writing(output if _is_device(output) else output.resolve())
        except OSError as error:
            raise InputError(f"cannot write {output}: {error.strerror}.") from None
        taken.append((output, "given for two outputs"))


@contextmanager
def replacing(path: FilePath) -> Iterator[TextIO]:
    """Write UTF-8 text that takes the place of `path` only once all of it is on disk."""
    target = Path(path).resolve()
    draft = _draft_beside(target)
    try:
        if _is_device(Path(path)):
            with open(path, "w", encoding="utf-8", newline="") as file:
                yield file
            return
        with draft.open("x", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {os.fspath(path)}: {error.strerror}.") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _draft_beside(target: Path) -> Path:
    return target.parent / f".tidewar-{secrets.token_hex(6)}.tmp"


def _is_device(path: Path) -> bool:
    """A pipe or a device such as /dev/stdout is written to, never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other) and not _is_device(one)
    return one.resolve() == other.resolve()


def opening_text(path: Path, size: int) -> str:
    """A file's first bytes as text, in any Unicode encoding, with no space before it."""
    with path.open("rb") as file:
        start = file.read(size)
    return start.decode(json.detect_encoding(start), errors="replace").lstrip()


def _kind_of(path: Path) -> str:
    """What an existing file is, if no output of another kind may replace it."""
    if not (path.is_file() and path.stat().st_size):
        return ""
    import sqlite3

    # SQLite must be first to look: closing a database by other means drops this process's locks.
    address = f"{path.resolve().as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
        if db.execute("PRAGMA page_count").fetchone()[0]:
            return _STUDY
    start = opening_text(path, 20_000)
    if start.startswith("SQLite format 3"):  # One that is damaged, or in mid-write.
        return _STUDY
    if start.startswith("{"):
        head = re.split(r"[\r\n]", opening_text(path, _LONGEST_HEAD), maxsplit=1)[0]
        if re.search(r'"tidewar"\s*:\s*"battle record"', head + start[:100]):
            with suppress(ValueError, RecursionError):
                return _RECORD if json.loads(head).get("players") is None else _GAME
            return _RECORD
    scenario = re.search(r"(?m)^rulesets *= *\[", start)
    return _BY_SUFFIX.get(".toml" if scenario else path.suffix.lower(), "")


def _try_writing(target: Path) -> None:
    """An existing file is not opened, for the sake of SQLite's locks."""
    if target.is_dir() or (target.is_file() and not os.access(target, os.W_OK)):
        code = errno.EISDIR if target.is_dir() else errno.EACCES
        raise OSError(code, os.strerror(code))
    if not _is_device(target):
        draft = _draft_beside(target)
        draft.touch(exist_ok=False)
        draft.unlink()


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    """A file named after a title, and numbered so that it takes no other's place."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "game"
    return next(path for n in count(1) if not (path := folder / f"{stem}-{n}{suffix}").exists())
