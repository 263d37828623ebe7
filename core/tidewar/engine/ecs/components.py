"""The components that any ruleset may use, and that any other can read."""

from dataclasses import dataclass
from typing import Literal

from tidewar.engine.space.geometry import Point
from tidewar.engine.space.sea import Layer


@dataclass(slots=True)
class Position:
    """Where a unit is. `speed` is inches a turn along `heading`. Move it with `battle.move`."""

    at: Point
    heading: float = 0.0
    speed: float = 0.0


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
