"""How the tactician steers guided missiles."""

from collections.abc import Iterator
from itertools import chain
from math import dist, inf

import tidewar as tw
from tidewar_aquazone.captains.picture import Picture, clamp
from tidewar_aquazone.orders import InFlight, Steer, SteerMissiles

InReach = list[tuple[tw.Point, float]]
"""Where each unit is that a blast could catch, and its worth."""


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
    return orders


def _best_turn(picture: Picture, missile: InFlight, me: tw.Contact) -> float:
    sea, heading, half = picture.view.sea, missile.heading, missile.speed / 2
    middle, most = tw.ahead(missile.at, heading, half), picture.options.guided_turn
    in_reach, onward = _look_out(picture, middle, heading, half)
    best = _towards(middle, heading, onward, most) if onward else 0
    if not (in_reach or sea.scenery):
        return best
    perfect, most_worth = sum([each for _, each in in_reach if each > 0]), -inf
    for turn in chain((best,), _other_turns(middle, heading, in_reach, most, bool(sea.scenery))):
        end, worth = tw.ahead(middle, heading + turn, half), 0.0
        if sea.scenery and sea.clip((middle, end), me.layer)[1]:
            worth = -0.2
        else:
            for seen, each in in_reach:
                if dist(seen, end) <= picture.blast:
                    worth += each
        if worth == perfect:  # Every foe in reach and nothing else, which no other turn can beat.
            return turn
        if worth > most_worth:
            best, most_worth = turn, worth
    return best


def _other_turns(
    middle: tw.Point, heading: float, in_reach: InReach, most: float, scenery: bool
) -> Iterator[float]:
    """At each foe, between two of them, and to either side to avoid anything else."""
    turns = [_towards(middle, heading, seen, most) for seen, each in in_reach if each > 0][:4]
    yield from turns
    if len(turns) > 1:
        yield round((turns[0] + turns[1]) / 2)
    if scenery or len(turns) < len(in_reach):
        yield from (-most / 2, most / 2, -most, most)


def _towards(middle: tw.Point, heading: float, place: tw.Point, most: float) -> float:
    return clamp(round(tw.turn_towards(middle, heading, place)), -most, most)


def _look_out(
    picture: Picture, middle: tw.Point, heading: float, half: float
) -> tuple[InReach, tw.Point | None]:
    """From the mid-point: who a blast could catch and their worth, and the foe for next move."""
    reach, late = half + picture.blast, picture.late_blast
    in_reach, onward, least = [], None, inf
    next_end = tw.ahead(middle, heading, 3 * half)
    for blip in picture.around(next_end, 3 * half + reach):
        seen, later = (blip.next, blip.after(2)) if late else (blip.at, blip.next)
        if dist(seen, middle) <= reach:
            in_reach.append((seen, blip.worth or -0.1))
        if blip.worth > 0 and (miss := dist(later, next_end)) < least:
            onward, least = later, miss
    return in_reach, onward
