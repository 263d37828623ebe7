"""AZ-8 to AZ-10: ramming."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import dist
from typing import Annotated, cast

import tidewar as tw
from tidewar.decisions import AUnit, Fault, Preview, ToHit
from tidewar.space import TurnArc
from tidewar_aquazone.components import WrittenOrder
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import chance_of, odds_of_strike, signed, strike
from tidewar_aquazone.rules.forecasts import forecast
from tidewar_aquazone.rules.movement import Helm, play_moves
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


def _might_be_reached(battle: tw.Battle, unit: tw.Unit) -> list[tw.Unit]:
    """The units that this turn's two moves could bring in range."""
    options = battle.options(AquaZone)
    reach = options.ram_range + unit.speed + unit.thrust + options.top_speed
    return battle.units_within(unit, reach)


@dataclass(slots=True)
class Ram(tw.Order):
    """Ram a unit, if this turn's move ends close enough."""

    decision = WriteOrders

    target: Annotated[str, AUnit(_might_be_reached, binding=False)]

    def describe(self) -> str:
        return f"Ram {self.target}"

    @classmethod
    def area(cls, battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
        """Its reach, from where the order written so far will take it."""
        end = Helm().preview(battle, unit).path[-1]
        return [TurnArc(end, 0, 180, 0, battle.options(AquaZone).ram_range)]

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        target = battle.find(self.target)
        if not cast("Swimmer", unit.type).rams:
            why = "it does not ram"
        elif unit[WrittenOrder].ram is not None:
            why = "an order names one target"
        elif target is None:
            why = f"{self.target} is not on the table"
        elif target is unit or target.kind in ("ordnance", "objective"):
            why = "only another vessel or creature can be rammed"
        elif target.layer not in battle.options(AquaZone).ram_layers:
            why = f"a ram does not reach the {target.layer} layer"
        else:
            return None
        return Fault(why, "AZ-8")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        if target := self._reached(battle, unit):
            bonus = battle.modify(ToHit(unit, target, "ram")).bonus
            faces = battle.dice("aquazone.rams", of=unit).pool(2, 6)
            landed = faces[0] >= _needs(unit, target, bonus, faces[1])
            thrusts, reach = (unit.thrust, target.thrust), battle.options(AquaZone).ram_range
            battle.emit(RamTried, unit.name, target.name, faces, thrusts, landed, reach, bonus)
            if landed:
                battle.state(_Landed).rams.append((unit.name, target.name))

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        """The odds on the target and on the rammer, after the order written so far."""
        options, odds = battle.options(AquaZone), []
        with forecast(battle, unit) as (copy, rammer):
            rammer[WrittenOrder].ram = None
            play_moves(copy)
            legal = rammer.active and not copy.fault(rammer, self)
            if legal and (target := self._reached(copy, rammer)):
                bonus = copy.modify(ToHit(rammer, target, "ram")).bonus
                chance = sum(chance_of(_needs(rammer, target, bonus, it)) for it in range(1, 7)) / 6
                dealt, taken = damage_dice(rammer.bulk, target.bulk, options)
                odds.append(odds_of_strike(copy, target, "ram", dealt, chance))
                if taken:
                    odds.append(odds_of_strike(copy, rammer, "ram", taken, chance))
        ring = tw.Ring(self.target, options.ram_range, "search")
        note = "If it holds its course" if odds else "Out of reach, if it holds its course"
        return Preview(marks=[ring], odds=odds, note=note)

    def _reached(self, battle: tw.Battle, unit: tw.Unit) -> tw.Unit | None:
        """The target, if it is in range and in the open. If not, the narration says why."""
        target = cast("tw.Unit", battle.find(self.target))
        reach = battle.options(AquaZone).ram_range
        if not tw.within(unit.at, target.at, reach):
            battle.emit(RamFellShort, unit.name, target.name, dist(unit.at, target.at), reach)
        elif piece := battle.sea.blocks_fire(unit.at, target.at, unit.layer, target.layer):
            battle.refuse(unit, self, f"{piece.name} is in the way", "TW-1")
        else:
            return target
        return None


def _needs(rammer: tw.Unit, target: tw.Unit, bonus: int, target_face: int) -> int:
    """AZ-9: the least face that gives the rammer the higher total."""
    return target_face + target.thrust - rammer.thrust - bonus + 1
