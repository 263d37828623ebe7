"""What the workshop's page may send."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from tidewar.base import limits
from tidewar.server.messages import Message

Keys = Annotated[list[str | int], Field(min_length=1, max_length=limits.NESTING)]
"""The way to a value in a file: keys of tables, and places in lists from 0."""


class Opening(Message):
    """A file in the folder, a bundled scenario, or with neither a new one."""

    name: str | None = None


class Seen(Message):
    """The page shows that `version` of the `file`."""

    file: str
    version: str = ""


class Edit(Message):
    """`set` with no value removes the key. `insert` is for lists, and `rename` for sections."""

    do: Literal["set", "insert", "rename"] = "set"
    path: Keys
    value: JsonValue = None


class Edited(Seen):
    """Messages in a row with one `gesture`, such as a field's keystrokes, are undone together."""

    edits: list[Edit]
    gesture: str = ""


class Retyped(Seen):
    """The `lines` that take the place of those from `start` up to `stop`."""

    start: Annotated[int, Field(ge=0)]
    stop: Annotated[int, Field(ge=0)]
    lines: list[str]
    gesture: str = ""


class About(Seen):
    """The name of a side or a type."""

    name: str


class Asked(Seen):
    """A study. Its `subject` is the type to price, the key to balance or the side to equip."""

    study: Literal["watch", "handout", "review", "price", "balance", "fleet"]
    subject: str = ""
    low: float = 0
    high: float = 0
