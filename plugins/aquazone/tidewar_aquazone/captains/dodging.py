"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import cos, inf

import tidewar as tw
from tidewar.captains import threats
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.blips import RADIANS, Blip, clamp, place, point
from tidewar_aquazone.captains.picture import FEW, Picture
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.decisions import WriteOrders


@dataclass(slots=True)
class Danger:
    """Part of a ring in which it is bad to end a move, and the hits to expect there."""

    centre: complex
    facing: complex
    cos_arc: float
    inner: float
    outer: float
    hits: float


def safest(picture: Picture, me: Blip, can: WriteOrders, plan: Track, aim: complex) -> Track:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""
    sea, thrust, dangers = picture.view.sea, can.thrust, _dangers(picture, me)
    least = pilot.peril(sea, me, plan, thrust) + _hits(me.at + me.bow * plan.end, dangers)
    if not least:
        return plan
    if least >= pilot.BLOCKED:
        moves = pilot.legal_tracks(can, picture.options)
    else:
        turn = clamp(plan.turn, -can.most_turn, can.most_turn)
        moves = _swerves(can.speed, can.top_speed, thrust, 0 if can.ready else can.most_turn, turn)
    best, shot = plan, can.ready / 2 + 0.2
    for move in moves:
        rest = (aim - move.end) / move.bow
        ahead, aside = rest.real, abs(rest.imag)
        cost = 0.1 + (shot if ahead <= aside else shot * (aside / ahead) ** 2)
        if cost < least:
            cost += _hits(me.at + me.bow * move.end, dangers, least - cost + tw.TOLERANCE)
        if cost < least and (cost := cost + pilot.peril(sea, me, move, thrust)) < least:
            best, least = move, cost
    return best


@lru_cache(maxsize=1024)
def _swerves(speed: int, top: int, thrust: int, most: int, turn: int) -> tuple[Track, ...]:
    """Full ahead and full astern on the planned turn, and full ahead straight or hard over."""
    turns = dict.fromkeys((turn, 0, -most, most) if most else (turn,))
    moves = [pilot.track(speed, max(0, min(top - speed, thrust - abs(it))), it) for it in turns]
    return (*moves, pilot.track(speed, -min(speed, thrust - abs(turn)), turn))


def _hits(end: complex, dangers: list[Danger], enough: float = inf) -> float:
    """The hits to expect at a place, counted no further than `enough`."""
    total = 0.0
    for it in dangers:
        gap = abs(end - it.centre)
        if it.inner <= gap <= it.outer and ((end - it.centre) / it.facing).real >= gap * it.cos_arc:
            total += it.hits
            if total >= enough:
                break
    return total


def _dangers(picture: Picture, me: Blip) -> list[Danger]:
    """The ordnance that could reach a unit after its next move, at least."""
    if picture.few is None:
        run = me.contact.speed + me.contact.thrust
        reach = 2 * picture.options.top_missile_speed + picture.blast + run
        return _size_up(picture, picture.view.objects_near(point(me.at), reach, most=FEW))
    if picture.dangers is None:
        picture.dangers = _size_up(picture, picture.view.objects)
    return picture.dangers


def _size_up(picture: Picture, things: Iterable[tw.Contact]) -> list[Danger]:
    """A danger for each group of missiles on the same course, and for each foreign weapon."""
    side, spares_us = picture.view.side, picture.options.seeker_targets == "enemies"
    salvos: dict[tuple[bool, tuple[tw.Point, float, float]], int] = defaultdict(int)
    found = []
    for thing in things:
        guided = "guided" in (tags := thing.tags)
        if guided or "heat" in tags:
            if thing.side != side or not (guided or spares_us):
                salvos[guided, thing.motion()] += 1
        elif thing.weapons and threats(picture.view, [thing]):
            reach = thing.speed + thing.weapons[0].range + 1
            found.append(Danger(place(thing.at), 1, -1, 0, reach, 1))
    blast, cos_arc = picture.blast, cos(picture.options.seeker_arc * RADIANS)
    for (guided, ((x, y), heading, speed)), count in salvos.items():
        at, bow = complex(y, x), rect(1.0, heading * RADIANS)
        if not guided:
            found.append(Danger(at, bow, cos_arc, 0.0, speed, 0.67 * count))
        elif picture.late_blast:
            found.append(Danger(at, bow, 0.6, 0.85 * speed - blast, speed + blast, 0.7 * count))
        elif not picture.sets_off(at + bow * speed):  # Or else it explodes before we move.
            found.append(Danger(at, bow, 0.5, 2 * speed - blast, 2 * speed + blast, 0.7 * count))
    return found
