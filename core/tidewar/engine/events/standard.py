"""Typed records of what happened. Narration, records and statistics all observe these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING

from tidewar.base.annotations import UnitName
from tidewar.engine.events.display import Mark
from tidewar.engine.space.geometry import Point

if TYPE_CHECKING:
    from tidewar.engine.decisions.answers import Answer


class Event:
    """The base of events. Subclass it as a dataclass of plain data.

    Annotate each field that names units with `UnitName`. A side is told of the event if it can see
    them all. With `secret = True` on the class only the first one's side is told, and with
    `public = True` every side is. `rule` is the id of the rule applied, as an attribute or a field.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def rule(self) -> str: ...

    else:
        rule = ""

    def tell(self) -> str:
        """One line of narration, with the dice. An empty line is left out."""
        return repr(self)

    def marks(self) -> Sequence[Mark]:
        """What to draw on the table as this happens."""
        return ()


def place(point: Point) -> str:
    """A position as narration gives it."""
    return f"({round(point[0], 1) + 0:g}, {round(point[1], 1) + 0:g})"


@dataclass(slots=True)
class BattleBegan(Event):
    """The units are on the table, and the `setup` systems are about to run."""

    public = True

    def tell(self) -> str:
        return ""


@dataclass(slots=True)
class TurnBegan(Event):
    """A turn is about to be played. The first is turn 1."""

    public = True

    turn: int

    def tell(self) -> str:
        return f"Turn {self.turn}"


@dataclass(slots=True)
class Decided(Event):
    """A captain, a script or a person answered a decision. `orders` are in order notation."""

    secret = True

    unit: UnitName
    decision: str
    orders: tuple[str, ...]
    by: str
    answer: "Answer | None" = field(default=None, repr=False, compare=False)
    """The same orders exactly, where notation may round them."""

    def tell(self) -> str:
        return f"{self.unit} orders: {', '.join(self.orders)}" if self.orders else ""


@dataclass(slots=True)
class Overruled(Event):
    """The admiral gave `orders` where its tactics gave `usual`. Both are in order notation.

    `gain` is its own estimate, on a scale where a battle lost is -1 and one won is 1.
    """

    secret = True

    turn: int
    unit: UnitName
    decision: str
    usual: tuple[str, ...]
    orders: tuple[str, ...]
    gain: float

    def tell(self) -> str:
        usual = ", ".join(self.usual) or "nothing"
        instead = "" if self.orders else ", and orders nothing"
        return f"The admiral overrules the tactician's order for {self.unit} ({usual}){instead}"


@dataclass(slots=True)
class Refused(Event):
    """An order was illegal when its turn came, and was not carried out."""

    secret = True

    unit: UnitName
    order: str
    why: str
    rule: str = ""

    def tell(self) -> str:
        return f"{self.unit} cannot carry out '{self.order}': {self.why}"


@dataclass(slots=True)
class Spawned(Event):
    """A unit entered play after the start."""

    unit: UnitName

    def tell(self) -> str:
        return ""


@dataclass(slots=True)
class Moved(Event):
    """A unit followed `path`, which begins where it stood, and now faces `heading`."""

    unit: UnitName
    path: Sequence[Point]
    heading: float
    stopped_by: str | None = None
    rule: str = ""
    turned: float = 0.0
    """Degrees, negative to port."""
    slowed_by: str | None = None

    def tell(self) -> str:
        run = round(sum(dist(start, end) for start, end in pairwise(self.path)), 1)
        if run:
            went = f'moves {run:g}" to'
        elif degrees := abs(round(self.turned)):
            hand = "" if degrees == 180 else " to port" if self.turned < 0 else " to starboard"
            went = f"turns {degrees}°{hand} on the spot at"
        else:
            went = "stops at"
        slowed = f", slowed by {self.slowed_by}" if self.slowed_by else ""
        stopped = f", stopped by {self.stopped_by}" if self.stopped_by else ""
        heading = round(self.heading) % 360
        return f"{self.unit} {went} {place(self.path[-1])}, heading {heading}°{slowed}{stopped}"


@dataclass(slots=True)
class HitLanded(Event):
    """A hit got past every modifier, and the target's rules are about to apply it."""

    source: UnitName | None
    target: UnitName
    weapon: str
    points: float

    def tell(self) -> str:
        return ""


@dataclass(slots=True)
class Retired(Event):
    """A unit stopped being active. Spent ordnance retires with no reason, and is not narrated."""

    unit: UnitName
    status: str
    why: str = ""
    rule: str = ""

    def tell(self) -> str:
        fate = "escapes" if self.status == "escaped" else f"is {self.status}"
        return f"{self.unit} {fate}: {self.why}" if self.why else ""


@dataclass(slots=True)
class Told(Event):
    """A line of narration from a rule that has no event class, and the unit it is about.

    With no `unit` it might be about any, so a side that cannot see every unit is not told.
    """

    text: str
    rule: str = ""
    unit: UnitName | None = None

    def tell(self) -> str:
        return self.text


@dataclass(slots=True)
class Announced(Told):
    """A line of narration that every side hears, such as the briefing. Records hold a `Told`."""

    public = True


@dataclass(slots=True)
class BattleEnded(Event):
    """The battle is over."""

    public = True

    winner: str | None
    outcome: str
    why: str

    def tell(self) -> str:
        return f"Winner: {self.winner} ({self.why})" if self.winner else f"No winner ({self.why})"
