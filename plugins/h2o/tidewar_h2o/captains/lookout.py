"""What the tactician makes of the other units, from the traits that every ruleset shows."""

from collections import deque
from collections.abc import Callable, Iterable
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

CROWD = 16
"""How many of the nearest units a boat minds, and how many missiles."""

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
        self._motion: object = None
        self._state: object = None
        self.refresh()

    def refresh(self) -> None:
        contact = self.contact
        if (motion := contact.motion()) != self._motion:
            self._motion = motion
            self._track(*motion)
        crew = contact.crew if self.boat else 0
        state = contact.strength, contact.armour, contact.tags, contact.layer, crew
        if state != self._state:
            self._state = state
            self._size_up(*state)

    def _size_up(
        self, strength: float, armour: int, tags: frozenset[str], layer: tw.Layer, crew: int
    ) -> None:
        self.layer, self.crew = layer, crew
        self.sparing, self.prize = WANTED_ALIVE in tags, PRIZE in tags
        rating = self.rating * (PRIZE_WORTH if self.prize else 1)
        self.worth: float = rating / ((1 + armour) * (0.2 + strength))
        self.fragile = self.soft or strength < NEARLY_SUNK or self.crew == 1

    def _track(self, at: tw.Point, heading: float, speed: float) -> None:
        self.at, self.heading = at, heading
        self.east, self.north = east, north = tw.ahead((0.0, 0.0), heading, 1.0)
        run = (self.shortest_run + self.longest_run) / 2 if self.boat else speed
        self.next_at = at[0] + east * run, at[1] + north * run


class Lookout:
    """One side's notes on the battle, shared by its boats."""

    def __init__(self, view: tw.View) -> None:
        self._view = view
        self._foes: dict[tuple[tw.Contact, tw.Layer], Foe] = {}
        self.turn = 0
        """The turn that it last began."""
        self._prizes: list[tw.Contact] = []
        self._hazards: dict[tw.Contact, Hazard] = {}
        self._farthest = 0.0
        self._sightings: deque[tuple[tw.Point, tw.Contact]] = deque(maxlen=_SIGHTINGS)

    def begin_turn(self) -> None:
        """Note what holds while the boats act: the prizes, and where ordnance is going."""
        view = self._view
        self.turn = view.turn
        self._hazards = {it: Hazard(it, view.read(it, tw.Seeker)) for it in threats(view)}
        if len(self._hazards) > CROWD:
            self._farthest = max(it.speed + it.blast for it in self._hazards.values())
        self._sightings.clear()
        if view.has_objectives:
            self._prizes = [it for it in foes(view) if PRIZE in it.tags][:MOST_FOES]

    def foes(self, me: tw.Contact, others: list[tw.Contact], layers: set[tw.Layer]) -> list[Foe]:
        """Of `others`, the nearest foes in those layers; any prize; failing those, a far one."""
        view, side, at, layer = self._view, me.side, me.at, me.layer

        def wanted(it: tw.Contact) -> bool:
            return (
                (it.status == "active" or _is_adrift_prize(it))
                and it.layer in layers
                and is_foe(side, it)
                and (it.side is not None or not _left_to_others(view, it))
            )

        found = list(filter(wanted, others))
        if len(found) > MOST_FOES:
            found = sorted(view.dice.shuffled(found), key=lambda it: dist(at, it.at) // 1)
            del found[MOST_FOES:]
        for prize in self._prizes:
            if prize not in found and view.find(prize.name) and wanted(prize):
                found.append(prize)
        if not found and (far := self._far_off(at, wanted)):
            found = [far]
        return [self._judge(each, layer) for each in found]

    def hazards(self, at: tw.Point, radius: float) -> list[Hazard]:
        """The ordnance that threatens any water within `radius` of a point."""
        near: Iterable[Hazard | None] = self._hazards.values()
        if len(self._hazards) > CROWD:
            things = self._view.objects_near(at, radius + self._farthest, most=CROWD)
            near = map(self._hazards.get, things)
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
        if found := self._view.nearest(at, wanted, TIE, friends=False):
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
    """A monster on no side that is nearer to the enemy is best left to it."""
    if PRIZE in foe.tags:
        return False
    prey = view.nearest(foe.at, lambda each: each.kind == "vessel" and each.active)
    return prey is not None and prey.side != view.side
