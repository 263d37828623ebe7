"""H2O-13: punks attack, hand to hand and by speargun."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated, Literal

import tidewar as tw
from tidewar.decisions import AUnit, Fault, Preview
from tidewar.space import TurnArc
from tidewar_h2o.components import DEED, Activation, Beast, Deck, Elements, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.actions import PunkAction, punks_up_to
from tidewar_h2o.rules.crew.wounds import hurt_punk
from tidewar_h2o.rules.d20 import (
    FACES,
    NO_DAMAGE,
    d20,
    mean_damage,
    party,
    roll_damage,
    shown,
    strikes,
)

Arm = Literal["melee", "speargun"]


@dataclass(slots=True)
class PunkAttacked(tw.Event):
    """A punk of `ship` attacked the creature `target`, or `victim` aboard the ship `target`."""

    rule = "H2O-13"
    ship: tw.UnitName
    punk: str
    target: tw.UnitName
    victim: str
    weapon: Arm
    die: int
    agility: int
    shred: int
    weather: int
    ac: int
    dice: str
    faces: tuple[int, ...]
    modifier: int = 0
    damage: int = 0
    strength: int = 0
    attack: int = 0
    deed: int = 0

    def tell(self) -> str:
        roll = d20(
            self.die,
            Agility=self.agility,
            Strength=self.strength,
            attack=self.attack,
            deed=self.deed,
            Shred=self.shred,
            weather=self.weather,
            modifier=self.modifier,
        )
        verb = "strikes at" if self.weapon == "melee" else "shoots a speargun at"
        whom = f"{self.victim} aboard {self.target}" if self.victim else self.target
        result = (
            f"a hit for {shown(self.dice, self.faces, self.damage)}" if self.damage else "a miss"
        )
        return f"{self.punk} of {self.ship} {verb} {whom}: {roll} against AC {self.ac}, {result}"

    def marks(self) -> Sequence[tw.Mark]:
        style: Literal["hit", "miss"] = "hit" if self.damage else "miss"
        if self.weapon == "melee":
            return [tw.Ring(self.target, 1.5, style)]
        return [tw.Beam(self.ship, self.target, style)]


def _fighters(battle: tw.Battle, ship: tw.Unit) -> int:
    return len(ship[Activation].hands + ship[Activation].away)


@dataclass(slots=True)
class Attack(PunkAction):
    """Punks attack a creature, or the enemy punks aboard a ship, their own included."""

    title, notation, example = "Crew: attack", "[{punks} ]attack {target}", "3 attack NAME"
    target: Annotated[str, AUnit(lambda battle, _: battle.units, binding=False)]
    punks: Annotated[int | None, punks_up_to(_fighters)] = 1

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """There must be an enemy whom boarders, or the punks on its own deck, can get at."""
        if isinstance(target := targets.find(battle, self.target, "H2O-13"), Fault):
            return target
        if target.kind == "vessel" and Deck not in target:
            return Fault("only Ship Damage harms a hull", "H2O-14")
        if targets.enemies_aboard(ship, target) == []:
            return Fault(f"there is no enemy aboard {target.name}", "H2O-13")
        left = ship[Activation]
        boarders, arm = _boarders_on(left, target), _arm_against(battle, ship, target)
        if isinstance(arm, Fault):
            return left.short_of(self.punks, len(boarders)) if boarders else arm
        return left.short_of(self.punks, len(boarders) + len(left.hands))

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """Punks attack one by one. Those who are not needed keep their crew actions."""
        target, left = targets.aimed_at(battle, self.target), ship[Activation]
        for punk, arm in self._attackers(battle, ship, target):
            enemies = targets.enemies_aboard(ship, target)
            if enemies == [] or not (ship.active and target.on_table):
                break
            if punk.hp:
                left.excuse(punk)
                _strike(battle, ship, punk, arm, target, enemies)

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        options, target = battle.options(H2O), targets.aimed_at(battle, self.target)
        enemies = targets.enemies_aboard(ship, target)
        victims: Sequence[Punk | None] = targets.exposed(options, enemies) if enemies else [None]
        classes = [_armour_class(options, target, victim) for victim in victims]
        weather, shred, rolls = battle.state(Elements).to_hit, ship[Rig].shred, []
        for punk, arm in self._attackers(battle, ship, target):
            agility, strength, attack, deed_die, harm = prowess(options, punk, arm)
            extra = targets.modifier(battle, ship, target, arm)
            bonus, shred = agility + strength + attack + shred + weather + extra, 0
            hits = points = 0.0
            for deed, share in tw.roll_chances(deed_die).items() if deed_die else [(0, 1.0)]:
                hit = fmean(strikes(die, bonus + deed, ac) for ac in classes for die in FACES)
                hits += share * hit
                points += share * hit * mean_damage(_with_deed(harm, deed))
            rolls.append((hits, points / hits))
        return targets.show_attacks(ship, target, rolls)

    @classmethod
    def area(cls, battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
        options = battle.options(H2O)
        reach = min(battle.state(Elements).sight, options.speargun_range / options.feet_per_inch)
        return [TurnArc(ship.at, ship.heading, 180, most=reach)]

    def describe(self) -> str:
        return f"Attack {self.target} with {party(self.punks)}"

    def _attackers(
        self, battle: tw.Battle, ship: tw.Unit, target: tw.Unit
    ) -> list[tuple[Punk, Arm]]:
        """Who attacks, and with what: boarders first."""
        left, arm = ship[Activation], _arm_against(battle, ship, target)
        attackers: list[tuple[Punk, Arm]] = [(punk, "melee") for punk in _boarders_on(left, target)]
        if not isinstance(arm, Fault):
            attackers += [(punk, arm) for punk in left.hands]
        return attackers[: self.punks]


def _boarders_on(left: Activation, target: tw.Unit) -> list[Punk]:
    return [punk for punk in left.away if punk.aboard == target.name]


def _arm_against(battle: tw.Battle, ship: tw.Unit, target: tw.Unit) -> Arm | Fault:
    """How the punks on the ship's own deck can get at a target, or why they cannot."""
    options = battle.options(H2O)
    if target is ship:
        return "melee"
    if fault := targets.out_of_sight(battle, ship, target, "H2O-13"):
        return fault
    if target.kind != "vessel" and targets.in_reach(battle, ship, target):
        return "melee"
    if target.layer not in options.speargun_layers:
        return Fault(f"spearguns do not reach the {target.layer} layer", "H2O-13")
    if not tw.within(ship.at, target.at, options.speargun_range / options.feet_per_inch):
        return Fault(f"{target.name} is out of speargun range", "H2O-13")
    return "speargun"


