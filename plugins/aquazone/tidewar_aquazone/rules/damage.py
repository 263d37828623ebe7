"""AZ-5 to AZ-7, AZ-11 and AZ-20: damage dice, hull boxes, thresholds and systems."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Literal

from pydantic import Field

import tidewar as tw
from tidewar.decisions import Odds
from tidewar_aquazone.components import ARMOUR, CREW, DRIVE, Hull, Systems
from tidewar_aquazone.options import AquaZone

DamageRow = Annotated[
    tuple[Annotated[int, Field(ge=0, le=1000)], ...], Field(min_length=6, max_length=6)
]
"""Boxes of damage for each face of a D6."""

Score = Annotated[int, Field(ge=1, le=7)]
DamageTable = Literal["missile", "ram"]

_HANDFUL = 1000
"""The most dice in one roll. A hit of more is rolled by handfuls, until the hull is gone."""


@dataclass(slots=True)
class DamageRolled(tw.Event):
    """Damage dice were read off the table for the sufferer's armour."""

    rule = "AZ-11"

    source: tw.UnitName | None
    target: tw.UnitName
    weapon: str
    armour: int
    faces: Sequence[int]
    boxes: Sequence[int]
    on: str
    """Whom it falls on, as the source sees it: enemy, friend or neutral."""
    points: float | None = None
    """What the boxes are worth to a target that has none."""

    def tell(self) -> str:
        sums = " + ".join(map(str, self.boxes)) or "0"
        dice = f"{len(self.faces)}D6 {list(self.faces)} on armour {self.armour}"
        told = f"{self.weapon} damage to {self.target}: {dice} gives {sums} = {sum(self.boxes)}"
        if not self.points:
            return told
        rate, boxes = self.points / sum(self.boxes), "box" if sum(self.boxes) == 1 else "boxes"
        return f"{told} {boxes}, which at {rate:g} points a box is {self.points:g} points"


@dataclass(slots=True)
class PointsExchanged(tw.Event):
    """Another ruleset's damage became dice on the missile table."""

    rule = "AZ-H1"

    unit: tw.UnitName
    points: float
    points_per_die: float
    dice: int

    def tell(self) -> str:
        points = "1 point" if self.points == 1 else f"{self.points:g} points"
        rate = f"{points} at {self.points_per_die:g} a die"
        return f"{self.unit} is hit for {rate}, which rounds by chance to {self.dice}D6"


@dataclass(slots=True)
class HullDamaged(tw.Event):
    """Hull boxes were crossed off."""

    rule = "AZ-5"

    unit: tw.UnitName
    boxes: int
    left: int

    def tell(self) -> str:
        boxes = "1 box" if self.boxes == 1 else f"{self.boxes} boxes"
        return f"{self.unit} crosses off {boxes}, leaving {self.left}"


@dataclass(slots=True)
class ThresholdChecked(tw.Event):
    """A row was finished, and each of `systems` rolled the matching one of `faces`."""

    rule = "AZ-6"

    unit: tw.UnitName
    row: int
    lost_on: int
    systems: Sequence[str]
    faces: Sequence[int]
    lost: Sequence[str]

    def tell(self) -> str:
        rolls = ", ".join(map("{} [{}]".format, self.systems, self.faces)) or "nothing to roll for"
        lost = f"Lost: {', '.join(self.lost)}" if self.lost else "Nothing is lost"
        return f"{self.unit} finishes row {self.row}; lost on {self.lost_on}+: {rolls}. {lost}"


def signed(bonus: int) -> str:
    """A bonus as narration adds it to a roll."""
    return f" {bonus:+}" if bonus else ""


def chance_of(needs: int) -> float:
    """The chance that a D6 shows at least this score."""
    return min(max(7 - needs, 0), 6) / 6


def relation(side: str | None, other: tw.Unit | tw.Contact) -> str:
    """What another unit is to a side."""
    return "neutral" if other.side is None else "friend" if other.side == side else "enemy"


def damage_row(rules: tw.Rules, table: DamageTable, armour: int) -> Sequence[int]:
    """AZ-11: the boxes that each face gives against an armour level."""
    return rules.table(f"aquazone.{table}_{rules.options(AquaZone).damage_table}")[armour]  # type: ignore[no-any-return]


def mean_boxes(rules: tw.Rules, table: DamageTable, armour: int) -> float:
    return sum(damage_row(rules, table, armour)) / 6


def strike(
    battle: tw.Battle, source: tw.Unit, target: tw.Unit, table: DamageTable, dice: int, weapon: str
) -> None:
    """Roll damage through the target's armour, and hand it to the target's rules as one hit."""
    if target.on_table:
        boxes = _roll_damage(battle, source, target, table, dice, weapon)
        points = boxes * battle.options(AquaZone).points_per_box
        battle.hit(tw.Hit(source, target, points, weapon, armour_counted=True, tags=(table,)))


def odds_of_strike(
    battle: tw.Battle, target: tw.Unit, table: DamageTable, dice: int, chance: float
) -> Odds:
    """What a `strike` should do, if it has that chance of being made."""
    boxes = dice * mean_boxes(battle.rules, table, target.armour)
    return Odds(target.name, chance, chance * boxes * battle.options(AquaZone).points_per_box)


