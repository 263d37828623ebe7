"""A recorded battle, as Python users meet it."""

import os
import warnings
from collections.abc import Iterable, Sequence

from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.base.terminal import printable
from tidewar.present.text.narration import narrate
from tidewar.records.files import read_lines, write_lines
from tidewar.records.format import Entry, Foot, Head
from tidewar.records.log import EventLog
from tidewar.records.replaying import Replay
from tidewar.records.verifying import verify
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.scenario import Scenario
from tidewar.scenario.survivors import Survivors, survivors_of


class Record:
    """Everything that happened in one battle. Get one from `record` or `load_record`."""

    def __init__(
        self, head: Head, entries: Sequence[Entry], foot: Foot, source: str | None = None
    ) -> None:
        self._head, self._entries, self._foot = head, entries, foot
        self._source = source

    @property
    def complete(self) -> bool:
        """False if the file was cut off, or the battle failed midway."""
        return not self._foot.caveat

    def narration(self) -> str:
        """The battle as `tidewar run` tells it."""
        return printable("\n".join(narrate(self._head, self._entries, self._foot)))

    def save(self, path: FilePath) -> None:
        """Write the record as JSON Lines, as `--log` does. It replaces no game played by hand."""
        check_outputs([], log=path)
        write_lines(path, self._head, self._entries, self._foot)

    def save_page(self, path: FilePath) -> None:
        """Write the replay page, as `--html` does."""
        from tidewar.present.pages.replay import replay_page

        check_outputs([path], [self._source] if self._source else [])
        page = replay_page(self._head, self._entries, self._foot)
        with replacing(path) as file:
            file.write(page)

    def verify(self, plugins: Iterable[PluginSource] = ()) -> list[str]:
        """Play the battle again, and raise a `TidewarError` at the first difference.

        `plugins` are those that it needs and are not installed. Returns a line for each plugin
        or library whose version has changed since.
        """
        return verify(self._source or "the record", self._head, self._entries, self._foot, plugins)

    def __repr__(self) -> str:
        head = self._head
        return f"<Record {head.title!r}: seed {head.seed}, battle {head.battle}>"


def record(scenario: Scenario, seed: int | None = None, battle: int = 0) -> Record:
    """Play the same battle as `run` does, and keep all that happened."""
    log = EventLog(scenario, seed, battle)
    log.play()
    return Record(log.head, log.entries, log.foot)


def load_record(path: FilePath) -> Record:
    """Read a record. It needs none of its plugins, and loads no code."""
    return Record(*read_lines(path), source=os.fspath(path))


def survivors(
    record: Record | FilePath, side: str, plugins: Iterable[PluginSource] = ()
) -> Survivors:
    """A side's units as a record leaves them, for the next scenario to include.

    The battle is played again, so `plugins` are those that it needs and are not installed.
    Whatever cannot be carried over draws a warning.
    """
    record = record if isinstance(record, Record) else load_record(record)
    source = record._source or "the record"
    replay = Replay(source, record._head, record._entries, record._foot, plugins)
    if mismatch := replay.mismatch():
        raise InputError(
            f"{source} no longer plays as recorded: {mismatch[1]}. Its survivors need the "
            "Tidewar and the plugins that wrote it. `tidewar replay` still shows their condition."
        )
    left = survivors_of(replay.battle, side)
    for caveat in left.caveats:
        warnings.warn(caveat, stacklevel=2)
    return left
