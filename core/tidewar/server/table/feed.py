"""A game as one side may see it, in the entries that the replay page draws."""

import secrets
from typing import Any

from tidewar.present.pages.replay import battle_data, entry_data
from tidewar.records.format import Entry
from tidewar.records.log import EventLog

_SENT = "title briefing options winner people sea sides neutral defaults".split()  # noqa: SIM905
"""What a page may have of a record's head. The rest gives away the seed."""


class Feed:
    """One side's entries. They only grow, until an undo starts them afresh under a new `name`."""

    def __init__(self, side: str | None) -> None:
        self._side = side
        self._source: list[Entry] | None = None
        self._entries: list[dict[str, Any]] = []
        self._read = 0
        self.name = ""

    def since(self, log: EventLog, name: str = "", have: int = 0) -> dict[str, Any]:
        """What is new to a page that has so many entries of the feed of that name."""
        source = log.known[self._side].entries
        if source is not self._source:
            self._source, self._entries, self._read = source, [], 0
            self.name = secrets.token_hex(4)
        for entry in source[self._read :]:
            if entry.text or entry.marks or entry.units or entry.conditions or not self._entries:
                self._entries.append(entry_data(entry))
        self._read = len(source)
        start = have if name == self.name and have <= len(self._entries) else 0
        battle = battle_data(log.head, [], log.foot)
        return {
            "name": self.name,
            "start": start,
            "entries": self._entries[start:],
            "battle": {key: battle[key] for key in _SENT},
        }
