"""What changes during a battle: aboard each ship, in a Megdapus, and in the sky."""

from dataclasses import dataclass, field
from math import inf

import tidewar as tw

__all__ = ["Beast", "Deck", "Elements", "Flag", "Gun", "Guns", "Hull", "Punk", "Rig"]


@dataclass(slots=True)
class Hull:
    """Ship Points, and the FUBARs suffered so far."""

    sp: int
    max_sp: int
    built_sp: int
    fubar_limit: int
    fubars: tuple[str, ...] = ()


@dataclass(slots=True)
class Rig:
    """How a ship handles, and what its crew have done to help."""

    movement: int
    sail_damaged: bool = False
    nav_penalty: int = 0
    on_sail: int = 0
    """Punks who worked the sail in its last activation."""
    shred: int = 0
    """The bonus waiting for its next d20."""
    dodge: int = 0
    """What comes off attacks on it until its next activation."""
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Gun:
    """A mounted Ship Damage weapon. `range` is in table inches."""

    name: str
    damage: str
    range: float
    layers: tuple[tw.Layer, ...]


@dataclass(slots=True)
class Guns:
    """A ship's mounts. A repair may mend a broken one; a busted one is gone for the battle."""

    working: list[Gun]
    broken: list[Gun] = field(default_factory=list)
    busted: list[Gun] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Punk:
    """One of a crew. `home` and `aboard` are ships' names; the abilities are modifiers."""

    name: str
    home: str
    aboard: str
    hp: int
    ac: int
    agility: int
    intelligence: int
    stunned: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} of {self.home}"


@dataclass(slots=True)
class Deck:
    """A ship's people. All but `roster` hold only those who are still standing."""

    roster: tuple[Punk, ...]
    defenders: list[Punk]
    """Its own crew aboard, the most agile first."""
    away: list[Punk] = field(default_factory=list)
    """Its own crew aboard other ships."""
    boarders: list[Punk] = field(default_factory=list)
    """Other sides' punks aboard it."""
    captor: str | None = None
    """The side that has captured it."""


@dataclass(slots=True)
class Flag:
    """A Rebel Rita."""

    colour: str = ""
    design: str = ""
    extra: str = ""


@dataclass(slots=True)
class Beast:
    """A Megdapus. It acts from the round after `surfaced`."""

    hp: int
    ac: int
    surfaced: int
    stunned: bool = False
    wounds: dict[str, int] = field(default_factory=dict)
    """The damage that each side has done to it."""


@dataclass(slots=True)
class Elements:
    """The weather and the wind: `battle.state(Elements)`. Weather effects set these fields."""

    effect: str | None = None
    """The name of the bad weather's effect, if there is any."""
    downwind: float | None = None
    """The heading towards which the wind blows. None is a calm."""
    handling: int = 0
    """Added to every handling DC."""
    to_hit: int = 0
    """Added to every H2O attack roll."""
    sight: float = inf
    """Inches beyond which H2O's rules can target nothing."""
