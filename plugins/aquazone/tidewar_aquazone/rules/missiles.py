"""AZ-13 and AZ-14: a missile's launch, its life and its end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import tidewar as tw
from tidewar.captains import GUIDED
from tidewar.decisions import Odds
from tidewar_aquazone import display
from tidewar_aquazone.components import Missile, Tubes, Warhead
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import chance_of, mean_boxes, odds_of_strike, relation, strike
from tidewar_aquazone.types import Dsv

Flying = tuple[tw.Unit, Missile]

NAMES = {"guided": "guided missile", "heat": "heat-seeker"}


class GuidedMissile(tw.UnitType):
    kind = "ordnance"
    shape = display.GUIDED

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        options = rules.options(AquaZone)
        return [_warhead(rules, options.blast_radius, options.guided_turn, 1)]


class HeatSeeker(tw.UnitType):
    kind = "ordnance"
    shape = display.HEAT

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Sequence[object]:
        options = battle.options(AquaZone)
        return [tw.Seeker(options.seeker_arc, options.missile_layers, options.seeker_targets)]

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        options = rules.options(AquaZone)
        return [_warhead(rules, 0, options.seeker_arc, chance_of(options.detonate_on))]


def _warhead(rules: tw.Rules, blast: float, arc: float, chance: float) -> tw.Weapon:
    """A missile as every ruleset's captains see it, with its mean points against no armour."""
    options = rules.options(AquaZone)
    points = options.missile_dice * mean_boxes(rules, "missile", 0) * options.points_per_box
    return tw.Weapon("warhead", blast, options.missile_layers, points=chance * points, arc=arc)


_GUIDED = GuidedMissile(layer="shallow", tags=("missile", GUIDED))
_HEAT = HeatSeeker(layer="shallow", tags=("missile", "heat"))


@dataclass(slots=True)
class MissileLaunched(tw.Event):
    """A tube fired."""

    rule = "AZ-13"

    unit: tw.UnitName
    tube: int
    missile: tw.UnitName
    warhead: Warhead
    speed: int

    def tell(self) -> str:
        what = f"a {NAMES[self.warhead]} at speed {self.speed}"
        return f"{self.unit} fires tube {self.tube}: {self.missile}, {what}"


@dataclass(slots=True)
class MissileSpent(tw.Event):
    """A missile is gone.

    Its `fate` is `expired`, `scenery`, `screened` if scenery took the blast, or whom it hit:
    `enemy hit`, `friend hit`, `enemy and friend hit` or `neutral hit`.
    """

    missile: tw.UnitName
    warhead: Warhead
    fate: str
    rule: str = ""

    def tell(self) -> str:
        ends = {"expired": "runs out of fuel", "scenery": "is wrecked on the scenery"}
        return f"{self.missile} {ends[self.fate]}" if self.fate in ends else ""


def oldest_first(battle: tw.Battle, missiles: list[Flying]) -> list[Flying]:
    """Missiles by age. Ties go by their launchers' lots, so that no side is always first."""
    if len(missiles) < 2:
        return missiles
    return sorted(missiles, key=lambda row: (row[1].life, battle.lot(row[1].launcher)))


def launch(battle: tw.Battle, unit: tw.Unit, tube: int, speed: int) -> tw.Unit:
    """AZ-13: the missile runs straight ahead at once, and is harmless this turn."""
    options, at, heading, tubes = battle.options(AquaZone), unit.at, unit.heading, unit[Tubes]
    warhead, number = tubes.loaded[tube], tubes.fired + 1
    assert warhead
    state = Missile(warhead, unit.name, number, options.missile_life)
    kind = _HEAT if warhead == "heat" else _GUIDED
    name = f"{unit.name} missile {number}"
    missile = battle.spawn(kind, at, heading, side=unit.side, name=name, components=[state])
    missile.position.speed, missile.length = speed, 1.2
    if unit.layer != missile.layer:
        missile.layer = unit.layer
    tubes.loaded[tube], tubes.fired = None, number
    battle.emit(MissileLaunched, unit.name, tube, missile.name, warhead, speed)
    run(battle, missile, tw.ahead(at, heading, speed), heading, "AZ-13")
    return missile


def run(battle: tw.Battle, missile: tw.Unit, end: tw.Point, heading: float, rule: str) -> bool:
    """Move a missile in a straight line, and say whether it got there."""
    if battle.move(missile, end, heading=heading, rule=rule):
        wreck(battle, missile)
    return missile.on_table


def wreck(battle: tw.Battle, missile: tw.Unit) -> None:
    """AZ-H2: scenery that stops a missile destroys it."""
    spend(battle, missile, missile[Missile], "scenery", "AZ-H2")


def explode(
    battle: tw.Battle, missile: tw.Unit, state: Missile, caught: Sequence[tw.Unit], rule: str
) -> None:
    """Roll damage for each unit caught. One missile is one hit on each."""
    launcher, struck = battle[state.launcher], []
    design: Dsv = launcher.type  # type: ignore[assignment]
    dice = design.damage_dice(battle.options(AquaZone))
    for target in caught:
        struck.append(relation(missile.side, target))
        strike(battle, launcher, target, "missile", dice, NAMES[state.warhead])
    if "friend" in struck:
        fate = "enemy and friend hit" if "enemy" in struck else "friend hit"
    elif struck:
        fate = "enemy hit" if "enemy" in struck else "neutral hit"
    else:
        fate = "screened"
    spend(battle, missile, state, fate, rule)


def odds_of_explosion(battle: tw.Battle, state: Missile, target: tw.Unit, chance: float) -> Odds:
    """What a missile should do to a unit, if it has that chance of exploding on it."""
    dice = cast("Dsv", battle[state.launcher].type).damage_dice(battle.options(AquaZone))
    return odds_of_strike(battle, target, "missile", dice, chance)


def outlook(odds: Sequence[Odds]) -> str:
    """What a forecast of a missile's flight comes to, and what it assumes."""
    return "If all hold their course" if odds else "No hit, if all hold their course"


def age(battle: tw.Battle, missile: tw.Unit, state: Missile) -> None:
    """AZ-14: a missile that has had its last active turn is gone."""
    state.life -= 1
    if state.life <= 0:
        spend(battle, missile, state, "expired", "AZ-14")


def spend(battle: tw.Battle, missile: tw.Unit, state: Missile, fate: str, rule: str) -> None:
    if missile.on_table:
        battle.emit(MissileSpent, missile.name, state.warhead, fate, rule)
        battle.retire(missile, "destroyed")
