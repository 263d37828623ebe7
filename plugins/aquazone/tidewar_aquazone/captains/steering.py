"""How the tactician steers guided missiles."""

from cmath import phase, rect
from math import inf

import tidewar as tw
from tidewar_aquazone.captains.blips import RADIANS, clamp, place, point
from tidewar_aquazone.captains.picture import Picture, allowed
from tidewar_aquazone.decisions import InFlight, SteerMissiles
from tidewar_aquazone.orders import Steer

_TRIFLE = 4
"""Degrees: a smaller turn can wait for the next move."""


def steer(view: tw.View, me: tw.Contact, can: SteerMissiles) -> list[tw.Order]:
    """Catch the most foes and the fewest friends now, or else line up for the next move."""
    picture = Picture.of(view)
    orders: list[tw.Order] = []
    last, turn = None, 0.0
    for missile in can.missiles:
        if (flight := missile[1:]) != last:  # Missiles on the same course get the same turn.
            last, turn = flight, _best_turn(picture, missile, me)
        if turn:
            orders.append(Steer(missile.number, turn))
    return allowed(view, me, orders)


def _best_turn(picture: Picture, missile: InFlight, me: tw.Contact) -> float:
    sea, half, blast = picture.view.sea, missile.speed / 2, picture.blast
    bow = rect(1.0, missile.heading * RADIANS)
    middle = place(missile.at) + bow * half
    in_reach, perfect = _in_reach(picture, middle, bow, half + blast)
    if not (in_reach or sea.scenery):
        return _onward(picture, middle, bow, half)

    def worth(turn: float) -> float:
        end, total = rect(half, turn * RADIANS), 0.0
        if sea.scenery and not sea.is_clear((point(middle), point(middle + bow * end)), me.layer):
            return -0.2
        for seen, each in in_reach:
            if abs(seen - end) <= blast:
                total += each
        return total

    if perfect and worth(0) == perfect:
        return 0
    most = picture.options.guided_turn
    turns = [_towards(seen, most) for seen, each in in_reach if each > 0]
    if turns and worth(turns[0]) == perfect:
        return turns[0]
    aside = (-most / 2, most / 2, -most, most) if sea.scenery or len(turns) < len(in_reach) else ()
    between = [round((turns[0] + turns[1]) / 2)] if len(turns) > 1 else []
    onward = _onward(picture, middle, bow, half)
    if worth(onward) == perfect:
        return onward
    return max(dict.fromkeys((onward, 0, *turns[:4], *between, *aside)), key=worth)


def _in_reach(
    picture: Picture, middle: complex, bow: complex, reach: float
) -> tuple[list[tuple[complex, float]], float]:
    """Who a blast could catch, seen from the mid-point, with their worth; and that of the foes."""
    late, found, perfect = picture.late_blast, [], 0.0
    for blip in picture.around(middle, reach + picture.options.top_speed if late else reach):
        seen = (blip.at + blip.velocity if late else blip.at) - middle
        if abs(seen) <= reach:
            found.append((seen / bow, blip.worth or -0.1))
            if blip.worth > 0.0:
                perfect += blip.worth
    return found, perfect


def _onward(picture: Picture, middle: complex, bow: complex, half: float) -> float:
    """The turn towards the foe that will lie nearest to the end of the missile's next move."""
    next_end, lead = middle + bow * 3 * half, 1 + picture.late_blast
    aim, least = middle + bow, inf
    for foe in picture.foes_around(middle + bow * 2 * half, 4 * half + picture.blast):
        at = foe.at + foe.velocity * lead
        if (miss := abs(at - next_end)) < least:
            aim, least = at, miss
    turn = _towards((aim - middle) / bow, picture.options.guided_turn)
    return turn if abs(turn) >= _TRIFLE else 0


def _towards(seen: complex, most: float) -> float:
    return clamp(round(phase(seen) / RADIANS), -most, most)
