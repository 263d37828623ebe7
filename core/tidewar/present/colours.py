"""The colours of sides and charts, the same on every page."""

from collections.abc import Iterable
from itertools import cycle

SIDE_COLOURS = ("#e69f00", "#56b4e9", "#cc79a7", "#f0e442", "#009e73", "#d55e00", "#0072b2")
"""Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness."""

NEUTRAL_COLOUR = "#b9c2c7"
NAVY, PALE_NAVY = "#1f5673", "#a3bdcb"


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    """Each side's colour, the same on the table and in charts."""
    return dict(zip(sides, cycle(SIDE_COLOURS)))
