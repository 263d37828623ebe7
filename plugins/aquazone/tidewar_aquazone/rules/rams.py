"""AZ-8 to AZ-10: ramming."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import cast

import tidewar as tw
from tidewar_aquazone.components import Systems, WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Ram
from tidewar_aquazone.rules.damage import strike
from tidewar_aquazone.types import Swimmer


@dataclass(slots=True)
class RamFellShort(tw.Event):
    """A rammer ended its move too far from its target."""

    rule = "AZ-8"

    unit: str
    target: str
    distance: float
    ram_range: float

    def tell(self) -> str:
        gap = f'{self.distance:.2f}" from {self.target}'
        return f'{self.unit} ends {gap}, and needs {self.ram_range:g}" to ram'


@dataclass(slots=True)
class RamTried(tw.Event):
    """Rammer and target each rolled a D6 and added their thrust."""

    rule = "AZ-9"

    unit: str
    target: str
    faces: Sequence[int]
    thrusts: Sequence[int]
    landed: bool
    ram_range: float

    def tell(self) -> str:
        attack, defence = (
            f"D6 [{face}] + thrust {thrust} = {face + thrust}"
            for face, thrust in zip(self.faces, self.thrusts, strict=True)
        )
        result = "it lands" if self.landed else "it misses"
        return f"{self.unit} rams {self.target}: {attack} against {defence}; {result}"

    def marks(self) -> Sequence[tw.Mark]:
        if self.landed:
            return tw.Ring(self.unit, self.ram_range, "hit"), tw.Beam(self.unit, self.target)
        return (tw.Ring(self.unit, self.ram_range, "miss"),)


def order_fault(battle: tw.Battle, unit: tw.Unit, order: Ram) -> str | None:
    """Why a ram cannot be written, if it cannot."""
    target = battle.find(order.target)
    if not cast("Swimmer", unit.type).rams:
        return "it does not ram"
    if unit[WrittenOrder].ram is not None:
        return "an order names one target"
    if target is None:
        return f"{order.target} is not on the table"
    if target is unit or target.kind in ("ordnance", "objective"):
        return "only another vessel or creature can be rammed"
    if target.layer not in battle.options(AquaZone).ram_layers:
        return f"a ram does not reach the {target.layer} layer"
    return None


def damage_dice(rammer_rows: int, target_rows: int, options: AquaZone) -> tuple[int, int]:
    """AZ-10: the dice that the target takes, and the dice that the rammer takes."""
    if options.ram_damage == "mutual":
        return rammer_rows, target_rows
    return rammer_rows if options.ram_damage == "rammer_rows" else target_rows, 0


def resolve_rams(battle: tw.Battle) -> None:
    """AZ-8 to AZ-10: all rams are rolled before any damage, as they happen together."""
    options, landed = battle.options(AquaZone), []
    for unit, written, _, _ in battle.query(WrittenOrder, tw.Thrust, Systems):
        if (name := written.ram) is None or not unit.active:
            continue
        target = battle.find(name)
        if target is None:
            battle.refuse(unit, Ram(name), f"{name} is no longer on the table", "AZ-8")
        elif not tw.within(unit.at, target.at, options.ram_range):
            gap = dist(unit.at, target.at)
            battle.emit(RamFellShort, unit.name, target.name, gap, options.ram_range)
        elif _wins_the_roll(battle, unit, target, options):
            landed.append((unit, target))
    for unit, target in landed:
        dealt, taken = damage_dice(unit.bulk, target.bulk, options)
        strike(battle, unit, target, "ram", dealt, "ram")
        if taken:
            strike(battle, target, unit, "ram", taken, "ram")


def _wins_the_roll(battle: tw.Battle, unit: tw.Unit, target: tw.Unit, options: AquaZone) -> bool:
    faces, thrusts = battle.dice("aquazone.rams").pool(2, 6), (unit.thrust, target.thrust)
    landed = faces[0] + thrusts[0] > faces[1] + thrusts[1]
    battle.emit(RamTried, unit.name, target.name, faces, thrusts, landed, options.ram_range)
    return landed
