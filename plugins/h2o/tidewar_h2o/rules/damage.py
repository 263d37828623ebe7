"""H2O-14 to H2O-17: Ship Damage, Table G, Ship Points and the FUBAR roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import tidewar as tw
from tidewar_h2o.components import Beast, Hull
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.punks import clear_deck
from tidewar_h2o.tables import CritRow, EffectRow


@dataclass(slots=True)
class Fubar:
    """What an effect on the table `h2o.fubar` is given: `apply(battle, fubar)`.

    The hull takes `damage` after the effect, which may change it.
    """

    ship: tw.Unit
    damage: int
    hit: tw.Hit


@dataclass(slots=True)
class HullDamaged(tw.Event):
    rule = "H2O-14"
    ship: str
    damage: int
    sp: int
    max_sp: int

    def tell(self) -> str:
        return f"{self.ship} takes {self.damage} Ship Damage: {self.sp} of {self.max_sp} SP left"


@dataclass(slots=True)
class FubarRolled(tw.Event):
    """A ship's FUBAR number `number`, whose effect is about to be applied."""

    rule = "H2O-16"
    ship: str
    crit: bool
    dice: str
    score: int
    result: str
    number: int
    limit: int

    def tell(self) -> str:
        cause = "a crit" if self.crit else "damage at 0 SP"
        return (
            f"{self.ship} rolls FUBAR {self.number} of {self.limit} for {cause}: "
            f"{self.dice} [{self.score}], {self.result}"
        )

    def marks(self) -> Sequence[tw.Mark]:
        return [tw.Ring(self.ship, 3)]


class Crit(NamedTuple):
    """What a chain of rolls adds up to. `splashes` are dice of damage to bystanders."""

    damage: int
    stuns: bool
    splashes: tuple[str, ...]


@dataclass(slots=True)
class CritRolled(tw.Event):
    """A whole chain on Table G. `faces` holds, for each score, the damage dice that it gave."""

    rule = "H2O-15"
    victim: str
    scores: tuple[int, ...]
    faces: tuple[tuple[int, ...], ...]
    damage: int
    stunned: bool

    def tell(self) -> str:
        rolls = ", ".join(
            f"{score} {list(faces) if faces else '(roll on)'}"
            for score, faces in zip(self.scores, self.faces, strict=True)
        )
        stunned = ", and its next action is lost" if self.stunned else ""
        return f"Table G for {self.victim}: {rolls}: {self.damage} extra damage{stunned}"


def deal_ship_damage(
    battle: tw.Battle,
    target: tw.Unit,
    points: float,
    weapon: str = "",
    source: tw.Unit | None = None,
    *,
    crit: bool = False,
) -> None:
    """Hit any ruleset's unit with Ship Damage. A person or creature suffers Table G as well."""
    # A Megdapus rolls Table G for itself, whichever ruleset the hit comes from.
    if points > 0 and target.kind in ("creature", "person") and Beast not in target:
        points += roll_crit(battle, target.name).damage
    battle.hit(tw.Hit(source, target, max(0, points), weapon, "ship", crit))


def damage_hull(battle: tw.Battle, ship: tw.Unit, hit: tw.Hit) -> None:
    """H2O-16: a crit, or damage to a ship already at 0 SP, is one FUBAR."""
    hull = ship[Hull]
    damage = int(hit.points)
    if damage != hit.points:
        damage = battle.dice("h2o.damage").round(hit.points)
    if damage <= 0 or hit.scale != "ship":
        return
    if (hit.crit or not hull.sp) and len(hull.fubars) < hull.fubar_limit:
        damage = _roll_fubar(battle, Fubar(ship, damage, hit))
    if damage > 0 and ship.on_table:
        hull.sp = max(0, hull.sp - damage)
        ship.damage_taken += damage
        battle.emit(HullDamaged, ship.name, damage, hull.sp, hull.max_sp)
    weigh(battle, ship)
    if len(hull.fubars) >= hull.fubar_limit:
        battle.retire(ship, "destroyed", "it is FUBAR beyond repair", "H2O-17")
        clear_deck(battle, ship)


def roll_crit(battle: tw.Battle, victim: str) -> Crit:
    """Roll on Table G, and again for as long as it says to.

    Further rolls use a smaller die, since with a d30 most chains would never end.
    """
    options, dice = battle.options(H2O), battle.dice("h2o.damage")
    table: tw.Lookup[CritRow] = battle.table("h2o.crit_g")
    scores: list[int] = []
    faces, splashes = [], []
    damage, stuns, owed = 0, False, 1
    while owed and len(scores) < options.crit_most_rolls:
        score = dice.roll(options.crit_again_die).total if scores else table.roll(dice)[0]
        row = table[score]
        roll = dice.roll(row.damage) if row.damage else tw.Roll(0, ())
        scores.append(score)
        faces.append(roll.faces)
        damage += max(0, roll.total)
        stuns |= row.stuns
        owed += row.more_rolls - 1
        if row.bystander:
            splashes.append(row.bystander)
    battle.emit(CritRolled, victim, tuple(scores), tuple(faces), damage, stuns)
    return Crit(damage, stuns, tuple(splashes))


def weigh(battle: tw.Battle, ship: tw.Unit) -> None:
    """A ship's strength is its share left of SP and of FUBARs that it can still take."""
    if ship.active:
        hull, worth = ship[Hull], battle.options(H2O).fubar_worth
        left = hull.sp + worth * (hull.fubar_limit - len(hull.fubars))
        ship.strength = left / (hull.built_sp + worth * hull.fubar_limit)


def _roll_fubar(battle: tw.Battle, fubar: Fubar) -> int:
    ship, hull = fubar.ship, fubar.ship[Hull]
    table: tw.Lookup[EffectRow] = battle.table("h2o.fubar")
    score, row = table.roll(battle.dice("h2o.damage"))
    hull.fubars += (row.label,)
    number, limit, die = len(hull.fubars), hull.fubar_limit, str(table.die)
    battle.emit(FubarRolled, ship.name, fubar.hit.crit, die, score, row.label, number, limit)
    table.effects[row.effect](battle, fubar)
    return fubar.damage
