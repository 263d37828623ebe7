"""What every H2O attack has in common: what may be aimed at, and what plugins add to the roll."""

from math import inf

import tidewar as tw
from tidewar.decisions import Fault, Preview, ToHit
from tidewar_h2o.components import Activation, Elements
from tidewar_h2o.objectives.race import Racer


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
    """No attack may be made through fog, or on a rival in a race without guns."""
    if (racer := target.get(Racer)) and racer.truce:
        return Fault("this race is run without guns", rule)
    sight = battle.state(Elements).sight
    if sight < inf and not tw.within(ship.at, target.at, sight):
        return Fault(f"{target.name} is lost in the fog", "H2O-18")
    return None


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
