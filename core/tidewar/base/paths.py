"""Keeps this machine's folders out of files that are made to be shared."""

import re
import shlex
from pathlib import PureWindowsPath

_QUOTED_APOSTROPHE = "'\"'\"'"
_SHELL_WORD = re.compile(rf"'(?:{_QUOTED_APOSTROPHE}|[^'])*'(?!\S)|\S+")


def without_folders(command: str) -> str:
    """A command line in which a path from outside the current folder is only the file's name."""
    return _SHELL_WORD.sub(_shortened, command)


def _shortened(word: re.Match[str]) -> str:
    # A Windows path takes either kind of slash.
    path = PureWindowsPath(word[0].replace(_QUOTED_APOSTROPHE, "'").strip("'"))
    return shlex.quote(path.name) if path.root or ".." in path.parts else word[0]
