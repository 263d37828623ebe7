"""What changes during a battle: aboard each ship, in a Megdapus, and in the sky."""

from dataclasses import dataclass, field
from math import inf
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault

__all__ = [
    "Activation",
    "Beast",
    "Character",
    "Deck",
    "Elements",
    "Fate",
    "Flag",
    "Gun",
    "Guns",
    "Hull",
    "Punk",
    "Rig",
]

Fate = Literal["standing", "down", "dead"]

THRUST_PER_MOVEMENT = 2
DEED = "+deed"
"""Ends the damage of a character who adds the roll of its deed die."""
NO_HANDS = Fault("no punk has a crew action left for it", "H2O-9")


@dataclass(slots=True)
class Hull:
    """Ship Points, and the FUBARs suffered so far."""

    sp: int
    max_sp: int
    built_sp: int
    fubar_limit: int
    fubars: tuple[str, ...] = ()

    def strength(self, fubar_worth: float) -> float:
        """H2O-17: the share left of its SP and of the FUBARs that it can still take."""
        left = self.sp + fubar_worth * (self.fubar_limit - len(self.fubars))
        return left / (self.built_sp + fubar_worth * self.fubar_limit)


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
    ammo: int | None = None
    """The shots that it has left, if it can run dry."""

    def bears(self, at: tw.Point, heading: float, target: tw.Point) -> bool:
        """H2O-1: whether a point is in one of its arcs, at any range."""
        return self.arc >= 180 or any(
            tw.in_arc(at, heading + off, self.arc, target) for off in self.bearings
        )


@dataclass(slots=True)
class Guns:
    """A ship's mounts. A repair may mend a broken one; a busted one is gone for the battle."""

    working: list[Gun]
    broken: list[Gun] = field(default_factory=list)
    busted: list[Gun] = field(default_factory=list)
    fitted: tuple[Gun, ...] = ()
    """All of them as the battle began: the ship's `mounts`, and then its standard cannon."""

    def put_out(self, gun: Gun, *, for_good: bool) -> None:
        """H2O-7: break a working mount."""
        self.working.remove(gun)
        (self.busted if for_good else self.broken).append(gun)


@dataclass(slots=True)
class Character:
    """A named punk. `strength` is a modifier, and `luck` a score."""

    full_hp: int
    level: int = 0
    strength: int | None = None
    luck: int = 10
    attack: int | str = 0
    """A bonus, or a deed die."""
    damage: str | None = None
    fate: Fate = "standing"
    bleeds_until: int | None = None
    """Once it is down, the last round in which it could be saved."""
    bled_out: bool = False
    """Whether it has bled out, and has yet to be rolled over."""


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
    stunned: int = 0
    """The crew actions that it has still to lose."""
    character: Character | None = None
    """What a punk with a name has besides."""

    @property
    def title(self) -> str:
        return f"{self.name} of {self.home}"

    def called(self, aboard: str) -> str:
        """Its name, and whose it is if that is not the ship named."""
        return self.name if aboard == self.home else self.title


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
    visitors: list[Punk] = field(default_factory=list)
    """Every punk who has boarded it, whatever has become of them."""
    sunk: bool = False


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
        free = len(self.hands)
        number = free if wanted is None or wanted > free else wanted
        del self.hands[free - number :]
        return number

    def excuse(self, punk: Punk) -> None:
        """Take away a punk's crew action, if it still has one."""
        for free in (self.hands, self.away):
            if punk in free:
                free.remove(punk)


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
    wounds: dict[str, int] = field(default_factory=dict)
    """The damage that each side has done to it."""


@dataclass(slots=True)
class Initiative:
    """The ships' totals and names, in the order in which they act."""

    order: list[tuple[int, str]] = field(default_factory=list)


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
    felt: str | None = None
    """The `effect` of the last round. If the weather has changed since, what it did wears off."""
