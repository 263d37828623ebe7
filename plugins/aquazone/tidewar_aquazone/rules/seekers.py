"""AZ-17 and AZ-18: heat-seekers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist

import tidewar as tw
from tidewar.decisions import Odds, ToHit
from tidewar_aquazone.components import Missile
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules import missiles
from tidewar_aquazone.rules.damage import chance_of, signed
from tidewar_aquazone.rules.forecasts import move_foreigners
from tidewar_aquazone.rules.movement import play_moves

_Arrival = Callable[[tw.Battle, tw.Unit, tw.Unit, int], None]
"""What happens when a seeker reaches a target: `(battle, missile, target, bonus to hit)`."""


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
    flying = [(it, state) for it, _ in battle.query(tw.Seeker) if (state := it.get(Missile))]
    for missile, state in missiles.oldest_first(battle, flying):
        if missile.on_table:
            _hunt(battle, missile, state, _try_to_detonate)


def _hunt(battle: tw.Battle, missile: tw.Unit, state: Missile, arrive: _Arrival) -> None:
    start, heading, speed = missile.at, missile.heading, missile.speed
    target = battle.lock_on(missile)
    name, gap = (target.name, dist(start, target.at)) if target else (None, 0.0)
    battle.emit(SeekerSearched, missile.name, name, gap, missile[tw.Seeker].arc, speed)
    if target and gap > tw.TOLERANCE:
        heading = tw.bearing(start, target.at)
    if target and tw.within(start, target.at, speed):
        if missiles.run(battle, missile, target.at, heading, "AZ-17"):
            roll = ToHit(battle[state.launcher], target, missiles.NAMES["heat"])
            arrive(battle, missile, target, battle.modify(roll).bonus)
        if not missile.on_table:
            return
    if missiles.run(battle, missile, tw.ahead(start, heading, speed), heading, "AZ-17"):
        missiles.age(battle, missile, state)


def _try_to_detonate(battle: tw.Battle, missile: tw.Unit, target: tw.Unit, bonus: int) -> None:
    face = battle.dice("aquazone.seekers", of=target).d(6)
    needs = battle.options(AquaZone).detonate_on
    battle.emit(DetonationRolled, missile.name, target.name, face, needs, bonus)
    if face + bonus >= needs:
        missiles.explode(battle, missile, missile[Missile], (target,), "AZ-18")


def play_flight(copy: tw.Battle, missile: tw.Unit) -> tuple[list[tw.Point], list[Odds]]:
    """Fly a seeker to its end in a forecast, past every target. Gives its stops and its odds."""
    state, stops, chances = missile[Missile], [], defaultdict[tw.Unit, float](float)

    def count(copy: tw.Battle, missile: tw.Unit, target: tw.Unit, bonus: int) -> None:
        unexploded = 1 - sum(chances.values())
        chances[target] += unexploded * chance_of(copy.options(AquaZone).detonate_on - bonus)

    while missile.on_table:
        play_moves(copy)
        _hunt(copy, missile, state, count)
        stops.append(missile.at)
        move_foreigners(copy)
    return stops, [missiles.odds_of_explosion(copy, state, *it) for it in chances.items() if it[1]]
