"""What the tactician makes of the other units, from the traits that every ruleset shows."""

from collections import defaultdict
from math import dist
from typing import NamedTuple

import tidewar as tw
from tidewar_h2o.quarries import WANTED_ALIVE
from tidewar_h2o.ships import Ship

MOST_FOES = 5
"""How many of the nearest foes are weighed."""

SOFT_TARGET = 3.5
"""Table G makes a cannon about this much deadlier to a creature than to a hull."""

BLAST = 6.0
"""Inches that a missile is taken to reach, if it does not say."""

_CELL = 48.0
_SAMPLE = 16


def is_foe(side: str | None, other: tw.Contact) -> bool:
    """Whether a side's boats should attack a unit."""
    tags = other.tags
    if other.side == side or "protected" in tags:
        return False
    return other.side is not None or "hostile" in tags or "prize" in tags


class Foe:
    """A unit to be fought. `refresh` brings the parts that change up to date."""

    __slots__ = (
        *("arc", "at", "boat", "contact", "crew", "heading", "layer", "longest_run", "name"),
        *("next_at", "points", "range", "rating", "shortest_run", "soft", "sparing", "worth"),
    )

    def __init__(self, contact: tw.Contact, layer: tw.Layer) -> None:
        self.contact, self.name, self.layer = contact, contact.name, contact.layer
        self.soft = contact.kind != "vessel"
        self.sparing = WANTED_ALIVE in contact.tags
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
        self.rating *= (SOFT_TARGET if self.soft else 1) * (5 if "prize" in contact.tags else 1)
        self.refresh()

    def refresh(self) -> None:
        contact = self.contact
        self.at, self.heading, self.layer = contact.at, contact.heading, contact.layer
        self.crew = contact.crew if self.boat else 0
        self.worth: float = self.rating / ((1 + contact.armour) * (0.2 + contact.strength))
        run = (self.shortest_run + self.longest_run) / 2 if self.boat else contact.speed
        self.next_at = tw.ahead(self.at, self.heading, run) if contact.active else self.at


class Hazard(NamedTuple):
    """Water that ordnance threatens next turn."""

    at: tw.Point
    radius: float
    points: float


class Lookout:
    """One side's notes on the battle, shared by its boats."""

    def __init__(self, view: tw.View) -> None:
        self._view = view
        self._foes: dict[tuple[tw.Contact, tw.Layer], Foe] = {}
        self._sampled = self._charted = 0
        self._sample: list[tw.Contact] = []
        self._hazards: dict[tuple[float, float], list[Hazard]] = {}

    def foes(self, me: tw.Contact, near: list[tw.Contact]) -> list[Foe]:
        """The nearest foes among `near`, or failing that a distant one."""
        side, at = me.side, me.at
        found = [each for each in near if is_foe(side, each) and _is_game(each)]
        if not found:
            found = sorted(self._far_off(), key=lambda each: dist(at, each.at))[:1]
        elif len(found) > MOST_FOES:
            found = sorted(found, key=lambda each: dist(at, each.at))[:MOST_FOES]
        return [self._judge(each, me.layer) for each in found]

    def hazards(self, at: tw.Point, reach: float) -> list[Hazard]:
        """Where missiles and mines threaten a boat that moves up to `reach`."""
        if self._charted != self._view.turn:
            self._chart_hazards()
        if not self._hazards:
            return []
        (x, y), half = at, _CELL / 2
        return [
            hazard
            for column in ((x - half) // _CELL, (x + half) // _CELL)
            for row in ((y - half) // _CELL, (y + half) // _CELL)
            for hazard in self._hazards.get((column, row), ())
            if dist(at, hazard.at) < reach + hazard.radius
        ]

    def _judge(self, contact: tw.Contact, layer: tw.Layer) -> Foe:
        foe = self._foes.get((contact, layer))
        if foe is None:
            foe = self._foes[contact, layer] = Foe(contact, layer)
        else:
            foe.refresh()
        if contact.side is None and "prize" not in contact.tags:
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

    def _chart_hazards(self) -> None:
        view = self._view
        self._charted, self._hazards = view.turn, defaultdict(list)
        for thing in view.objects:
            if thing.kind == "ordnance" and (hazard := _hazard(thing)):
                self._hazards[hazard.at[0] // _CELL, hazard.at[1] // _CELL].append(hazard)


def _is_game(contact: tw.Contact) -> bool:
    return contact.active or (WANTED_ALIVE in contact.tags and contact.status == "disabled")


def _hazard(thing: tw.Contact) -> Hazard | None:
    speed, weapon = thing.speed, next(iter(thing.weapons), None)
    if not (speed or weapon):
        return None
    radius, points = (weapon.range, weapon.points) if weapon else (BLAST, 15.0)
    # It may steer, so the faster it is the wider the water in which it can end.
    return Hazard(thing.expected_at(0.9), radius + speed / 4, points)
