"""What every H2O attack has in common: what may be aimed at, what plugins add, and its odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf, prod
from operator import attrgetter

import tidewar as tw
from tidewar.decisions import Armament, Fault, Odds, Preview, ToHit
from tidewar.space import alongside
from tidewar_h2o.components import Beast, Deck, Elements, Guns, Punk
from tidewar_h2o.objectives.race import Racer
from tidewar_h2o.options import H2O


def foes(battle: tw.Battle, ship: tw.Unit) -> list[tw.Unit]:
    """The units that are not on a ship's side."""
    return [it for it in battle.units if it is not ship and (not it.side or it.side != ship.side)]


def aimed_at(battle: tw.Battle, name: str) -> tw.Unit:
    """The target of an order that has passed its check."""
    return battle.find(name) or battle[name]


def find(battle: tw.Battle, name: str, rule: str) -> tw.Unit | Fault:
    """The vessel, creature or person on the table that a name means, or why there is none."""
    if (target := battle.find(name)) is None:
        return Fault(f"{name} is not on the table", rule)
    if target.kind in ("ordnance", "objective"):
        return Fault(f"{name} is not a vessel, creature or person", rule)
    return target


def out_of_sight(battle: tw.Battle, ship: tw.Unit, target: tw.Unit, rule: str) -> Fault | None:
    """No attack may be made through fog or scenery, or on a rival in a race without guns."""
    if (racer := target.get(Racer)) and racer.truce:
        return Fault("this race is run without guns", rule)
    sight = battle.state(Elements).sight
    if sight < inf and not tw.within(ship.at, target.at, sight):
        return Fault(f"{target.name} is lost in the fog", "H2O-18")
    sea = battle.sea
    if sea.scenery and (piece := sea.blocks_fire(ship.at, target.at, ship.layer, target.layer)):
        return Fault(f"{piece.name} is in the way", "TW-1")
    return None


def limit_weapons(battle: tw.Battle, armament: Armament) -> None:
    """Leave out the mounts that cannot fire, and cut H2O's ranges short in fog."""
    unit, sight = armament.unit, battle.state(Elements).sight
    if Guns not in unit and Beast not in unit:
        return
    weapons = [replace(it, range=min(it.range, sight)) for it in armament.weapons]
    if guns := unit.get(Guns):
        ready = Counter(gun.name for gun in guns.working if gun.ammo != 0)
        for name in dict.fromkeys(gun.name for gun in guns.working + guns.broken + guns.busted):
            for lost in [it for it in weapons if it.name == name][ready[name] :]:
                weapons.remove(lost)
    armament.weapons = weapons


def in_reach(battle: tw.Battle, ship: tw.Unit, target: tw.Unit) -> bool:
    """H2O-13: whether a punk could jump to a target, or strike it."""
    options = battle.options(H2O)
    gap = options.boarding_gap / options.feet_per_inch
    return target.layer == ship.layer and alongside(ship, target, gap)


def enemies_aboard(ship: tw.Unit, target: tw.Unit) -> list[Punk] | None:
    """A foe's crew, or the boarders on a friend. None for a unit that has no deck."""
    if deck := target.get(Deck):
        return deck.boarders if target.side == ship.side else deck.defenders
    return None


def exposed(options: H2O, punks: list[Punk]) -> list[Punk]:
    """H2O-13: the punks on whom an attack on a crew may fall, each as likely as the next."""
    return [min(reversed(punks), key=attrgetter("hp"))] if options.victim == "weakest" else punks


def choose_victim(battle: tw.Battle, options: H2O, ship: tw.Unit, punks: list[Punk]) -> Punk:
    """H2O-13: the punk on whom an attack on a crew falls."""
    return battle.dice("h2o.victims", ship).pick(exposed(options, punks))


def modifier(battle: tw.Battle, attacker: tw.Unit, target: tw.Unit, weapon: str) -> int:
    """What other plugins add to an attack roll."""
    return battle.modify(ToHit(attacker, target, weapon)).bonus


def show_attacks(ship: tw.Unit, target: tw.Unit, rolls: Sequence[tuple[float, float]]) -> Preview:
    """The line of fire, and the odds of several rolls, each given as its chance and mean damage."""
    hits = 1 - prod(1 - chance for chance, _ in rolls)
    odds = Odds(target.name, hits, sum(chance * damage for chance, damage in rolls))
    return Preview(marks=[tw.Beam(ship.name, target.name, "search")], odds=[odds])
