"""What ships and their crews do, with the dice. Harm and the weather are in `mishaps`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import tidewar as tw

Outcome = Literal["miss", "hit", "crit", "break"]

_OUTCOMES = {
    "miss": "a miss",
    "hit": "a hit",
    "crit": "a crit",
    "break": "a miss, and the weapon breaks",
}


def terms(**amounts: int) -> str:
    """Modifiers as they are read out: ` +1 Agility -2 weather`. Zeroes are left out."""
    return "".join(f" {n:+} {label.replace('_', ' ')}" for label, n in amounts.items() if n)


def d20(die: int, **modifiers: int) -> str:
    """A d20 with its modifiers and total."""
    added = terms(**modifiers)
    return f"d20 [{die}]{added} = {die + sum(modifiers.values())}" if added else f"d20 [{die}]"


def shown(dice: str, faces: Sequence[int]) -> str:
    """A roll as it fell: `2d6 [3, 4]`."""
    return f"{dice} {list(faces)}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@dataclass(slots=True)
class InitiativeRolled(tw.Event):
    """`place` counts from 1. `tied` says that dice settled it among equal totals."""

    rule = "H2O-2"
    ship: str
    die: int
    agility: int
    place: int
    tied: bool

    def tell(self) -> str:
        tie = ", after a roll-off" if self.tied else ""
        roll = d20(self.die, Agility=self.agility)
        return f"{self.ship} rolls initiative: {roll}, and acts in place {self.place}{tie}"


@dataclass(slots=True)
class FlagHoisted(tw.Event):
    rule = "H2O-21"
    ship: str
    scores: tuple[int, int, int]
    design: str
    extra: str
    colour: str

    def tell(self) -> str:
        flag = f"{self.design} with {self.extra}, on {self.colour}"
        return f"{self.ship} hoists its Rebel Rita {list(self.scores)}: {flag}"


@dataclass(slots=True)
class Blocked(tw.Event):
    rule = "H2O-2"
    ship: str
    by: str

    def tell(self) -> str:
        return f"{self.ship} must stop short of the hull of {self.by}"


@dataclass(slots=True)
class HandlingTested(tw.Event):
    """A trick or a hard turn. `adjustments` to the DC are for sail, wind, crystal and weather."""

    ship: str
    punk: str
    feat: Literal["turn", "surge", "dodge", "hard turn"]
    die: int
    agility: int
    shred: int
    base_dc: int
    adjustments: tuple[int, int, int, int]
    passed: bool
    rule: str

    @property
    def dc(self) -> int:
        return self.base_dc + sum(self.adjustments)

    def tell(self) -> str:
        sail, wind, crystal, weather = self.adjustments
        why = terms(sail=sail, wind=wind, nav_crystal=crystal, weather=weather)
        dc = f"DC {self.dc} ({self.base_dc}{why})" if why else f"DC {self.dc}"
        feat = self.feat if self.feat == "hard turn" else f"trick {self.feat}"
        roll = d20(self.die, Agility=self.agility, Shred=self.shred)
        result = "success" if self.passed else "failure"
        return f"{self.ship} tries a {feat} ({self.punk}): {roll} against {dc}, {result}"


@dataclass(slots=True)
class ShotFired(tw.Event):
    """A ship weapon was fired. `damage` is what was rolled, before any crit on Table G."""

    ship: str
    punk: str
    target: str
    weapon: str
    die: int
    agility: int
    shred: int
    weather: int
    dodge: int
    needs: int
    outcome: Outcome
    dice: str
    faces: tuple[int, ...]
    damage: int

    @property
    def rule(self) -> str:
        return "H2O-7" if self.outcome in ("crit", "break") else "H2O-6"

    def tell(self) -> str:
        roll = d20(
            self.die, Agility=self.agility, Shred=self.shred, weather=self.weather, dodge=self.dodge
        )
        harm = f" for {shown(self.dice, self.faces)}" if self.faces else ""
        return (
            f"{self.ship} fires its {self.weapon} at {self.target} ({self.punk}): "
            f"{roll} against {self.needs}, {_OUTCOMES[self.outcome]}{harm}"
        )

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "hit" if self.faces else "miss")]


@dataclass(slots=True)
class RepairTried(tw.Event):
    """On a success, either `mended` names a weapon or `faces` were rolled for SP."""

    rule = "H2O-8"
    ship: str
    punk: str
    die: int
    intelligence: int
    shred: int
    helpers: int
    dc: int
    passed: bool
    mended: str = ""
    dice: str = ""
    faces: tuple[int, ...] = ()
    restored: int = 0
    sp: int = 0

    def tell(self) -> str:
        roll = d20(self.die, Intelligence=self.intelligence, Shred=self.shred)
        if not self.passed:
            result = "failure"
        elif self.mended:
            result = f"and its {self.mended} works again"
        else:
            result = f"and {shown(self.dice, self.faces)} restores {self.restored} SP, to {self.sp}"
        who = f"{self.punk} and {count(self.helpers, 'helper')}" if self.helpers else self.punk
        return f"{self.ship} tries a repair ({who}): {roll} against DC {self.dc}, {result}"


@dataclass(slots=True)
class SailWorked(tw.Event):
    rule = "H2O-11"
    ship: str
    punks: int
    bonus: int

    def tell(self) -> str:
        effect = f"this round's work or the last leaves DCs {self.bonus} less"
        return f"{self.ship} puts {count(self.punks, 'punk')} on the sail: {effect}"


@dataclass(slots=True)
class Shredded(tw.Event):
    rule = "H2O-12"
    ship: str
    punks: int
    bonus: int

    def tell(self) -> str:
        return f"{self.ship} has {count(self.punks, 'punk')} Shred: +{self.bonus} to its next d20"


@dataclass(slots=True)
class Dashed(tw.Event):
    rule = "H2O-20"
    ship: str

    def tell(self) -> str:
        return f"{self.ship} runs before the wind with all hands on the sail: an extra move"


@dataclass(slots=True)
class PunkAttacked(tw.Event):
    """A punk of `ship` attacked the creature `target`, or `victim` aboard the ship `target`."""

    rule = "H2O-13"
    ship: str
    punk: str
    target: str
    victim: str
    weapon: Literal["melee", "speargun"]
    die: int
    agility: int
    shred: int
    weather: int
    ac: int
    dice: str
    faces: tuple[int, ...]

    def tell(self) -> str:
        roll = d20(self.die, Agility=self.agility, Shred=self.shred, weather=self.weather)
        verb = "strikes at" if self.weapon == "melee" else "shoots a speargun at"
        whom = f"{self.victim} aboard {self.target}" if self.victim else self.target
        result = f"a hit for {shown(self.dice, self.faces)}" if self.faces else "a miss"
        return f"{self.punk} of {self.ship} {verb} {whom}: {roll} against AC {self.ac}, {result}"

    def marks(self) -> Sequence[tw.Mark]:
        style: Literal["hit", "miss"] = "hit" if self.faces else "miss"
        if self.weapon == "melee":
            return [tw.Ring(self.target, 1.5, style)]
        return [tw.Beam(self.ship, self.target, style)]


@dataclass(slots=True)
class Boarded(tw.Event):
    """Punks of `ship` crossed to `target`, or came `back` from it."""

    rule = "H2O-13"
    ship: str
    target: str
    punks: tuple[str, ...]
    back: bool = False

    def tell(self) -> str:
        way = "takes back from" if self.back else "boards"
        joint = "" if self.back else " with"
        return f"{self.ship} {way} {self.target}{joint} {', '.join(self.punks)}"

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.ship, self.target, "search")]


@dataclass(slots=True)
class BuoyRounded(tw.Event):
    unit: str
    buoy: int
    buoys: int

    def tell(self) -> str:
        if self.buoy == self.buoys:
            return f"{self.unit} is home"
        return f"{self.unit} rounds buoy {self.buoy} of {self.buoys}"
