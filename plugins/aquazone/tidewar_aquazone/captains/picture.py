"""The tactician's picture of the table, drawn from the traits that every ruleset shows.

Places and velocities here are complex numbers, north + east * 1j. Then `abs` is a distance,
`phase` is a compass bearing, and dividing by a unit's `bow` gives a place as that unit sees it:
so far ahead (real) and so far to starboard (imaginary). The same tactician written with `Point`,
`ahead` and `turn_towards` makes a battle of DSVs about a tenth slower.
"""

from cmath import rect
from dataclasses import dataclass, field
from math import dist, inf, pi, tau
from typing import TYPE_CHECKING, TypeVar

import tidewar as tw
from tidewar.captains import PRIZE, PROTECTED, TIE, foes, is_foe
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

_HORIZON = 80
"""In a crowd, foes further off than so many inches are known only by a sample of `_FEW`."""


@dataclass(slots=True)
class _Notes:
    """What a side's tactician remembers.

    It misjudges every other side's place by `error`, a hair's breadth in a direction of its own.
    So chance settles its close calls, and not rounding or the order of a list, which would
    favour one side in every battle.
    """

    error: tuple[float, float]
    crowded: bool = False
    baulked: set[str] = field(default_factory=set)
    chases: dict[str, float] = field(default_factory=dict)


def place(point: tw.Point) -> complex:
    return complex(point[1], point[0])


def point(where: complex) -> tw.Point:
    return where.imag, where.real


def clamp(value: N, low: N, high: N) -> N:
    return low if value < low else high if value > high else value


def allowed(view: tw.View, me: tw.Contact, orders: list[tw.Order]) -> list[tw.Order]:
    """The orders that no other plugin forbids."""
    return [order for order in orders if view.allows(me, order)] if view.restricted else orders


def full_boxes(unit: tw.Contact | tw.Unit) -> int:
    """The damage that would finish a unit that is unhurt."""
    return unit.type.boxes if isinstance(unit.type, Craft) else unit.bulk * _BOXES_A_ROW


class Blip:
    """One unit as a side sees it.

    `worth` is what hitting it is worth: something for a foe, nothing for a hulk, and less than
    nothing for the rest. `native` units move with ours; a stranger is taken to move after we fire.
    """

    __slots__ = ("at", "bow", "contact", "native", "prize", "promised", "velocity", "worth")

    def __init__(self, contact: tw.Contact, side: str | None, error: complex) -> None:
        self.contact, self.native = contact, isinstance(contact.type, Craft)
        (x, y), heading, speed = contact.motion()
        self.at, self.bow = complex(y, x), rect(1.0, heading * RADIANS)
        # A stranger may not keep its speed, so its last move is hedged with a guess from its size.
        self.velocity = self.bow * (speed if self.native else speed / 2 + 0.7 * contact.length)
        self.promised, self.prize = 0.0, False
        if (owner := contact.side) != side:
            self.at += error
        if contact.status != "active":
            self.worth = 0.0
        elif owner == side:
            self.worth = -2.0
        elif owner is not None and not contact.tags:
            self.worth = 1.5 - contact.strength / 2
        elif is_foe(side, contact):
            self.prize = PRIZE in contact.tags
            self.worth = 4 if self.prize else 0.4 if owner is None else 1.5 - contact.strength / 2
        else:
            self.worth = -20.0 if PROTECTED in contact.tags else -0.5

    @property
    def boxes_left(self) -> float:
        """The damage that would finish it, taken to be one box at least."""
        return max(1, self.contact.strength * full_boxes(self.contact))


class Picture(dict[tw.Contact, Blip]):
    """A side's blips, drawn once for orders and steering and again for firing."""

    def __init__(self, view: tw.View) -> None:
        self.view = view
        self.options = options = view.rules.options(AquaZone)
        self.blast, self.layers = options.blast_radius, options.missile_layers
        self.late_blast = options.guided_blast == "after_moves"
        self.dangers: list[Danger] | None = None
        if _Notes not in view.memory:
            view.memory[_Notes] = _Notes(point(rect(TIE / 2, view.dice.between(0, tau))))
        self._notes: _Notes = view.memory[_Notes]
        self.error, self.baulked = place(self._notes.error), self._notes.baulked
        """`baulked` names those that lay still in their last fire phase, and found no shot."""
        self.chases = self._notes.chases
        """How far each unit had to go, when it last went round scenery after a foe."""
        self.waypoints: dict[tw.Contact, tw.Waypoint] = {}
        self.charges: list[complex] = []
        """Where the things lie that this side must guard: objectives, and friends on errands."""
        self._prizes: list[Blip] = []
        self._far_foes: list[Blip] | None = None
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
        blip = self[contact] = Blip(contact, self.view.side, self.error)
        return blip

    def around(self, where: complex, radius: float) -> list[Blip]:
        """The blips that missiles can reach, within `radius` at least."""
        if self.few is not None:
            return self.few
        return [self[it] for it in self.view.near(point(where), radius) if it.layer in self.layers]

    def target(self, where: complex, layers: tuple[tw.Layer, ...]) -> Blip | None:
        """The nearest prize in those layers, or else the nearest foe."""
        if self._prizes and (prize := _nearest(where, self._prizes, layers)):
            return prize
        if self.few is not None and layers == self.layers:
            return _nearest(where, self.few)
        view, at = self.view, point(where)

        def ends_search(it: tw.Contact) -> bool:
            wanted = it.side != view.side and it.layer in layers and self[it].worth > 0
            return wanted or (self.few is None and dist(at, it.at) > _HORIZON)

        seen = view.nearest(at, ends_search, TIE)
        if seen is None or self.few is not None or dist(at, seen.at) <= _HORIZON:
            return self[seen] if seen else None
        if self._far_foes is None:
            every = foes(view)
            self._far_foes = [self[it] for it in every[:: len(every) // _FEW + 1]]
        return _nearest(where, [self[seen], *self._far_foes], layers)

    def mean_boxes(self, weapon: Weapon, armour: int) -> float:
        """The mean damage of one die against an armour level."""
        if (weapon, armour) not in self._means:
            self._means[weapon, armour] = sum(damage_row(self.view.rules, weapon, armour)) / 6
        return self._means[weapon, armour]

    def _draw(self, moment: tuple[int, bool]) -> None:
        view, self._moment = self.view, moment
        self.clear()
        self.few = self.dangers = self._far_foes = None
        if not self._notes.crowded:
            contacts = view.units
            self._notes.crowded = len(contacts) > _FEW
            if not self._notes.crowded:
                self.few = [self.__missing__(it) for it in contacts if it.layer in self.layers]
        if view.has_objectives and not moment[1]:
            self._prizes = [self[it] for it in foes(view) if PRIZE in it.tags]
            self.waypoints = {it: goal for it in view.friends if (goal := view.waypoint(it))}
            marks = [it for it in view.objects if it.kind == "objective"]
            self.charges = [place(it.at) for it in (*self.waypoints, *marks)][:_FEW]


def _nearest(where: complex, blips: list[Blip], layers: tuple[tw.Layer, ...] = ()) -> Blip | None:
    nearest, least = None, inf
    for blip in blips:
        nearer = blip.worth > 0.0 and (gap := abs(blip.at - where)) < least
        if nearer and (not layers or blip.contact.layer in layers):
            nearest, least = blip, gap
    return nearest
