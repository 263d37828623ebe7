"""How far a move leaves a unit from where it is going."""

from collections.abc import Sequence
from math import copysign, dist, radians, sin

from tidewar.captains.default.agility import Agility, Manoeuvre
from tidewar.captains.default.notes import Notes
from tidewar.captains.ordnance import Hazard
from tidewar.captains.ties import TIE
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.objectives import Waypoint
from tidewar.engine.space.geometry import Point, ahead, bearing, passes_within, turn_towards
from tidewar.engine.space.routes import route

CORNERS = 3
"""How many corners of a route a move may make for."""

ASTRAY = 30.0
"""Degrees off its course at which a unit that turns only the other way goes all the way round."""


class Voyage:
    """A unit's way to a goal, round any scenery and `mines`: ordnance that lies still."""

    def __init__(
        self, view: View, me: Contact, goal: Waypoint, agility: Agility, mines: Sequence[Hazard]
    ) -> None:
        self._sea, self._layer, self._goal, self._agility = view.sea, me.layer, goal, agility
        found = route(view.sea, me.at, goal.at, me.layer) if view.sea.scenery else None
        points = found.points if found else (goal.at,)
        self._mines = [
            it for it in mines if min(dist(it.at, me.at), dist(it.at, goal.at)) > it.blast
        ]
        if mine := self._mine_between(me.at, points[0]):
            hand = copysign(90, -turn_towards(me.at, me.heading, mine.at) or view.dice.d(2) - 1.5)
            points = (ahead(mine.at, bearing(me.at, mine.at) + hand, 2 * mine.blast), *points)
        self._corners = [
            (point, sum(map(dist, points[number:], points[number + 1 :])))
            for number, point in enumerate(points[:CORNERS])
        ][::-1]
        self._start, stops = me.at, Notes.of(view).stops
        if me.name not in stops or dist(stops[me.name][0], me.at) > TIE:
            stops[me.name] = me.at, view.turn
        self._impatience = max(0, view.turn - stops[me.name][1] - 1)
        """What lying still costs. It grows, so that a unit gets out of a dead end."""
        turn = max(agility.turn, 1.0)
        self._a_degree = max(agility.swing, agility.pace / 4) / turn
        self._circle = agility.swing / (2 * sin(radians(turn) / 2))

    def turns_left(self, move: Manoeuvre) -> float:
        """About how many turns it would still take to arrive, slowly enough."""
        goal, agility, end = self._goal, self._agility, move.path[-1]
        corner, beyond = (
            self._next_corner(end) if self._sea.scenery or self._mines else self._corners[0]
        )
        gap = dist(end, corner)
        inches = left = max(0.0, gap + beyond - goal.radius)
        if goal.speed is not None:
            inches += max(0.0, agility.run_on(move.speed, goal.speed) - left)
            inches += 0.0 if left else max(0.0, move.speed - goal.speed)
        if left:
            off = turn_towards(end, move.heading, corner)
            if off * agility.hands[0] < 0 and len(agility.hands) == 1 and abs(off) > ASTRAY:
                off += 360 * agility.hands[0]
            degrees = max(abs(off) / 4, abs(off) - 0.75 * agility.turn)
            inches += degrees * self._a_degree * min(1.0, left / 2)
            inches += self._impatience * (dist(end, self._start) < TIE)
            if gap < 2 * self._circle and not beyond:
                # A goal inside its turning circle is never reached by turning towards it.
                centre = ahead(end, move.heading + (90 if off > 0 else -90), self._circle)
                inches += 6 * max(0.0, self._circle - dist(centre, corner) - goal.radius)
        return inches / agility.pace

    def _mine_between(self, start: Point, end: Point) -> Hazard | None:
        met = [it for it in self._mines if passes_within((start, end), it.at, it.blast)]
        return min(met, key=lambda it: dist(start, it.at), default=None)

    def _next_corner(self, at: Point) -> tuple[Point, float]:
        """The last corner that lies open from a place, and the inches beyond it."""
        for corner, beyond in self._corners:
            if self._sea.is_clear((at, corner), self._layer) and not self._mine_between(at, corner):
                return corner, beyond
        return corner, beyond + 2 * self._agility.pace
