"""What a page may send. Anything else is refused before it reaches a game."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tidewar.base.errors import InputError

Json = dict[str, Any]


class StaleError(InputError):
    """A message answers a moment that the game has left."""


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, frozen=True)


class Look(Message):
    """The page has so many entries of the feed of that name."""

    feed: str = ""
    have: Annotated[int, Field(ge=0)] = 0


class AtStep(Look):
    """`step` names the moment that the page is showing."""

    step: str


class Typed(AtStep):
    text: str


class Picked(AtStep):
    """One of the choices. If it is the `last`, the decision then ends."""

    choice: int
    figures: dict[str, float] = {}
    last: bool = False


class Tried(AtStep):
    choices: Annotated[list[int], Field(max_length=500)]
    figures: dict[str, float]


class Handed(AtStep):
    """What the captain is to take. Units and orders have a `name`."""

    over: Literal["decision", "turn", "unit", "orders", "housekeeping"]
    name: str = ""


class Reclaimed(AtStep):
    """What the captain is to give back: something that was lent, or all that a side has lent."""

    over: Literal["unit", "orders", "housekeeping", "side"]
    name: str


class Named(Message):
    """A scenario or a saved game, by its name on the start page."""

    name: str


class Replacing(Named):
    """`instead_of` names the game that the start page knows to be on the table."""

    instead_of: str | None = None


class NewGame(Replacing):
    """Each side's captain, or None for a person."""

    captains: dict[str, str | None]
