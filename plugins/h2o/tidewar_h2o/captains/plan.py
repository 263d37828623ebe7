"""One boat's answer, as the tactician builds it up."""

from math import ceil, dist, radians, sin, tan
from operator import attrgetter
from typing import cast

import tidewar as tw
from tidewar_h2o.captains.lookout import Foe, Lookout
from tidewar_h2o.components import Elements, Gun, Guns, Hull, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import ChooseActions
from tidewar_h2o.rules.d20 import attack_chance
from tidewar_h2o.types import Ship

SPEAR_WORTH = 1.5
"""A point off a crew does more than a point off a hull, since the crew then does less."""

MARGIN = 0.01
"""Inches kept inside a range, so that rounding never puts a target just outside it."""

_CROWD = 20
"""With more units than this about, a boat minds only those that it could run into."""


class Plan:
    """A boat as it will be once the orders so far are carried out."""

    def __init__(self, view: tw.View, me: tw.Contact) -> None:
        self.lookout: Lookout = view.scratch.setdefault(Lookout, Lookout(view))
        self.view, self.me, self.sea = view, me, view.sea
        self.options = options = view.rules.options(H2O)
        self.elements = view.state(Elements)
        self.rig = cast(Rig, view.read(me, Rig))
        self.hull = cast(Hull, view.read(me, Hull))
        self.mounts = cast(Guns, view.read(me, Guns))
        self.type = kind = cast(Ship, me.type)
        self.length, self.beam = me.length, me.beam
        hits = attack_chance(options.hit_on, kind.agility)
        self.shot = hits * tw.mean_roll(options.cannon_damage)
        hits = attack_chance(kind.punk_ac, kind.agility)
        self.spear = SPEAR_WORTH * hits * tw.mean_roll(options.speargun_damage)
        self.repair = tw.mean_roll(options.repair_sp)
        self.full_spear_range = options.speargun_range / options.feet_per_inch
        half_turn = radians(min(90.0, options.turn_angle)) / 2
        self.circle = self.length / 2 / sin(half_turn) + 0.05, self.length / 2 / tan(half_turn)
        """The radius of its tightest sure circle, and how far abeam the centre lies."""
        self.full_sail = ceil(options.sail_most / options.sail_bonus)
        self.full_shred = ceil(options.shred_most / options.shred_bonus)
        self.boarding_gap = options.boarding_gap / options.feet_per_inch - MARGIN
        self.boarded: set[str] = view.memory.setdefault(("h2o.boarded", me.name), set())
        self.looked = 0
        self.near: list[tw.Contact] = []
        self.foes: list[Foe] = []
        self.horizon = max(each.range for each in me.weapons) + self.length * kind.movement

    def begin(self, offer: ChooseActions) -> None:
        """Take stock for one answer."""
        me, view, sight = self.me, self.view, self.elements.sight
        self.offer = offer
        self.orders: list[tw.Order] = []
        self.at, self.heading, _ = me.motion()
        self.actions, self.hands, self.fired = offer.actions, offer.hands, offer.fired
        self.guns: tuple[Gun, ...] = offer.guns
        self.gun_range = min(sight, max([gun.range for gun in offer.guns], default=0)) - MARGIN
        self.spear_range = min(sight, self.full_spear_range) - MARGIN
        self.sight = sight
        # Until it fires, only this boat has stirred since it looked.
        if offer.fired or self.looked != view.turn:
            self.looked = view.turn
            self.near = view.near(self.at, self.horizon)
            self.foes = self.lookout.foes(me, self.near)
            if len(self.near) > _CROWD:
                self.near = view.near(self.at, min(self.horizon, (offer.lengths + 2) * self.length))
        self.waypoint = view.waypoint(me) if view.has_objectives else None
        self.bounded = self.sea.edges != "open" and not (
            self.waypoint and self.sea.edge_crossed(self.waypoint.at)
        )
        # The stretch on which it can end: from its shortest move to its longest and a surge.
        least, most = (0, 1) if offer.moved else (1, offer.lengths + 1)
        middle = tw.ahead(self.at, self.heading, (least + most) / 2 * self.length)
        self.hazards = self.lookout.hazards(middle, (most - least) / 2 * self.length)
        self.goal, self.stopped = self.at, False

    def peril(self, point: tw.Point) -> float:
        """The damage to expect from ordnance at a point."""
        return sum([it.threat(point) for it in self.hazards if dist(point, it.centre) <= it.reach])

    def guns_on(self, foe: Foe) -> int:
        """How many of the mounts still to fire can reach a foe."""
        gap = dist(self.at, foe.at)
        if gap > self.gun_range or foe.sparing or foe.name in self.offer.away:
            return 0
        return sum(gun.reaches(self.at, self.heading, foe.at, foe.layer) for gun in self.guns)

    def gun_target(self) -> Foe | None:
        """The foe most worth a shot."""
        return max(filter(self.guns_on, self.foes), key=attrgetter("worth"), default=None)

    def spear_targets(self) -> list[Foe]:
        """The foes that spearguns can hurt, the weakest crew first."""
        layers = self.options.speargun_layers
        near = [foe for foe in self.foes if dist(self.at, foe.at) <= self.spear_range]
        found = [foe for foe in near if (foe.crew or foe.soft) and foe.layer in layers]
        return sorted(found, key=_spear_order)


def _spear_order(foe: Foe) -> float:
    return foe.crew / (foe.points + 2) if foe.boat else 20 / foe.worth
