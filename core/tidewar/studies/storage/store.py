"""A study file: SQLite, with a row a battle, committed as the study goes."""

import json
import os
import sqlite3
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from time import monotonic
from typing import Any, Self
from urllib.parse import quote

from pydantic import ConfigDict, TypeAdapter

from tidewar.base import limits
from tidewar.base.errors import InputError, TidewarError
from tidewar.base.outputs import FilePath, OutputError
from tidewar.studies.jobs import Job, Row
from tidewar.studies.metadata import Metadata
from tidewar.studies.storage.manifest import Manifest

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Tide")
COMMIT_SECONDS = 0.5
LOCK_SECONDS = 3
_PAGE = 200
_READ = "winner, outcome, ended_by, turns, unit_turns, digest, error, strength, units, statistics"
_TABLES = {
    "study": "CREATE TABLE study (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "battles": """CREATE TABLE battles (
    place INTEGER PRIMARY KEY, battle INTEGER NOT NULL, swapped INTEGER NOT NULL,
    winner TEXT, outcome TEXT, ended_by TEXT, turns INTEGER, unit_turns INTEGER, digest TEXT,
    error TEXT, strength TEXT, units TEXT, statistics TEXT, ending TEXT
)""",
}
_TABLES_1 = {name: sql.replace(", ending TEXT", "") for name, sql in _TABLES.items()}
_ROW = TypeAdapter(Row, config=ConfigDict(allow_inf_nan=False))
_to_json = json.JSONEncoder(separators=(",", ":"), default=str).encode


class Store:
    """An open study file. Its rows are always the study's first battles, with no gaps.

    A writer holds the file against other writers until it is closed. A new file has no `manifest`.
    """

    def __init__(self, path: FilePath, *, writing: bool = False) -> None:
        self._name = os.fspath(path)
        self._path = Path(path)
        self._writing = writing
        self._unsaved: list[tuple[Any, ...]] = []
        self._count = 0
        self._ending = "ending"
        self._logging = False
        self.manifest: Manifest | None = None
        self.seconds = 0.0

    def __enter__(self) -> Self:
        if not self._path.is_file() and (self._path.exists() or not self._writing):
            fault = "is not an ordinary file" if self._path.exists() else "does not exist"
            raise InputError(f"the study {self._name} {fault}.")
        self._made_here = not self._path.exists()
        # With its slashes escaped, no part of a Windows network path is taken for a host.
        address = f"file:{quote(os.fsencode(self._path.resolve()), safe='')}?{self._mode()}"
        with self._explained():
            self._db = sqlite3.connect(
                address, timeout=LOCK_SECONDS, uri=True, isolation_level=None
            )
            try:
                self._open()
            except BaseException:
                self._db.close()
                raise
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with closing(self._db):
            if failure and self._unsaved:
                with suppress(TidewarError):  # The first failure is the one to report.
                    self.commit()
            if self._logging:
                self._end_log()
        if failure and self._made_here and not self._count:
            self._path.unlink(missing_ok=True)

    def begin(self, job: Job, meta: Metadata, planned: int, precision: float | None) -> None:
        """Begin this study in a new file, or check that it is the one that the file holds."""
        new = Manifest.of(job, meta, planned, precision)
        if self.manifest and (objection := self.manifest.objection(new)):
            fix = "It is unchanged. Choose another file"
            raise InputError(f"cannot add to the study {self._name}: {objection}. {fix}.")
        with self._explained():
            if self.manifest is None:
                self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
                for table in _TABLES.values():
                    self._db.execute(table)
                self._set(asdict(new))
                self._begin_log()
        self.manifest = replace(new, seconds=self.seconds)

    def rows(self) -> Iterator[Row]:
        """The stored rows, read a page at a time so that the log can be emptied meanwhile."""
        assert self.manifest is not None
        meta, place = self.manifest.heading, 0
        query = f"SELECT place, {_READ}, {self._ending} FROM battles WHERE place >= ? ORDER BY 1"
        with self._explained():
            while page := self._db.execute(f"{query} LIMIT {_PAGE}", [place]).fetchall():
                for found, *cells in page:
                    if found != place:
                        raise ValueError(f"row {place} of its battles is missing")
                    yield _read_row(cells, meta)
                    place += 1

    def keeping(self, rows: Iterable[Row], seconds: Callable[[], float]) -> Iterator[Row]:
        """Store each row as it passes. `seconds` tells how long they have taken to play."""
        assert self.manifest is not None
        manifest, committed = self.manifest, monotonic()
        with self._explained():
            self._begin_log()
            self._set({"planned": manifest.planned, "precision": manifest.precision})
        for row in rows:
            self._unsaved.append(_cells(self._count + len(self._unsaved), row, manifest.heading))
            self.seconds = manifest.seconds + seconds()
            if monotonic() - committed > COMMIT_SECONDS:
                self.commit()
                committed = monotonic()
            yield row

    def commit(self) -> None:
        """Make the rows so far safe. It can be called again after Ctrl-C has cut it short."""
        with self._explained():
            if not self._db.in_transaction:
                self._db.execute("BEGIN IMMEDIATE")
            if rows := self._unsaved:
                slots = ", ".join("?" * len(rows[0]))
                self._db.executemany(f"INSERT OR REPLACE INTO battles VALUES ({slots})", rows)
                self._set({"seconds": self.seconds})
            self._db.execute("COMMIT")
            self._count, self._unsaved = self._count + len(rows), []
            self._db.execute("BEGIN IMMEDIATE")

    def _begin_log(self) -> None:
        """Write through a write-ahead log, so that no reader holds up the battles to come."""
        self._db.execute("COMMIT")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._logging = True
        self._db.execute("BEGIN IMMEDIATE")

    def _end_log(self) -> None:
        """Leave the file whole in itself, with no log, or say that it is not."""
        whole = False
        with suppress(sqlite3.Error):  # Only the file's last user can take the log away.
            self._db.rollback()
            _, logged, moved = self._db.execute("PRAGMA wal_checkpoint(FULL)").fetchone()
            whole = logged == moved
            self._db.execute("PRAGMA busy_timeout = 0")
            self._db.execute("PRAGMA journal_mode = DELETE")
        if not whole:
            warnings.warn(
                f"the newest battles of {self._name} are still in {self._name}-wal, as another "
                "program is reading it or the disk is full. Before you copy the study, put that "
                "right and run `tidewar report` on it.",
                stacklevel=2,
            )

    def _mode(self) -> str:
        path = self._path.resolve()
        writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        logged = any(Path(f"{path}-{log}").exists() for log in ("wal", "journal"))
        if not (writable or logged or self._made_here):
            return "immutable=1"  # Otherwise SQLite may make files beside it, and leave them.
        # Where it may, even a reader undoes a commit that a kill cut off.
        return "mode=rwc" if self._writing else "mode=rw"

    def _open(self) -> None:
        db = self._db
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("PRAGMA cache_size = -256")  # KB. Rows are only appended, or read once.
        if self._writing:
            db.execute("PRAGMA wal_autocheckpoint = 1")  # So a kill leaves little in the log.
            # Waiting would let this writer slip in between another's commits.
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
            db.execute("PRAGMA busy_timeout = 0")
            db.execute("BEGIN IMMEDIATE")
            db.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
        schema = db.execute("SELECT lower(tbl_name), type, sql FROM sqlite_master").fetchall()
        if self._writing and not self._path.stat().st_size:
            return
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise InputError(f"{self._name} is not a Tidewar study.")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise InputError(
                f"the study {self._name} is format {version}, and this Tidewar reads up to "
                f"format {FORMAT}. Upgrade Tidewar."
            )
        # A view in a table's place, or a trigger on one, would run the file's own SQL.
        ours = [(table, sql) for table, kind, sql in schema if table in _TABLES and kind != "index"]
        if sorted(ours) != sorted((_TABLES if version == FORMAT else _TABLES_1).items()):
            raise ValueError("its tables have been altered")
        if version < FORMAT:  # An earlier engine played it, so it is never added to.
            self._ending = "''"
        entries = db.execute("SELECT key, value FROM study").fetchall()
        self.manifest = TypeAdapter(Manifest).validate_json(
            json.dumps({key: json.loads(value) for key, value in entries})
        )
        self.seconds = self.manifest.seconds
        (self._count,) = db.execute("SELECT count(*) FROM battles").fetchone()

    def _set(self, entries: dict[str, Any]) -> None:
        pairs = [(key, _to_json(value)) for key, value in entries.items()]
        self._db.executemany("INSERT OR REPLACE INTO study VALUES (?, ?)", pairs)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn SQLite's errors, and faults in the data, into ours."""
        name = self._name
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                fix = "Try again when the other program has finished with it"
                raise OutputError(f"the study {name} is locked. {fix}.") from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
                fix = "The battles already saved are safe, and the same command resumes"
                raise OutputError(f"cannot write {name}: {error}. {fix}.") from None
            if code == sqlite3.SQLITE_CANTOPEN:
                raise InputError(f"cannot open the study {name}.") from None
            if code == sqlite3.SQLITE_NOTADB:
                raise InputError(f"{name} is not a Tidewar study.") from None
            raise InputError(f"the study {name} is damaged: SQLite cannot read it.") from None
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            plain = type(error) is ValueError  # The others would quote the file.
            why = error if plain else "it holds a value that Tidewar did not write"
            raise InputError(f"the study {name} is damaged: {why}.") from None


def _cells(place: int, row: Row, meta: Metadata) -> tuple[Any, ...]:
    where = (place, *meta.locate(place))
    if row.error is not None:
        return (*where, None, None, None, None, None, None, row.error, None, None, None, None)
    strength = dict(zip(meta.captains, row.strength, strict=True))
    units: dict[str, dict[str, object]] = {
        name: {"status": status, "damage_taken": damage}
        for name, (status, damage) in zip(meta.units, row.units, strict=True)
    }
    for name, members in row.members.items():
        units[name]["members"] = members
    for name, left in row.undone.items():
        units[name]["undone"] = left
    return (*where, *row[:7], *map(_to_json, (strength, units, row.statistics)), row.ending)


def _read_row(cells: list[Any], meta: Metadata) -> Row:
    *plain, error, strength, units, statistics, ending = cells
    if error is not None:
        return Row(error=str(error))
    strength, units = json.loads(strength), json.loads(units)
    row = _ROW.validate_python(
        (
            *plain,
            None,
            [strength[side] for side in meta.captains],
            [(units[name]["status"], units[name]["damage_taken"]) for name in meta.units],
            json.loads(statistics),
            {name: units[name]["members"] for name in meta.units if "members" in units[name]},
            {name: units[name]["undone"] for name in meta.units if "undone" in units[name]},
            (),
            ending,
        )
    )
    known = row.winner is None or row.winner in meta.captains
    if not (known and row.outcome and row.ended_by and 0 < row.turns <= limits.TURNS):
        raise ValueError("one of its battles has an impossible result")
    return row
