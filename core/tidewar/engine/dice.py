"""Dice, in named streams that depend only on seed and battle."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from math import floor
from random import Random
from struct import Struct
from typing import NamedTuple, TypeVar

from tidewar.base import limits
from tidewar.base.errors import InputError
from tidewar.engine.formulas import parse_dice
from tidewar.engine.space.geometry import TOLERANCE

T = TypeVar("T")

_EIGHT_WORDS = Struct("<8Q")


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
        return list(map(self.d, [faces] * count))

    def roll(self, expression: str) -> Roll:
        """Roll an expression such as `2d6+1`."""
        terms, total = parse_dice(expression)
        shown: list[int] = []
        for sign, count, faces in terms:
            rolled = self.pool(count, faces)
            total += sign * sum(rolled)
            shown += rolled
        return Roll(total, tuple(shown))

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
    """One unit's stream. There are many and each is short, so rolls are read off a hash."""

    __slots__ = ("_ahead",)

    def _restart(self, key: str, rolled: int = 0) -> None:
        self._key, self._rolled = key, rolled
        self._ahead: list[int] = []
        """The 64-bit words that have been drawn, and are yet to be rolled."""

    def d(self, faces: int) -> int:
        if not self._ahead:
            self._draw()
        self._rolled += 1
        return (self._ahead.pop(0) * faces >> 64) + 1

    def pool(self, count: int, faces: int) -> list[int]:
        if not 1 < count <= limits.DICE_IN_A_ROLL:
            return super().pool(count, faces)
        while len(self._ahead) < count:
            self._draw()
        words, self._ahead = self._ahead[:count], self._ahead[count:]
        self._rolled += count
        return [(word * faces >> 64) + 1 for word in words]

    def _draw(self) -> None:
        block, place = divmod(self._rolled + len(self._ahead), 8)
        hashed = blake2b(f"{self._key}/{block}".encode())
        self._ahead += _EIGHT_WORDS.unpack(hashed.digest())[place:]
