"""What the tactician makes of the other units, from the traits that every ruleset shows."""

from collections import deque
from collections.abc import Callable
from math import dist

import tidewar as tw
from tidewar.captains import PRIZE, TIE, foes, is_foe, threats
from tidewar_h2o.captains.hazards import Hazard
from tidewar_h2o.objectives.quarries import WANTED_ALIVE
from tidewar_h2o.types import Ship

MOST_FOES = 4
"""How many of the nearest foes are weighed."""

SOFT_TARGET = 3.5
"""Table G makes a cannon about this much deadlier to a creature than to a hull."""

PRIZE_WORTH = 30.0
"""How many times more a foe counts if an objective is about it."""

NEARLY_SUNK = 0.3
"""The strength below which one shot may well finish a foe."""

_SIGHTINGS = 32


class Foe:
    """A unit to be fought. `refresh` brings the parts that change up to date."""

    def __init__(self, contact: tw.Contact, layer: tw.Layer) -> None:
        self.contact, self.name = contact, contact.name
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
        self._seen: object = None
        self.refresh()

    def refresh(self) -> None:
        contact = self.contact
        seen = (
            contact.motion(),
            contact.strength,
            contact.tags,
            contact.layer,
            contact.crew if self.boat else 0,
        )
        if seen == self._seen:
            return
        (self.at, self.heading, speed), strength, tags, self.layer, self.crew = self._seen = seen
        self.sparing, self.prize = WANTED_ALIVE in tags, PRIZE in tags
        armour, rating = contact.armour, self.rating * (PRIZE_WORTH if self.prize else 1)
        self.worth: float = rating / ((1 + armour) * (0.2 + strength))
        self.fragile = self.soft or strength < NEARLY_SUNK or self.crew == 1
        self.east, self.north = east, north = tw.ahead((0.0, 0.0), self.heading, 1.0)
        run = (self.shortest_run + self.longest_run) / 2 if self.boat else speed
        self.next_at = self.at[0] + east * run, self.at[1] + north * run


class Lookout:
    """One side's notes on the battle, shared by its boats."""

    def __init__(self, view: tw.View) -> None:
        self._view = view
        self._foes: dict[tuple[tw.Contact, tw.Layer], Foe] = {}
        self._turn = 0
        self._prizes: list[tw.Contact] = []
        self._hazards: dict[tw.Contact, Hazard] = {}
        self._farthest = 0.0
        self._sightings: deque[tuple[tw.Point, tw.Contact]] = deque(maxlen=_SIGHTINGS)

    def begin_turn(self) -> None:
        """Note what holds while the boats act: the prizes, and where ordnance is going."""
        view = self._view
        if self._turn != view.turn:
            self._turn, self._hazards = (
                view.turn,
                {it: Hazard(it, view.read(it, tw.Seeker)) for it in threats(view)},
            )
            self._farthest = max([it.speed + it.blast for it in self._hazards.values()], default=0)
            self._sightings.clear()
            if view.has_objectives:
                self._prizes = [it for it in foes(view) if PRIZE in it.tags][:MOST_FOES]

    def foes(self, me: tw.Contact, near: list[tw.Contact], layers: set[tw.Layer]) -> list[Foe]:
        """The nearest foes in those layers, any prize, and failing those a distant one."""
        view, side, at = self._view, me.side, me.at

        def wanted(it: tw.Contact) -> bool:
            fights = it.side != side and (it.active or _is_adrift_prize(it))
            return (
                fights and it.layer in layers and is_foe(side, it) and not _left_to_others(view, it)
            )

        found = list(filter(wanted, near))
        if len(found) > MOST_FOES:
            found = sorted(view.dice.shuffled(found), key=lambda it: dist(at, it.at) // 1)[
                :MOST_FOES
            ]
        found += [
            it for it in self._prizes if it not in found and view.find(it.name) and wanted(it)
        ]
        if not found and (far := self._far_off(at, wanted)):
            found = [far]
        return [self._judge(each, me.layer) for each in found]

    def hazards(self, at: tw.Point, radius: float) -> list[Hazard]:
        """The ordnance that threatens any water within `radius` of a point."""
        if not self._hazards:
            return []
        near = map(self._hazards.get, self._view.objects_near(at, radius + self._farthest))
        return [it for it in near if it and dist(at, it.centre) < radius + it.reach]

    def _far_off(self, at: tw.Point, wanted: Callable[[tw.Contact], bool]) -> tw.Contact | None:
        """A distant foe. Searching a crowd is slow, so a nearby friend's sighting will do."""
        for seen_from, foe in self._sightings:
            if (
                2 * dist(at, seen_from) < dist(at, foe.at)
                and wanted(foe)
                and self._view.find(foe.name)
            ):
                return foe
        if found := self._view.nearest(at, wanted, TIE):
            self._sightings.appendleft((at, found))
        return found

    def _judge(self, contact: tw.Contact, layer: tw.Layer) -> Foe:
        foe = self._foes.get((contact, layer))
        if foe is None:
            foe = self._foes[contact, layer] = Foe(contact, layer)
        else:
            foe.refresh()
        return foe


def _is_adrift_prize(contact: tw.Contact) -> bool:
    return contact.status == "disabled" and WANTED_ALIVE in contact.tags


def _left_to_others(view: tw.View, foe: tw.Contact) -> bool:
    """A monster that is nearer to the enemy is best left to it."""
    if foe.side is not None or PRIZE in foe.tags:
        return False
    prey = view.nearest(foe.at, lambda each: each.kind == "vessel" and each.active)
    return prey is not None and prey.side != view.side
