"""One boat's answer, as the tactician builds it up."""

from collections.abc import Sequence
from itertools import compress
from math import ceil, dist, radians, sin, tan
from typing import cast

import tidewar as tw
from tidewar.captains import CROWD, Hazard, hazards, waters
from tidewar_h2o import orders
from tidewar_h2o.captains.lookout import MOST_FOES, Foe, Lookout
from tidewar_h2o.components import Elements, Gun, Guns, Hull, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.d20 import attack_chance, mean_damage
from tidewar_h2o.rules.gunnery import CREW
from tidewar_h2o.types import Ship

MARGIN = 0.01
"""Inches kept inside a range, so that rounding never puts a target just outside it."""

AS_GOOD = 0.01
"""The share by which two foes' scores may differ and leave the choice to dice."""


class Plan:
    """A boat as it will be once the orders so far are carried out."""

    def __init__(self, view: tw.View, me: tw.Contact) -> None:
        """What holds for the whole battle. `begin` takes stock of the rest."""
        self.lookout: Lookout = view.scratch.setdefault(Lookout, Lookout(view))
        self.boarded: set[str] = view.memory.setdefault(("h2o.boarded", me.name), set())
        self.barred: set[tuple[str, str]] = view.memory.setdefault(("h2o.barred", me.name), set())
        """Each kind of attack, with its target, that a plugin forbade when it was last wanted."""
        self.view, self.me, self.sea = view, me, view.sea
        self.options = options = view.rules.options(H2O)
        self.elements = view.state(Elements)
        self.rig = cast(Rig, view.read(me, Rig))
        self.hull = cast(Hull, view.read(me, Hull))
        self.mounts = cast(Guns, view.read(me, Guns))
        self.type = kind = cast(Ship, me.type)
        self.length, self.beam = me.length, me.beam
        self.hits = attack_chance(options.hit_on, kind.agility)
        guns = kind.guns(options)
        self.shots = {gun.damage: self.hits * mean_damage(gun.damage) for gun in guns}
        """The damage to expect from a shot, by its dice."""
        self.layers = {*options.speargun_layers, *(layer for gun in guns for layer in gun.layers)}
        hits = attack_chance(kind.punk_ac, kind.agility)
        self.spear = hits * mean_damage(options.speargun_damage)
        self.full_spear_range = options.speargun_range / options.feet_per_inch
        half, half_turn = self.length / 2, radians(min(90.0, options.turn_angle)) / 2
        self.circle = half / sin(half_turn) + 0.05, half / tan(half_turn)
        """Its circle at a length and a turn a round: the radius, and the centre's offset abeam."""
        self.run_ons = half, 1.5 * self.length, 2.5 * self.length
        """How far ahead that centre may lie, if it runs on for a length or two before turning."""
        self._table = waters(self.sea)
        self._chart(self._table)
        self.full_sail = ceil(options.sail_most / options.sail_bonus)
        self.full_shred = ceil(options.shred_most / options.shred_bonus)
        self.boarding_gap = options.boarding_gap / options.feet_per_inch - MARGIN
        self.slow_ground = any(piece.slows > 1 for piece in self.sea.scenery)
        self.horizon = max(each.range for each in me.weapons) + self.length * kind.movement
        self.volley = 1 if options.extra_guns == "one" else len(guns)
        """How many mounts may fire in a round."""
        self.has_arcs = any(gun.arc < 180 for gun in guns)
        self.repair_sp = tw.mean_roll(options.repair_sp)

    def begin(self, offer: orders.ChooseActions) -> None:
        """Take stock for one answer."""
        me, view = self.me, self.view
        self.offer, self.layer, self.sight = offer, me.layer, self.elements.sight - MARGIN
        self.orders: list[tw.Order] = []
        self.at, self.heading, self.speed = me.motion()
        self.actions, self.hands, self.fired = offer.actions, offer.hands, offer.fired
        self.guns = list(offer.guns)
        self.spear_range = min(self.sight, self.full_spear_range - MARGIN)
        self._look_round()
        self.waypoint = view.waypoint(me) if view.has_objectives else None
        way_out = self.sea.edge_crossed(self.waypoint.at) if self.waypoint else None
        if (bounds := waters(self.sea, way_out) if way_out else self._table) != self.waters:
            self._chart(bounds)
        self.hazards: list[Hazard] = []
        if offer.actions:
            # The stretch on which it can end: from its shortest move to its longest and a surge.
            shortest, longest = (0, 1) if offer.moved else (1, offer.lengths + 1)
            middle = tw.ahead(self.at, self.heading, (shortest + longest) / 2 * self.length)
            self.hazards = hazards(view, middle, (longest - shortest) / 2 * self.length, self.layer)
        self.goal, self.stopped = self.at, False
        self.quarry: Foe | None = None
        """The foe on which it takes its station."""

    def _chart(self, bounds: tuple[float, float, float, float]) -> None:
        """Take the waters that it must keep within: west, east, south and north."""
        west, east, south, north = self.waters = bounds
        wide = 2 * self.circle[0]
        self.offing = west + wide, east - wide, south + wide, north - wide
        """The part of them in which it has room to circle on any heading."""
        self.rooms: dict[tuple[tw.Point, float], float] = {}
        """The sea room at each other place and heading that it has thought of."""

    def _look_round(self) -> None:
        """Sort the units within its horizon into foes, friends, and hulls that it could meet."""
        me, at, side, layer = self.me, self.at, self.me.side, self.layer
        reach = (self.offer.lengths + 2) * self.length
        self.friends: list[tw.Contact] = []
        self.hulls: list[tw.Contact] = []
        strangers = []
        near = self.view.near(at, self.horizon, most=CROWD)
        for it in near:
            if it is me:
                continue
            if it.side != side:
                strangers.append(it)
            elif it.status == "active":
                self.friends.append(it)
            if it.layer == layer and it.kind == "vessel" and dist(at, it.at) < reach + it.length:
                self.hulls.append(it)
        if len(near) == CROWD and len(strangers) < MOST_FOES:  # Its friends fill the view.
            strangers = self.view.near(at, self.horizon, most=MOST_FOES, friends=False)
        self.foes = self.lookout.foes(me, strangers, self.layers)

    def punks_about(self) -> int:
        """How many punks it and the friends near it have."""
        return self.me.crew + sum([it.crew for it in self.friends])

    def best(self, foes: Sequence[Foe], offset: float, power: int) -> Foe:
        """The foe that is worth most, over a power of its distance plus an offset.

        Neither list order nor rounding may settle a tie.
        """
        if len(foes) == 1:
            return foes[0]
        at = self.at
        scores = [foe.worth / (offset + dist(at, foe.at)) ** power for foe in foes]
        second, top = sorted(scores)[-2:]
        if second < (enough := top * (1 - AS_GOOD)):
            return foes[scores.index(top)]
        return self.view.dice.pick(list(compress(foes, [it >= enough for it in scores])))

    def sees(self, at: tw.Point, foe: Foe) -> bool:
        """Whether there is a line of fire from a point."""
        sea = self.sea
        return not (sea.scenery and sea.blocks_fire(at, foe.at, self.layer, foe.layer))

    def may(self, order: tw.Order) -> bool:
        """Whether no other plugin forbids an order, where the boat will be by then."""
        if not self.view.restricted:
            return True
        banned = self.view.forbids(self.me, order, tw.Position(self.at, self.heading, self.speed))
        if isinstance(order, (orders.Fire, orders.Attack)):
            note = self.barred.add if banned else self.barred.discard
            note((type(order).__name__, order.target))
        return not banned

    def give(self, order: tw.Order) -> bool:
        """Add an order to the answer, unless another plugin forbids it. Returns which."""
        if allowed := not self.view.restricted or self.may(order):
            self.orders.append(order)
        return allowed

    def guns_on(self, foe: Foe, at: tw.Point) -> list[Gun]:
        """The mounts still to fire that reach a foe from a point."""
        gap, guns = dist(at, foe.at), []
        for gun in self.guns:
            if (
                gap <= gun.range - MARGIN
                and foe.layer in gun.layers
                and (gun.arc >= 180 or gun.bears(at, self.heading, foe.at))
            ):
                guns.append(gun)
        if guns and (gap > self.sight or (self.sea.scenery and not self.sees(at, foe))):
            return []
        return guns

    def firepower(self, guns: Sequence[Gun]) -> float:
        """The damage to expect from one round's fire of those mounts."""
        total = 0.0
        for gun in guns[: self.volley]:
            total += self.shots.get(gun.damage, 0)
        return total

    def gun_target(self) -> Foe | None:
        """The foe most worth a shot, and of equals the nearest."""
        at, kind = self.at, orders.CrewGun if self.fired else orders.Fire
        foes = [foe for foe in self.foes if self.guns_on(foe, at)]
        if self.offer.away or self.view.restricted or self.view.has_objectives:
            foes = [
                it
                for it in foes
                if self._is_fair_game(it) and self.may(kind(it.name, punk=self.aim(it)))
            ]
        return self.best(foes, 150, 1) if foes else None

    def aim(self, foe: Foe) -> str:
        """The crew, if the hull must be spared or would take longer; or else nobody."""
        if foe.sparing:
            return CREW
        if not (foe.crew == 1 and (hull := self.view.read(foe.contact, Hull))):
            return ""
        options = self.options
        hits_to_sink = (
            hull.sp * self.hits / max(1.0, *self.shots.values())
            + hull.fubar_limit
            - len(hull.fubars)
        )
        aimed = attack_chance(options.hit_on + options.cover, self.type.agility)
        pays = aimed * hits_to_sink > self.hits
        return CREW if pays and self.may(orders.Fire(foe.name, CREW)) else ""

    def spear_targets(self) -> list[Foe]:
        """The foes that spearguns can hurt, the best first."""
        at = self.at
        found = [
            foe
            for foe in self.foes
            if (foe.crew or foe.soft)
            and dist(at, foe.at) <= self.spear_range
            and foe.layer in self.options.speargun_layers
            and self.sees(at, foe)
            and self.may(orders.Attack(foe.name))
        ]
        if len(found) > 1:
            found = sorted(self.view.dice.shuffled(found), key=_spear_order)
        return found

    def _is_fair_game(self, foe: Foe) -> bool:
        """Not a deck that its own boarders are on, nor a prize with nobody left to aim at."""
        return foe.name not in self.offer.away and bool(foe.crew or not foe.sparing)


def _spear_order(foe: Foe) -> tuple[bool, float]:
    return not foe.prize, foe.crew / (foe.points + 2) if foe.boat else 20 / foe.worth
