"""The tactician's picture of the table, drawn from the traits that every ruleset shows."""

from math import dist
from typing import TYPE_CHECKING, TypeVar

import tidewar as tw
from tidewar.captains import PRIZE, PROTECTED, is_foe
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import Weapon, damage_row
from tidewar_aquazone.types import Craft

if TYPE_CHECKING:
    from tidewar_aquazone.captains.dodging import Danger

N = TypeVar("N", int, float)

_BOXES_A_ROW = 6
"""A guess at a foreign unit's toughness for each point of its bulk."""

_FEW = 24
"""Up to so many units are all drawn at once, which is quicker than looking for each in turn."""


def clamp(value: N, low: N, high: N) -> N:
    return low if value < low else high if value > high else value


class Blip:
    """One unit as a side sees it: where it is `at`, and where it should be `next`.

    `worth` is what hitting it is worth: something for a foe, nothing for a hulk, and less than
    nothing for the rest. `native` units move with ours; a stranger is taken to move after we fire.
    """

    __slots__ = ("at", "contact", "heading", "native", "next", "pace", "promised", "worth")

    def __init__(self, contact: tw.Contact, side: str | None) -> None:
        self.contact, self.native = contact, isinstance(contact.type, Craft)
        self.at, self.heading, speed = contact.motion()
        # A stranger may not keep its speed, so its last move is hedged with a guess from its size.
        self.pace = speed if self.native else speed / 2 + 0.7 * contact.length
        self.next = tw.ahead(self.at, self.heading, self.pace)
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

    def after(self, moves: int) -> tw.Point:
        """Where it should be after so many moves."""
        if moves < 2:
            return self.next if moves else self.at
        return tw.ahead(self.at, self.heading, self.pace * moves)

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
        self.salvos: dict[object, Danger | None] = {}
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

    def around(self, where: tw.Point, radius: float) -> list[Blip]:
        """The blips that missiles can reach, within `radius` at least."""
        if self.few is not None:
            return self.few
        return [self[it] for it in self.view.near(where, radius) if it.layer in self.layers]

    def nearest_foe(self, where: tw.Point, layers: tuple[tw.Layer, ...]) -> Blip | None:
        if self.few is not None and layers == self.layers:
            foes = [blip for blip in self.few if blip.worth > 0]
            return min(foes, key=lambda foe: dist(foe.at, where), default=None)
        found = self.view.nearest(where, lambda it: self[it].worth > 0 and it.layer in layers)
        return self[found] if found else None

    def mean_boxes(self, weapon: Weapon, armour: int) -> float:
        """The mean damage of one die against an armour level."""
        if (weapon, armour) not in self._means:
            self._means[weapon, armour] = sum(damage_row(self.view.rules, weapon, armour)) / 6
        return self._means[weapon, armour]

    def _draw(self, moment: tuple[int, bool]) -> None:
        self._moment = moment
        self.clear()
        self.salvos.clear()
        self.few, self.dangers, contacts = None, None, self.view.units
        if len(contacts) <= _FEW:
            self.few = [self.__missing__(it) for it in contacts if it.layer in self.layers]
