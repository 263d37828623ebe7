"""AZ-8 to AZ-10: ramming."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import dist
from typing import cast

import tidewar as tw
from tidewar.decisions import Fault, OrderRule, Preview, ToHit
from tidewar.space import TurnArc
from tidewar_aquazone.components import WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, Ram
from tidewar_aquazone.rules.damage import signed, strike
from tidewar_aquazone.rules.movement import plot
from tidewar_aquazone.types import Swimmer


@dataclass(slots=True)
class RamFellShort(tw.Event):
    """A rammer ended its move too far from its target."""

    rule = "AZ-8"

    unit: tw.UnitName
    target: tw.UnitName
    distance: float
    ram_range: float

    def tell(self) -> str:
        gap = f'{self.distance:.2f}" from {self.target}'
        return f'{self.unit} ends {gap}, and needs {self.ram_range:g}" to ram'


@dataclass(slots=True)
class RamTried(tw.Event):
    """Rammer and target each rolled a D6 and added their thrust. `bonus` is from other plugins."""

    rule = "AZ-9"

    unit: tw.UnitName
    target: tw.UnitName
    faces: Sequence[int]
    thrusts: Sequence[int]
    landed: bool
    ram_range: float
    bonus: int = 0

    def tell(self) -> str:
        attack, defence = (
            f"D6 [{face}] + thrust {thrust}{signed(bonus)} = {face + thrust + bonus}"
            for face, thrust, bonus in zip(self.faces, self.thrusts, (self.bonus, 0), strict=True)
        )
        result = "it lands" if self.landed else "it misses"
        return f"{self.unit} rams {self.target}: {attack} against {defence}; {result}"

    def marks(self) -> Sequence[tw.Mark]:
        if self.landed:
            return tw.Ring(self.unit, self.ram_range, "hit"), tw.Beam(self.unit, self.target)
        return (tw.Ring(self.unit, self.ram_range, "miss"),)


@dataclass(slots=True)
class _Landed:
    """The rammers and targets of this turn's rams, until the damage is rolled."""

    rams: list[tuple[str, str]] = field(default_factory=list)


def damage_dice(rammer_rows: int, target_rows: int, options: AquaZone) -> tuple[int, int]:
    """AZ-10: the dice that the target takes, and the dice that the rammer takes."""
    if options.ram_damage == "mutual":
        return rammer_rows, target_rows
    return rammer_rows if options.ram_damage == "rammer_rows" else target_rows, 0


def resolve_rams(battle: tw.Battle) -> None:
    """AZ-8 to AZ-10: all rams are rolled before any damage, as they happen together."""
    for unit, written in battle.query(WrittenOrder):
        if (ram := written.ram) and unit.active:
            written.ram = None
            battle.carry_out(unit, ram)
    landed = battle.state(_Landed).rams
    landed.sort(key=lambda ram: battle.lot(ram[0]))
    while landed:
        unit, target = map(battle.__getitem__, landed.pop(0))
        dealt, taken = damage_dice(unit.bulk, target.bulk, battle.options(AquaZone))
        strike(battle, unit, target, "ram", dealt, "ram")
        if taken:
            strike(battle, target, unit, "ram", taken, "ram")


def _check(battle: tw.Battle, unit: tw.Unit, order: Ram) -> Fault | None:
    target = battle.find(order.target)
    if not cast("Swimmer", unit.type).rams:
        why = "it does not ram"
    elif unit[WrittenOrder].ram is not None:
        why = "an order names one target"
    elif target is None:
        why = f"{order.target} is not on the table"
    elif target is unit or target.kind in ("ordnance", "objective"):
        why = "only another vessel or creature can be rammed"
    elif target.layer not in battle.options(AquaZone).ram_layers:
        why = f"a ram does not reach the {target.layer} layer"
    else:
        return None
    return Fault(why, "AZ-8")


def _ram(battle: tw.Battle, unit: tw.Unit, order: Ram) -> None:
    target, reach = cast("tw.Unit", battle.find(order.target)), battle.options(AquaZone).ram_range
    if not tw.within(unit.at, target.at, reach):
        battle.emit(RamFellShort, unit.name, target.name, dist(unit.at, target.at), reach)
        return
    if piece := battle.sea.blocks_fire(unit.at, target.at, unit.layer, target.layer):
        battle.refuse(unit, order, f"{piece.name} is in the way", "TW-1")
        return
    bonus = battle.modify(ToHit(unit, target, "ram")).bonus
    faces = battle.dice("aquazone.rams", of=unit).pool(2, 6)
    thrusts = unit.thrust, target.thrust
    landed = faces[0] + thrusts[0] + bonus > faces[1] + thrusts[1]
    battle.emit(RamTried, unit.name, target.name, faces, thrusts, landed, reach, bonus)
    if landed:
        battle.state(_Landed).rams.append((unit.name, target.name))


def _offer(battle: tw.Battle, unit: tw.Unit) -> Iterator[Ram]:
    """While an order is being written, only at those that the two moves could bring in range."""
    options = battle.options(AquaZone)
    reach = options.ram_range + unit.speed + unit.thrust + options.top_speed
    others = battle.units_within(unit, reach) if battle.question else battle.units
    return (Ram(other.name) for other in others if other is not unit)


def _area(battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
    """Its reach, from where the order written so far will take it."""
    helm = unit[WrittenOrder].helm or Helm()
    _, end = plot(unit.at, unit.heading, unit.speed + helm.change, helm.turn)
    return [TurnArc(end, 0, 180, 0, battle.options(AquaZone).ram_range)]


RAM = OrderRule(
    Ram,
    _ram,
    _check,
    _offer,
    preview=lambda battle, _, it: Preview(
        marks=[tw.Ring(it.target, battle.options(AquaZone).ram_range, "search")]
    ),
    area=_area,
    describe=lambda it: f"Ram {it.target}",
    title="Ram",
)
