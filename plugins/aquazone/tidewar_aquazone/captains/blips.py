"""One unit as the tactician sees it, from the traits that every ruleset shows.

Places and velocities here are complex numbers, north + east * 1j. Then `abs` is a distance,
`phase` is a compass bearing, and dividing by a unit's `bow` gives a place as that unit sees it:
so far ahead (real) and so far to starboard (imaginary). The same tactician written with `Point`,
`ahead` and `turn_towards` makes a battle of DSVs about a tenth slower.
"""

from cmath import rect
from math import pi
from typing import Self, TypeVar

import tidewar as tw
from tidewar.captains import PRIZE, stake
from tidewar_aquazone.types import Craft, Dsv

N = TypeVar("N", int, float)

RADIANS = pi / 180

_BOXES_A_ROW = 6
"""A guess at a foreign unit's toughness for each point of its bulk."""


def place(point: tw.Point) -> complex:
    return complex(point[1], point[0])


def point(where: complex) -> tw.Point:
    return where.imag, where.real


def clamp(value: N, low: N, high: N) -> N:
    return low if value < low else high if value > high else value


def full_boxes(unit: tw.Contact | tw.Unit) -> int:
    """The damage that would finish a unit that is unhurt."""
    return unit.type.boxes if isinstance(unit.type, Craft) else unit.bulk * _BOXES_A_ROW


class Blip:
    """A unit's place, course and value as a target, as of the last call of `look`.

    `worth` is what hitting it is worth: something for a foe, nothing for a hulk, and less than
    nothing for the rest. `native` units move with ours; a stranger is taken to move after we fire.
    `promised` is the share of what it has left that this turn's launches should take.
    """

    __slots__ = (
        *("contact", "dsv", "native", "_motion", "_standing", "_stake"),
        *("at", "bow", "velocity", "prize", "promised", "worth"),
    )

    def __init__(self, contact: tw.Contact) -> None:
        design = contact.type
        self.contact, self.dsv = contact, design if isinstance(design, Dsv) else None
        self.native = self.dsv is not None or isinstance(design, Craft)
        self._motion: object = None
        self._standing: object = None

    def look(self, side: str | None, error: complex = 0) -> Self:
        """Bring it up to date. Another side's unit is misplaced by `error`."""
        contact, self.promised = self.contact, 0.0
        standing = contact.side, contact.status, contact.tags, contact.length
        if standing != self._standing:
            self._standing, self._motion = standing, None
            self.worth = self._stake = stake(side, contact) if contact.active else 0.0
            self.prize = self._stake > 0 and PRIZE in contact.tags
        if (motion := contact.motion()) != self._motion:
            (x, y), heading, speed = self._motion = motion
            self.at = complex(y, x) if standing[0] == side else complex(y, x) + error
            self.bow = bow = rect(1.0, heading * RADIANS)
            # A stranger may not keep its speed, so that is hedged with a guess from its size.
            self.velocity = bow * (speed if self.native else speed / 2 + 0.7 * contact.length)
        if self._stake > 0:
            self.worth = self._stake * (1.5 - contact.strength / 2)
        return self
