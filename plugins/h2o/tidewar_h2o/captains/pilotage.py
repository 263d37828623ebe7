"""Keeping a boat on the table, when it must move every round and turns slowly."""

from math import copysign, dist, inf

import tidewar as tw
from tidewar.space import clear_run
from tidewar_h2o.captains.plan import Plan


def sea_room(plan: Plan, at: tw.Point, heading: float) -> float:
    """Below zero: the inches that it lacks to circle at its slowest, by turn actions alone.

    A boat that lacks none can stay on the table for ever, whatever the dice do.
    """
    if not plan.bounded:
        return 0.0
    (x, y), (radius, abeam), length = at, plan.circle, plan.length
    width, height, offing = plan.sea.width, plan.sea.height, 2 * radius
    if offing < x < width - offing and offing < y < height - offing:
        return 0.0
    if not (0.0 <= x <= width and 0.0 <= y <= height):
        return -1000.0
    east, north = tw.ahead((0, 0), heading, 1)
    if (width / 2 - x) * north < (height / 2 - y) * east:
        abeam = -abeam  # The side towards the middle is the likelier, so try it first.
    centres = []
    for forward in (0.5 * length, 1.5 * length, 2.5 * length):
        for aside in (abeam, -abeam):
            cx, cy = x + east * forward + north * aside, y + north * forward - east * aside
            if radius <= cx <= width - radius and radius <= cy <= height - radius:
                return 0.0
            centres.append((cx, cy))
    return max(min(cx, width - cx, cy, height - cy) for cx, cy in centres) - radius


def is_safe(plan: Plan, degrees: float = 0.0) -> bool:
    """Whether the boat could stay on the table after this turn."""
    return sea_room(plan, plan.at, plan.heading + degrees) >= 0


def safe_turn(plan: Plan, wanted: float, most: float) -> float:
    """The turn of up to `most` degrees nearest to the one wanted that keeps it on the table."""
    first = float(round(wanted)) if abs(wanted) < most - 1 else copysign(most, wanted)
    if is_safe(plan, first):
        return first
    others = [most * step / 4 for step in range(-4, 5)]
    others.sort(key=lambda turn: abs((turn - wanted + 180) % 360 - 180))
    best, most_room = first, -inf
    for turn in others:
        room = sea_room(plan, plan.at, plan.heading + turn)
        if room >= 0:
            return turn
        if room > most_room:
            best, most_room = turn, room
    return best


def open_water(plan: Plan, run: float) -> float:
    """How much of a run the boat will make before a hull or scenery stops it."""
    me, layer = plan.me, plan.layer
    hulls = [it for it in plan.near if it.layer == layer and it is not me and it.kind == "vessel"]
    run = clear_run(plan, run, hulls)[0] if hulls else run
    if plan.sea.scenery:
        path, _ = plan.sea.clip((plan.at, tw.ahead(plan.at, plan.heading, run)), layer)
        return dist(plan.at, path[-1])
    return run


def end_of(plan: Plan, run: float) -> tw.Point:
    """Where a run over open water ends, slow ground allowed for."""
    end = tw.ahead(plan.at, plan.heading, run)
    return plan.sea.travel((plan.at, end), plan.layer).path[-1] if plan.slow_ground else end
