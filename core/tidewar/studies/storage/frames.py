"""A study's battles, kept for `to_frame` in memory that does not grow past a limit."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b
from importlib import import_module
from typing import Any

from tidewar.base.errors import InputError, TidewarError
from tidewar.studies.jobs import Row
from tidewar.studies.metadata import Metadata
from tidewar.studies.storage.spreadsheet import Layout

KEPT_BYTES = 4_000_000
"""The memory for the rows of one result. It holds some 25,000 battles of six units."""
_UNITS_IN_A_PAGE = 1_000


class RowLog:
    """Rows in compressed pages. Past `room` bytes it drops them all, and `pages` is None."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._page: list[Row] = []
        self._pages: list[bytes] = []

    def add(self, row: Row) -> None:
        if self._room > 0:
            self._page.append(row)
            if len(self._page) * max(5, len(row.units)) >= _UNITS_IN_A_PAGE:
                self._turn_page()

    def pages(self) -> tuple[bytes, ...] | None:
        self._turn_page()
        return tuple(self._pages) if self._room > 0 else None

    def _turn_page(self) -> None:
        page = zlib.compress(pickle.dumps(self._page), 1)
        self._room, self._page = self._room - len(page), []
        self._pages = [*self._pages, page] if self._room > 0 else []


@dataclass(frozen=True, slots=True)
class BattleTable:
    """A study's rows. If they were too many to keep, `again` reads or plays them once more."""

    meta: Metadata
    pages: tuple[bytes, ...] | None
    again: Callable[[], Iterable[Row]]

    def frame(self, digest: str) -> Any:
        pandas, layout, found = import_pandas(), Layout(self.meta), blake2b(digest_size=16)
        kept = (row for page in self.pages or () for row in pickle.loads(zlib.decompress(page)))
        rows = list(kept if self.pages else self.again())
        for row in rows:
            layout.note(row)
            found.update(row.mark)
        if found.hexdigest() != digest:
            raise TidewarError("the study's file or rules have changed since. Run it again.")
        return pandas.DataFrame(layout.cells(rows), columns=layout.columns())


def import_pandas() -> Any:
    try:
        return import_module("pandas")
    except ImportError:
        raise InputError("to_frame needs pandas. Install it with: pip install pandas") from None
