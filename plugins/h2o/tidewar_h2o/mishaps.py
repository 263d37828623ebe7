"""Events that befall ships and crews: damage, FUBARs, the Megdapus and the weather."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import tidewar as tw
from tidewar_h2o.events import count, d20, shown


@dataclass(slots=True)
class HullDamaged(tw.Event):
    rule = "H2O-14"
    ship: str
    damage: int
    sp: int
    max_sp: int

    def tell(self) -> str:
        return f"{self.ship} takes {self.damage} Ship Damage: {self.sp} of {self.max_sp} SP left"


@dataclass(slots=True)
class FubarRolled(tw.Event):
    """A ship's FUBAR number `number`, whose effect is about to be applied."""

    rule = "H2O-16"
    ship: str
    crit: bool
    dice: str
    score: int
    result: str
    number: int
    limit: int

    def tell(self) -> str:
        cause = "a crit" if self.crit else "damage at 0 SP"
        return (
            f"{self.ship} rolls FUBAR {self.number} of {self.limit} for {cause}: "
            f"{self.dice} [{self.score}], {self.result}"
        )

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Ring(self.ship, 3)]


@dataclass(slots=True)
class CritRolled(tw.Event):
    """A whole chain on Table G. `faces` holds, for each score, the damage dice that it gave."""

    rule = "H2O-15"
    victim: str
    scores: tuple[int, ...]
    faces: tuple[tuple[int, ...], ...]
    damage: int
    stunned: bool

    def tell(self) -> str:
        rolls = ", ".join(
            f"{score} {list(faces) if faces else '(roll on)'}"
            for score, faces in zip(self.scores, self.faces, strict=True)
        )
        stunned = ", and its next action is lost" if self.stunned else ""
        return f"Table G for {self.victim}: {rolls}: {self.damage} extra damage{stunned}"


@dataclass(slots=True)
class PunkHurt(tw.Event):
    """`ship` is the punk's own."""

    ship: str
    punk: str
    damage: int
    hp: int
    rule: str

    def tell(self) -> str:
        left = f"{count(self.hp, 'hit point')} left" if self.hp else "down"
        return f"{self.punk} of {self.ship} takes {self.damage} damage: {left}"


@dataclass(slots=True)
class ShipTaken(tw.Event):
    """A ship has no defenders left. It is captured, or else adrift."""

    rule = "H2O-13"
    ship: str
    captured: bool

    def tell(self) -> str:
        return ""


@dataclass(slots=True)
class MegdapusSurfaced(tw.Event):
    rule = "H2O-16"
    unit: str
    near: str
    die: int
    bearing: float

    def tell(self) -> str:
        return f"{self.unit} surfaces near {self.near}: d8 [{self.die}], bearing {self.bearing:g}°"

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Ring(self.unit, 4, "search")]


@dataclass(slots=True)
class MegdapusAttacked(tw.Event):
    """A bite on the vessel `target`, or a tentacle on `victim` aboard it."""

    rule = "H2O-16"
    unit: str
    target: str
    victim: str
    weapon: Literal["bite", "tentacle"]
    die: int
    bonus: int
    weather: int
    dodge: int
    needs: int
    crit: bool
    dice: str
    faces: tuple[int, ...]

    def tell(self) -> str:
        roll = d20(self.die, attack=self.bonus, weather=self.weather, dodge=self.dodge)
        attack = f"lashes at {self.victim} aboard" if self.victim else "bites at"
        hit = f"a {'crit' if self.crit else 'hit'} for {shown(self.dice, self.faces)}"
        result = hit if self.faces else "a miss"
        return f"{self.unit} {attack} {self.target}: {roll} against {self.needs}, {result}"

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.unit, self.target, "hit" if self.faces else "miss")]


@dataclass(slots=True)
class MegdapusHurt(tw.Event):
    rule = "H2O-16"
    unit: str
    damage: int
    hp: int

    def tell(self) -> str:
        return f"{self.unit} takes {self.damage} damage: {count(self.hp, 'hit point')} left"


@dataclass(slots=True)
class WeatherSet(tw.Event):
    """`scores` are the forecast and the kind, or empty if the scenario chose."""

    rule = "H2O-18"
    scores: tuple[int, ...]
    weather: str

    def tell(self) -> str:
        return f"Weather{f' {list(self.scores)}' if self.scores else ''}: {self.weather}"


@dataclass(slots=True)
class WindSet(tw.Event):
    """`wind` is the point that it comes from, or `calm`."""

    rule = "H2O-19"
    scores: tuple[int, ...]
    wind: str

    def tell(self) -> str:
        wind = self.wind if self.wind == "calm" else f"from the {self.wind}"
        return f"Wind{f' {list(self.scores)}' if self.scores else ''}: {wind}"
