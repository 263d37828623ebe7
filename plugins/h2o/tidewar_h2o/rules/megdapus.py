"""The Megdapus. The post only names it, so all of this is our house rule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import dist
from typing import ClassVar, Literal, cast

import tidewar as tw
from tidewar.decisions import Movement
from tidewar_h2o import display
from tidewar_h2o.components import Beast, Deck, Elements, Rig
from tidewar_h2o.options import FARTHEST, H2O
from tidewar_h2o.rules.crew.wounds import hurt_punk
from tidewar_h2o.rules.d20 import (
    attack_chance,
    count,
    d20,
    mean_damage,
    roll_damage,
    shown,
    strikes,
)
from tidewar_h2o.rules.damage import deal_ship_damage, roll_crit
from tidewar_h2o.rules.targets import modifier


class Megdapus(tw.UnitType):
    """A monster that goes for the nearest vessel. It has no choices, so it needs no captain."""

    kind: ClassVar[Literal["creature"]] = "creature"
    shape: ClassVar[tw.Shape] = display.MEGDAPUS
    summoned: ClassVar[bool] = True

    value: float = tw.setting(200.0, "Weight in its side's strength (H)", gt=0, le=1e9)
    hp: int = tw.setting(60, "FUBAR 5: its hit points (H)", ge=1, le=10**6)
    ac: int = tw.setting(12, "FUBAR 5: its Armour Class (H)")
    speed: float = tw.setting(50.0, "FUBAR 5: feet a round (H)", ge=0, le=FARTHEST)
    reach: float = tw.setting(20.0, "FUBAR 5: feet that it reaches (H)", ge=0, le=FARTHEST)
    reaches: tuple[tw.Layer, ...] = tw.setting(
        ("surface", "shallow"), "FUBAR 5: the layers in which it hunts (H)"
    )
    attack: int = tw.setting(4, "FUBAR 5: added to its attack rolls (H)")
    bite: tw.DiceText = tw.setting("d12", "FUBAR 5: its bite's Ship Damage (H)")
    tentacle: tw.DiceText = tw.setting("d6", "FUBAR 5: its tentacle's damage to a punk (H)")
    leaves_at: int = tw.setting(15, "FUBAR 5: hit points at which it leaves (H)", ge=0)
    rounds: int = tw.setting(6, "FUBAR 5: rounds after which it leaves (H)", ge=1)
    length: float = tw.setting(30.0, "Feet across (H)", ge=1, le=FARTHEST)
    bulk: int = tw.setting(3, "Damage rows, for another ruleset's ram (H)", ge=1, le=100)
    thrust: int = tw.setting(4, "Thrust, for another ruleset's ram (H)", ge=0, le=100)
    damage: int = tw.setting(0, "In a battle under way: hit points lost", ge=0)

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> Iterable[object]:
        unit.length = self.length / battle.options(H2O).feet_per_inch
        unit.beam = unit.length / 2
        unit.bulk = self.bulk
        surfaced = battle.turn or _first_turn(battle, unit) - 1
        unit.damage_taken, unit.strength = self.damage, 1 - self.damage / self.hp
        return Beast(self.hp - self.damage, self.ac, surfaced), tw.Thrust(self.thrust, self.thrust)

    def armament(self, rules: tw.Rules) -> Sequence[tw.Weapon]:
        options = rules.options(H2O)
        reach, hits = self.reach / options.feet_per_inch, attack_chance(options.hit_on, self.attack)
        return [tw.Weapon("bite", reach, self.reaches, "ship", hits * mean_damage(self.bite))]

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        beast = unit[Beast]
        damage = battle.dice("h2o.damage", f"rounding/{unit.name}").round(hit.points)
        if damage <= 0:
            return
        if hit.scale == "ship":
            crit = roll_crit(battle, unit.name)
            damage += crit.damage
            for _ in range(crit.stuns):
                battle.stun(unit, "H2O-15")
        if hit.source and hit.source.side:
            side = hit.source.side
            beast.wounds[side] = beast.wounds.get(side, 0) + min(damage, beast.hp)
        beast.hp = max(0, beast.hp - damage)
        unit.damage_taken += damage
        unit.strength = beast.hp / self.hp if unit.active else 0.0
        battle.emit(MegdapusHurt, unit.name, damage, beast.hp)
        if not beast.hp:
            battle.retire(unit, "destroyed", "it is slain", "H2O-16")
        elif beast.hp <= self.leaves_at:
            battle.retire(unit, "withdrawn", "it dives, badly hurt", "H2O-16")

    def sheet(self, unit: tw.Unit) -> Sequence[tw.SheetPart]:
        last = unit[Beast].surfaced + self.rounds
        return [
            tw.Gauge("Hit points", unit[Beast].hp, self.hp),
            tw.Note("Leaves", f"at {self.leaves_at} hit points, or after turn {last}"),
        ]

    def as_fields(self, unit: tw.Unit) -> Mapping[str, object]:
        return {"damage": self.hp - unit[Beast].hp}


@dataclass(slots=True)
class MegdapusSurfaced(tw.Event):
    rule = "H2O-16"
    unit: tw.UnitName
    near: tw.UnitName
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
    unit: tw.UnitName
    target: tw.UnitName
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
    modifier: int = 0
    damage: int = 0

    def tell(self) -> str:
        roll = d20(
            self.die,
            attack=self.bonus,
            weather=self.weather,
            dodge=self.dodge,
            modifier=self.modifier,
        )
        attack = f"lashes at {self.victim} aboard" if self.victim else "bites at"
        hit = f"a {'crit' if self.crit else 'hit'} for {shown(self.dice, self.faces, self.damage)}"
        result = hit if self.damage else "a miss"
        return f"{self.unit} {attack} {self.target}: {roll} against {self.needs}, {result}"

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Beam(self.unit, self.target, "hit" if self.damage else "miss")]


@dataclass(slots=True)
class MegdapusHurt(tw.Event):
    rule = "H2O-16"
    unit: tw.UnitName
    damage: int
    hp: int

    def tell(self) -> str:
        return f"{self.unit} takes {self.damage} damage: {count(self.hp, 'hit point')} left"


def summon(battle: tw.Battle, ship: tw.Unit) -> None:
    """Bring one up at a d8 point of the compass from a ship, or the next that is open water."""
    options, sea = battle.options(H2O), battle.sea
    if len(battle.units_with(Beast)) >= options.megdapus_most:
        battle.say("No further Megdapus comes", "H2O-16", unit=ship)
        return
    die = battle.dice("h2o.damage", f"bearing/{ship.name}").d(8)
    away = options.megdapus_distance / options.feet_per_inch
    for point in range(die - 1, die + 7):
        bearing = point * 45 % 360
        at = tw.ahead(ship.at, bearing, away)
        if not sea.edge_crossed(at) and not sea.scenery_at(at, "surface"):
            beast = battle.spawn("h2o.megdapus", at, (bearing + 180) % 360, name="Megdapus")
            battle.emit(MegdapusSurfaced, beast.name, ship.name, die, bearing)
            return
    battle.say("The Megdapus finds no open water to surface in", "H2O-16", unit=ship)


def rouse_megdapus(battle: tw.Battle) -> None:
    """FUBAR 5: after the ships, each Megdapus hunts, and leaves once its rounds are up."""
    beasts = battle.query(Beast)
    for unit, beast in battle.dice("h2o.megdapus").shuffled(beasts) if beasts else ():
        kind = cast(Megdapus, unit.type)
        if not unit.active or battle.turn == beast.surfaced:
            continue
        unit.position.speed = 0.0
        if not battle.misses_action(unit):
            _hunt(battle, unit, kind)
        if battle.turn >= beast.surfaced + kind.rounds:
            battle.retire(unit, "withdrawn", "it loses interest and dives", "H2O-16")


def _hunt(battle: tw.Battle, unit: tw.Unit, kind: Megdapus) -> None:
    def is_prey(other: tw.Unit) -> bool:
        friend = unit.side is not None and other.side == unit.side
        hunted = other.kind == "vessel" and other.layer in kind.reaches
        return hunted and other.active and not friend

    prey = battle.nearest(unit.at, is_prey)
    if prey is None:
        return
    scale, start = battle.options(H2O).feet_per_inch, unit.at
    reach = kind.reach / scale
    speed = max(0.0, battle.modify(Movement(unit, kind.speed / scale)).distance)
    mark = battle.sea.way_round(start, prey.at, unit.layer)
    run = min(speed, max(0.0, dist(start, mark) - (reach if mark == prey.at else 0)))
    heading = tw.bearing(start, mark)
    battle.move(unit, tw.ahead(start, heading, run), heading=heading, rule="H2O-16")
    unit.position.speed = dist(start, unit.at)
    reach = min(reach, battle.state(Elements).sight)
    if unit.active and tw.within(unit.at, prey.at, reach) and _in_the_open(battle, unit, prey):
        _bite(battle, unit, kind, prey)
    if unit.active:
        _lash(battle, unit, kind, reach)


def _first_turn(battle: tw.Battle, unit: tw.Unit) -> int:
    """When one that the scenario places first acts."""
    due = (each.arrives for each in battle.scenario.units if each.name == unit.name)
    return next(due, None) or battle.scenario.first_turn


def _in_the_open(battle: tw.Battle, unit: tw.Unit, prey: tw.Unit) -> bool:
    return not battle.sea.blocks_fire(unit.at, prey.at, unit.layer, prey.layer)


def _bite(battle: tw.Battle, unit: tw.Unit, kind: Megdapus, prey: tw.Unit) -> None:
    options, dice, rig = battle.options(H2O), battle.dice("h2o.megdapus", prey), prey.get(Rig)
    die, weather, dodge = dice.d(20), battle.state(Elements).to_hit, -rig.dodge if rig else 0
    extra, crit = modifier(battle, unit, prey, "bite"), die >= options.crit_on
    hit = crit or strikes(die, kind.attack + weather + dodge + extra, options.hit_on)
    dice = battle.dice("h2o.megdapus", f"bite/{prey.name}")
    damage, faces = roll_damage(dice, kind.bite) if hit else (0, ())
    roll = die, kind.attack, weather, dodge, options.hit_on
    battle.emit(
        MegdapusAttacked,
        unit.name,
        prey.name,
        "",
        "bite",
        *roll,
        crit,
        kind.bite,
        faces,
        extra,
        damage,
    )
    if hit:
        deal_ship_damage(battle, prey, damage, "bite", unit, crit=crit)


def _lash(battle: tw.Battle, unit: tw.Unit, kind: Megdapus, reach: float) -> None:
    punks = [
        punk
        for ship in battle.units_within(unit, reach, kind.reaches)
        if Deck in ship
        and (unit.side is None or ship.side != unit.side)
        and _in_the_open(battle, unit, ship)
        for punk in (*ship[Deck].defenders, *ship[Deck].boarders)
    ]
    if not punks:
        return
    dice, weather = battle.dice("h2o.megdapus", "tentacle"), battle.state(Elements).to_hit
    punk, die = dice.pick(punks), dice.d(20)
    extra = modifier(battle, unit, battle[punk.aboard], "tentacle")
    hit = strikes(die, kind.attack + weather + extra, punk.ac)
    damage, faces = roll_damage(dice, kind.tentacle) if hit else (0, ())
    roll = die, kind.attack, weather, 0, punk.ac, False, kind.tentacle, faces, extra, damage
    battle.emit(
        MegdapusAttacked, unit.name, punk.aboard, punk.called(punk.aboard), "tentacle", *roll
    )
    hurt_punk(battle, punk, damage, "H2O-16")
