"""Finds and reads TOML files as people save them."""

import json
import os
import re
from pathlib import Path
from typing import Any

import tomli
from rich.cells import cell_len

from tidewar.base import limits
from tidewar.base.errors import InputError, Problem, ScenarioError
from tidewar.base.spelling import match, suggest
from tidewar.base.terminal import one_line

NOT_UNICODE = (
    "not UTF-8 or UTF-16 text. The file may be in a legacy encoding such as Windows-1252 (ANSI), "
    "which cannot be told from others. Save it as UTF-8"
)
_CAUSES = (
    (r"^\s*(```|~~~)", "It is a Markdown code fence. Delete it, and the one that closes it"),
    ("[\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb]", 'It has curly quotes. Use straight ones: "'),
    (r"=\s*-?\d+,\d", "It has a comma in a number. Write decimals with a point, thousands bare"),
    ("[\u2010-\u2015\u2212]\\d", "It has a typographic dash for a minus. Use a plain hyphen: -"),
    ("[\u00a0\u2000-\u200f\u202f\u3000\ufeff]", "It has a special or invisible space. Retype it"),
    ("[\uff01-\uff5e]", "It has full-width characters. Retype it with plain ones"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case"),
    (r"=\s*(?!true|false|inf|nan)[^\W\d]", 'Put text in quotes, as in key = "text"'),
    (r'"[^"]*\\[^"\\]', "A backslash in double quotes is an escape. Use / or single quotes"),
)
_HOW_WRITTEN = (
    "A number is written bare, with no unit and no leading zero: range = 6, heading = 90. "
    'Text and dice go in quotes: damage = "2d6". So does a name with a space: [sides."The Navy"].'
)
_QUOTED = 50
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\."""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}){{{limits.NESTING}}}", re.MULTILINE)


def bundled(subfolder: str = "") -> dict[str, Path]:
    """The scenarios that come with Tidewar, or the files in a folder among them, by name."""
    package = Path(__file__).resolve().parents[2]
    folder = package / "configs"
    if not folder.is_dir():  # An editable install leaves them in the repository.
        folder = package.parents[1] / "configs"
    return {file.stem: file for file in sorted((folder / subfolder).glob("*.toml"))}


def locate(scenario: str | os.PathLike[str]) -> Path:
    """The file that a path or a bundled scenario's name refers to."""
    text = os.fspath(scenario)
    path, known = Path(os.path.expanduser(text)), bundled()
    if os.path.isfile(path):
        return path
    if name := match(text, known):
        return known[name]
    if os.path.isfile(f"{path}.toml"):
        raise InputError(f"{text}: no such file. Did you mean {text}.toml?")
    if os.path.isdir(path):
        raise InputError(f"{text} is a folder. Give a scenario file, or a bundled scenario's name.")
    raise InputError(f"{text}: no such file or bundled scenario. {suggest(path.stem, known)}")


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Read a TOML file in UTF-8 or UTF-16. Errors give the line and cause, never the contents."""
    return read_document(path, quote=False)


def read_document(path: str | os.PathLike[str], *, quote: bool) -> dict[str, Any]:
    """To `quote` a faulty line is for a file that the user named: an include could be any file."""
    try:
        data = read_bytes(Path(path), limits.FILE_BYTES)
        return _parse(data.decode(json.detect_encoding(data)), quote)
    except OSError as error:
        why = f"cannot be read: {error.strerror}"
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        why = f"line {line} is {NOT_UNICODE}"
    except ValueError as error:
        why = str(error)
    raise ScenarioError(os.fspath(path), [Problem("", why)])


def read_bytes(path: Path, most: int) -> bytes:
    """A file's bytes, unless there are too many. A pipe or a device does not say its size."""
    with path.open("rb") as file:
        if path.stat().st_size > most or len(data := file.read(most + 1)) > most:
            raise ValueError(f"is larger than the limit of {most:,} bytes")
    return data


def check_nesting(value: object, depth: int = 0) -> None:
    """Refuse tables and lists nested past the limit."""
    if isinstance(value, dict | list | tuple):
        if depth >= limits.NESTING:
            raise _too_deep()
        for each in value.values() if isinstance(value, dict) else value:
            check_nesting(each, depth + 1)


def _too_deep() -> ValueError:
    return ValueError(f"tables and lists are nested past the limit of {limits.NESTING} deep")


def _parse(text: str, quote: bool) -> dict[str, Any]:
    text = re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a\0")).rstrip("\n")
    if _LONG_KEY.search(text):  # tomli takes quadratic time and memory over such a key.
        raise _too_deep()
    try:
        document = tomli.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except tomli.TOMLDecodeError as error:
        raise ValueError(_explain(error, quote)) from None
    except ValueError:
        raise ValueError("holds a number with too many digits") from None
    check_nesting(document)
    return document


def _explain(error: tomli.TOMLDecodeError, quote: bool) -> str:
    line = error.doc.split("\n")[error.lineno - 1][:2_000]
    cause = next((cause for pattern, cause in _CAUSES if re.search(pattern, line)), None)
    if error.msg.startswith(("Cannot", "Duplicate")):  # These quote the file.
        cause = "It gives a key or table that was already given"
    said = f"line {error.lineno}, column {error.colno} is not valid TOML. {cause or error.msg}"
    if quote:
        before = one_line(line[: error.colno - 1])[-_QUOTED:]
        after = one_line(line[error.colno - 1 :])[:_QUOTED]
        said += f"\n    {before}{after}\n    {' ' * cell_len(before)}^"
    return said if cause else f"{said}\n{_HOW_WRITTEN}"
