"""The limit on a turn or a move, as a shape that rules check and pages draw."""

from math import ceil, dist, inf
from typing import NamedTuple

from tidewar.engine.space.geometry import TOLERANCE, Point, ahead, in_arc, turn_fits, within

_DRAWN_STEP = 5.0
"""The most degrees between two points of an outline."""


class TurnArc(NamedTuple):
    """Up to `degrees` either side of `heading`, and from `least` to `most` inches from `at`."""

    at: Point
    heading: float
    degrees: float
    least: float = 0.0
    most: float = inf

    def allows(self, turn: float, distance: float | None = None) -> bool:
        """Whether a turn, negative to port, is within the arc, and a distance within its reach."""
        if distance is not None and not self.least - TOLERANCE <= distance <= self.most + TOLERANCE:
            return False
        return turn_fits(turn, self.degrees)

    def covers(self, point: Point) -> bool:
        """Whether a place lies in the arc."""
        return (
            dist(self.at, point) >= self.least - TOLERANCE
            and within(self.at, point, self.most)
            and in_arc(self.at, self.heading, self.degrees, point)
        )

    def outline(self, reach: float = 6.0) -> list[Point]:
        """A polygon to draw. An arc with no greatest reach is drawn `reach` past its least."""
        half = min(self.degrees, 180.0)
        steps = max(1, ceil(2 * half / _DRAWN_STEP))
        headings = [self.heading + half * (2 * step / steps - 1) for step in range(steps + 1)]
        most = self.most if self.most < inf else self.least + reach
        rim = [ahead(self.at, each, most) for each in headings]
        if self.least > 0:
            return rim + [ahead(self.at, each, self.least) for each in reversed(headings)]
        return rim if half == 180.0 else [*rim, self.at]
