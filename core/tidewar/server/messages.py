"""What a page may send. Anything else is refused before it reaches a game."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from tidewar.base.errors import InputError


class StaleError(InputError):
    """A message answers a moment that the game has left."""


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, frozen=True)


class Look(Message):
    """The page has so many entries of the feed of that name."""

    feed: str = ""
    have: Annotated[int, Field(ge=0)] = 0


class Step(Look):
    """`step` names the moment that the page is showing."""

    step: str


class Typed(Step):
    text: str


class Picked(Step):
    choice: int
    figures: dict[str, float] = {}


class Tried(Step):
    choices: Annotated[list[int], Field(max_length=500)]
    figures: dict[str, float]


class Handed(Step):
    """What the captain is to take, or give back. Units and orders have a `name`."""

    over: Literal["decision", "turn", "unit", "orders"]
    name: str = ""


class Named(Message):
    """A scenario or a saved game, by its name on the start page."""

    name: str


class NewGame(Named):
    """Each side's captain, or None for a person."""

    captains: dict[str, str | None]
