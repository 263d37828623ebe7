"""What AquaZone keeps on its units, beside the core's Position, Thrust, HullArmour and Crew."""

from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, Literal

__all__ = ["Hull", "Missile", "Systems", "Tubes", "Warhead"]

Warhead = Literal["guided", "heat"]
DRIVE, ARMOUR, RACK, CREW = "drive", "armour", "rack", "crew"


@cache
def tube_name(number: int) -> str:
    return f"tube {number}"


@dataclass(slots=True)
class Hull:
    """AZ-5: hull boxes in rows. `finished_by` is the side whose hit took the last box."""

    boxes: int
    rows: tuple[int, ...]
    crossed: int = 0
    finished_by: str | None = None


@dataclass(slots=True)
class Systems:
    """AZ-7: what a threshold can knock out and the crew can repair.

    A homebrew adds a system by appending its name to `working`. Armour is listed once a level.
    A halved drive is in both lists, and a dead one is in `lost` twice.
    """

    working: list[str]
    lost: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Tubes:
    """AZ-12: what each tube holds, by number; the missiles in the rack; and how many have gone."""

    loaded: dict[int, Warhead | None]
    rack: int
    fired: int = 0


@dataclass(slots=True)
class WrittenOrder:
    """The legal parts of this turn's order. `tubes` maps a tube to what it will hold."""

    secret: ClassVar[bool] = True

    change: int = 0
    turn: int = 0
    ram: str | None = None
    tubes: dict[int, Warhead | None] = field(default_factory=dict)


@dataclass(slots=True)
class Missile:
    """A missile in the water: the launcher's `number`th, with `life` moves left."""

    warhead: Warhead
    launcher: str
    number: int
    life: int


@dataclass(slots=True)
class Skittish:
    """AZ-21: moves by itself, away from whoever is near."""
