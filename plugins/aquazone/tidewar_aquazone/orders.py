"""The decisions that AquaZone puts to captains, and the orders that answer them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import tidewar as tw
from tidewar_aquazone.components import Warhead, system_name
from tidewar_aquazone.types import Dsv, Swimmer

__all__ = ["Fire", "Helm", "InFlight", "Load", "Ram", "Repair", "Steer", "Unload"]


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


def _side(amount: float) -> str:
    return f"{'P' if amount < 0 else 'S'}{round(abs(amount), 1):g}"


@dataclass(slots=True)
class Helm(tw.Order):
    """Change speed, and turn by points to port (negative) or starboard."""

    decision, example = WriteOrders, "+2 P1"
    pattern = r"(?P<text>[+-] ?{int}(?: ?[ps] ?{int})?|[ps] ?{int}(?: ?[+-] ?{int})?)"

    change: int = field(default=0, metadata={"label": "Speed change"})
    turn: int = field(default=0, metadata={"label": "Points of turn"})

    @classmethod
    def parse(cls, **groups: str) -> Self:
        parts = dict(re.findall(r"([-+ps]) ?(\d+)", groups["text"].lower()))
        plus, minus, starboard, port = (int(parts.get(sign, 0)) for sign in "+-sp")
        return cls(plus - minus, starboard - port)

    def __str__(self) -> str:
        if not self.turn:
            return f"{self.change:+}"
        return f"{self.change:+} {_side(self.turn)}" if self.change else _side(self.turn)


@dataclass(slots=True)
class Load(tw.Order):
    """Spend the turn loading a tube with a guided or a heat-seeking missile."""

    decision, example = WriteOrders, "load 1 guided"
    pattern = r"load (?:tube )?(?P<tube>{int}) (?P<warhead>guided|heat)(?:[- ]?seek(?:er|ing))?"

    tube: int
    warhead: Warhead

    @classmethod
    def parse(cls, **groups: str) -> Self:
        return cls(int(groups["tube"]), "heat" if groups["warhead"].lower() == "heat" else "guided")

    def __str__(self) -> str:
        return f"load {self.tube} {self.warhead}"


@dataclass(slots=True)
class Unload(tw.Order):
    """Spend the turn putting a tube's missile back in the rack."""

    decision, example, pattern = WriteOrders, "unload 1", r"unload (?:tube )?(?P<tube>{int})"

    tube: int

    def __str__(self) -> str:
        return f"unload {self.tube}"


@dataclass(slots=True)
class Ram(tw.Order):
    """Ram a unit, if this turn's move ends close enough."""

    decision, example, pattern = WriteOrders, "ram NAME", r"ram (?P<target>{name})"

    target: str

    def __str__(self) -> str:
        return f'ram "{self.target}"' if "," in self.target else f"ram {self.target}"


@dataclass(slots=True)
class Fire(tw.Order):
    """Launch a tube's missile at a speed."""

    decision, example = LaunchMissiles, "fire 1 speed 12"
    pattern = r"fire (?:tube )?(?P<tube>{int}) speed ?(?P<speed>{int})(?:\.0+)?"

    tube: int
    speed: int

    def __str__(self) -> str:
        return f"fire {self.tube} speed {self.speed}"


@dataclass(slots=True)
class Steer(tw.Order):
    """Turn a guided missile, known by its number, by degrees to port (negative) or starboard."""

    decision, example = SteerMissiles, "steer 1 P30"
    pattern = (
        r"""steer ["']?(?:(?P<launcher>[^,]+?) )??(?:missile )?(?P<missile>{int})["']?"""
        r" (?P<side>[ps]) ?(?P<degrees>{number})°?"
    )

    missile: int
    degrees: float
    launcher: str | None = None

    @classmethod
    def parse(cls, **groups: str) -> Self:
        sign = -1 if groups["side"].lower() == "p" else 1
        return cls(int(groups["missile"]), sign * float(groups["degrees"]), groups.get("launcher"))

    def __str__(self) -> str:
        whose = f"{self.launcher} missile " if self.launcher else ""
        return f"steer {whose}{self.missile} {_side(self.degrees)}"


@dataclass(slots=True)
class Repair(tw.Order):
    """Put crew on a lost system. Orders with no number share whoever is left."""

    decision, example = RepairSystems, "repair drive with 2"
    pattern = (
        r"""repair (?P<system>tube ?{int}|(?:missile |hull )?\w+|"[^"]+")"""
        r"(?: with (?P<crew>{int}))?"
    )

    system: str
    crew: int | None = None

    @classmethod
    def parse(cls, **groups: str) -> Self:
        return cls(system_name(groups["system"]), int(groups["crew"]) if "crew" in groups else None)

    def __str__(self) -> str:
        plain = re.fullmatch(r"tube \d+|\w+", self.system)
        system = self.system if plain else f'"{self.system}"'
        return f"repair {system}" + ("" if self.crew is None else f" with {self.crew}")