def take_hit(battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
    """Turn a hit's points into boxes. If armour is yet to be counted, they go by way of dice."""
    points, per_box = max(0, hit.points), battle.options(AquaZone).points_per_box
    if hit.armour_counted:
        boxes = _rounded(battle, unit, points / per_box)
    else:
        boxes, dice = 0, _rounded(battle, unit, points / (2 * per_box))
        battle.emit(PointsExchanged, unit.name, points, 2 * per_box, dice)
        hull, weapon = unit[Hull], hit.weapon or "foreign"
        for rolled in range(0, dice, _HANDFUL):
            handful = min(_HANDFUL, dice - rolled)
            boxes += _roll_damage(battle, hit.source, unit, "missile", handful, weapon)
            if not 0 < boxes < hull.boxes - hull.crossed:
                break
    if boxes:
        _cross_off(battle, unit, boxes, hit.source)


def _rounded(battle: tw.Battle, unit: tw.Unit, amount: float) -> int:
    """Round by chance. AquaZone's own hits are whole boxes, and need no dice."""
    if abs(amount - (whole := round(amount))) <= tw.TOLERANCE:
        return whole
    return battle.dice("aquazone.damage", of=f"{unit.name}/rounding").round(amount)


def tell_positions(battle: tw.Battle) -> None:
    """Say what each unit has already suffered as play begins, and how fast it is going."""
    for unit, hull, systems in battle.query(Hull, Systems):
        state = [f"{hull.boxes - hull.crossed} of {hull.boxes} boxes left"] if hull.crossed else []
        if (crew := unit.get(tw.Crew)) and crew.count < crew.full:
            state.append(f"{crew.count} of {crew.full} crew")
        for system in dict.fromkeys(systems.lost):
            halved = system == DRIVE and DRIVE in systems.working
            levels = f" down to {unit.armour}" if system == ARMOUR else " lost"
            state.append(system + (" halved" if halved else levels))
        if unit.speed:
            state.append(f"speed {unit.speed:g}")
        if state:
            battle.say(f"{unit.name} begins with {', '.join(state)}", unit=unit)


def knock_out(systems: Systems, system: str) -> None:
    """AZ-7: the drive is halved the first time and dead the second. The rest go at once."""
    if system != DRIVE or DRIVE in systems.lost:
        systems.working.remove(system)
    systems.lost.append(system)


def thrust_left(full: int, lost: Sequence[str]) -> int:
    return (full, full // 2, 0)[lost.count(DRIVE)]


def lose_system(unit: tw.Unit, system: str) -> None:
    if system == CREW:
        unit[tw.Crew].count -= 1
    else:
        knock_out(unit[Systems], system)
        _refit(unit, system)


def restore_system(unit: tw.Unit, system: str) -> None:
    """AZ-19: bring back a system, a level of armour or half a drive."""
    systems = unit[Systems]
    systems.lost.remove(system)
    if system != DRIVE or DRIVE not in systems.working:
        systems.working.append(system)
    _refit(unit, system)


def _refit(unit: tw.Unit, system: str) -> None:
    if system == DRIVE:
        thrust = unit[tw.Thrust]
        thrust.current = thrust_left(thrust.full, unit[Systems].lost)
    elif system == ARMOUR:
        unit[tw.HullArmour].level = unit[Systems].working.count(ARMOUR)


def _roll_damage(
    battle: tw.Battle,
    source: tw.Unit | None,
    target: tw.Unit,
    table: DamageTable,
    dice: int,
    name: str,
) -> int:
    armour = target.armour
    row = damage_row(battle.rules, table, armour)
    faces = battle.dice("aquazone.damage", of=target).pool(dice, 6)
    boxes = [row[face - 1] for face in faces]
    by, side = (source.name, source.side) if source else (None, None)
    total, on = sum(boxes), relation(side, target)
    points = None if Hull in target else total * battle.options(AquaZone).points_per_box
    battle.emit(DamageRolled, by, target.name, name, armour, faces, boxes, on, points)
    return total


def _cross_off(battle: tw.Battle, unit: tw.Unit, boxes: int, source: tw.Unit | None) -> None:
    """AZ-5: the last box destroys the unit, and finishing a row calls for a threshold check."""
    hull = unit[Hull]
    before = hull.crossed
    hull.crossed = min(hull.boxes, before + boxes)
    left = hull.boxes - hull.crossed
    unit.damage_taken += boxes
    if unit.status == "active":
        unit.strength = left / hull.boxes
    battle.emit(HullDamaged, unit.name, boxes, left)
    if not left:
        hull.finished_by = source.side if source else None
        battle.retire(unit, "destroyed", "its last hull box is gone", "AZ-5")
        return
    ends = list(accumulate(hull.rows))
    first, last = bisect(ends, before) + 1, bisect(ends, hull.crossed)
    if first <= last:
        _check_threshold(battle, unit, range(first, last + 1))


def _check_threshold(battle: tw.Battle, unit: tw.Unit, rows: range) -> None:
    """AZ-6: one check at the worst row finished, a step worse for each extra row."""
    lost_on = max(1, battle.table("aquazone.thresholds")[rows[-1]] - (len(rows) - 1))
    at_risk = unit[Systems].working + [CREW] * unit.crew
    faces = battle.dice("aquazone.thresholds", of=unit).pool(len(at_risk), 6)
    lost = [system for system, face in zip(at_risk, faces, strict=True) if face >= lost_on]
    for system in lost:
        lose_system(unit, system)
    battle.emit(ThresholdChecked, unit.name, rows[-1], lost_on, at_risk, faces, lost)
    if CREW in lost and not unit.crew:
        battle.retire(unit, "disabled", "no crew are left, and it drifts", "AZ-20")
