"""The room that a boat needs to turn in, and the room that it has."""

from math import inf, radians, sin, tan
from typing import NamedTuple, Self

import tidewar as tw
from tidewar.space import Edge

_BEYOND = 1e6
"""Inches past an edge that stand for no limit."""


class Circle(NamedTuple):
    """A boat's tightest sure circle, at one length and one turn action a round."""

    radius: float
    abeam: float
    """How far to one side the centre lies."""
    aheads: tuple[float, ...]
    """How far ahead it lies, if the boat begins to turn after one, two or three lengths."""

    @classmethod
    def of(cls, length: float, turn: float) -> Self:
        half, half_turn = length / 2, radians(min(90.0, turn)) / 2
        return cls(half / sin(half_turn) + 0.05, half / tan(half_turn), (half, 3 * half, 5 * half))


class Waters(NamedTuple):
    """The box that a boat must keep to: its middle, and how far it reaches each way."""

    x: float
    y: float
    wide: float
    high: float

    @classmethod
    def of(cls, sea: tw.Sea, way_out: Edge | None = None) -> Self:
        """The table, and all the sea beyond an edge by which the boat may leave."""
        x, y = sea.width / 2, sea.height / 2
        if sea.edges == "open":
            return cls(x, y, inf, inf)
        east = _BEYOND * ((way_out == "east") - (way_out == "west"))
        north = _BEYOND * ((way_out == "north") - (way_out == "south"))
        return cls(x + east, y + north, x + abs(east), y + abs(north))
