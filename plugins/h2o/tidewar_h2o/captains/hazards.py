"""The water that missiles and mines threaten, judged from where they are and how they move."""

from collections import defaultdict
from math import dist

import tidewar as tw

BLAST, POINTS = 6.0, 15.0
"""The reach in inches and the damage assumed of ordnance that does not say."""

STEERING = 60.0
"""Degrees by which ordnance with no seeker is assumed able to turn at half way."""

CHASED = 0.15
"""The share of its damage to expect from a seeker that has yet to catch up."""

_CELL = 64.0


class Hazard:
    """One piece of ordnance. Nothing beyond `reach` of `at` is in danger from it next turn."""

    __slots__ = ("arc", "at", "blast", "heading", "pivot", "points", "reach", "speed")

    def __init__(self, thing: tw.Contact, seeker: tw.Seeker | None) -> None:
        weapons = thing.weapons
        self.blast, self.points = (
            (weapons[0].range, weapons[0].points) if weapons else (BLAST, POINTS)
        )
        self.at, self.heading, self.speed = thing.at, thing.heading, thing.speed
        self.arc = seeker.arc if seeker else None
        self.pivot = tw.ahead(self.at, self.heading, self.speed / 2)
        self.reach = self.speed + self.blast

    def threat(self, point: tw.Point) -> float:
        """The damage to expect at a point."""
        gap = dist(self.at, point)
        if gap > self.reach:
            return 0.0
        if self.arc is not None:
            if abs(tw.turn_towards(self.at, self.heading, point)) > self.arc:
                return 0.0
            return self.points * (0.6 if gap <= self.speed else CHASED)
        turn = max(-STEERING, min(STEERING, tw.turn_towards(self.pivot, self.heading, point)))
        end = tw.ahead(self.pivot, self.heading + turn, self.speed / 2)
        return self.points if dist(end, point) <= self.blast + 0.05 else 0.0


class HazardChart:
    """All the hazards of one turn, by grid square, so that a crowd costs no more than a few."""

    def __init__(self, view: tw.View) -> None:
        self.turn = view.turn
        self._squares: dict[tuple[float, float], list[Hazard]] = defaultdict(list)
        for thing in view.objects:
            if thing.kind == "ordnance" and (thing.speed or thing.weapons):
                seeker = view.read(thing, tw.Seeker)
                # A side does not steer its missiles onto its own boats.
                if seeker or thing.side != view.side or not thing.speed:
                    x, y = thing.at
                    self._squares[x // _CELL, y // _CELL].append(Hazard(thing, seeker))

    def near(self, at: tw.Point, run: float) -> list[Hazard]:
        """Those that threaten a boat which moves up to `run` from a point."""
        if not self._squares:
            return []
        (x, y), half = at, _CELL / 2
        return [
            hazard
            for column in ((x - half) // _CELL, (x + half) // _CELL)
            for row in ((y - half) // _CELL, (y + half) // _CELL)
            for hazard in self._squares.get((column, row), ())
            if dist(at, hazard.at) < run + hazard.reach
        ]
