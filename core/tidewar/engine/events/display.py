"""How units and events look, as data. Pages draw these and know no ruleset."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tidewar.base.annotations import UnitName

# Records store these classes as they are, and check these bounds on the way in and out.
Number = Annotated[float, Field(ge=-1e15, le=1e15)]
Size = Annotated[float, Field(ge=0, le=1e15)]
Count = Annotated[int, Field(ge=0, lt=2**63)]
Point = tuple[Number, Number]
Words = Annotated[str, BeforeValidator(str)]
Style = Literal["blast", "hit", "miss", "search"] | str


@dataclass(frozen=True, slots=True)
class Shape:
    """A unit seen from above, in units of its length: centre (0, 0), bow at (0, 0.5).

    `outline` is filled in the side's colour. Each of `details` is a line drawn over it.
    """

    outline: tuple[Point, ...]
    details: tuple[tuple[Point, ...], ...] = ()

    @classmethod
    def mirrored(cls, *starboard: Point, details: tuple[tuple[Point, ...], ...] = ()) -> "Shape":
        """A symmetrical shape from its right half, listed from bow to stern."""
        return cls((*starboard, *((-x, y) for x, y in reversed(starboard) if x)), details)


@dataclass(frozen=True, slots=True)
class Boxes:
    """On a record sheet: rows of boxes, the first `crossed` of them crossed off."""

    kind: Literal["boxes"] = field(default="boxes", kw_only=True, repr=False)
    label: Words
    rows: tuple[Count, ...]
    crossed: Number


@dataclass(frozen=True, slots=True)
class Gauge:
    """On a record sheet: an amount out of a maximum."""

    kind: Literal["gauge"] = field(default="gauge", kw_only=True, repr=False)
    label: Words
    value: Number
    maximum: Number


@dataclass(frozen=True, slots=True)
class Checklist:
    """On a record sheet: named things, each working (True) or lost. `faces` draws people."""

    kind: Literal["checklist"] = field(default="checklist", kw_only=True, repr=False)
    label: Words
    items: tuple[tuple[str, bool], ...]
    faces: bool = False


@dataclass(frozen=True, slots=True)
class Note:
    """On a record sheet: a line of text."""

    kind: Literal["note"] = field(default="note", kw_only=True, repr=False)
    label: Words
    text: Words


SheetPart = Boxes | Gauge | Checklist | Note


@dataclass(frozen=True, slots=True)
class Ring:
    """On the table: a circle round a unit, or a wedge of `arc` degrees either side of its bow."""

    kind: Literal["ring"] = field(default="ring", kw_only=True, repr=False)
    unit: UnitName
    radius: Size
    style: Style = "blast"
    arc: Size = 180


@dataclass(frozen=True, slots=True)
class Beam:
    """On the table: a line from one unit to another."""

    kind: Literal["beam"] = field(default="beam", kw_only=True, repr=False)
    source: UnitName
    target: UnitName
    style: Style = "hit"


Mark = Ring | Beam


@dataclass(frozen=True, slots=True)
class Condition:
    """Something true of the whole sea, such as fog. `towards` gives it an arrow."""

    text: str
    towards: Number | None = None
