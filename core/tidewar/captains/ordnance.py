"""The water that missiles and mines threaten, judged from what their own traits declare."""

from math import asin, degrees, dist, inf
from typing import NamedTuple, Self

from tidewar.captains.kit import threats
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import Seeker
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.space.geometry import Point, turn_towards

MOST = 16
"""How many of the nearest pieces of ordnance a captain minds."""

UNDECLARED = Weapon("ordnance", range=2, points=10, arc=30)
"""What is assumed of moving ordnance that has no weapon."""


class Hazard(NamedTuple):
    """Ordnance that runs up to `speed` inches, within `arc` degrees of its heading.

    It does `points` within `blast` inches. Those are its `Weapon`'s `points` and `range`, and the
    arc is its `Seeker`'s, or else its weapon's.
    """

    at: Point
    heading: float
    speed: float
    arc: float
    blast: float
    points: float

    @classmethod
    def of(cls, view: View, thing: Contact) -> Self:
        weapon, seeker = (thing.weapons or [UNDECLARED])[0], view.read(thing, Seeker)
        points = weapon.points or UNDECLARED.points
        return cls(*thing.motion(), (seeker or weapon).arc, weapon.range, points)

    @property
    def reach(self) -> float:
        return self.speed + self.blast

    def threat(self, point: Point) -> float:
        """The damage to expect at a point, from its next move."""
        if (gap := dist(self.at, point)) > self.speed + self.blast:
            return 0.0
        if gap <= self.blast:
            return self.points
        aside = abs(turn_towards(self.at, self.heading, point)) - self.arc
        return self.points if aside <= degrees(asin(self.blast / gap)) else 0.0


def hazards(view: View, at: Point, radius: float) -> list[Hazard]:
    """The ordnance that threatens any water within `radius` of a point. In a crowd, the nearest."""
    found = (Hazard.of(view, it) for it in threats(view, view.objects_near(at, inf, most=MOST)))
    return [it for it in found if dist(at, it.at) <= radius + it.reach]
