"""Attack and damage rolls: their chances, and how they are read out."""

from collections.abc import Sequence
from functools import lru_cache

import tidewar as tw

FACES = range(1, 21)
NO_DAMAGE = tw.Roll(0, ())


def terms(**amounts: int) -> str:
    """Modifiers as they are read out: ` +1 Agility -2 weather`. Zeroes are left out."""
    return "".join(f" {n:+} {label.replace('_', ' ')}" for label, n in amounts.items() if n)


def d20(die: int, **modifiers: int) -> str:
    """A d20 with its modifiers and total."""
    added = terms(**modifiers)
    return f"d20 [{die}]{added} = {die + sum(modifiers.values())}" if added else f"d20 [{die}]"


def shown(dice: str, faces: Sequence[int], total: int) -> str:
    """A roll as it fell: `d6 [3]`, or `2d6+1 [3, 4] = 8`."""
    if not faces:
        return str(total)
    if total == 1 and "-" in dice:
        return f"{dice} {list(faces)}, at least 1"
    return f"{dice} {list(faces)}" + ("" if tuple(faces) == (total,) else f" = {total}")


def count(number: float, noun: str) -> str:
    return f"{round(number, 2):.10g} {noun}{'' if number == 1 else 's'}"


def party(punks: int | None) -> str:
    """The punks of a crew order, in words."""
    return "all free punks" if punks is None else count(punks, "punk")


def chance(needs: int, bonus: int) -> float:
    """The chance that d20 + `bonus` is `needs` or more."""
    return min(20, max(0, 21 - needs + bonus)) / 20


def attack_chance(needs: int, bonus: int) -> float:
    """The chance that an attack roll hits, given that a natural 1 misses and a natural 20 hits."""
    return min(19, max(1, 21 - needs + bonus)) / 20


def strikes(die: int, bonus: int, needs: int) -> bool:
    """Whether a punk's or a creature's attack roll hits."""
    return die == 20 or (die > 1 and die + bonus >= needs)


@lru_cache(maxsize=256)
def mean_damage(expression: str, least: int = 1) -> float:
    """The mean of a roll that counts as `least` if it is less, as in `roll_damage`."""
    if "-" not in expression:
        return max(least, tw.mean_roll(expression))
    return sum(max(least, total) * share for total, share in tw.roll_chances(expression).items())


def roll_damage(dice: tw.Dice, expression: str) -> tw.Roll:
    """H2O-24: whatever its dice show, a hit does at least 1."""
    roll = dice.roll(expression)
    return roll if roll.total >= 1 else tw.Roll(1, roll.faces)
