"""The decisions that AquaZone puts to captains. Their orders are beside their rules."""

from dataclasses import dataclass
from typing import NamedTuple

import tidewar as tw
from tidewar_aquazone.components import Warhead
from tidewar_aquazone.types import Dsv, Swimmer


@dataclass(slots=True)
class WriteOrders(tw.Decision):
    """The secret order for a turn: `Helm`, `Load`, `Unload` and `Ram`.

    `loadable` are the working empty tubes, no more than the rack can fill. `ready` counts the
    working loaded ones.
    """

    asked_of = Swimmer

    speed: int
    top_speed: int
    thrust: int
    most_turn: int
    loadable: tuple[int, ...]
    ready: int

    def __str__(self) -> str:
        return f"Write its secret order. It is at speed {self.speed}, with {self.thrust} thrust."

    def default_order(self) -> str:
        return "+0"


@dataclass(slots=True)
class LaunchMissiles(tw.Decision):
    """The fire phase. `tubes` are those that can fire, with what they hold."""

    asked_of = Dsv

    tubes: tuple[tuple[int, Warhead], ...]
    slowest: int
    fastest: int

    def __str__(self) -> str:
        ready = ", ".join(f"{tube} ({warhead})" for tube, warhead in self.tubes)
        return f"Fire any tubes that are ready: {ready or 'none'}."


class InFlight(NamedTuple):
    """A guided missile about to move. `life` counts this move."""

    number: int
    at: tw.Point
    heading: float
    speed: float
    life: int


@dataclass(slots=True)
class SteerMissiles(tw.Decision):
    """The mid-point turns of the guided missiles that one DSV launched, even a lost DSV."""

    asked_of = Dsv

    missiles: tuple[InFlight, ...]

    def __str__(self) -> str:
        return "Its guided missiles may each turn once, half way through their move."


@dataclass(slots=True)
class RepairSystems(tw.Decision):
    """How the crew share out the lost systems at the end of the turn."""

    asked_of = Dsv

    lost: tuple[str, ...]
    crew: int

    def __str__(self) -> str:
        return f"Share {self.crew} crew among the repairs."
