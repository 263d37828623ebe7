"""Names as people type them: forgiving matches, and suggestions when there is none."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_MOST_LISTED = 12
_MOST_COMPARED = 200
_LONGEST_QUOTED = 60


def fold(name: str) -> str:
    """The form in which `Small DSV`, `small-dsv` and `small_dsv` are equal."""
    folded = _GAPS.sub("_", unicodedata.normalize("NFKC", name).casefold().strip())
    return ".".join(part.strip("_") for part in folded.split("."))


def match(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` spells, if any."""
    wanted = fold(name)
    return next((each for each in known if fold(each) == wanted), None)


def quoted(value: object) -> str:
    """A user's value for a message: escaped, and cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}..."


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known name or names, or else with what is allowed."""
    names = list(known)
    spellings = {fold(each).rpartition(".")[2]: each for each in names[:_MOST_COMPARED]}
    spellings |= {fold(each): each for each in names[:_MOST_COMPARED]}
    wanted = fold(name[:_LONGEST_QUOTED])
    if sure := get_close_matches(wanted, spellings, n=1, cutoff=0.8):
        return f"Did you mean {spellings[sure[0]]!r}?"
    if get_close_matches(wanted, spellings, n=1):
        close = [spellings[each] for each in get_close_matches(wanted, spellings, n=3, cutoff=0.5)]
        return f"Did you mean {' or '.join(map(repr, dict.fromkeys(close)))}?"
    if not names:
        return "There are none."
    more = ", ..." if len(names) > _MOST_LISTED else "."
    return f"Choose from: {', '.join(sorted(names[:_MOST_LISTED]))}{more}"


def unknown(what: str, name: str, known: Iterable[str], elsewhere: Iterable[str] = ()) -> str:
    """The message for a name that matches nothing, unless it is nearly one from `elsewhere`."""
    short = {fold(each).rpartition(".")[2]: each for each in elsewhere}
    near = get_close_matches(fold(name[:_LONGEST_QUOTED]), short, n=1, cutoff=0.8)
    hint = suggest(name, [*known, *(short[each] for each in near)])
    return f"unknown {what} {quoted(name)}. {hint}"


def in_words(name: str) -> str:
    """A class's name as words: `HardTurn` is "Hard turn"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()
