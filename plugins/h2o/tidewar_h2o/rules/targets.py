"""What every H2O attack has in common: what may be aimed at, and what plugins add to the roll."""

from math import inf
from operator import attrgetter

import tidewar as tw
from tidewar.decisions import Fault, Preview, ToHit
from tidewar.space import alongside
from tidewar_h2o.components import Activation, Deck, Elements, Punk
from tidewar_h2o.objectives.race import Racer
from tidewar_h2o.options import H2O


def names(battle: tw.Battle, ship: tw.Unit, *, friends: bool = False) -> list[str]:
    """What a ship is offered as targets: the scenario's units, and any that have come since."""
    sides = {each.name: each.side for each in battle.scenario.units}
    sides |= {"Megdapus": None} | {each.name: each.side for each in battle.units}
    others = [name for name, side in sides.items() if side is None or side != ship.side]
    return list(sides) if friends else [name for name in others if name != ship.name]


def aimed_at(battle: tw.Battle, name: str) -> tw.Unit:
    """The target of an order that has passed its check."""
    return battle.find(name) or battle[name]


def missing(target: tw.Unit | None, name: str, rule: str) -> Fault:
    """Why a name is that of no vessel, creature or person on the table."""
    why = "a vessel, creature or person" if target else "on the table"
    return Fault(f"{name} is not {why}", rule)


def is_body(target: tw.Unit) -> bool:
    return target.kind not in ("ordnance", "objective")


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


def choose_victim(battle: tw.Battle, ship: tw.Unit, punks: list[Punk]) -> Punk:
    """H2O-13: the punk on whom an attack on a crew falls."""
    if battle.options(H2O).victim == "weakest":
        return min(reversed(punks), key=attrgetter("hp"))
    return battle.dice("h2o.victims", ship).pick(punks)


def modifier(battle: tw.Battle, attacker: tw.Unit, target: tw.Unit, weapon: str) -> int:
    """What other plugins add to an attack roll."""
    return battle.modify(ToHit(attacker, target, weapon)).bonus


def show_aim(battle: tw.Battle, ship: tw.Unit, order: object) -> Preview:
    """The line from a ship to an order's target."""
    target = battle.find(getattr(order, "target", ""))
    return Preview(marks=[tw.Beam(ship.name, target.name, "search")] if target else ())


def crew_bounds(battle: tw.Battle, ship: tw.Unit) -> dict[str, tuple[float, float]]:
    """How many punks a crew order may name."""
    return {"punks": (1, max(1, len(ship[Activation].hands)))}
