"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from cmath import rect
from functools import lru_cache
from itertools import product
from math import cos, inf

import tidewar as tw
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.picture import RADIANS, Blip, Picture, clamp
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.orders import WriteOrders

Threat = tuple[complex, complex, float, float, float, float]
"""Part of a ring in which it is bad to end a move: its centre, the way it faces, its inner and
outer radius, the cosine of its arc, and the hits to expect there."""

_SQUARE = 80.0


def safest(picture: Picture, me: Blip, can: WriteOrders, plan: Track, aim: complex) -> Track:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""
    sea, at, bow, thrust = picture.view.sea, me.at, me.bow, can.thrust
    if picture.threats is None:
        picture.threats = Threats(picture)
    threats, least = picture.threats.near(at), pilot.peril(sea, me, plan, thrust)
    if threats:
        least += _hits(at + bow * plan.end, threats, inf)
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
            cost += _hits(at + bow * move.end, threats, least - cost + tw.TOLERANCE)
        if cost < least and (cost := cost + pilot.peril(sea, me, move, thrust)) < least:
            best, least = move, cost
    return best


@lru_cache(maxsize=1024)
def _swerves(speed: int, top: int, thrust: int, most: int, turn: int) -> tuple[Track, ...]:
    """Full ahead and full astern on the planned turn, and full ahead straight or hard over."""
    turns = dict.fromkeys((turn, 0, -most, most) if most else (turn,))
    moves = [pilot.track(speed, max(0, min(thrust - abs(it), top - speed)), it) for it in turns]
    return (*moves, pilot.track(speed, -min(speed, thrust - abs(turn)), turn))


def _hits(end: complex, threats: list[Threat], too_many: float) -> float:
    """The hits to expect at a place. The count stops once it is past `too_many`."""
    total = 0.0
    for centre, facing, inner, outer, cos_arc, hits in threats:
        gap = abs(end - centre)
        if gap <= outer and gap >= inner and ((end - centre) / facing).real >= gap * cos_arc:
            total += hits
            if total > too_many:
                break
    return total


class Threats:
    """All the ordnance that a side sees on one turn, filed by squares of sea."""

    def __init__(self, picture: Picture) -> None:
        self._squares: dict[tuple[float, float], list[Threat]] = {}
        self._near: dict[tuple[float, float], list[Threat]] = {}
        side, last, threat = picture.view.side, None, None
        for thing in picture.view.objects:
            tags = thing.tags
            if "guided" in tags and thing.side == side:
                continue
            if (flight := (thing.motion(), tags)) != last:  # A salvo flies as one.
                last, threat = flight, _threat(picture, thing, flight[0], tags)
            if threat:
                self._squares.setdefault(_square(threat[0]), []).append(threat)

    def near(self, at: complex) -> list[Threat]:
        """Those in a place's square and the eight around it."""
        if len(self._squares) < 2:
            return next(iter(self._squares.values()), [])
        row, column = square = _square(at)
        if square not in self._near:
            found = self._near[square] = []
            for each in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
                found += self._squares.get(each, ())
        return self._near[square]


def _square(at: complex) -> tuple[float, float]:
    return at.real // _SQUARE, at.imag // _SQUARE


def _threat(
    picture: Picture, thing: tw.Contact, motion: tuple[tw.Point, float, float], tags: frozenset[str]
) -> Threat | None:
    ((x, y), heading, speed), options, blast = motion, picture.options, picture.blast
    centre, facing = complex(y, x), rect(1.0, heading * RADIANS)
    if "guided" in tags:
        if picture.late_blast:
            return centre, facing, 0.85 * speed - blast, speed + blast, 0.6, 0.7
        stop = centre + facing * speed
        for blip in picture.around(stop, blast):
            if abs(blip.at - stop) <= blast:
                return None  # It will have exploded before we move.
        return centre, facing, 2 * speed - blast, 2 * speed + blast, 0.5, 0.7
    if "heat" in tags:
        if options.seeker_targets == "enemies" and thing.side == picture.view.side:
            return None
        return centre, facing, 0.0, float(speed), cos(options.seeker_arc * RADIANS), 0.67
    if thing.kind == "ordnance" and thing.weapons:
        return centre, facing, 0.0, speed + thing.weapons[0].range + 1, -1, 1
    return None
