"""Chooses a move: by the fire it gives and takes, the way still to go, and the room it leaves."""

from collections.abc import Sequence
from math import inf

from tidewar.captains.default.agility import Agility, Manoeuvre
from tidewar.captains.default.exchange import Exchange
from tidewar.captains.default.gunnery import Targets
from tidewar.captains.default.voyage import Voyage
from tidewar.captains.ordnance import hazards
from tidewar.captains.perception import foes_near, points_left, quarry, rating
from tidewar.captains.room import clearance, sea_room
from tidewar.captains.ties import TIE
from tidewar.engine.decisions.orders import Order
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.objectives import Waypoint
from tidewar.engine.space.geometry import ahead, passes_within

# Scores are in turns of a unit's whole fire.
CAUTION = 0.6
"""What the foes' fire costs. It is below 1, so that equals close and fight."""
LATER = 0.6
"""What the next turn's fire counts for."""
TAILING = 0.2
"""What it is worth to be a turn nearer to bearing on the nearest foe than that is on us."""
CERTAIN = 3.0
"""How much more an attack counts if a move's own odds give it, than if it is only foreseen."""
CHASE, ERRAND = 0.15, 3.0
"""What a turn's travel costs, to a foe and to a waypoint."""
LOSS = 10.0
"""What losing the unit costs."""
CLOSE = 0.6
"""The share of its main weapon's range to which a unit closes."""
OFFING = 2.0
"""Inches that it likes to have in hand at an edge."""
MOST_FOES = 3


class Helmsman:
    """One unit's `choice` among the moves that it is shown, with that move's `score` and `risk`."""

    def __init__(self, view: View, me: Contact, moves: Sequence[Manoeuvre]) -> None:
        self.choice: Order | None = None
        self.score, self.risk = -inf, 0.0
        self._targets, self._sea, self._layer = Targets(view), view.sea, me.layer
        self._agility = agility = Agility.of(view, me, moves)
        waypoint, foes = view.waypoint(me), foes_near(view, me, most=MOST_FOES)
        prey = quarry(view, me)
        if prey and prey not in foes:
            foes.append(prey)
        # Chance settles close calls, where rounding or a list's order would favour one side.
        error = ahead((0, 0), view.dice.between(0, 360), TIE / 2)
        ratings = [rating(view, it) for it in foes]
        self._exchanges = [
            (Exchange(view, me, foe, error), (1 + worth / max(ratings)) / 2)
            for foe, worth in zip(foes, ratings, strict=True)
        ]
        self._a_turn = (sum(it.points for it in me.weapons) or 1) * max(ratings, default=1)
        self._hazards, self._life = hazards(view, me.at, 3 * agility.pace), points_left(me)
        self._way_out = view.sea.edge_crossed(waypoint.at) if waypoint else None
        self._haste = ERRAND if waypoint else CHASE
        goal = waypoint or self._chase(me, prey) or _search(view, me)
        mines = [it for it in self._hazards if not it.speed]
        self._voyage = Voyage(view, me, goal, agility, mines)

    def weigh(self, moves: Sequence[Manoeuvre]) -> bool:
        """Make the best of some moves the choice, if it beats the last. Says whether it did."""
        hopes, before = list(map(self._hope, moves)), self.choice
        for number in sorted(range(len(moves)), key=hopes.__getitem__, reverse=True):
            if hopes[number] <= self.score:
                break
            risk = self._risk(moves[number])
            if hopes[number] - risk > self.score:
                self.choice, self.score, self.risk = moves[number].order, hopes[number] - risk, risk
        return self.choice is not before

    def _chase(self, me: Contact, prey: Contact | None) -> Waypoint | None:
        """Good range of the prey, or else right up to it. A disarmed unit has no prey."""
        for it, _ in self._exchanges:
            if it.foe is prey and (it.ours or not me.weapons):
                at = self._sea.clamp(it.at)
                if not it.ours or self._sea.blocks_fire(me.at, at, me.layer, it.foe.layer):
                    return Waypoint(at)
                return Waypoint(at, CLOSE * it.ours[0][0])
        return None

    def _hope(self, move: Manoeuvre) -> float:
        at, heading, sea, agility = move.path[-1], move.heading, self._sea, self._agility
        then = ahead(at, heading, move.speed if agility.braking < inf else agility.swing)
        given = taken = 0.0
        for exchange, worth in self._exchanges:
            if sea.scenery and sea.blocks_fire(at, exchange.at, self._layer, exchange.foe.layer):
                continue
            ours, theirs = exchange.now(at, heading)
            ours_later, theirs_later = exchange.later(then, heading, agility.turn)
            given = max(given, worth * (ours + LATER * ours_later))
            taken += theirs + LATER * theirs_later
        fire = given - CAUTION * taken / (len(self._exchanges) or 1)
        if self._exchanges:
            fire -= TAILING * self._exchanges[0][0].turns_to_bear(at, heading, agility.turn)
        if move.odds:
            fire += CERTAIN * self._targets.worth_of(move.odds) / self._a_turn
        return fire - self._haste * self._voyage.turns_left(move)

    def _risk(self, move: Manoeuvre) -> float:
        sea, at, risk = self._sea, move.path[-1], 0.0
        for it in self._hazards:
            crosses = not it.speed and passes_within(move.path, it.at, it.blast)
            risk += LOSS * min(1.0, (it.points if crosses else it.threat(at) / 4) / self._life)
        if clearance(sea, at, self._way_out) < 0:
            return risk + 10 * LOSS
        if move.aground:
            risk += self._haste
        paths = (it.path(at, move.heading, move.speed) for it in self._agility.escapes())
        room = sea_room(sea, paths, self._layer, self._way_out, OFFING)
        return risk + (LOSS / 2 - room if room < 0 else 0.5 * (1 - room / OFFING))


def _search(view: View, me: Contact) -> Waypoint:
    """With no prey in sight, it tries one part of the table after another."""
    sea, leg = view.sea, view.turn // 6
    if not leg % 2:
        return Waypoint((sea.width / 2, sea.height / 2), OFFING)
    key = _search.__name__, me.name
    if view.memory.get(key, (None,))[0] != leg:
        east, north = view.dice.between(0.15, 0.85), view.dice.between(0.15, 0.85)
        view.memory[key] = leg, (east * sea.width, north * sea.height)
    return Waypoint(view.memory[key][1], OFFING)
