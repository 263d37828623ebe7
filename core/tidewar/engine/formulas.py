"""Dice as players write them: `d6`, `2d6 + 1d4`, `2+1d6`, `d%`, or a flat number."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import AfterValidator, BeforeValidator

from tidewar.base import limits
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted

_LONGEST = 100
_TERM = r"(?:([0-9]{0,12})d([0-9]{1,12}|%)|([0-9]{1,6}))"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?){_TERM}")
_SIGN = re.compile(r"\s*([+\u2212\u2010-\u2014-])\s*")


class Term(NamedTuple):
    """Dice of one size, added if `sign` is 1 and taken away if it is -1."""

    sign: int
    dice: int
    faces: int


class Formula(NamedTuple):
    """A parsed dice expression."""

    terms: tuple[Term, ...]
    bonus: int

    @property
    def totals(self) -> range:
        ends = [sorted((sign * dice, sign * dice * faces)) for sign, dice, faces in self.terms]
        least, most = sum(low for low, _ in ends), sum(high for _, high in ends)
        return range(least + self.bonus, most + self.bonus + 1)

    def __str__(self) -> str:
        text = "".join(
            f"{'+' if sign > 0 else '-'}{dice if dice > 1 else ''}d{faces}"
            for sign, dice, faces in self.terms
        )
        return (f"{text}{self.bonus:+}" if self.bonus or not text else text).removeprefix("+")


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Formula:
    """Read a sum of dice and whole numbers."""
    tight = _SIGN.sub(lambda sign: "+" if sign[1] == "+" else "-", text[:_LONGEST].strip().lower())
    if len(text) > _LONGEST or not _SUM.fullmatch(tight):
        examples = "d6, 2d6+1, 2d8+1d4, d% or 3"
        raise InputError(f"{quoted(text)} is not a dice expression such as {examples}")
    terms, bonus = [], 0
    for sign, dice, faces, flat in _SIGNED_TERM.findall(tight):
        if flat:
            bonus += int(sign + flat)
        else:
            terms.append(Term(int(f"{sign}1"), int(dice or 1), 100 if faces == "%" else int(faces)))
    counts = [term.dice for term in terms]
    if 0 in counts or sum(counts) > limits.DICE_IN_A_ROLL:
        raise InputError(f"{quoted(text)}: a roll takes 1 to {limits.DICE_IN_A_ROLL:,} dice")
    if not all(1 <= term.faces <= limits.DIE_FACES for term in terms):
        raise InputError(f"{quoted(text)}: a die has 1 to {limits.DIE_FACES:,} faces")
    if abs(bonus) > limits.DICE_BONUS:
        raise InputError(f"{quoted(text)}: a roll adds at most {limits.DICE_BONUS:,}")
    return Formula(tuple(terms), bonus)


@lru_cache(maxsize=256)
def mean_roll(expression: str) -> float:
    """The average total of a dice expression."""
    totals = parse_dice(expression).totals
    return (totals[0] + totals[-1]) / 2


def roll_chances(expression: str) -> dict[int, float]:
    """The chance of each total of a dice expression, from the least."""
    formula = parse_dice(expression)
    # Adding dice multiplies their Fourier transforms, which is quick for any number of them.
    size = len(formula.totals)
    transform = np.ones(size // 2 + 1, complex)
    for _, dice, faces in formula.terms:
        transform *= np.fft.rfft(np.full(faces, 1 / faces), size) ** dice
    return dict(zip(formula.totals, np.fft.irfft(transform, size).clip(0).tolist(), strict=True))


def _as_text(value: object) -> object:
    """A flat number needs no quotes."""
    return f"{value:.15g}" if type(value) in (int, float) and abs(value) < 1e15 else value  # type: ignore[arg-type]


def _checked(text: str) -> str:
    try:
        return str(parse_dice(text))
    except InputError as error:
        raise ValueError(str(error)) from None


DiceText = Annotated[str, BeforeValidator(_as_text), AfterValidator(_checked)]
"""The type of a setting that holds a dice expression."""
