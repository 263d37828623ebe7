"""Keeping a boat on the table, when it must move every round and turns slowly."""

from math import copysign, dist, inf

import tidewar as tw
from tidewar.space import clear_run
from tidewar_h2o.captains.plan import Plan


def sea_room(plan: Plan, at: tw.Point, heading: float) -> float:
    """Zero if a boat here has room to circle by turn actions alone, or minus the inches it lacks.

    A boat with that room can stay on the table for ever, whatever the dice do.
    """
    (x, y), (west, east, south, north) = at, plan.offing
    if west < x < east and south < y < north:
        return 0.0
    if (room := plan.rooms.get((at, heading))) is None:
        room = plan.rooms[at, heading] = _room_to_circle(plan, x, y, heading)
    return room


def _room_to_circle(plan: Plan, x: float, y: float, heading: float) -> float:
    """`sea_room` near an edge. The boat may run on for up to two more lengths before it turns."""
    (west, east, south, north), (radius, abeam) = plan.waters, plan.circle
    if not (west <= x <= east and south <= y <= north):
        return -1000.0
    dx, dy = tw.ahead((0.0, 0.0), heading, 1.0)
    if (x - plan.sea.width / 2) * dy > (y - plan.sea.height / 2) * dx:
        abeam = -abeam  # The side towards the middle is the likelier, so try it first.
    most = -inf
    for aside in (abeam, -abeam):
        abeam_x, abeam_y = x + dy * aside, y - dx * aside
        for ahead in plan.run_ons:
            across, up = abeam_x + dx * ahead, abeam_y + dy * ahead
            if (room := min(across - west, east - across, up - south, north - up)) >= radius:
                return 0.0
            if room > most:
                most = room
    return most - radius


def is_safe(plan: Plan, degrees: float = 0.0) -> bool:
    """Whether the boat could stay on the table after this turn."""
    return sea_room(plan, plan.at, plan.heading + degrees) >= 0


def is_roomy(plan: Plan, degrees: float = 0.0) -> bool:
    """Whether, after this turn, next round's shortest move would leave its action free."""
    return _room(plan, degrees, plan.length) >= 0


def safe_turn(plan: Plan, wanted: float, most: float) -> float:
    """The turn of up to `most` degrees nearest to the one wanted that keeps it on the table.

    In a fight it must also leave next round's action free, if any turn does.
    """
    first = float(round(wanted)) if abs(wanted) < most - 1 else copysign(most, wanted)
    will_do = is_safe if plan.waypoint else is_roomy
    if will_do(plan, first):
        return first
    steps = max(2, round(most / 45))
    turns = [most * step / steps for step in range(-steps, steps + 1)]
    turns.sort(key=lambda turn: abs((turn - wanted + 180) % 360 - 180))
    for turn in turns:
        if will_do(plan, turn):
            return turn
    return max(turns, key=lambda turn: (_room(plan, turn, 0), _room(plan, turn, plan.length)))


def _room(plan: Plan, degrees: float, run: float) -> float:
    heading = plan.heading + degrees
    return sea_room(plan, tw.ahead(plan.at, heading, run), heading)


def open_water(plan: Plan, run: float) -> float:
    """How much of a run the boat will make before a hull or scenery stops it."""
    run = clear_run(plan, run, plan.hulls)[0] if plan.hulls else run
    if plan.sea.scenery:
        path, _ = plan.sea.clip((plan.at, tw.ahead(plan.at, plan.heading, run)), plan.layer)
        return dist(plan.at, path[-1])
    return run


def end_of(plan: Plan, run: float) -> tw.Point:
    """Where a run over open water ends, slow ground allowed for."""
    end = tw.ahead(plan.at, plan.heading, run)
    return plan.sea.travel((plan.at, end), plan.layer).path[-1] if plan.slow_ground else end
