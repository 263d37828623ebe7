"""The tactician's picture of the table, drawn from the traits that every ruleset shows.

Places and velocities here are complex numbers, north + east * 1j. Then `abs` is a distance,
`phase` is a compass bearing, and dividing by a unit's `bow` gives a place as that unit sees it:
so far ahead (real) and so far to starboard (imaginary).
"""

from cmath import rect
from math import pi
from typing import TYPE_CHECKING, TypeVar, cast

import shapely

import tidewar as tw
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import Weapon, damage_row
from tidewar_aquazone.types import Craft

if TYPE_CHECKING:
    from tidewar_aquazone.captains.dodging import Threats

N = TypeVar("N", int, float)

RADIANS = pi / 180

_BOXES_A_ROW = 6
"""A guess at a foreign unit's toughness for each point of its bulk."""

_FEW = 24


def place(point: tw.Point) -> complex:
    return complex(point[1], point[0])


def point(where: complex) -> tw.Point:
    return where.imag, where.real


def clamp(value: N, low: N, high: N) -> N:
    """`max(low, min(high, value))`, in a quarter of the time."""
    if value > high:
        value = high
    return low if value < low else value


class Blip:
    """One unit as a side sees it.

    `worth` is what hitting it is worth: 1 or more for a foe, nothing for a hulk, and less than
    nothing for the rest. `native` units move with ours; a stranger is taken to move after we fire.
    """

    __slots__ = ("_boxes", "at", "bow", "contact", "native", "promised", "velocity", "worth")

    def __init__(self, contact: tw.Contact, side: str | None) -> None:
        kind = contact.type
        self.contact = contact
        self.native = Craft in type(kind).__mro__  # isinstance is slow on pydantic
        self._boxes = cast("Craft", kind).hull if self.native else None
        self.plot(side)

    def plot(self, side: str | None) -> None:
        """Bring it up to date."""
        contact = self.contact
        (x, y), heading, speed = contact.motion()
        self.at, owner = complex(y, x), contact.side
        self.bow = bow = rect(1.0, heading * RADIANS)
        # A stranger may not keep its speed, so its last move is hedged with a guess from its size.
        self.velocity = bow * (speed if self.native else speed / 2 + 0.7 * contact.length)
        self.promised = 0.0
        if contact.status != "active":
            self.worth = 0.0
        elif owner == side:
            self.worth = -2.0
        elif owner is not None:
            self.worth = 1.5 - contact.strength / 2 + ("prize" in contact.tags)
        else:
            tags = contact.tags
            self.worth = -20.0 if "protected" in tags else 0.4 if "hostile" in tags else -0.5

    @property
    def boxes_left(self) -> float:
        """The damage that would finish it, taken to be one box at least."""
        boxes = self.contact.strength * (self._boxes or self.contact.bulk * _BOXES_A_ROW)
        return boxes if boxes > 1 else 1


class Picture(dict[tw.Contact, Blip]):
    """A side's blips, drawn once for orders and steering and again for firing."""

    __slots__ = (
        "_blips",
        "_few",
        "_indexed",
        "_means",
        "_moment",
        "blast",
        "late_blast",
        "layers",
        "options",
        "threats",
        "view",
    )

    def __init__(self, view: tw.View) -> None:
        self.view = view
        self.options = options = view.rules.options(AquaZone)
        self.blast, self.layers = options.blast_radius, options.missile_layers
        self.late_blast = options.guided_blast == "after_moves"
        self.threats: Threats | None = None
        """The ordnance in the water, once a DSV has had to think of dodging it."""
        self._moment = 0.0
        self._blips: dict[tw.Contact, Blip] = {}
        self._few: list[Blip] | None = None
        self._indexed: dict[tuple[tw.Layer, ...], tuple[list[Blip], shapely.STRtree]] = {}
        self._means: dict[tuple[Weapon, int], float] = {}

    @classmethod
    def of(cls, view: tw.View, after_moves: bool = False) -> "Picture":
        """The side's picture, up to date."""
        picture: Picture | None = view.memory.get(cls)
        if picture is None:
            picture = view.memory[cls] = cls(view)
        moment = view.turn + after_moves / 2
        if picture._moment != moment:
            picture._moment = moment
            picture._draw()
        return picture

    def __missing__(self, contact: tw.Contact) -> Blip:
        blip = self._blips.get(contact)
        if blip is None:
            blip = self._blips[contact] = Blip(contact, self.view.side)
        else:
            blip.plot(self.view.side)
        self[contact] = blip
        return blip

    def around(self, where: complex, radius: float) -> list[Blip]:
        """The blips that missiles can reach, within `radius` at least. A few are all returned."""
        if self._few is not None:
            return self._few
        return [self[it] for it in self.view.near(point(where), radius) if it.layer in self.layers]

    def nearest_foe(self, where: complex, layers: tuple[tw.Layer, ...]) -> Blip | None:
        if self._few is None:
            foes, tree = self._indexed.get(layers) or self._index_foes(layers)
            return (
                foes[tree.query_nearest([shapely.points(point(where))])[1].min()] if foes else None
            )
        if layers != self.layers:
            found = self.view.nearest(
                point(where), lambda it: it.layer in layers and self[it].worth > 0
            )
            return self[found] if found else None
        nearest, least = None, 1e18
        for blip in self._few:
            if blip.worth > 0.0 and (gap := abs(blip.at - where)) < least:
                nearest, least = blip, gap
        return nearest

    def mean_boxes(self, weapon: Weapon, armour: int) -> float:
        """The mean damage of one die against an armour level."""
        mean = self._means.get((weapon, armour))
        if mean is None:
            mean = sum(damage_row(self.view.rules, weapon, armour)) / 6
            self._means[weapon, armour] = mean
        return mean

    def _index_foes(self, layers: tuple[tw.Layer, ...]) -> tuple[list[Blip], shapely.STRtree]:
        """In a crowd, a search of all units would first wade through ranks of friends."""
        foes = [self[it] for it in self.view.units if it.layer in layers and self[it].worth > 0]
        places = shapely.points([foe.at.imag for foe in foes], [foe.at.real for foe in foes])
        self._indexed[layers] = foes, shapely.STRtree(places)
        return self._indexed[layers]

    def _draw(self) -> None:
        self.clear()
        self._indexed.clear()
        self._few, self.threats, contacts = None, None, self.view.units
        if len(contacts) <= _FEW:
            self._few = [self.__missing__(it) for it in contacts if it.layer in self.layers]
