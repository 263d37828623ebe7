"""The water that missiles and mines threaten, judged from where they are and how they move."""

from math import cos, hypot, radians

import tidewar as tw

BLAST, POINTS = 6.0, 15.0
"""The reach in inches and the damage assumed of ordnance that does not say."""

STEERING = 60.0
"""Degrees by which ordnance with no seeker is assumed able to turn at half way."""

CAUGHT, CHASED = 0.65, 0.15
"""The share of its damage to expect from a seeker that will catch up next turn, and later."""

_MOST_STEERING = tw.ahead((0, 0), STEERING, 1)


class Hazard:
    """Ordnance. Nothing beyond `reach` of `centre` is in danger from it next turn."""

    def __init__(self, thing: tw.Contact, seeker: tw.Seeker | None) -> None:
        weapons, ((x, y), heading, speed) = thing.weapons, thing.motion()
        self.blast = weapons[0].range if weapons else BLAST
        self.points = weapons[0].points if weapons else POINTS
        self.speed = speed
        self.east, self.north = tw.ahead((0.0, 0.0), heading, 1.0)
        self.cone = cos(radians(seeker.arc)) if seeker else None
        steers_after = 0 if seeker else speed / 2
        self.centre = x + self.east * steers_after, y + self.north * steers_after
        self.reach = speed - steers_after + self.blast

    def threat(self, point: tw.Point, gap: float) -> float:
        """The damage to expect at a point that is `gap` from `centre`, and within `reach`."""
        (x, y), (from_x, from_y) = point, self.centre
        dx, dy = x - from_x, y - from_y
        ahead = dx * self.east + dy * self.north
        if self.cone is not None:
            if ahead < self.cone * gap:
                return 0.0
            return self.points * (CAUGHT if gap <= self.speed else CHASED)
        rest, (most_aside, least_ahead) = self.speed / 2, _MOST_STEERING
        if ahead >= least_ahead * gap:
            return self.points if -self.blast <= gap - rest <= self.blast else 0.0
        aside = abs(dx * self.north - dy * self.east)
        miss = hypot(aside - rest * most_aside, ahead - rest * least_ahead)
        return self.points if miss <= self.blast else 0.0
