"""What the start page says of a saved game, without playing it again."""

import json
from collections import deque
from contextlib import suppress
from pathlib import Path

from tidewar.records.files import LINE_CHARACTERS
from tidewar.records.format import Entry, Foot, Head
from tidewar.server.messages import Json


def summary(path: Path) -> Json | None:
    """Its title, how far it has got, who plays whom and when. None if it is no saved game."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        head = Head.model_validate(json.loads(file.readline(LINE_CHARACTERS)))
        if head.players:
            ending = deque(filter(bytes.strip, file), maxlen=2)
            others = [side.name for side in head.sides if side.name not in head.players]
            sides = " against ".join(", ".join(it) for it in (head.players, others) if it)
            about = " · ".join(filter(None, [_progress(*ending), sides]))
            saved = path.stat().st_mtime
            return {"name": path.name, "title": head.title, "about": about, "saved": saved}
    return None


def _progress(*last_lines: bytes) -> str:
    """Nothing for a file that is cut off. Opening it says what is wrong."""
    with suppress(ValueError):
        entry, foot = last_lines
        if result := Foot.model_validate_json(foot).result:
            return f"Ended on turn {result.turns}"
        return f"Turn {Entry.model_validate_json(entry).turn}"
    return ""
