"""What the tactician makes of the other units, from the traits that every ruleset shows."""

from math import dist

import tidewar as tw
from tidewar.captains import PRIZE, far_foe, is_foe, prizes, rating, stake
from tidewar_h2o.objectives.quarries import WANTED_ALIVE
from tidewar_h2o.types import Ship

MOST_FOES = 4
"""How many of the nearest foes are weighed."""

SOFT_TARGET = 3.5
"""Table G makes a cannon about this much deadlier to a creature than to a hull."""

ADRIFT_PRIZE = 10.0
"""The rating of a prize that lies helpless, and has only to be boarded."""

NEARLY_SUNK = 0.3
"""The strength below which one shot may well finish a foe."""


class Foe:
    """A unit to be fought. `refresh` brings the parts that change up to date."""

    def __init__(self, view: tw.View, contact: tw.Contact, layer: tw.Layer) -> None:
        self._view, self.contact, self.name = view, contact, contact.name
        self.soft = contact.kind != "vessel"
        kind = contact.type
        self.boat = isinstance(kind, Ship)
        self.shortest_run = contact.length
        self.longest_run = contact.length * (kind.movement if isinstance(kind, Ship) else 1)
        weapons = [each for each in contact.weapons if each.can_hurt("vessel", layer)]
        best = max(weapons, key=lambda weapon: weapon.points * weapon.range, default=None)
        self.range, self.arc = (best.range, best.arc) if best else (0.0, 0.0)
        self.points = sum(each.points for each in weapons if each.range >= self.range)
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
        worth = rating(self._view, self.contact) or ADRIFT_PRIZE
        if self.contact.side is None and not self.prize:  # It is after us, so counts as an enemy.
            worth /= stake(self._view.side, self.contact)
        self.worth: float = worth * (SOFT_TARGET if self.soft else 1) / (1 + armour)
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
        for prize in prizes(view)[:MOST_FOES] if view.has_objectives else ():
            if prize not in found and wanted(prize):
                found.append(prize)
        if not found and (far := far_foe(view, at, wanted)):
            found = [far]
        judged = []
        for contact in found:
            if foe := self._foes.get((contact, layer)):
                foe.refresh()
            else:
                foe = self._foes[contact, layer] = Foe(view, contact, layer)
            judged.append(foe)
        return judged


def _is_adrift_prize(contact: tw.Contact) -> bool:
    return contact.status == "disabled" and WANTED_ALIVE in contact.tags


def _left_to_others(view: tw.View, foe: tw.Contact) -> bool:
    """A monster on no side that is nearer to the enemy is best left to it."""
    if PRIZE in foe.tags:
        return False
    prey = view.nearest(foe.at, lambda each: each.kind == "vessel" and each.active)
    return prey is not None and prey.side != view.side
