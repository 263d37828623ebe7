"""H2O-15: Table G, for Ship Damage that hits a person or creature."""

from dataclasses import dataclass
from typing import NamedTuple

import tidewar as tw
from tidewar_h2o.options import H2O
from tidewar_h2o.tables import CritRow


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
