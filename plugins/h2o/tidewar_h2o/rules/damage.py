"""H2O-14 to H2O-17: Ship Damage, Table G, Ship Points and the FUBAR roll."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import tidewar as tw
from tidewar_h2o.components import Beast, Deck, Hull, Punk
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.crew.wounds import clear_deck, hurt_punk
from tidewar_h2o.rules.d20 import mean_damage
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
    ship: tw.UnitName
    damage: int
    sp: int
    max_sp: int
    points: float | None = None
    """The hit's worth, if a die had to round it."""

    def tell(self) -> str:
        rounded = f" ({self.points:.4g} points, rounded by a die)" if self.points else ""
        left = f"{self.sp} of {self.max_sp} SP left"
        return f"{self.ship} takes {self.damage} Ship Damage{rounded}: {left}"


@dataclass(slots=True)
class FubarRolled(tw.Event):
    """A ship's FUBAR number `number`, whose effect is about to be applied."""

    rule = "H2O-16"
    ship: tw.UnitName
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
    stuns: int
    splashes: tuple[str, ...]


_NO_CRIT = Crit(0, 0, ())


@dataclass(slots=True)
class CritRolled(tw.Event):
    """A whole chain on Table G. `faces` holds, for each score, the damage dice that it gave."""

    rule = "H2O-15"
    victim: str
    scores: tuple[int, ...]
    faces: tuple[tuple[int, ...], ...]
    damage: int
    stunned: int
    unit: tw.UnitName | None = None
    """The victim, or the ship of a punk who is."""

    def tell(self) -> str:
        rolls = "; ".join(
            f"row {score} {f'rolls {list(faces)}' if faces else 'rolls again'}"
            for score, faces in zip(self.scores, self.faces, strict=True)
        )
        lost = "action is" if self.stunned == 1 else f"{self.stunned} actions are"
        stunned = f", and its next {lost} lost" if self.stunned else ""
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
    table_g = roll_crit(battle, target.name) if points > 0 and adds_table_g(target) else _NO_CRIT
    hit = tw.Hit(source, target, max(0, points) + table_g.damage, weapon, "ship", crit)
    battle.hit(hit)
    if target.active and hit.target is target and not hit.cancelled:
        for _ in range(table_g.stuns):
            battle.stun(target, "H2O-15")


def adds_table_g(target: tw.Unit) -> bool:
    """H2O-15: whether the attacker rolls Table G. A Megdapus rolls for itself, whoever hits it."""
    return target.kind in ("creature", "person") and Beast not in target


def blast_punk(battle: tw.Battle, victim: Punk, damage: int) -> None:
    """H2O-15: Ship Damage to a punk, with Table G. That may catch another on the same deck."""
    deck = battle[victim.aboard][Deck]
    crit = roll_crit(battle, victim.title, victim.home)
    victim.stunned += crit.stuns
    hurt_punk(battle, victim, damage + crit.damage, "H2O-15")
    for splash in crit.splashes:
        if others := [punk for punk in (*deck.defenders, *deck.boarders) if punk is not victim]:
            dice = battle.dice("h2o.damage", f"bystanders/{victim.aboard}")
            hurt_punk(battle, dice.pick(others), dice.roll(splash).total, "H2O-15")


def damage_hull(battle: tw.Battle, ship: tw.Unit, hit: tw.Hit) -> None:
    """H2O-16: a crit, or damage to a ship already at 0 SP, is one FUBAR, however little it does."""
    hull = ship[Hull]
    damage = round(hit.points)
    if fraction := abs(hit.points - damage) > tw.TOLERANCE:
        damage = battle.dice("h2o.damage", f"rounding/{ship.name}").round(hit.points)
    if hit.scale != "ship" or (damage <= 0 and not hit.crit):
        return
    if (hit.crit or not hull.sp) and len(hull.fubars) < hull.fubar_limit:
        damage = _roll_fubar(battle, Fubar(ship, max(0, damage), hit))
    if damage > 0 and ship.on_table:
        hull.sp = max(0, hull.sp - damage)
        ship.damage_taken += damage
        battle.emit(
            HullDamaged, ship.name, damage, hull.sp, hull.max_sp, hit.points if fraction else None
        )
    weigh(battle, ship)
    if len(hull.fubars) >= hull.fubar_limit:
        battle.retire(ship, "destroyed", "it is FUBAR beyond repair", "H2O-17")
        clear_deck(battle, ship)


def roll_crit(battle: tw.Battle, victim: str, unit: str | None = None) -> Crit:
    """Roll on Table G, and again for as long as it says to.

    Further rolls use a smaller die, since with a d30 most chains would never end.
    """
    options, dice = battle.options(H2O), battle.dice("h2o.damage", f"table_g/{unit or victim}")
    table: tw.Lookup[CritRow] = battle.table("h2o.crit_g")
    scores: list[int] = []
    faces, splashes = [], []
    damage, stuns, owed = 0, 0, 1
    while owed and len(scores) < options.crit_most_rolls:
        score = dice.roll(options.crit_again_die).total if scores else table.roll(dice)[0]
        row = table[score]
        roll = dice.roll(row.damage) if row.damage else tw.Roll(0, ())
        scores.append(score)
        faces.append(roll.faces)
        damage += max(0, roll.total)
        stuns += row.stuns
        owed += row.more_rolls - 1
        if row.bystander:
            splashes.append(row.bystander)
    battle.emit(CritRolled, victim, tuple(scores), tuple(faces), damage, stuns, unit or victim)
    return Crit(damage, stuns, tuple(splashes))


def mean_crit(battle: tw.Battle) -> float:
    """The mean extra damage of `roll_crit`."""
    options, table = battle.options(H2O), battle.table("h2o.crit_g")
    first, again = (
        tuple((table[score], share) for score, share in tw.roll_chances(die).items())
        for die in (str(table.die), options.crit_again_die)
    )
    return _mean_chain(first, again, options.crit_most_rolls)


_Rows = tuple[tuple[CritRow, float], ...]


@lru_cache(maxsize=8)
def _mean_chain(rows: _Rows, again: _Rows, most_rolls: int) -> float:
    """Follow the chance of each number of rolls still owed, until next to none is left."""
    mean, owing = 0.0, {1: 1.0}
    for rolls_left in reversed(range(most_rolls)):
        after: defaultdict[int, float] = defaultdict(float)
        for row, share in rows:
            mean += sum(owing.values()) * share * mean_damage(row.damage or "0", least=0)
            for owed, chance in owing.items():
                after[min(rolls_left, owed - 1 + row.more_rolls)] += chance * share
        rows, owing = again, {owed: it for owed, it in after.items() if owed and it > 1e-15}
    return mean


def weigh(battle: tw.Battle, ship: tw.Unit) -> None:
    """Bring a ship's strength up to date with its hull."""
    if ship.active:
        ship.strength = ship[Hull].strength(battle.options(H2O).fubar_worth)


def _roll_fubar(battle: tw.Battle, fubar: Fubar) -> int:
    ship, hull = fubar.ship, fubar.ship[Hull]
    table: tw.Lookup[EffectRow] = battle.table("h2o.fubar")
    score, row = table.roll(battle.dice("h2o.damage", f"fubar/{ship.name}"))
    hull.fubars += (row.label,)
    number, limit, die = len(hull.fubars), hull.fubar_limit, str(table.die)
    battle.emit(FubarRolled, ship.name, fubar.hit.crit, die, score, row.label, number, limit)
    table.effects[row.effect](battle, fubar)
    return fubar.damage
