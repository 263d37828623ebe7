"""What AquaZone keeps on its units, beside the core's and the shared parts' components."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal

from tidewar.parts import ARMOUR, Hull, Systems, WrittenHelm

if TYPE_CHECKING:
    import tidewar as tw
    from tidewar_aquazone.orders import Load, Ram, Unload

__all__ = ["Hull", "Missile", "Systems", "Tubes", "Warhead"]

Warhead = Literal["guided", "heat"]
WARHEADS: Mapping[str, tuple[Warhead, ...]] = {
    "any": ("guided", "heat"),
    "guided": ("guided",),
    "heat": ("heat",),
}
"""What a DSV can load, by what it `carries`."""

RACK = "rack"


@cache
def tube_name(number: int) -> str:
    return f"tube {number}"


def system_name(text: str) -> str:
    """A system's own name, from the ways in which players write it."""
    name = " ".join(text.lower().split()).replace("armor", "armour")
    if tube := re.fullmatch(r"(?:launch )?tube ?([0-9]{1,6})", name):
        return tube_name(int(tube[1]))
    return {"missile rack": RACK, "hull armour": ARMOUR}.get(name, name)


@dataclass(slots=True)
class Tubes:
    """AZ-12: what each tube holds, by number; the missiles in the rack; and how many were fired."""

    loaded: dict[int, Warhead | None]
    rack: int
    fired: int = 0


@dataclass(slots=True)
class WrittenOrder(WrittenHelm):
    """The clauses of this turn's order that are yet to be carried out, and its missiles' turns."""

    ram: "Ram | None" = None
    tubes: "dict[int, Load | Unload]" = field(default_factory=dict)
    others: "list[tw.Order]" = field(default_factory=list)
    turns: dict[int, float] = field(default_factory=dict)

    def clear(self) -> None:
        self.helm, self.ram, self.tubes, self.others = None, None, {}, []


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
