"""AZ-11: damage dice, and the boxes that a hit comes to. The parts cross those off."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

import tidewar as tw
from tidewar import parts
from tidewar.decisions import Odds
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


class HullDamaged(parts.HullDamaged):
    """Hull boxes were crossed off."""

    __slots__ = ()
    rule = "AZ-5"


class ThresholdChecked(parts.ThresholdChecked):
    """A row was finished, and each of `systems` rolled the matching one of `faces`."""

    __slots__ = ()
    rule = "AZ-6"


def signed(bonus: int) -> str:
    """A bonus as narration adds it to a roll."""
    return f" {bonus:+}" if bonus else ""


def chance_of(needs: int) -> float:
    """The chance that a D6 shows at least this score."""
    return min(max(7 - needs, 0), 6) / 6


def relation(side: str | None, other: tw.Unit | tw.Contact) -> str:
    """What another unit is to a side."""
    return "neutral" if other.side is None else "friend" if other.side == side else "enemy"


@lru_cache(maxsize=32)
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


def boxes_from(battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> int:
    """Turn a hit's points into boxes. If armour is yet to be counted, they go by way of dice."""
    points, per_box = max(0, hit.points), battle.options(AquaZone).points_per_box
    if hit.armour_counted:
        boxes = _rounded(battle, unit, points / per_box)
    else:
        boxes, dice = 0, _rounded(battle, unit, points / (2 * per_box))
        battle.emit(PointsExchanged, unit.name, points, 2 * per_box, dice)
        hull, weapon = unit[parts.Hull], hit.weapon or "foreign"
        for rolled in range(0, dice, _HANDFUL):
            handful = min(_HANDFUL, dice - rolled)
            boxes += _roll_damage(battle, hit.source, unit, "missile", handful, weapon)
            if not 0 < boxes < hull.boxes - hull.crossed:
                break
    return boxes


def _rounded(battle: tw.Battle, unit: tw.Unit, amount: float) -> int:
    """Round by chance. AquaZone's own hits are whole boxes, and need no dice."""
    if abs(amount - (whole := round(amount))) <= tw.TOLERANCE:
        return whole
    return battle.dice("aquazone.damage", of=f"{unit.name}/rounding").round(amount)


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
    ours = parts.Hull in target and target.type.ruleset == "aquazone"  # type: ignore[attr-defined]
    points = None if ours else total * battle.options(AquaZone).points_per_box
    battle.emit(DamageRolled, by, target.name, name, armour, faces, boxes, on, points)
    return total
