"""H2O-13: punks attack, hand to hand and by speargun."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, starmap
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar.space import TurnArc
from tidewar_h2o.components import Activation, Beast, Deck, Elements, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Attack
from tidewar_h2o.rules import targets
from tidewar_h2o.rules.crew.wounds import hurt_punk
from tidewar_h2o.rules.d20 import d20, roll_damage, shown, some, strikes

Arm = Literal["melee", "speargun"]


@dataclass(slots=True)
class PunkAttacked(tw.Event):
    """A punk of `ship` attacked the creature `target`, or `victim` aboard the ship `target`."""

    rule = "H2O-13"
    ship: tw.UnitName
    punk: str
    target: tw.UnitName
    victim: str
    weapon: Literal["melee", "speargun"]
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

    def tell(self) -> str:
        roll = d20(
            self.die,
            Agility=self.agility,
            Strength=self.strength,
            attack=self.attack,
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


def check_attack(battle: tw.Battle, ship: tw.Unit, order: Attack) -> Fault | None:
    """There must be an enemy whom boarders, or the punks on the ship's own deck, can get at."""
    target, left = battle.find(order.target), ship[Activation]
    if not (target and targets.is_body(target)):
        return targets.missing(target, order.target, "H2O-13")
    if target.kind == "vessel" and Deck not in target:
        return Fault("only Ship Damage harms a hull", "H2O-14")
    if not _stands(ship, target):
        return Fault(f"there is no enemy aboard {target.name}", "H2O-13")
    party, arm = _boarders_on(left, target), _arm_against(battle, ship, target)
    if isinstance(arm, Fault):
        return left.short_of(order.punks, len(party)) if party else arm
    return left.short_of(order.punks, len(party) + len(left.hands))


def attack(battle: tw.Battle, ship: tw.Unit, order: Attack) -> None:
    """Punks attack one by one, boarders first. Those not needed keep their crew actions."""
    target, left = targets.aimed_at(battle, order.target), ship[Activation]
    arm = _arm_against(battle, ship, target)
    attackers: list[tuple[Punk, Arm]] = [(punk, "melee") for punk in _boarders_on(left, target)]
    if not isinstance(arm, Fault):
        attackers += [(punk, arm) for punk in left.hands]
    for punk, weapon in attackers[: order.punks]:
        if not (ship.active and _stands(ship, target)):
            break
        if punk.hp:
            left.excuse(punk)
            _strike(battle, ship, punk, weapon, target)


def _boarders_on(left: Activation, target: tw.Unit) -> list[Punk]:
    return [punk for punk in left.away if punk.aboard == target.name]


def _spear_range(battle: tw.Battle, ship: tw.Unit) -> list[TurnArc]:
    options = battle.options(H2O)
    reach = min(battle.state(Elements).sight, options.speargun_range / options.feet_per_inch)
    return [TurnArc(ship.at, ship.heading, 180, most=reach)]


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


def _stands(ship: tw.Unit, target: tw.Unit) -> bool:
    return target.on_table and targets.enemies_aboard(ship, target) != []


def _strike(battle: tw.Battle, ship: tw.Unit, punk: Punk, arm: Arm, target: tw.Unit) -> None:
    """One attack, on a creature or on one of the punks aboard a ship."""
    options, victim = battle.options(H2O), None
    if enemies := targets.enemies_aboard(ship, target):
        victim = targets.choose_victim(battle, ship, enemies)
        ac = victim.ac
    else:
        ac = target[Beast].ac if Beast in target else options.foreign_ac + target.armour
    agility, strength, bonus, harm = prowess(options, punk, arm)
    dice, weather = battle.dice("h2o.crew", f"attacks/{ship.name}"), battle.state(Elements).to_hit
    extra = targets.modifier(battle, ship, target, arm)
    die, shred = dice.d(20), ship[Rig].spend_shred()
    hit = strikes(die, agility + strength + bonus + shred + weather + extra, ac)
    dice = battle.dice("h2o.crew", f"wounds/{ship.name}")
    damage, faces = roll_damage(dice, harm) if hit else (0, ())
    whom = victim.called(target.name) if victim else ""
    roll = die, agility, shred, weather, ac, harm, faces, extra, damage, strength, bonus
    battle.emit(PunkAttacked, ship.name, punk.name, target.name, whom, arm, *roll)
    if hit and victim:
        hurt_punk(battle, victim, damage, "H2O-13")
    elif hit:
        battle.hit(tw.Hit(ship, target, damage, arm, "personal", armour_counted=True))


def prowess(options: H2O, punk: Punk, arm: Arm) -> tuple[int, int, int, str]:
    """What a punk adds for Agility, for Strength and for its attack bonus, and its damage dice."""
    own, harm = punk.character, options.melee_damage if arm == "melee" else options.speargun_damage
    if own is None:
        return punk.agility, 0, 0, harm
    if arm == "melee" and own.strength is not None:
        harm = f"{harm}{own.strength:+}" if own.strength else harm
        return 0, own.strength, own.attack, own.damage or harm
    return punk.agility, 0, own.attack, own.damage or harm


ORDER_RULES = [
    OrderRule(
        Attack,
        attack,
        check_attack,
        lambda battle, ship: starmap(
            Attack, product(targets.names(battle, ship, friends=True), (None, 1))
        ),
        bounds=lambda _, ship: {"punks": (1, len(ship[Activation].hands + ship[Activation].away))},
        preview=targets.show_aim,
        area=_spear_range,
        describe=lambda order: f"Attack {order.target} with {some(order.punks)}",
        title="Crew: attack",
    ),
]
