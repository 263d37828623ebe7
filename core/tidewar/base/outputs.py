"""Writes result files whole or not at all."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TextIO

from tidewar.base.errors import InputError, TidewarError

FilePath = str | os.PathLike[str]


class OutputError(TidewarError):
    """A result could not be written, as on a full disk."""


def check_outputs(outputs: Iterable[FilePath | None], inputs: Iterable[FilePath] = ()) -> None:
    """Refuse, before any work is done, a path that cannot be written or is already in use."""
    taken = [(Path(each), "one of this command's inputs") for each in inputs]
    for output in (Path(each) for each in outputs if each is not None):
        try:
            for other, role in taken:
                if _same_file(output, other):
                    raise InputError(f"cannot write {output}: it is {role}. Choose another name.")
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


def _try_writing(target: Path) -> None:
    if target.is_dir() or target.is_file():
        target.open("a").close()
    if not _is_device(target):
        draft = _draft_beside(target)
        draft.touch(exist_ok=False)
        draft.unlink()


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    """A file named after a title, and numbered so that it takes no other's place."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "game"
    return next(path for n in count(1) if not (path := folder / f"{stem}-{n}{suffix}").exists())
