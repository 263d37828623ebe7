"""Keeping a boat on the table, when it must move every round and turns slowly."""

from math import cos, inf, radians, sin, tan

import tidewar as tw
from tidewar_h2o.captains.plan import Plan

_SPARE = 0.05


def sea_room(plan: Plan, at: tw.Point, heading: float) -> float:
    """Inches to spare if the boat circled at its slowest, by turn actions alone.

    A boat with any to spare can stay on the table for ever, whatever the dice do.
    """
    sea, length, (x, y) = plan.sea, plan.length, at
    width, height = sea.width, sea.height
    if sea.edges == "open" or (plan.waypoint and sea.edge_crossed(plan.waypoint.at)):
        return inf
    if not (0 <= x <= width and 0 <= y <= height):
        return -1000.0
    half_turn = radians(min(90.0, plan.options.turn_angle)) / 2
    radius, inset = length / 2 / sin(half_turn) + _SPARE, length / 2 / tan(half_turn)
    east, north = sin(radians(heading)), cos(radians(heading))
    best = -inf
    for forward in (0.5 * length, 1.5 * length, 2.5 * length):
        for aside in (inset, -inset):
            cx, cy = x + east * forward + north * aside, y + north * forward - east * aside
            room = min(cx, width - cx, cy, height - cy) - radius
            if room >= 0:
                return room
            best = max(best, room)
    return best


def is_safe(plan: Plan, degrees: float = 0.0) -> bool:
    """Whether the boat could stay on the table after this turn."""
    return sea_room(plan, plan.at, plan.heading + degrees) >= 0


def safe_turn(plan: Plan, wanted: float, most: float) -> float:
    """The turn of up to `most` degrees nearest to the one wanted that keeps it on the table."""
    first = float(round(max(-most, min(most, wanted))))
    first = max(-most, min(most, first))
    if is_safe(plan, first):
        return first
    others = [most * step / 4 for step in range(-4, 5)]
    others.sort(key=lambda turn: abs((turn - wanted + 180) % 360 - 180))
    return max(others, key=lambda turn: min(0.0, sea_room(plan, plan.at, plan.heading + turn)))


def may_be_stopped(plan: Plan, run: float) -> bool:
    """Whether a hull or scenery lies in the way of a run, so that its end is not certain."""
    (x, y), me, angle = plan.at, plan.me, radians(plan.heading)
    east, north = sin(angle), cos(angle)
    for other in plan.near:
        dx, dy, span = other.at[0] - x, other.at[1] - y, other.length
        if (
            abs(dx * north - dy * east) <= (span + plan.beam) / 2
            and 0 < dx * east + dy * north <= run + (span + plan.length) / 2
            and other.layer == me.layer
        ):
            return True
    path = plan.at, (x + east * run, y + north * run)
    return bool(plan.sea.scenery and plan.sea.clip(path, me.layer)[1])
