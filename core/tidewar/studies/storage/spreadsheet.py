"""A study as a flat table with a row a battle, and that table as CSV."""

import csv
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Self

from tidewar.base.outputs import FilePath, OutputError, replacing
from tidewar.studies.jobs import Row
from tidewar.studies.metadata import Metadata

_FIRST = ("battle", "swapped", "winner", "outcome", "ended_by", "turns", "digest", "error")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Layout:
    """The table's columns. Any battle can add some, so `note` every row before asking for cells."""

    def __init__(self, meta: Metadata) -> None:
        self._meta = meta
        self._labels: set[tuple[str, str]] = set()
        self._people: dict[tuple[str, str], None] = {}

    def note(self, row: Row) -> None:
        self._labels.update((name, label) for name, of in row.statistics.items() for label in of)
        self._people.update({(unit, name): None for unit, of in row.members.items() for name in of})

    def columns(self) -> list[str]:
        meta = self._meta
        return [
            *_FIRST,
            *(f"strength.{side}" for side in meta.captains),
            *(f"{what}.{unit}" for unit in meta.units for what in ("status", "damage_taken")),
            *(f"{name}.{label}" for name, label in sorted(self._labels)),
            *(f"fate.{unit}.{name}" for unit, name in self._people),
        ]

    def cells(self, rows: Iterable[Row]) -> Iterator[list[object]]:
        labels, blanks = sorted(self._labels), [None] * (len(self.columns()) - len(_FIRST))
        for place, row in enumerate(rows):
            battle, swapped = self._meta.locate(place)
            if row.error is not None:
                yield [battle, int(swapped), None, None, None, None, None, row.error, *blanks]
                continue
            yield [
                *(battle, int(swapped), row.winner, row.outcome, row.ended_by, row.turns),
                *(row.digest, None, *row.strength),
                *(cell for unit in row.units for cell in unit),
                *(row.statistics.get(name, {}).get(label, 0) for name, label in labels),
                *(row.members.get(unit, {}).get(name) for unit, name in self._people),
            ]


class Spreadsheet:
    """Writes a study's rows as CSV, or does nothing if it has no path.

    Rows wait on disk until the last is in, since any battle can add a column.
    """

    def __init__(self, meta: Metadata, path: FilePath | None) -> None:
        self._layout = Layout(meta)
        self._path = path
        self._waiting: IO[str] | None = None

    def __enter__(self) -> Self:
        if self._path is not None:
            self._waiting = TemporaryFile("w+", encoding="ascii")
        return self

    def __exit__(self, *_: object) -> None:
        if self._waiting:
            with suppress(OSError):  # Closing flushes, and a full disk has been reported already.
                self._waiting.close()

    def add(self, row: Row) -> None:
        if self._waiting:
            self._layout.note(row)
            with self._explained():
                self._waiting.write(json.dumps(row) + "\n")

    def write(self) -> None:
        if self._waiting is None or self._path is None:
            return
        columns = self._layout.columns()
        with self._explained():
            self._waiting.seek(0)
        with replacing(self._path) as file:
            if not "".join(columns).isascii():
                file.write("\ufeff")  # Without it, Excel misreads accents.
            writer = csv.writer(file)
            writer.writerow(_as_text(columns))
            rows = (Row(*json.loads(line)) for line in self._waiting)
            writer.writerows(map(_as_text, self._layout.cells(rows)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            where = "in the folder for temporary files"
            raise OutputError(f"cannot write {self._path}: {error.strerror} {where}.") from None


def _as_text(cells: Iterable[object]) -> Iterator[object]:
    """The cells for CSV. A name that a spreadsheet would take for a formula gets an apostrophe."""
    for cell in cells:
        if isinstance(cell, float) and cell.is_integer():
            yield int(cell)
        else:
            formula = isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA)
            yield f"'{cell}" if formula else cell
