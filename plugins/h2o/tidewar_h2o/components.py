"""What changes during a battle: aboard each ship, in a Megdapus, and in the sky."""

from dataclasses import dataclass, field
from math import inf

import tidewar as tw
from tidewar.decisions import Fault

__all__ = ["Activation", "Beast", "Deck", "Elements", "Flag", "Gun", "Guns", "Hull", "Punk", "Rig"]

NO_HANDS = Fault("no punk has a crew action left for it", "H2O-9")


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

    def spend_shred(self) -> int:
        """H2O-12: the bonus for the d20 that is being rolled."""
        bonus, self.shred = self.shred, 0
        return bonus


@dataclass(frozen=True, slots=True)
class Gun:
    """A mounted Ship Damage weapon. `range` is in table inches."""

    name: str
    damage: str
    range: float
    layers: tuple[tw.Layer, ...]
    arc: float = 180
    bearings: tuple[float, ...] = (0,)

    def reaches(self, at: tw.Point, heading: float, target: tw.Point, layer: tw.Layer) -> bool:
        """H2O-1: whether a point is in its layers, its arcs and its range."""
        return (
            layer in self.layers
            and (
                self.arc >= 180
                or any(tw.in_arc(at, heading + off, self.arc, target) for off in self.bearings)
            )
            and tw.within(at, target, self.range)
        )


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
class Activation:
    """What a ship and its punks have left to spend. Until its turn to act, that is nothing."""

    actions: int = 0
    lengths: float = 0.0
    guns: list[Gun] = field(default_factory=list)
    """Mounts that have yet to fire."""
    hands: list[Punk] = field(default_factory=list)
    """Punks aboard who have a crew action, the most agile first."""
    away: list[Punk] = field(default_factory=list)
    """The same of its punks on other ships."""
    moved: bool = True
    fired: bool = False
    hard_turned: bool = False
    on_sail: int = 0

    def short_of(self, wanted: int | None, free: int | None = None) -> Fault | None:
        """H2O-9: why `wanted` punks cannot be found among the `free`. None wants all there are."""
        free = len(self.hands) if free is None else free
        if wanted is not None and wanted < 0:
            return Fault("a number of punks cannot be negative", "H2O-9")
        if free >= (1 if wanted is None else wanted):
            return None
        return (
            Fault(f"only {free} of the {wanted} punks have a crew action left for it", "H2O-9")
            if free
            else NO_HANDS
        )

    def spend_hands(self, wanted: int | None) -> int:
        """Spend the crew actions of the least agile, on a job with no roll. Returns how many."""
        number = len(self.hands) if wanted is None else min(wanted, len(self.hands))
        del self.hands[len(self.hands) - number :]
        return number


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
