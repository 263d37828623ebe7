"""Dice: expressions such as `2d6+1`, and named streams that depend only on seed and battle."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import repeat
from math import floor
from random import Random
from typing import Annotated, NamedTuple, TypeVar

from pydantic import AfterValidator

from tidewar.base import limits
from tidewar.base.errors import InputError
from tidewar.base.spelling import quoted
from tidewar.engine.space.geometry import TOLERANCE

T = TypeVar("T")

_EXPRESSION = re.compile(r"([0-9]{0,12})d([0-9]{1,12})([+-][0-9]{1,6})?")


class Formula(NamedTuple):
    """A parsed dice expression."""

    dice: int
    faces: int
    bonus: int

    @property
    def totals(self) -> range:
        return range(self.dice + self.bonus, self.dice * self.faces + self.bonus + 1)

    def __str__(self) -> str:
        count = "" if self.dice == 1 else self.dice
        return f"{count}d{self.faces}{f'{self.bonus:+}' if self.bonus else ''}"


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Formula:
    """Read `d6`, `2D6` or `d12 + 1`."""
    tight = re.sub(r"\s*([+-])\s*", r"\1", text.strip()[:99].lower().replace("\u2212", "-"))
    found = _EXPRESSION.fullmatch(tight) if len(text) < 99 else None
    if found is None:
        raise InputError(f"{quoted(text)} is not a dice expression such as d6, 2d6 or d12+1")
    formula = Formula(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if not 1 <= formula.dice <= limits.DICE_IN_A_ROLL:
        raise InputError(f"{quoted(text)}: a roll takes 1 to {limits.DICE_IN_A_ROLL:,} dice")
    if not 1 <= formula.faces <= limits.DIE_FACES:
        raise InputError(f"{quoted(text)}: a die has 1 to {limits.DIE_FACES:,} faces")
    return formula


def _checked(text: str) -> str:
    try:
        return str(parse_dice(text))
    except InputError as error:
        raise ValueError(str(error)) from None


DiceText = Annotated[str, AfterValidator(_checked)]
"""The type of a setting that holds a dice expression."""


def mean_roll(expression: str) -> float:
    """The average total of a dice expression."""
    dice, faces, bonus = parse_dice(expression)
    return dice * (faces + 1) / 2 + bonus


class Roll(NamedTuple):
    """The total of a roll, and what each die showed."""

    total: int
    faces: tuple[int, ...]


class Dice:
    """One stream of dice. Every method goes through `d`, so tests can script them all."""

    __slots__ = ("_generator", "_key", "_rolled")

    def __init__(self, key: str) -> None:
        self._restart(key)

    def _restart(self, key: str, rolled: int = 0) -> None:
        self._key, self._rolled = key, rolled
        self._generator: Random | None = None

    def __getstate__(self) -> tuple[str, int]:
        """A stream is its key and a count, so a copy is cheap and shares nothing."""
        return self._key, self._rolled

    def __setstate__(self, state: tuple[str, int]) -> None:
        self._restart(*state)

    def d(self, faces: int) -> int:
        """Roll one die."""
        if self._generator is None:
            self._generator = Random(self._key)
            for _ in range(self._rolled):
                self._generator.random()
        self._rolled += 1
        return int(self._generator.random() * faces) + 1

    def pool(self, count: int, faces: int) -> list[int]:
        """Roll several dice that are read one by one."""
        if count > limits.DICE_IN_A_ROLL:
            raise InputError(
                f"{count:,} dice in one roll is past the limit of {limits.DICE_IN_A_ROLL:,}"
            )
        return list(map(self.d, repeat(faces, count)))

    def roll(self, expression: str) -> Roll:
        """Roll an expression such as `2d6+1`."""
        count, faces, bonus = parse_dice(expression)
        shown = (self.d(faces),) if count == 1 else tuple(self.pool(count, faces))
        return Roll(sum(shown) + bonus, shown)

    def pick(self, options: Sequence[T]) -> T:
        """Choose one at random. A choice of one rolls no die."""
        return options[0] if len(options) == 1 else options[self.d(len(options)) - 1]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """The options in a random order."""
        left = list(options)
        return [left.pop(self.d(count) - 1) for count in range(len(left), 1, -1)] + left

    def between(self, low: float, high: float) -> float:
        """A real number in a range, read off a d1000000."""
        return low + (high - low) * (self.d(1_000_000) - 0.5) / 1_000_000

    def round(self, amount: float) -> int:
        """Round up or down so that the mean is kept. A whole number rolls no die."""
        whole = floor(amount + TOLERANCE)
        if amount - whole <= TOLERANCE:
            return whole
        return whole + (self.between(0, 1) < amount - whole)


class OwnDice(Dice):
    """One unit's stream. There are many and each is short, so a roll is a hash, with no set-up."""

    __slots__ = ()

    def d(self, faces: int) -> int:
        self._rolled += 1
        drawn = blake2b(f"{self._key}/{self._rolled}".encode(), digest_size=8).digest()
        return (int.from_bytes(drawn) * faces >> 64) + 1
