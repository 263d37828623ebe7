"""The tactician's picture of the table, drawn from the traits that every ruleset shows.

Places and velocities here are complex numbers, north + east * 1j. Then `abs` is a distance,
`phase` is a compass bearing, and dividing by a unit's `bow` gives a place as that unit sees it:
so far ahead (real) and so far to starboard (imaginary). The same tactician written with `Point`,
`ahead` and `turn_towards` makes a battle of DSVs about a tenth slower.
"""

from cmath import rect
from math import inf, pi
from typing import TYPE_CHECKING, TypeVar

import tidewar as tw
from tidewar.captains import PRIZE, PROTECTED, is_foe
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import Weapon, damage_row
from tidewar_aquazone.types import Craft

if TYPE_CHECKING:
    from tidewar_aquazone.captains.dodging import Danger

N = TypeVar("N", int, float)

RADIANS = pi / 180

_BOXES_A_ROW = 6
"""A guess at a foreign unit's toughness for each point of its bulk."""

_FEW = 24
"""Up to so many units are all drawn at once, which is quicker than looking for each in turn."""


def place(point: tw.Point) -> complex:
    return complex(point[1], point[0])


def point(where: complex) -> tw.Point:
    return where.imag, where.real


def clamp(value: N, low: N, high: N) -> N:
    return low if value < low else high if value > high else value


def allowed(view: tw.View, me: tw.Contact, orders: list[tw.Order]) -> list[tw.Order]:
    """The orders that no other plugin forbids."""
    return [order for order in orders if view.allows(me, order)] if view.restricted else orders


class Blip:
    """One unit as a side sees it.

    `worth` is what hitting it is worth: something for a foe, nothing for a hulk, and less than
    nothing for the rest. `native` units move with ours; a stranger is taken to move after we fire.
    """

    __slots__ = ("at", "bow", "contact", "native", "promised", "velocity", "worth")

    def __init__(self, contact: tw.Contact, side: str | None) -> None:
        self.contact, self.native = contact, isinstance(contact.type, Craft)
        (x, y), heading, speed = contact.motion()
        self.at, self.bow = complex(y, x), rect(1.0, heading * RADIANS)
        # A stranger may not keep its speed, so its last move is hedged with a guess from its size.
        self.velocity = self.bow * (speed if self.native else speed / 2 + 0.7 * contact.length)
        self.promised = 0.0
        if contact.status != "active":
            self.worth = 0.0
        elif (owner := contact.side) == side:
            self.worth = -2.0
        elif owner is not None:
            self.worth = 1.5 - contact.strength / 2 + (PRIZE in contact.tags)
        elif is_foe(side, contact):
            self.worth = 0.4
        else:
            self.worth = -20.0 if PROTECTED in contact.tags else -0.5

    @property
    def boxes_left(self) -> float:
        """The damage that would finish it, taken to be one box at least."""
        contact, kind = self.contact, self.contact.type
        boxes = kind.hull if isinstance(kind, Craft) else contact.bulk * _BOXES_A_ROW
        return max(1, contact.strength * boxes)


class Picture(dict[tw.Contact, Blip]):
    """A side's blips, drawn once for orders and steering and again for firing."""

    def __init__(self, view: tw.View) -> None:
        self.view = view
        self.options = options = view.rules.options(AquaZone)
        self.blast, self.layers = options.blast_radius, options.missile_layers
        self.late_blast = options.guided_blast == "after_moves"
        self.dangers: list[Danger] | None = None
        self._moment = (0, False)
        self.few: list[Blip] | None = None
        self._means: dict[tuple[Weapon, int], float] = {}

    @classmethod
    def of(cls, view: tw.View, after_moves: bool = False) -> "Picture":
        """The side's picture, up to date."""
        picture: Picture | None = view.scratch.get(cls)
        if picture is None:
            picture = view.scratch[cls] = cls(view)
        if picture._moment != (moment := (view.turn, after_moves)):
            picture._draw(moment)
        return picture

    def __missing__(self, contact: tw.Contact) -> Blip:
        blip = self[contact] = Blip(contact, self.view.side)
        return blip

    def around(self, where: complex, radius: float) -> list[Blip]:
        """The blips that missiles can reach, within `radius` at least."""
        if self.few is not None:
            return self.few
        return [self[it] for it in self.view.near(point(where), radius) if it.layer in self.layers]

    def nearest_foe(self, where: complex, layers: tuple[tw.Layer, ...]) -> Blip | None:
        if self.few is None or layers != self.layers:
            seen = self.view.nearest(
                point(where), lambda it: self[it].worth > 0 and it.layer in layers
            )
            return self[seen] if seen else None
        nearest, least = None, inf
        for blip in self.few:
            if blip.worth > 0.0 and (gap := abs(blip.at - where)) < least:
                nearest, least = blip, gap
        return nearest

    def mean_boxes(self, weapon: Weapon, armour: int) -> float:
        """The mean damage of one die against an armour level."""
        if (weapon, armour) not in self._means:
            self._means[weapon, armour] = sum(damage_row(self.view.rules, weapon, armour)) / 6
        return self._means[weapon, armour]

    def _draw(self, moment: tuple[int, bool]) -> None:
        self._moment = moment
        self.clear()
        self.few, self.dangers, contacts = None, None, self.view.units
        if len(contacts) <= _FEW:
            self.few = [self.__missing__(it) for it in contacts if it.layer in self.layers]
