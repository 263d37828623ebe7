"""The water that missiles and mines threaten, judged from what their own traits declare."""

from collections.abc import Iterable
from math import cos, dist, hypot, inf, radians, sin
from typing import NamedTuple, Self

from tidewar.captains.kit import threats
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import Seeker
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.space.geometry import Point, ahead, turn_towards
from tidewar.engine.space.sea import Layer

MOST = 16
"""How many of the nearest pieces of ordnance a captain minds."""

GUIDED = "guided"
"""The tag of ordnance that may turn half way through a move, and goes off only where that ends."""

UNDECLARED = Weapon("ordnance", 2, ("air", "surface", "shallow", "deep"), points=10, arc=30)
"""What is assumed of moving ordnance that has no weapon."""


class Hazard(NamedTuple):
    """Ordnance that runs from `least` to `speed` inches, within `arc` degrees of its heading.

    It does `points` within `blast` inches. Those are its `Weapon`'s `points` and `range`, and the
    arc is its `Seeker`'s, or else its weapon's.
    """

    at: Point
    heading: float
    speed: float
    arc: float
    blast: float
    points: float
    least: float = 0.0

    @classmethod
    def of(cls, view: View, thing: Contact) -> Self:
        weapon, (at, heading, speed) = (thing.weapons or [UNDECLARED])[0], thing.motion()
        blast, points = weapon.range, weapon.points or UNDECLARED.points
        if GUIDED in thing.tags:
            half = speed / 2
            return cls(ahead(at, heading, half), heading, half, weapon.arc, blast, points, half)
        return cls(at, heading, speed, (view.read(thing, Seeker) or weapon).arc, blast, points)

    @property
    def reach(self) -> float:
        return self.speed + self.blast

    def threat(self, point: Point) -> float:
        """The damage to expect at a point, from its next move."""
        return peril([self], point)


def peril(hazards: Iterable[Hazard], point: Point, enough: float = inf) -> float:
    """The damage to expect at a point from all their next moves, counted up to `enough`."""
    total = 0.0
    for at, heading, speed, arc, blast, points, least in hazards:
        if least - blast <= (gap := dist(at, point)) <= speed + blast:
            outside = abs(turn_towards(at, heading, point)) - arc
            if outside <= 0 or (blast and _miss(gap, outside, least, speed) <= blast):
                total += points
                if total >= enough:
                    break
    return total


def hazards(view: View, at: Point, radius: float, layer: Layer | None = None) -> list[Hazard]:
    """The ordnance that threatens any water within `radius` of a point. In a crowd, the nearest."""
    found = []
    for thing in threats(view, view.objects_near(at, inf, most=MOST)):
        weapon = (thing.weapons or [UNDECLARED])[0]
        in_reach = dist(at, thing.at) <= radius + thing.speed + weapon.range
        if in_reach and (layer is None or layer in weapon.layers):
            found.append(Hazard.of(view, thing))
    return found


def _miss(gap: float, outside: float, least: float, most: float) -> float:
    """How near a run along the edge of an arc ends to a point that is some degrees `outside` it."""
    angle = radians(outside)
    along = gap * cos(angle)
    beyond = along - most if along > most else least - along if along < least else 0.0
    return hypot(beyond, gap * sin(angle))
