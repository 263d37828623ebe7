"""PT-6: direct fire. Everyone chooses targets, and then all fire at once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import dist
from typing import Annotated

from tidewar.base.spelling import match
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.fields import AUnit, OneOf
from tidewar.engine.decisions.orderbook import Fault
from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.decisions.previews import Preview
from tidewar.engine.ecs.hits import Armament, ToHit
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Beam
from tidewar.engine.space.arcs import TurnArc
from tidewar.engine.space.geometry import in_arc, within
from tidewar.parts.built import Built
from tidewar.parts.guns import Aim, Gun, SalvoFired, as_tuple
from tidewar.parts.hull import Systems

RULE = SalvoFired.rule


@dataclass(slots=True)
class Mount:
    """One weapon aboard: the salvos that it has `fired`, and the turns that it must yet `wait`."""

    gun: Gun
    fired: int = 0
    wait: int = 0

    @property
    def empty(self) -> bool:
        return self.gun.ammo is not None and self.fired >= self.gun.ammo


@dataclass(slots=True)
class Guns:
    """A unit's weapons for direct fire, by name. As a system, each is its name in lower case."""

    mounts: dict[str, Mount]


class OpenFire(Decision):
    """Give each weapon a target, or hold its fire."""

    asked_of = Built


def mounts_of(unit: Unit) -> Mapping[str, Mount]:
    """A unit's weapons for direct fire, by name, if it has any."""
    return guns.mounts if (guns := unit.get(Guns)) else {}


def _out_of_use(unit: Unit, name: str) -> str:
    mount = unit[Guns].mounts[name]
    if name.lower() in unit[Systems].lost:
        return f"its {name} is lost"
    if mount.empty:
        return f"its {name} has no ammunition"
    return f"its {name} is reloading" if mount.wait else ""


def _band(gun: Gun, unit: Unit, target: Unit) -> int | None:
    edges = enumerate(as_tuple(gun.range))
    return next((band for band, edge in edges if within(unit.at, target.at, edge)), None)


def _out_of_sight(battle: Battle, gun: Gun, unit: Unit, target: Unit) -> str:
    if target is unit or target.kind not in BODIES or (unit.side and target.side == unit.side):
        return f"{target.name} is no enemy"
    if (band := _band(gun, unit, target)) is None:
        return f'{target.name} is beyond its range of {as_tuple(gun.range)[-1]:g}"'
    if not any(in_arc(unit.at, unit.heading + off, gun.arc, target.at) for off in gun.bearings):
        return f"{target.name} is outside its arcs"
    if not gun.shots_for(Aim(battle.rules, band, dist(unit.at, target.at), unit, target)):
        return "it has no shot at that range"
    if battle.sea.blocks_fire(unit.at, target.at, unit.layer, target.layer):
        return "scenery blocks the line of fire"
    return gun.refusal(unit, target)


def _weapon_names(battle: Battle, unit: Unit) -> list[str]:
    return list(mounts_of(unit))


def _in_reach(battle: Battle, unit: Unit) -> list[Unit]:
    mounts = mounts_of(unit).values()
    reach = max((as_tuple(mount.gun.range)[-1] for mount in mounts), default=0)
    near = battle.units_within(unit, reach)
    return [it for it in near if it.active and (it.side is None or it.side != unit.side)]