def _armour_class(options: H2O, target: tw.Unit, victim: Punk | None) -> int:
    if victim:
        return victim.ac
    return target[Beast].ac if Beast in target else options.foreign_ac + target.armour


def _strike(
    battle: tw.Battle,
    ship: tw.Unit,
    punk: Punk,
    arm: Arm,
    target: tw.Unit,
    enemies: list[Punk] | None,
) -> None:
    """One attack, on a creature or on one of the `enemies` aboard a ship."""
    options, weather = battle.options(H2O), battle.state(Elements).to_hit
    victim = targets.choose_victim(battle, options, ship, enemies) if enemies else None
    ac, extra = _armour_class(options, target, victim), targets.modifier(battle, ship, target, arm)
    agility, strength, bonus, deed_die, harm = prowess(options, punk, arm)
    die, shred = battle.dice("h2o.crew", f"attacks/{ship.name}").d(20), ship[Rig].spend_shred()
    deed = battle.dice("h2o.crew", f"deeds/{ship.name}").roll(deed_die).total if deed_die else 0
    harm, (damage, faces) = _with_deed(harm, deed), NO_DAMAGE
    if hit := strikes(die, agility + strength + bonus + deed + shred + weather + extra, ac):
        damage, faces = roll_damage(battle.dice("h2o.crew", f"wounds/{ship.name}"), harm)
    whom = victim.called(target.name) if victim else ""
    roll = die, agility, shred, weather, ac, harm, faces, extra, damage, strength, bonus, deed
    battle.emit(PunkAttacked, ship.name, punk.name, target.name, whom, arm, *roll)
    if hit and victim:
        hurt_punk(battle, victim, damage, "H2O-13")
    elif hit:
        battle.hit(tw.Hit(ship, target, damage, arm, "personal", armour_counted=True))


def prowess(options: H2O, punk: Punk, arm: Arm) -> tuple[int, int, int, str, str]:
    """A punk's Agility, Strength and attack bonuses, its deed die if any, and its damage dice."""
    own, harm = punk.character, options.melee_damage if arm == "melee" else options.speargun_damage
    if own is None:
        return punk.agility, 0, 0, "", harm
    agility, strength = punk.agility, 0
    if arm == "melee" and own.strength is not None:
        agility, strength = 0, own.strength
        harm = f"{harm}{strength:+}" if strength else harm
    if isinstance(own.attack, str):
        return agility, strength, 0, own.attack, own.damage or harm + DEED
    return agility, strength, own.attack, "", own.damage or harm


def _with_deed(harm: str, deed: int) -> str:
    return harm.replace(DEED, f"{deed:+}")
