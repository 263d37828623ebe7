"""The tactician's picture of the table, which all the units of a side share."""

from cmath import rect
from dataclasses import dataclass, field
from math import inf, tau

import tidewar as tw
from tidewar.captains import TIE, Hazard, far_foe, prizes
from tidewar_aquazone.captains.blips import Blip, full_boxes, place, point
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.rules.damage import DamageTable, mean_boxes

FEW = 24
"""Up to so many units are all drawn at once, which is quicker than looking for each in turn."""

_HORIZON = 80
"""In a crowd, foes further off than so many inches may be known only from a friend's sighting."""


@dataclass(slots=True)
class _Notes:
    """What a side's tactician remembers.

    `error` is a tiny offset, in a random direction, that it adds to other sides' positions.
    Chance then settles its close calls, and not rounding or the order of a list, which would
    favour one side in every battle.
    """

    error: tuple[float, float]
    crowded: bool = False
    baulked: set[str] = field(default_factory=set)
    chases: dict[str, float] = field(default_factory=dict)


def allowed(view: tw.View, me: tw.Contact, orders: list[tw.Order]) -> list[tw.Order]:
    """The orders that no other plugin forbids."""
    return [order for order in orders if not view.forbids(me, order)] if view.restricted else orders


class _Known(dict[tw.Contact, Blip]):
    """A blip for each contact seen so far, kept to be used again."""

    def __missing__(self, contact: tw.Contact) -> Blip:
        blip = self[contact] = Blip(contact)
        return blip


class Picture(dict[tw.Contact, Blip]):
    """The `Blip` of each unit that a side sees, updated before the moves and again after them."""

    def __init__(self, view: tw.View) -> None:
        self.view = view
        self.options = options = view.rules.options(AquaZone)
        self.blast, self.layers = options.blast_radius, options.missile_layers
        self.late_blast = options.guided_blast == "after_moves"
        self.dangers: list[Hazard] | None = None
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
        self._prizes: list[tw.Contact] = []
        self._moment = (0, False)
        self.few: list[Blip] | None = None
        self._few_foes: list[Blip] = []
        self._few_spared: list[Blip] = []
        self._known = _Known()
        self._harms: dict[tuple[tw.Contact, DamageTable, int, int], tuple[float, int]] = {}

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
        blip = self[contact] = self._known[contact].look(self.view.side, self.error)
        return blip

    def around(self, where: complex, radius: float) -> list[Blip]:
        """The blips that missiles can reach, within `radius` at least. In a crowd, the nearest."""
        if self.few is not None:
            return self.few
        near = self.view.near(point(where), radius, most=FEW)
        return [self[it] for it in near if it.layer in self.layers]

    def foes_around(self, where: complex, radius: float) -> list[Blip]:
        """As `around`, but only those worth hitting, and never without the prizes."""
        if self.few is not None:
            return self._few_foes
        near = self.view.near(point(where), radius, most=FEW // 2, friends=False)
        blips = dict.fromkeys(self[it] for it in (*near, *self._prizes))
        return [it for it in blips if it.worth > 0.0 and it.contact.layer in self.layers]

    def spared(self, where: complex, radius: float) -> list[Blip]:
        """As `around`, but only those that it would be bad to hit."""
        if self.few is not None:
            return self._few_spared
        return [it for it in self.around(where, radius) if it.worth < 0.0]

    def sets_off(self, where: complex) -> bool:
        """Whether a guided missile that stopped there would explode."""
        blast = self.blast
        for it in self.around(where, blast):  # noqa: SIM110 - `any` is slower
            if abs(it.at - where) <= blast:
                return True
        return False

    def target(self, where: complex, layers: tuple[tw.Layer, ...]) -> Blip | None:
        """The nearest prize in those layers, or else the nearest foe."""
        if self._prizes and (prize := _nearest(where, [self[it] for it in self._prizes], layers)):
            return prize
        if self.few is not None and layers == self.layers:
            return _nearest(where, self._few_foes)
        return self._search(where, layers)

    def _search(self, where: complex, layers: tuple[tw.Layer, ...]) -> Blip | None:
        def wanted(it: tw.Contact) -> bool:
            return it.layer in layers and self[it].worth > 0

        horizon = _HORIZON if self.few is None else inf
        seen = self.view.nearest(point(where), wanted, TIE, within=horizon, friends=False)
        if seen is None and self.few is None:
            seen = far_foe(self.view, point(where), wanted)
        return self[seen] if seen else None

    def harm(self, foe: Blip, table: DamageTable) -> float:
        """The share of what a unit has left that one damage die should take."""
        contact = foe.contact
        if (key := (contact, table, armour := contact.armour, contact.bulk)) not in self._harms:
            self._harms[key] = mean_boxes(self.view.rules, table, armour), full_boxes(contact)
        mean, boxes = self._harms[key]
        return mean / max(1, contact.strength * boxes)

    def _draw(self, moment: tuple[int, bool]) -> None:
        view, self._moment = self.view, moment
        self.clear()
        self.few, self.dangers = None, None
        if not self._notes.crowded:
            contacts = view.units
            self._notes.crowded = len(contacts) > FEW
            if not self._notes.crowded:
                self._draw_all(contacts)
        if view.has_objectives:
            self._prizes = [it for it in prizes(view) if self[it].prize]
        if view.has_objectives and not moment[1]:
            self.waypoints = {it: goal for it in view.friends if (goal := view.waypoint(it))}
            marks = [it for it in view.objects if it.kind == "objective"]
            self.charges = [place(it.at) for it in (*self.waypoints, *marks)][:FEW]

    def _draw_all(self, contacts: list[tw.Contact]) -> None:
        side, error, known, layers = self.view.side, self.error, self._known, self.layers
        few: list[Blip] = []
        foes: list[Blip] = []
        spared: list[Blip] = []
        for contact in contacts:
            if contact.layer in layers:
                blip = self[contact] = known[contact].look(side, error)
                few.append(blip)
                if blip.worth > 0.0:
                    foes.append(blip)
                elif blip.worth:
                    spared.append(blip)
        self.few, self._few_foes, self._few_spared = few, foes, spared


def _nearest(where: complex, blips: list[Blip], layers: tuple[tw.Layer, ...] = ()) -> Blip | None:
    nearest, least = None, inf
    for blip in blips:
        gap = abs(blip.at - where)
        if gap < least and (not layers or blip.contact.layer in layers):
            nearest, least = blip, gap
    return nearest
