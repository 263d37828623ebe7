"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import acos, degrees, dist, radians, tan

import tidewar as tw
from tidewar.captains import threats
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.picture import Blip, Picture, clamp
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.orders import WriteOrders

_ONE_MOVE_ARC = degrees(acos(0.6))


@dataclass(slots=True)
class Danger:
    """Part of a ring in which it is bad to end a move, and the hits to expect there."""

    centre: tw.Point
    heading: float
    arc: float
    inner: float
    outer: float
    hits: float


def safest(picture: Picture, me: Blip, can: WriteOrders, plan: Track, aim: tw.Point) -> Track:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""
    sea, thrust, dangers, end = picture.view.sea, can.thrust, _dangers(picture, me), plan.end(me)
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
    moves = [pilot.track(speed, max(0, min(top - speed, thrust - abs(it))), it) for it in turns]
    return (*moves, pilot.track(speed, -min(speed, thrust - abs(turn)), turn))


def _hits(end: tw.Point, dangers: list[Danger]) -> float:
    """The hits to expect at a place."""
    total = 0.0
    for it in dangers:
        if it.inner <= dist(it.centre, end) <= it.outer and (
            abs(tw.turn_towards(it.centre, it.heading, end)) <= it.arc
        ):
            total += it.hits
    return total


def _dangers(picture: Picture, me: Blip) -> list[Danger]:
    """The ordnance that could reach a unit after its next move, at least."""
    if picture.few is None:
        reach = 2 * picture.options.top_missile_speed + picture.blast + me.pace + me.contact.thrust
        return _size_up(picture, picture.view.objects_near(me.at, reach))
    if picture.dangers is None:
        picture.dangers = _size_up(picture, picture.view.objects)
    return picture.dangers


def _size_up(picture: Picture, things: Iterable[tw.Contact]) -> list[Danger]:
    side, options, salvos = picture.view.side, picture.options, picture.salvos
    found, foreign = [], []
    for thing in things:
        tags = thing.tags
        if "guided" in tags:
            if thing.side != side:
                if (motion := thing.motion()) not in salvos:
                    salvos[motion] = _guided_danger(picture, *motion)
                if danger := salvos[motion]:
                    found.append(danger)
        elif "heat" not in tags:
            foreign.append(thing)
        elif options.seeker_targets == "any" or thing.side != side:
            at, heading, speed = thing.motion()
            found.append(Danger(at, heading, options.seeker_arc, 0, speed, 0.67))
    for thing in threats(picture.view, foreign) if foreign else ():
        if thing.weapons:
            found.append(Danger(thing.at, 0, 180, 0, thing.speed + thing.weapons[0].range + 1, 1))
    return found


def _guided_danger(picture: Picture, at: tw.Point, heading: float, speed: float) -> Danger | None:
    blast = picture.blast
    if picture.late_blast:
        return Danger(at, heading, _ONE_MOVE_ARC, 0.85 * speed - blast, speed + blast, 0.7)
    stop = tw.ahead(at, heading, speed)
    for blip in picture.around(stop, blast):
        if dist(blip.at, stop) <= blast:
            return None  # It will have exploded before we move.
    return Danger(at, heading, 60, 2 * speed - blast, 2 * speed + blast, 0.7)
