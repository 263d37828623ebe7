"""How the tactician steers guided missiles."""

from cmath import phase, rect
from collections.abc import Iterator
from math import inf

import tidewar as tw
from tidewar_aquazone.captains.picture import RADIANS, Picture, allowed, clamp, place, point
from tidewar_aquazone.orders import InFlight, Steer, SteerMissiles

_TRIFLE = 4
"""Degrees: a smaller turn can wait for the next move."""


def steer(view: tw.View, me: tw.Contact, can: SteerMissiles) -> list[tw.Order]:
    """Catch the most foes and the fewest friends now, or else line up for the next move."""
    picture = Picture.of(view)
    orders: list[tw.Order] = []
    last, turn = None, 0.0
    for missile in can.missiles:
        if (flight := missile[1:]) != last:  # A salvo flies as one.
            last, turn = flight, _best_turn(picture, missile, me)
        if turn:
            orders.append(Steer(missile.number, turn))
    return allowed(view, me, orders)


def _best_turn(picture: Picture, missile: InFlight, me: tw.Contact) -> float:
    sea, half = picture.view.sea, missile.speed / 2
    blast, most = picture.blast, picture.options.guided_turn
    bow = rect(1.0, missile.heading * RADIANS)
    middle = place(missile.at) + bow * half
    in_reach, onward = _look_out(picture, middle, bow, half)
    best, most_worth = _towards(onward, most), -inf
    if abs(best) < _TRIFLE:
        best = 0
    if not (in_reach or sea.scenery):
        return best
    chosen = best
    perfect = sum([each for _, each in in_reach if each > 0])  # No other turn can beat it.
    for turn in _turns_to_try(best, in_reach, most, bool(sea.scenery)):
        end, worth = rect(half, turn * RADIANS), 0.0
        if sea.scenery and sea.clip((point(middle), point(middle + bow * end)), me.layer)[1]:
            worth = -0.2
        else:
            for seen, each in in_reach:
                if abs(seen - end) <= blast:
                    worth += each
        if worth == perfect and (worth or turn == best):
            return turn
        if worth > most_worth or (worth == most_worth and turn == best):
            chosen, most_worth = turn, worth
    return chosen


def _turns_to_try(
    onward: float, in_reach: list[tuple[complex, float]], most: float, scenery: bool
) -> Iterator[float]:
    """Straight, onward, at each foe, between two of them, and to either side to avoid the rest."""
    yield from (0, onward) if onward else (0,)
    turns = [_towards(seen, most) for seen, each in in_reach if each > 0][:4]
    yield from turns
    if len(turns) > 1:
        yield round((turns[0] + turns[1]) / 2)
    if scenery or len(turns) < len(in_reach):
        yield from (-most / 2, most / 2, -most, most)


def _look_out(
    picture: Picture, middle: complex, bow: complex, half: float
) -> tuple[list[tuple[complex, float]], complex]:
    """From the mid-point: who a blast could catch and their worth, and the foe for next move."""
    blast, late = picture.blast, picture.late_blast
    in_reach, onward, least = [], 0j, inf
    reach, next_end = half + blast, complex(3 * half)
    for blip in picture.around(middle + bow * 2 * half, 4 * half + blast):
        seen = ((blip.at + blip.velocity if late else blip.at) - middle) / bow
        if abs(seen) <= reach:
            in_reach.append((seen, blip.worth or -0.1))
        if blip.worth > 0.0:
            seen += blip.velocity / bow
            if (miss := abs(seen - next_end)) < least:
                onward, least = seen, miss
    return in_reach, onward


def _towards(seen: complex, most: float) -> float:
    return clamp(round(phase(seen) / RADIANS), -most, most)
