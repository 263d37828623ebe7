"""What the tactician makes of the other units, from the traits that every ruleset shows."""

from math import dist

import tidewar as tw
from tidewar.captains import PRIZE, is_foe, threats
from tidewar_h2o.captains.hazards import Hazard
from tidewar_h2o.objectives.quarries import WANTED_ALIVE
from tidewar_h2o.types import Ship

MOST_FOES = 5
"""How many of the nearest foes are weighed."""

SOFT_TARGET = 3.5
"""Table G makes a cannon about this much deadlier to a creature than to a hull."""

NEARLY_SUNK = 0.3
"""The strength below which one shot may well finish a foe."""

_SAMPLE = 16


class Foe:
    """A unit to be fought. `refresh` brings the parts that change up to date."""

    def __init__(self, contact: tw.Contact, layer: tw.Layer) -> None:
        self.contact, self.name, self.layer = contact, contact.name, contact.layer
        self.soft = contact.kind != "vessel"
        kind = contact.type
        self.boat = isinstance(kind, Ship)
        self.shortest_run = contact.length
        self.longest_run = contact.length * (kind.movement if isinstance(kind, Ship) else 1)
        weapons = [each for each in contact.weapons if each.can_hurt("vessel", layer)]
        best = max(weapons, key=lambda weapon: weapon.points * weapon.range, default=None)
        self.range, self.arc = (best.range, best.arc) if best else (0.0, 0.0)
        self.points = sum(each.points for each in weapons if each.range >= self.range)
        # What it does and what it counts for, against how long it will take to sink.
        self.rating = (self.points + 2) * kind.value**0.25 / contact.bulk
        self.rating *= SOFT_TARGET if self.soft else 1
        self.refresh()

    def refresh(self) -> None:
        contact = self.contact
        (at, heading, speed), strength, tags = contact.motion(), contact.strength, contact.tags
        self.sparing, rating = WANTED_ALIVE in tags, self.rating * (5 if PRIZE in tags else 1)
        self.crew = contact.crew if self.boat else 0
        self.worth: float = rating / ((1 + contact.armour) * (0.2 + strength))
        self.fragile = self.soft or strength < NEARLY_SUNK or self.crew == 1
        self.at, self.heading, self.layer = at, heading, contact.layer
        self.east, self.north = east, north = tw.ahead((0.0, 0.0), heading, 1.0)
        run = (self.shortest_run + self.longest_run) / 2 if self.boat else speed
        self.next_at = at[0] + east * run, at[1] + north * run


class Lookout:
    """One side's notes on the battle, shared by its boats."""

    def __init__(self, view: tw.View) -> None:
        self._view = view
        self._foes: dict[tuple[tw.Contact, tw.Layer], Foe] = {}
        self._sampled = self._charted = 0
        self._sample: list[tw.Contact] = []
        self._hazards: list[Hazard] = []

    def foes(self, me: tw.Contact, near: list[tw.Contact]) -> list[Foe]:
        """The nearest foes among `near`, or failing that a distant one."""
        side, at = me.side, me.at
        found = [it for it in near if is_foe(side, it) and (it.active or _is_adrift_prize(it))]
        if not found:
            found = sorted(self._far_off(), key=lambda each: dist(at, each.at))[:1]
        elif len(found) > MOST_FOES:
            found = sorted(found, key=lambda each: dist(at, each.at))[:MOST_FOES]
        layer = me.layer
        return [self._judge(each, layer) for each in found]

    def hazards(self, at: tw.Point, radius: float) -> list[Hazard]:
        """The ordnance that threatens any water within `radius` of a point."""
        view = self._view
        if self._charted != view.turn:
            self._charted = view.turn
            self._hazards = [Hazard(it, view.read(it, tw.Seeker)) for it in threats(view)]
        return [it for it in self._hazards if dist(at, it.centre) < radius + it.reach]

    def _judge(self, contact: tw.Contact, layer: tw.Layer) -> Foe:
        foe = self._foes.get((contact, layer))
        if foe is None:
            foe = self._foes[contact, layer] = Foe(contact, layer)
        else:
            foe.refresh()
        if contact.side is None and PRIZE not in contact.tags:
            # A monster that is nearer to the enemy is best left to it.
            prey = self._view.nearest(foe.at, lambda each: each.kind == "vessel" and each.active)
            foe.worth *= 1 if prey and prey.side == self._view.side else 0.02
        return foe

    def _far_off(self) -> list[tw.Contact]:
        """A spread of the foes, taken once a turn so that a crowd costs no more than a few."""
        view = self._view
        if self._sampled != view.turn:
            foes = [each for each in view.enemies if is_foe(view.side, each)]
            self._sampled, self._sample = view.turn, foes[:: 1 + len(foes) // _SAMPLE]
        return [each for each in self._sample if each.active]


def _is_adrift_prize(contact: tw.Contact) -> bool:
    return contact.status == "disabled" and WANTED_ALIVE in contact.tags
