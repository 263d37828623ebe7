"""Stable names for unnamed and counted units."""

from collections import Counter
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from tidewar.base import limits
from tidewar.base.spelling import fold


def count_of(entry: Mapping[str, object]) -> int:
    """How many units an entry stands for. A bad count is 1 here, and reported elsewhere."""
    try:
        count = int(entry.get("count", 1))  # type: ignore[call-overload]
    except (TypeError, ValueError, OverflowError):
        return 1
    return count if 0 <= count <= limits.UNITS else 1


def stem_of(side: str | None, entry: Mapping[str, object]) -> str:
    """An entry's `name`, or else its side and type, as in `west small dsv`."""
    if name := " ".join(normalize("NFC", str(entry.get("name", ""))).split()):
        return name
    kind = fold(str(entry.get("type", "unit"))).rpartition(".")[2].replace("_", " ")
    return kind if side is None else f"{side} {kind}"


def names_of(side: str | None, entries: Sequence[Mapping[str, object]]) -> list[list[str]]:
    """Each entry's units' names. All are numbered but a named entry with no `count` above 1."""
    numbers: Counter[str] = Counter()
    names, room = [], limits.UNITS
    for entry in entries:
        stem, count = stem_of(side, entry), min(count_of(entry), room)
        room -= count
        if str(entry.get("name", "")).strip() and count == 1:
            names.append([stem])
        else:
            names.append([f"{stem} {numbers[stem] + each}" for each in range(1, count + 1)])
            numbers[stem] += count
    return names
