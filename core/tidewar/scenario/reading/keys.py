"""The keys of a scenario file that belong to the core."""

from typing import Annotated, Any, Literal
from unicodedata import normalize

from pydantic import AfterValidator, Field, field_validator

from tidewar.base import limits
from tidewar.base.settings import Settings, setting
from tidewar.engine.setup import EFFORT
from tidewar.engine.space.sea import Edge, Layer

FORMAT = 1
LONGEST_NAME = 100
LONGEST_BRIEFING = 5_000


def check_name(name: str) -> str:
    """A name with single spaces, fit to print."""
    tidy = " ".join(normalize("NFC", name).split())
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in tidy):
        raise ValueError("a name cannot hold control characters")
    if any(0xD800 <= ord(letter) <= 0xDFFF for letter in tidy):
        raise ValueError("a name must be valid Unicode text")
    return tidy


def within_turns(last: int) -> str:
    """What to do about a turn that is past the limit."""
    return f"Give one from 1 to {last}, or raise `turns`"


Name = Annotated[str, AfterValidator(check_name)]
Inches = Annotated[float, Field(ge=-limits.INCHES, le=limits.INCHES)]


class Head(Settings):
    format: int = setting(FORMAT, "The version of the file format", ge=1)
    name: Name = setting("Untitled", "The title")
    turns: int = setting(30, "The turn limit", ge=1, le=limits.TURNS)
    at_limit: Literal["undecided", "points"] = setting("undecided", "Who wins at the limit")
    stalemate_turns: int = setting(
        12, "Turns without progress that end a battle; 0 for never", ge=0, le=limits.TURNS
    )


class StartKeys(Settings):
    """`[tidewar]`."""

    turn: int = setting(1, "The first turn to be played", ge=1, le=limits.TURNS)
    briefing: str = setting("", "What the players are told", max_length=LONGEST_BRIEFING)
    effort: int = setting(
        EFFORT, "The turns that an admiral may imagine for a decision", ge=0, le=limits.EFFORT
    )
    search: Literal["all", "new"] = setting("all", "The orders that an admiral tries")


class ConductKeys(Settings):
    """`tidewar.KEY` on a side, or on one of its units."""

    arrives: int | None = setting(None, "The turn on which it comes on", ge=1)
    retreat_at: float | None = setting(None, "The share of its strength below which it leaves")

    @field_validator("retreat_at")
    @classmethod
    def _is_a_share(cls, share: float | None) -> float | None:
        if share is not None and not 0 <= share <= 1:
            raise ValueError(f"is a share from 0 to 1, not {share:g}. Write 30% as 0.3")
        return share


class FleetKeys(ConductKeys):
    """`tidewar.KEY` on a side."""

    budget: float | None = setting(None, "The most that its units' values may add up to", ge=0)
    forbid: tuple[str, ...] = setting((), "Orders that it may not give")
    insist: tuple[str, ...] = setting((), "Orders that its captain gives whenever it can")


class SeaKeys(Settings):
    width: float = setting(72.0, "Inches from west to east", ge=1, le=limits.INCHES)
    height: float = setting(48.0, "Inches from south to north", ge=1, le=limits.INCHES)
    edges: Literal["withdraw", "open"] = setting("withdraw", "What leaving the table does")
    clear_corners: bool = setting(True, "Whether sides deploy clear of a corner that they share")
    captain: str = setting("tactician", "Who commands the units on no side")
    scenery: tuple[Any, ...] = setting((), "Polygons that block movement")
    units: tuple[Any, ...] = setting((), "Units on no side")


SEA_VALUES = ("width", "height", "edges", "clear_corners")
"""Those of its keys that a `Sea` keeps as they are."""


class SceneryKeys(Settings):
    name: Name = setting("scenery", "What it is called")
    points: tuple[tuple[Inches, Inches], ...] = setting((), "Its corners, in order", min_length=3)
    centre: tuple[Inches, Inches] | None = setting(None, "Its middle, if it is round")
    radius: float | None = setting(None, "In inches, if it is round", ge=0.01, le=limits.INCHES)
    layers: tuple[Layer, ...] | None = setting(
        None, "Where it stops a move. If not given: all but the air, or nowhere if it slows"
    )
    low: bool = setting(False, "TW-1: whether weapons can fire over it")
    slows: float = setting(1.0, "TW-2: what each inch inside it costs", ge=1, le=100)


class SideKeys(Settings):
    captain: str = setting("tactician", "Who commands it when no person does")
    edge: Edge | None = setting(None, "Its home edge")
    tidewar: FleetKeys = Field(default_factory=FleetKeys)
    units: tuple[Any, ...] = ()


class UnitKeys(Settings):
    type: str = setting(..., "Its design")
    name: Name | None = setting(None, "What it is called")
    count: int = setting(1, "How many of them", ge=0, le=limits.UNITS)
    at: tuple[Inches, Inches] | None = setting(
        None, "Inches east and north. If not given, each battle deals it a berth on its home edge"
    )
    heading: float | None = setting(None, "Degrees clockwise from north", ge=-360, le=360)
    orders: tuple[str, ...] = setting((), "Written orders, a line a turn", max_length=limits.TURNS)
    tidewar: ConductKeys = Field(default_factory=ConductKeys)

    @field_validator("at", mode="before")
    @classmethod
    def _is_a_pair(cls, at: object) -> object:
        if isinstance(at, list) and len(at) != 2:
            raise ValueError("should be two numbers, [x, y]. Write decimals with a point")
        return at
