"""How units and events look, as data. Pages draw these and know no ruleset."""

from dataclasses import dataclass
from typing import Literal

from tidewar.engine.space.geometry import Point

Style = Literal["blast", "hit", "miss", "search"]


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

    label: str
    rows: tuple[int, ...]
    crossed: int


@dataclass(frozen=True, slots=True)
class Gauge:
    """On a record sheet: an amount out of a maximum."""

    label: str
    value: float
    maximum: float


@dataclass(frozen=True, slots=True)
class Checklist:
    """On a record sheet: named things, each working (True) or lost. `faces` draws people."""

    label: str
    items: tuple[tuple[str, bool], ...]
    faces: bool = False


@dataclass(frozen=True, slots=True)
class Note:
    """On a record sheet: a line of text."""

    label: str
    text: str


SheetPart = Boxes | Gauge | Checklist | Note


@dataclass(frozen=True, slots=True)
class Ring:
    """On the table: a circle round a unit, or a wedge of `arc` degrees either side of its bow."""

    unit: str
    radius: float
    style: Style = "blast"
    arc: float = 180


@dataclass(frozen=True, slots=True)
class Beam:
    """On the table: a line from one unit to another."""

    source: str
    target: str
    style: Style = "hit"


Mark = Ring | Beam


@dataclass(frozen=True, slots=True)
class Condition:
    """Something true of the whole sea, such as fog. `towards` gives it an arrow."""

    text: str
    towards: float | None = None
