"""The fire that a unit could give and take, at the end of a move and of the move after."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import atan2, degrees, hypot, inf

from tidewar.captains.default.notes import Notes
from tidewar.captains.perception import weapons_against
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.space.geometry import Point, ahead

FALL_OFF = 0.5
"""The share of its points that a weapon is taken to lose by the end of its range."""

DOUBT = 0.3
"""The share of a foe's speed by which its next move may miss the place expected."""

FOE_TURN = 20.0
"""Degrees by which a foe is taken to turn its weapons in a move."""

Battery = Sequence[tuple[float, float, Sequence[float], float]]
"""For each group of like weapons: its range, arc, bearings, and share of the points, most first."""


def battery(weapons: Iterable[Weapon]) -> Battery:
    groups: dict[tuple[float, float, Sequence[float]], float] = defaultdict(float)
    for it in weapons:
        if it.range > 0:
            groups[it.range, it.arc, tuple(it.bearings)] += it.points or 1.0
    total = sum(groups.values())
    shares = [(*group, points / total) for group, points in groups.items()]
    return sorted(shares, key=lambda it: -it[-1])


def bearing_share(guns: Battery, gap: float, off: float, doubt: float, turn: float) -> float:
    """The share of a battery that tells on a target `off` degrees from the bow, after a `turn`.

    Limits of range and arc are blurred by `doubt`, the inches by which the target may be elsewhere.
    """
    total = 0.0
    for reach, arc, bearings, share in guns:
        if (spare := (reach - gap) / doubt) <= -1.0:
            continue
        share *= 1.0 - FALL_OFF * gap / (reach + doubt)
        if spare < 1.0:
            share *= 0.5 + spare / 2
        if arc + turn < 180.0:
            wide = 180.0
            for middle in bearings:
                if (aside := abs((off - middle + 180.0) % 360.0 - 180.0)) < wide:
                    wide = aside
            if (spare := (arc + turn - wide) * (gap + doubt) / (57.3 * doubt)) <= -1.0:
                continue
            if spare < 1.0:
                share *= 0.5 + spare / 2
        total += share
    return total


class Exchange:
    """A unit against one foe. `at` is where the foe should be when they fire, and `then` next."""

    def __init__(self, view: View, me: Contact, foe: Contact, error: Point) -> None:
        (x, y), self.heading, speed = foe.motion()
        moved = Notes.of(view).has_moved(me, foe)
        self.foe = foe
        self.ours = battery(weapons_against(view, me, foe))
        self.theirs = battery(weapons_against(view, foe, me))
        if self.theirs and self.theirs[0][0] < speed:
            speed = 0.0  # A rammer steers for wherever we go, so it is no use to lead it.
        self.at = ahead((x + error[0], y + error[1]), self.heading, 0.0 if moved else speed)
        self.then = ahead(self.at, self.heading, speed)
        self.doubt = 0.3 if moved else 1.0 + DOUBT * speed
        self.later_doubt = self.doubt + 1.0 + DOUBT * speed
        self._reach = max((reach for reach, *_ in self.ours), default=inf)
        self._gauntlet = bearing_share(self.theirs, self._reach, 0.0, self.doubt, 180.0)
        """Their fire at the end of our range. It counts further off too, or none would close."""

    def now(self, at: Point, heading: float) -> tuple[float, float]:
        """The shares of our fire and of theirs that would tell from a place."""
        return self._shares(at, heading, self.at, self.doubt, 0.0, FOE_TURN)

    def later(self, at: Point, heading: float, turn: float) -> tuple[float, float]:
        """The same a move later, for a unit that would run on to `at` but may yet `turn`."""
        return self._shares(at, heading, self.then, self.later_doubt, turn, 2 * FOE_TURN)

    def _shares(
        self, at: Point, heading: float, foe_at: Point, doubt: float, turn: float, foe_turn: float
    ) -> tuple[float, float]:
        east, north = foe_at[0] - at[0], foe_at[1] - at[1]
        if (gap := hypot(east, north)) >= self._reach + doubt:
            return 0.0, self._gauntlet
        towards = degrees(atan2(east, north))
        return (
            bearing_share(self.ours, gap, towards - heading, doubt, turn),
            bearing_share(self.theirs, gap, towards + 180.0 - self.heading, doubt, foe_turn),
        )

    def turns_to_bear(self, at: Point, heading: float, turn: float) -> float:
        """How many more turns of `turn` degrees our main weapon needs to bear, than theirs does."""
        east, north = self.at[0] - at[0], self.at[1] - at[1]
        if hypot(east, north) >= self._reach + self.later_doubt:
            return 0.0
        towards = degrees(atan2(east, north))
        ours = _wide(self.ours, towards - heading)
        theirs = _wide(self.theirs, towards + 180.0 - self.heading)
        return (ours - theirs) / max(turn, FOE_TURN)


def _wide(guns: Battery, off: float) -> float:
    """The degrees by which a battery's main weapon fails to bear."""
    if not guns:
        return 0.0
    _, arc, bearings, _ = guns[0]
    return max(0.0, min([abs((off - it + 180.0) % 360.0 - 180.0) for it in bearings]) - arc)
