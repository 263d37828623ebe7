"""Choices that are too close to call. Left to list order or to rounding, they favour one side."""

from collections.abc import Callable, Iterable
from math import floor
from typing import TypeVar

from tidewar.engine.decisions.views import View

T = TypeVar("T")

TIE = 0.1
"""Inches by which two distances may differ and be the same to a player with a tape."""


def least(view: View, options: Iterable[T], key: Callable[[T], float], slack: float = 1e-6) -> T:
    """As `min`, but the captain's dice choose among all that are within `slack` of the least."""
    scored = [(key(option), option) for option in options]
    limit = min(score for score, _ in scored) + slack
    return view.dice.pick([option for score, option in scored if score <= limit])


def rounded(view: View, amount: float, slack: float = 1e-6) -> int:
    """As `round`, but the captain's dice settle what is within `slack` of a half."""
    below = floor(amount)
    if abs(amount - below - 0.5) <= slack:
        return below + view.dice.d(2) - 1
    return round(amount)
