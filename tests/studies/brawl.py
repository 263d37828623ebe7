"""A sound little game, with switches that plant flaws in it.

Each turn every brawler strikes, and may first brace. The captain has never heard of bans.
"""

from dataclasses import dataclass
from typing import Literal

import tidewar as tw
from tidewar.decisions import Fault


class Brawl(tw.Settings):
    damage: int = tw.setting(1, "What a blow's roll is multiplied by")
    whistle: Literal["banned", "given", "ignored"] = tw.setting("banned", "It does nothing")
    smite: Literal["banned", "given", "ignored"] = tw.setting("banned", "It strikes thrice as hard")
    omen: bool = tw.setting(False, "Whether turn 1 secretly makes one side proof against blows")
    wild: float = tw.setting(0, "The chance that a blow lands on the striker")
    wait: int = tw.setting(0, "Turns before anyone can strike")
    uphill: int = tw.setting(0, "Extra damage dealt from the west")


@dataclass(slots=True)
class Fortune:
    chosen: str = ""


@dataclass(slots=True)
class Guard:
    turn: int


@dataclass(slots=True)
class Eclipsed(tw.Event):
    rule = "B-9"


class Brawler(tw.UnitType):
    health: int = tw.setting(16, "Points that it can take")
    asleep: bool = tw.setting(False, "It neither acts nor is struck, and falls with its friends")

    def take_hit(self, battle, unit, hit):
        if battle.state(Fortune).chosen != unit.side:
            unit.damage_taken += max(0, int(hit.points) - (Guard in unit))
            unit.strength = max(0, 1 - unit.damage_taken / self.health)
        if unit.damage_taken >= self.health:
            for each in [it for it in battle.units if it.side == unit.side]:
                battle.retire(each, "destroyed")


class Prepare(tw.Decision):
    pass


class Attack(tw.Decision):
    @classmethod
    def check(cls, battle, unit, order):
        if battle.turn <= battle.options(Brawl).wait or (battle.question and battle.question.given):
            return Fault("not now")
        return None


@dataclass(slots=True)
class Brace(tw.Order):
    decision, once = Prepare, True

    def carry_out(self, battle, unit):
        battle.attach(unit, Guard(battle.turn))


@dataclass(slots=True)
class Whistle(tw.Order):
    decision, once = Prepare, True

    def check(self, battle, unit):
        return Fault("banned") if battle.options(Brawl).whistle == "banned" else None

    def carry_out(self, battle, unit):
        battle.say("A whistle")


@dataclass(slots=True)
class Strike(tw.Order):
    decision, force = Attack, 1

    def worth_giving(self, view, me):
        return self.force

    def carry_out(self, battle, unit):
        options, dice = battle.options(Brawl), battle.dice("brawl.blows", of=unit)
        foe = next((it for it in battle.units if it.side != unit.side), None)
        points = battle.table("brawl.blows").roll(dice)[1] * self.force * options.damage
        points += options.uphill * (unit.at[0] < battle.scenario.sea.width / 2)
        if foe:
            target = unit if dice.between(0, 1) < options.wild else foe
            battle.hit(tw.Hit(unit, target, points, "fist"))


@dataclass(slots=True)
class Smite(Strike):
    force = 3

    def check(self, battle, unit):
        return Fault("banned") if battle.options(Brawl).smite == "banned" else None


def fight(battle):
    if battle.turn == 1 and battle.options(Brawl).omen:
        battle.state(Fortune).chosen = battle.dice("brawl.omen").pick(list(battle.scenario.sides))
    awake = [it for it in battle.units if not it.type.asleep]
    for unit in awake if battle.dice("brawl.initiative").d(2) == 1 else awake[::-1]:
        if unit.active:
            battle.command(unit, Attack())


def prepare(view, me, decision):
    return [Brace(), Whistle()] if view.rules.options(Brawl).whistle == "given" else [Brace()]


def attack(view, me, decision):
    return [Smite() if view.rules.options(Brawl).smite == "given" else Strike()]


@tw.hookimpl
def tidewar_options():
    return Brawl


@tw.hookimpl
def tidewar_unit_types():
    return {"brawler": Brawler()}


@tw.hookimpl
def tidewar_orders():
    return [Brace, Whistle, Strike, Smite]


@tw.hookimpl
def tidewar_tables():
    return [tw.Table("blows", int, {"die": "d6", "1-2": 1, "3-4": 4, "5-6": 7, "7+": 9})]


@tw.hookimpl
def tidewar_systems():
    return [tw.System(tw.asking(Prepare), "orders"), tw.System(fight, "action")]


@tw.hookimpl
def tidewar_captains():
    return [tw.Captain("tactician", {Prepare: prepare, Attack: attack})]
