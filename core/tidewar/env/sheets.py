"""Record sheets and other words, as numbers from -1 to 1."""

import re
from collections.abc import Iterable, Sequence
from math import cos, sin, tanh
from zlib import crc32

from tidewar.engine.events.display import Boxes, Checklist, Gauge, Note, SheetPart

CODE = ("code sine", "code cosine")
TEXT = ("figure", *CODE)
_FIGURE = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?")


class Layout:
    """Places for the lines that a sheet has at set-up. Any other lines share one code."""

    def __init__(self, sheet: Sequence[SheetPart]) -> None:
        self._first = _by_label(sheet)
        self.labels = [
            *(name for label, part in self._first.items() for name in _names(label, part)),
            *(f"other lines {name}" for name in CODE),
        ]

    def values(self, sheet: Sequence[SheetPart]) -> list[float]:
        parts, values = _by_label(sheet), list[float]()
        rest: list[object] = []
        for label, first in self._first.items():
            part = parts.pop(label) if type(parts.get(label)) is type(first) else None
            if isinstance(first, Note):
                values += words(str(part.text) if isinstance(part, Note) else "")
                continue
            values.append(share(part) if part else 0.0)
            if isinstance(first, Checklist):
                items, count = part.items if isinstance(part, Checklist) else (), len(first.items)
                values += padded(map(_item, items, first.items), count)
                rest += items[count:]
        return [*values, *code("".join(map(repr, (*rest, *parts.values()))))]


def share(part: SheetPart) -> float:
    """How much of a line is left. Of a note, its first figure."""
    if isinstance(part, Boxes):
        return 1 - part.crossed / (sum(part.rows) or 1)
    if isinstance(part, Gauge):
        return part.value / (part.maximum or 1)
    if isinstance(part, Checklist):
        return sum(working for _, working in part.items) / (len(part.items) or 1)
    return words(str(part.text))[0]


def words(text: str) -> list[float]:
    """A text's first figure, and its code."""
    figure = _FIGURE.search(text)
    return [tanh(float(figure[0]) / 10) if figure else 0.0, *code(text)]


def code(text: str) -> tuple[float, float]:
    """A point on the unit circle that stands for a text in any process. No text is (0, 0)."""
    angle = crc32(text.encode(errors="replace"))
    return (sin(angle), cos(angle)) if text else (0.0, 0.0)


def padded(values: Iterable[float], count: int) -> list[float]:
    return [*values, *[0.0] * count][:count]


def _item(item: tuple[str, bool], first: tuple[str, bool]) -> float:
    """Positive if it works. Its size is 1 under its first name, or else a code for the new one."""
    name, working = item
    size = 1.0 if name == first[0] else 0.5 + code(str(name))[0] / 4
    return size if working else -size


def _names(label: str, part: SheetPart) -> list[str]:
    if isinstance(part, Note):
        return [f"{label} {name}" for name in TEXT]
    count = len(part.items) if isinstance(part, Checklist) else 0
    return [label, *(f"{label} {n}" for n in range(1, count + 1))]


def _by_label(sheet: Sequence[SheetPart]) -> dict[str, SheetPart]:
    found: dict[str, SheetPart] = {}
    for part in sheet:
        label = str(part.label)
        while label in found:
            label += " again"
        found[label] = part
    return found
