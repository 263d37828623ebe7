"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import tidewar as tw
from tidewar.captains import GUIDED, Hazard, peril, threats
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.blips import RADIANS, Blip, clamp, point
from tidewar_aquazone.captains.picture import FEW, Picture
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.decisions import WriteOrders

_HEAT_HITS, _GUIDED_HITS = 0.67, 0.7
"""The hits to expect from a missile that can reach us. A hazard's points here are hits."""


def safest(picture: Picture, me: Blip, can: WriteOrders, plan: Track, aim: complex) -> Track:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""
    sea, thrust, dangers = picture.view.sea, can.thrust, _dangers(picture, me)
    least = pilot.peril(sea, me, plan, thrust)
    if dangers:
        least += peril(dangers, point(me.at + me.bow * plan.end))
    if not least:
        return plan
    if least >= pilot.BLOCKED:
        moves = pilot.legal_tracks(can, picture.options)
    else:
        turn = clamp(plan.turn, -can.most_turn, can.most_turn)
        moves = _swerves(can.speed, can.top_speed, thrust, 0 if can.ready else can.most_turn, turn)
    best, shot = plan, can.ready / 2 + 0.2
    for move in moves:
        if move is plan:  # Its peril is known, so it cannot do better.
            continue
        rest = (aim - move.end) / move.bow
        ahead, aside = rest.real, abs(rest.imag)
        cost = 0.1 + (shot if ahead <= aside else shot * (aside / ahead) ** 2)
        if cost < least:
            cost += peril(dangers, point(me.at + me.bow * move.end), least - cost + tw.TOLERANCE)
        if cost < least and (cost := cost + pilot.peril(sea, me, move, thrust)) < least:
            best, least = move, cost
    return best


@lru_cache(maxsize=1024)
def _swerves(speed: int, top: int, thrust: int, most: int, turn: int) -> tuple[Track, ...]:
    """Full ahead and full astern on the planned turn, and full ahead straight or hard over."""
    turns = dict.fromkeys((turn, 0, -most, most) if most else (turn,))
    moves = [pilot.track(speed, max(0, min(top - speed, thrust - abs(it))), it) for it in turns]
    return (*moves, pilot.track(speed, -min(speed, thrust - abs(turn)), turn))


def _dangers(picture: Picture, me: Blip) -> list[Hazard]:
    """The ordnance that could reach a unit after its next move, at least."""
    if picture.few is None:
        run = me.contact.speed + me.contact.thrust
        reach = 2 * picture.options.top_missile_speed + picture.blast + run
        return _size_up(picture, picture.view.objects_near(point(me.at), reach, most=FEW))
    if picture.dangers is None:
        picture.dangers = _size_up(picture, picture.view.objects)
    return picture.dangers


def _size_up(picture: Picture, things: Iterable[tw.Contact]) -> list[Hazard]:
    """A hazard for each group of missiles on the same course, and for each foreign weapon."""
    view, options, blast = picture.view, picture.options, picture.blast
    side, spares_us = view.side, options.seeker_targets == "enemies"
    salvos: dict[tuple[bool, tuple[tw.Point, float, float]], int] = defaultdict(int)
    found = []
    for thing in things:
        guided = GUIDED in (tags := thing.tags)
        if "missile" in tags and (guided or "heat" in tags):
            if thing.side != side or not (guided or spares_us):
                salvos[guided, thing.motion()] += 1
        elif thing.weapons and threats(view, [thing]):
            hazard = Hazard.of(view, thing)
            found.append(Hazard(hazard.at, 0, hazard.speed, 180, hazard.blast + 1, 1))
    for (guided, (at, heading, speed)), count in salvos.items():
        if not guided:
            found.append(Hazard(at, heading, speed, options.seeker_arc, 0, _HEAT_HITS * count))
        elif picture.late_blast:
            arc, hits = options.guided_turn / 2, _GUIDED_HITS * count
            found.append(Hazard(at, heading, speed, arc, blast, hits, 0.85 * speed))
        elif not picture.sets_off(complex(at[1], at[0]) + rect(speed, heading * RADIANS)):
            # It moves before we do, so only its move after that can be dodged.
            arc, hits = 0.75 * options.guided_turn, _GUIDED_HITS * count
            found.append(Hazard(at, heading, 2 * speed, arc, blast, hits, 2 * speed))
    return found
