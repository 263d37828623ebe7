"""The components that any ruleset may use, and that any other can read."""

from dataclasses import dataclass
from typing import Literal

from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import Edge, Layer

Status = Literal["active", "disabled", "destroyed", "withdrawn", "captured", "escaped", "due"]

UNBEATEN = ("active", "escaped", "due")
"""The statuses that are no loss."""

HOSTILE = "hostile"
"""The tag of a unit on no side that is fought all the same."""

PROTECTED = "protected"
"""The tag of a unit that is never attacked, whatever its side and other tags."""

PRIZE = "prize"
"""The tag of a unit that an objective is about, and so is attacked before others."""


@dataclass(slots=True)
class Position:
    """Where a unit is. `speed` is inches a turn along `heading`. Move it with `battle.move`."""

    at: Point
    heading: float = 0.0
    speed: float = 0.0


@dataclass(slots=True)
class Standing:
    """Whether a unit is still in the fight. Change it with `battle.retire`."""

    status: Status = "active"


@dataclass(slots=True)
class Damage:
    """What a unit has `taken`, in its own ruleset's measure, and its `strength` from 1 to 0."""

    taken: int = 0
    strength: float = 1.0
    last_from: str | None = None
    """The other side that hit it last."""


@dataclass(slots=True)
class Depth:
    """The layer that a unit is in."""

    layer: Layer


@dataclass(slots=True)
class Tags:
    """Open labels that any plugin can read."""

    labels: frozenset[str]


@dataclass(slots=True)
class Thrust:
    """How nimble a unit is, now and undamaged. Foreign rules use it for rolls such as a ram."""

    current: int
    full: int


@dataclass(slots=True)
class HullArmour:
    """Working levels of armour."""

    level: int = 0


@dataclass(slots=True)
class Crew:
    """How many are aboard and fit to act, and how many set out."""

    count: int
    full: int


@dataclass(slots=True)
class Seeker:
    """Homes on the nearest target within `arc` degrees either side. See `battle.lock_on`."""

    arc: float
    layers: tuple[Layer, ...]
    targets: Literal["any", "enemies"] = "any"
    target: str | None = None


@dataclass(slots=True)
class WayOut:
    """A unit that leaves by this edge has escaped, and is no loss. One `fleeing` makes for it."""

    edge: Edge
    why: str = ""
    fleeing: bool = False
