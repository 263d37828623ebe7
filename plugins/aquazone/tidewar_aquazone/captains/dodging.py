"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from cmath import rect
from functools import lru_cache
from math import cos

import tidewar as tw
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.picture import RADIANS, Blip, Picture
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.orders import WriteOrders

Threat = tuple[complex, complex, float, float, float, float]
"""Part of a ring in which it is bad to end a move: its centre, the way it faces, its inner and
outer radius, the cosine of its arc, and the hits to expect there."""

_SQUARE = 80.0


def safest(picture: Picture, me: Blip, can: WriteOrders, plan: Track, aim: complex) -> Track:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""
    sea, at, bow, thrust = picture.view.sea, me.at, me.bow, can.thrust
    threats = _threats_near(picture, at)
    least = pilot.peril(sea, me, plan, thrust) + _hits(at + bow * plan.end, threats)
    if not least:
        return plan
    if least >= pilot.BLOCKED:
        moves = pilot.legal_tracks(can, picture.options)
    else:
        turn = max(-can.most_turn, min(can.most_turn, plan.turn))
        moves = _swerves(can.speed, can.top_speed, thrust, 0 if can.ready else can.most_turn, turn)
    best, shot = plan, can.ready / 2 + 0.2
    for move in moves:
        rest = (aim - move.end) / move.bow
        off_target = 1.0 if rest.real <= abs(rest.imag) else (rest.imag / rest.real) ** 2
        cost = 0.1 + shot * off_target
        if cost < least and (cost := cost + _hits(at + bow * move.end, threats)) < least:
            cost += pilot.peril(sea, me, move, thrust)
            if cost < least:
                best, least = move, cost
    return best


@lru_cache(maxsize=1024)
def _swerves(speed: int, top: int, thrust: int, most: int, turn: int) -> tuple[Track, ...]:
    """Full ahead and full astern on the planned turn, and full ahead straight or hard over."""
    turns = dict.fromkeys((turn, 0, -most, most) if most else (turn,))
    moves = [pilot.track(speed, max(0, min(thrust - abs(it), top - speed)), it) for it in turns]
    return (*moves, pilot.track(speed, -min(speed, thrust - abs(turn)), turn))


def _hits(end: complex, threats: list[Threat]) -> float:
    total = 0.0
    for centre, facing, inner, outer, cos_arc, hits in threats:
        gap = abs(end - centre)
        if inner <= gap <= outer and ((end - centre) / facing).real >= gap * cos_arc:
            total += hits
    return total


def _threats_near(picture: Picture, at: complex) -> list[Threat]:
    """The side plots all ordnance once a turn. On a big table it is filed by squares of sea."""
    view = picture.view
    turn, squares = view.memory.get("aquazone.threats", (0, {}))
    if turn != view.turn:
        squares = {}
        for threat in _plot_threats(picture):
            centre = threat[0]
            squares.setdefault((centre.real // _SQUARE, centre.imag // _SQUARE), []).append(threat)
        view.memory["aquazone.threats"] = view.turn, squares
    if len(squares) == 1:
        return next(iter(squares.values()))  # type: ignore[no-any-return]
    row, column = at.real // _SQUARE, at.imag // _SQUARE
    near = (
        [(row + up, column + across) for up in (-1, 0, 1) for across in (-1, 0, 1)]
        if squares
        else []
    )
    return [threat for square in near for threat in squares.get(square, ())]


def _plot_threats(picture: Picture) -> list[Threat]:
    threats: list[Threat] = []
    side, last, threat = picture.view.side, None, None
    for thing in picture.view.objects:
        tags = thing.tags
        if thing.side == side and "guided" in tags:
            continue
        flight = thing.at, thing.heading, thing.speed, tags
        if flight != last:  # A salvo flies as one.
            last, threat = flight, _threat(picture, thing, *flight)
        if threat:
            threats.append(threat)
    return threats


def _threat(
    picture: Picture,
    thing: tw.Contact,
    at: tw.Point,
    heading: float,
    speed: float,
    tags: frozenset[str],
) -> Threat | None:
    options, centre, facing = picture.options, complex(at[1], at[0]), rect(1, heading * RADIANS)
    blast = options.blast_radius
    if "guided" in tags:
        if options.guided_blast == "after_moves":
            return centre, facing, 0.85 * speed - blast, speed + blast, 0.6, 0.7
        stop = centre + facing * speed
        for blip in picture.around(stop, blast):
            if abs(blip.at - stop) <= blast:
                return None  # It will have exploded before we move.
        return centre, facing, 2 * speed - blast, 2 * speed + blast, 0.5, 0.7
    if "heat" in tags:
        if options.seeker_targets == "enemies" and thing.side == picture.view.side:
            return None
        return centre, facing, 0, speed, cos(options.seeker_arc * RADIANS), 0.67
    if thing.kind == "ordnance" and thing.weapons:
        return centre, facing, 0, speed + thing.weapons[0].range + 1, -1, 1
    return None
