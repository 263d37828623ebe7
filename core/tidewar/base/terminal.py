"""Keeps other people's text from acting on a terminal, and lays it out in columns."""

import re
from collections.abc import Iterable, Iterator

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with escape codes and direction overrides spelt out. Line breaks stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: object) -> str:
    """Printable text that cannot pass for more than one line."""
    return printable(str(text)).replace("\n", " ")


def columns(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """The rows as lines of aligned columns. One very long cell does not widen the rest."""
    from rich.cells import cell_len  # Late, to keep `--help` quick.

    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [min(max(map(cell_len, column)), 100) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True))
        yield "  ".join(padded).rstrip()