@dataclass(slots=True)
class Fire(Order):
    """Fire one weapon's salvo at one unit."""

    decision, notation = OpenFire, "fire {weapon} at {target}"

    weapon: Annotated[str, OneOf(_weapon_names, binding=False)]
    target: Annotated[str, AUnit(_in_reach, binding=False)]

    def describe(self) -> str:
        return f"{self.weapon} at {self.target}"

    @classmethod
    def area(cls, battle: Battle, unit: Unit) -> list[TurnArc]:
        names = [name for name in _weapon_names(battle, unit) if not _out_of_use(unit, name)]
        arcs = (
            TurnArc(unit.at, unit.heading + off, gun.arc, 0, as_tuple(gun.range)[-1])
            for gun in (unit[Guns].mounts[name].gun for name in names)
            for off in gun.bearings
        )
        return list(dict.fromkeys(arcs))

    def check(self, battle: Battle, unit: Unit) -> Fault | None:
        if (name := self._name(unit)) is None:
            has = ", ".join(_weapon_names(battle, unit)) or "none"
            return Fault(f"it has no such weapon. It has: {has}", RULE)
        if any(order._name(unit) == name for order in shots_ordered(battle, unit)):
            return Fault(f"its {name} has a target already", RULE)
        if (target := battle.find(self.target)) is None:
            return Fault(f"{self.target} is not on the table", RULE)
        gun = unit[Guns].mounts[name].gun
        why = _out_of_use(unit, name) or _out_of_sight(battle, gun, unit, target)
        return Fault(why, RULE) if why else None

    def preview(self, battle: Battle, unit: Unit) -> Preview:
        if not battle.rules.modifiers[ToHit]:
            return self._preview(battle, unit)
        with battle.sandbox() as copy:
            return self._preview(copy, copy[unit.name])

    def carry_out(self, battle: Battle, unit: Unit) -> None:
        """A weapon whose target has gone meanwhile holds its fire."""
        if aimed := self._aim(battle, unit):
            mount, target, aim = aimed
            mount.fired, mount.wait = mount.fired + 1, mount.gun.reload + 1
            mount.gun.fire(battle, unit, target, aim)

    def _preview(self, battle: Battle, unit: Unit) -> Preview:
        if not (aimed := self._aim(battle, unit)):
            return Preview()
        mount, target, aim = aimed
        return Preview(marks=[Beam(unit.name, target.name)], odds=[mount.gun.odds(aim)])

    def _name(self, unit: Unit) -> str | None:
        mounts = mounts_of(unit)
        return self.weapon if self.weapon in mounts else match(self.weapon, mounts)

    def _aim(self, battle: Battle, unit: Unit) -> tuple[Mount, Unit, Aim] | None:
        name, target = self._name(unit), battle.find(self.target)
        if name is None or target is None:
            return None
        mount = unit[Guns].mounts[name]
        if (band := _band(mount.gun, unit, target)) is None:
            return None
        bonus = round(battle.modify(ToHit(unit, target, name)).bonus)
        return mount, target, Aim(battle.rules, band, dist(unit.at, target.at), unit, target, bonus)


def shots_ordered(battle: Battle, unit: Unit) -> list[Fire]:
    """The orders to fire that a unit has been given so far, while it chooses its targets."""
    question = battle.question
    given = question.given if question and question.unit is unit else ()
    return [order for order in given if isinstance(order, Fire)]


def _sights(battle: Battle, unit: Unit, guns: Guns) -> Iterator[Unit]:
    ready = [mount.gun for name, mount in guns.mounts.items() if not _out_of_use(unit, name)]
    for target in _in_reach(battle, unit) if ready else ():
        if any(not _out_of_sight(battle, gun, unit, target) for gun in ready):
            yield target


def open_fire(battle: Battle) -> None:
    """All craft choose targets and then fire, even those that are sunk meanwhile."""
    chosen = []
    for unit, guns in battle.query(Guns):
        seen = (it for it in _sights(battle, unit, guns) if battle.view(unit.side).find(it.name))
        if unit.active and (battle.is_scripted(unit) or any(seen)):
            chosen.append((unit, battle.ask(unit, OpenFire())))
    for unit, orders in sorted(chosen, key=lambda pair: battle.lot(pair[0].name)):
        for order in orders:
            if act := battle.rules.orders[type(order)].carry_out:
                act(battle, unit, order)


def reload_guns(battle: Battle) -> None:
    """Each weapon that is reloading has one turn less to wait."""
    for _, guns in battle.query(Guns):
        for mount in guns.mounts.values():
            mount.wait = max(0, mount.wait - 1)


def count_working_guns(battle: Battle, armament: Armament) -> None:
    """A weapon that is lost or out of ammunition is no threat."""
    if guns := armament.unit.get(Guns):
        lost = armament.unit[Systems].lost
        if silent := [name for name, it in guns.mounts.items() if it.empty or name.lower() in lost]:
            armament.weapons = [
                it for it in armament.weapons if it.name.partition(" within ")[0] not in silent
            ]
