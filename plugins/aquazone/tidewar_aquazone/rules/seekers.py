"""AZ-17 and AZ-18: heat-seekers."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

import tidewar as tw
from tidewar.decisions import ToHit
from tidewar_aquazone.components import Missile
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import signed
from tidewar_aquazone.rules.missiles import NAMES, age, explode, fly, in_flight, oldest_first


@dataclass(slots=True)
class SeekerSearched(tw.Event):
    """A heat-seeker looked for the nearest target in its arc."""

    rule = "AZ-17"

    missile: tw.UnitName
    target: tw.UnitName | None
    distance: float
    arc: float
    speed: float

    def tell(self) -> str:
        if self.target is None:
            return f"{self.missile} finds nothing within {self.arc:g}° and runs on"
        return f'{self.missile} turns to {self.target}, {self.distance:.1f}" away'

    def marks(self) -> Sequence[tw.Mark]:
        return (tw.Ring(self.missile, self.speed, "search", self.arc),)


@dataclass(slots=True)
class DetonationRolled(tw.Event):
    """A heat-seeker reached its target. `bonus` is from other plugins."""

    rule = "AZ-18"

    missile: tw.UnitName
    target: tw.UnitName
    face: int
    needs: int
    bonus: int = 0

    @property
    def detonates(self) -> bool:
        return self.face + self.bonus >= self.needs

    def tell(self) -> str:
        roll = f"D6 [{self.face}]{signed(self.bonus)} needs {self.needs}+"
        result = "it detonates" if self.detonates else "it passes by"
        return f"{self.missile} reaches {self.target}: {roll}; {result}"

    def marks(self) -> Sequence[tw.Mark]:
        return (tw.Ring(self.target, 2, "blast" if self.detonates else "miss"),)


def fly_heat_seekers(battle: tw.Battle) -> None:
    """AZ-17, AZ-18: each heat-seeker turns to the nearest target in its arc and runs at it."""
    for missile, state in oldest_first(battle, in_flight(battle, "heat")):
        if missile.on_table:
            _hunt(battle, missile, missile[tw.Seeker], state)


def _hunt(battle: tw.Battle, missile: tw.Unit, seeker: tw.Seeker, state: Missile) -> None:
    start, heading, speed = missile.at, missile.heading, missile.speed
    target = battle.lock_on(missile)
    name, gap = (target.name, dist(start, target.at)) if target else (None, 0.0)
    battle.emit(SeekerSearched, missile.name, name, gap, seeker.arc, speed)
    if target is not None:
        if gap > tw.TOLERANCE:
            heading = tw.bearing(start, target.at)
        if tw.within(start, target.at, speed):
            if not fly(battle, missile, heading, "AZ-17", target.at):
                return
            bonus = battle.modify(ToHit(battle[state.launcher], target, NAMES["heat"])).bonus
            face = battle.dice("aquazone.seekers", of=target).d(6)
            needs = battle.options(AquaZone).detonate_on
            battle.emit(DetonationRolled, missile.name, target.name, face, needs, bonus)
            if face + bonus >= needs:
                explode(battle, missile, state, (target,), "AZ-18")
                return
    if fly(battle, missile, heading, "AZ-17", tw.ahead(start, heading, speed)):
        age(battle, missile, state)
