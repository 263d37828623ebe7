"""How the tactician gets to a waypoint: round any scenery, and slow enough to stop there."""

from cmath import phase
from math import inf

import tidewar as tw
from tidewar.captains import Route, route
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.blips import RADIANS, Blip, clamp, place, point
from tidewar_aquazone.captains.picture import Picture
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.decisions import WriteOrders

_GENTLE, _SHARP = 25 * RADIANS, 75 * RADIANS
"""A gentle bend is taken at any speed, and a sharp one all but at rest."""


def make_for(
    picture: Picture, me: Blip, can: WriteOrders, goal: tw.Waypoint, foe: Blip | None = None
) -> Track:
    """The next move on the way. Once there and at rest, it faces its next leg, or else the foe."""
    sea, pivots = picture.view.sea, picture.options.free_pivot
    if goal.speed is not None and tw.within(point(me.at), goal.at, goal.radius):
        if pivots and not can.speed:
            facing = place(goal.then) if goal.then else foe.at if foe else me.at + me.bow
            return pilot.track(0, 0, pilot.points_to((facing - me.at) / me.bow))
        if can.speed <= can.thrust:
            return pilot.track(can.speed, -can.speed, 0)
    return _follow(picture, me, can, goal, route(sea, point(me.at), goal.at, me.contact.layer))


def go_round(picture: Picture, me: Blip, can: WriteOrders, foe: Blip) -> Track:
    """The next move after a foe that scenery hides.

    Two that chase each other round an island never meet, so one that is not gaining may brake.
    """
    view, name = picture.view, me.contact.name
    goal = tw.Waypoint(view.sea.clamp(point(foe.at)), 0, can.thrust)
    found = route(view.sea, point(me.at), goal.at, me.contact.layer)
    if found and foe.velocity:
        before, picture.chases[name] = picture.chases.get(name, inf), found.length
        if found.length > before - 1 and not foe.prize and view.dice.d(2) == 1:
            brake = pilot.track(can.speed, -min(can.speed, can.thrust), 0)
            if not pilot.peril(view.sea, me, brake, can.thrust):
                return brake
    return _follow(picture, me, can, goal, found)


def _follow(
    picture: Picture, me: Blip, can: WriteOrders, goal: tw.Waypoint, found: Route | None
) -> Track:
    sea, pivots = picture.view.sea, picture.options.free_pivot
    corner, *later = map(place, found.points if found else [goal.at])
    arrival, radius = can.top_speed if goal.speed is None else int(goal.speed), goal.radius
    if later or (goal.then and pivots):
        onward = later[0] if later else place(goal.then or goal.at)
        bend = abs(phase((onward - corner) / (corner - me.at or 1)))
        if later:
            arrival, radius = can.top_speed if bend < _GENTLE else can.thrust, 1
        if bend > _SHARP:
            arrival = 1 if later else 0
    aim = (corner + picture.error - me.at) / me.bow
    plan = _approach(can, aim, radius, arrival, pivots, through=bool(later))
    leaving = sea.edge_crossed(goal.at)
    if not pilot.peril(sea, me, plan, can.thrust, leaving):
        return plan

    def cost(move: Track) -> float:
        rest = (aim - move.end) / move.bow
        still = 0 if move.speed or move.turn or can.speed else 10
        haste = 0.0 if move.speed <= max(plan.speed, 1) else 2.0 * (move.speed - plan.speed)
        return abs(rest) + 2 * abs(phase(rest)) + still + haste

    return pilot.cheapest(sea, me, can, picture.options, cost, leaving)


def _approach(
    can: WriteOrders, aim: complex, radius: float, arrival: int, pivots: bool, through: bool
) -> Track:
    """Turn if it would miss, and go as fast as still lets it brake to `arrival` at `aim`."""
    speed, gap = can.speed, abs(aim)
    on_course = aim.real > 0 and abs(aim.imag) <= 0.8 * radius
    turn = 0 if on_course else pilot.points_to(aim - min(speed, gap) / 2)
    if pivots and not speed and abs(turn) > (1 if gap > can.thrust else 0):
        return pilot.track(0, 0, turn)
    if abs(turn) > can.most_turn + (gap > 2 * speed):
        wanted = 0 if pivots else 1
    else:
        brakes = can.thrust if on_course else max(1, can.thrust - 1)  # Keep a point for steering.
        room = gap + (arrival if through else min(0.5, radius / 2))
        fast_enough = range(can.top_speed, 1, -1)
        wanted = next(
            (it for it in fast_enough if it + pilot.run_on(it, brakes, arrival) <= room), 1
        )
    turn = clamp(turn, -can.most_turn, can.most_turn)
    spare = can.thrust - abs(turn)
    return pilot.track(speed, clamp(min(wanted, can.top_speed) - speed, -spare, spare), turn)
