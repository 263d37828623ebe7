"""The water that missiles and mines threaten, judged from what their own traits declare."""

from cmath import rect
from collections.abc import Iterable
from math import dist, inf, radians
from typing import Self

from tidewar.captains.kit import threats
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.components import Seeker
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.space.geometry import Point, ahead
from tidewar.engine.space.sea import Layer

MOST = 16
"""How many of the nearest pieces of ordnance a captain minds."""

GUIDED = "guided"
"""The tag of ordnance that may turn half way through a move, and goes off only where that ends."""

UNDECLARED = Weapon("ordnance", 2, ("air", "surface", "shallow", "deep"), points=10, arc=30)
"""What is assumed of moving ordnance that has no weapon."""


class Hazard:
    """Ordnance that runs from `least` to `speed` inches, within `arc` degrees of its heading.

    It does `points` within `blast` inches. Those are its `Weapon`'s `points` and `range`, and the
    arc is its `Seeker`'s, or else its weapon's.
    """

    __slots__ = (
        *("at", "blast", "least", "points", "reach", "speed"),
        *("_bow", "_edge", "_inner", "_place"),
    )

    def __init__(
        self,
        at: Point,
        heading: float,
        speed: float,
        arc: float,
        blast: float,
        points: float,
        least: float = 0.0,
    ) -> None:
        self.at, self.speed, self.least = at, speed, least
        self.blast, self.points = blast, points
        self._inner, self.reach = least - blast, speed + blast
        self._place = complex(at[1], at[0])
        # Dividing by one of these turns a place, as north + east * 1j, into that frame.
        self._bow, self._edge = rect(1.0, radians(heading)), rect(1.0, radians(arc))

    @classmethod
    def of(cls, view: View, thing: Contact) -> Self:
        weapon, (at, heading, speed) = (thing.weapons or [UNDECLARED])[0], thing.motion()
        blast, points = weapon.range, weapon.points or UNDECLARED.points
        if GUIDED in thing.tags:
            half = speed / 2
            return cls(ahead(at, heading, half), heading, half, weapon.arc, blast, points, half)
        return cls(at, heading, speed, (view.read(thing, Seeker) or weapon).arc, blast, points)

    def threat(self, point: Point) -> float:
        """The damage to expect at a point, from its next move."""
        return peril([self], point)

    def _catches(self, seen: complex) -> bool:
        """Whether a run along the edge of its arc can end with a place beyond that in its blast."""
        seen = (seen if seen.imag > 0 else seen.conjugate()) / self._edge
        run = self.speed if seen.real > self.speed else max(self.least, seen.real)
        return abs(seen - run) <= self.blast


def peril(hazards: Iterable[Hazard], point: Point, enough: float = inf) -> float:
    """The damage to expect at a point from all their next moves, counted up to `enough`."""
    total, place = 0.0, complex(point[1], point[0])
    for it in hazards:
        gap = dist(it.at, point)
        if gap > it.reach or gap < it._inner:
            continue
        seen = (place - it._place) / it._bow
        if seen.real >= gap * it._edge.real or (it.blast and it._catches(seen)):
            total += it.points
            if total >= enough:
                break
    return total


def hazards(view: View, at: Point, radius: float, layer: Layer | None = None) -> list[Hazard]:
    """The ordnance that threatens any water within `radius` of a point. In a crowd, the nearest.

    A salvo on one course is one hazard.
    """
    things = view.objects_near(at, inf, most=MOST)
    found: list[Hazard] = []
    last: object = None
    for thing in threats(view, things) if things else ():
        weapon, motion = (thing.weapons or [UNDECLARED])[0], thing.motion()
        if (motion, weapon) == last:
            found[-1].points += weapon.points or UNDECLARED.points
        elif dist(at, motion[0]) <= radius + motion[2] + weapon.range and (
            layer is None or layer in weapon.layers
        ):
            found.append(Hazard.of(view, thing))
            last = motion, weapon
    return found
