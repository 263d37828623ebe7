"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from functools import lru_cache
from math import acos, degrees, dist, radians, tan
from typing import NamedTuple

import tidewar as tw
from tidewar.captains import threats
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.picture import Blip, Picture, clamp
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.orders import WriteOrders

_ONE_MOVE_ARC = degrees(acos(0.6))


class Danger(NamedTuple):
    """Part of a ring in which it is bad to end a move, and the hits to expect there."""

    centre: tw.Point
    heading: float
    arc: float
    inner: float
    outer: float
    hits: float


def safest(picture: Picture, me: Blip, can: WriteOrders, plan: Track, aim: tw.Point) -> Track:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""
    sea, thrust, dangers = picture.view.sea, can.thrust, _dangers(picture, me, can)
    end = plan.end(me)
    least = pilot.peril(sea, me, plan, end, thrust) + _hits(end, dangers)
    if not least:
        return plan
    if least >= pilot.BLOCKED:
        moves = pilot.legal_tracks(can, picture.options)
    else:
        turn = clamp(plan.turn, -can.most_turn, can.most_turn)
        moves = _swerves(can.speed, can.top_speed, thrust, 0 if can.ready else can.most_turn, turn)
    best, shot = plan, can.ready / 2 + 0.2
    for move in moves:
        end = move.end(me)
        off = abs(tw.turn_towards(end, me.heading + move.swing, aim))
        cost = 0.1 + (shot if off >= 45 else shot * tan(radians(off)) ** 2)
        if cost < least:
            cost += _hits(end, dangers)
        if cost < least and (cost := cost + pilot.peril(sea, me, move, end, thrust)) < least:
            best, least = move, cost
    return best


@lru_cache(maxsize=1024)
def _swerves(speed: int, top: int, thrust: int, most: int, turn: int) -> tuple[Track, ...]:
    """Full ahead and full astern on the planned turn, and full ahead straight or hard over."""
    turns = dict.fromkeys((turn, 0, -most, most) if most else (turn,))
    moves = [pilot.track(speed, clamp(top - speed, 0, thrust - abs(it)), it) for it in turns]
    return (*moves, pilot.track(speed, -min(speed, thrust - abs(turn)), turn))


def _hits(end: tw.Point, dangers: list[Danger]) -> float:
    """The hits to expect at a place."""
    total = 0.0
    for centre, heading, arc, inner, outer, hits in dangers:
        if (
            inner <= dist(centre, end) <= outer
            and abs(tw.turn_towards(centre, heading, end)) <= arc
        ):
            total += hits
    return total


def _dangers(picture: Picture, me: Blip, can: WriteOrders) -> list[Danger]:
    """What ordnance threatens a unit's next move. A side sizes up each piece once a turn."""
    view, known = picture.view, picture.dangers
    reach = 2 * picture.options.top_missile_speed + picture.blast + max(can.speed, can.top_speed)
    near = view.objects_near(me.at, reach)
    if fresh := [thing for thing in near if thing not in known]:
        known |= dict.fromkeys(fresh) | {it: _danger(picture, it) for it in threats(view, fresh)}
    return [danger for thing in near if (danger := known[thing])]


def _danger(picture: Picture, thing: tw.Contact) -> Danger | None:
    (at, heading, speed), tags = thing.motion(), thing.tags
    options, blast = picture.options, picture.blast
    if "guided" in tags:
        if picture.late_blast:
            return Danger(at, heading, _ONE_MOVE_ARC, 0.85 * speed - blast, speed + blast, 0.7)
        stop = tw.ahead(at, heading, speed)
        for blip in picture.around(stop, blast):
            if dist(blip.at, stop) <= blast:
                return None  # It will have exploded before we move.
        return Danger(at, heading, 60, 2 * speed - blast, 2 * speed + blast, 0.7)
    if "heat" in tags:
        if options.seeker_targets == "enemies" and thing.side == picture.view.side:
            return None
        return Danger(at, heading, options.seeker_arc, 0, speed, 0.67)
    if thing.weapons:
        return Danger(at, heading, 180, 0, speed + thing.weapons[0].range + 1, 1)
    return None
