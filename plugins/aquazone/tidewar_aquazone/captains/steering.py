"""How the tactician steers guided missiles."""

from cmath import phase, rect

import tidewar as tw
from tidewar_aquazone.captains.picture import RADIANS, Picture, point
from tidewar_aquazone.orders import InFlight, Steer, SteerMissiles


def steer(view: tw.View, me: tw.Contact, can: SteerMissiles) -> list[tw.Order]:
    """Catch the most foes and the fewest friends now, or else line up for the next move."""
    picture = Picture.of(view)
    orders: list[tw.Order] = []
    last, turn = None, 0.0
    for missile in can.missiles:
        if missile[1:] != last:  # A salvo flies as one.
            last, turn = missile[1:], _best_turn(picture, missile, me)
        if turn:
            orders.append(Steer(missile.number, turn))
    return orders


def _best_turn(picture: Picture, missile: InFlight, me: tw.Contact) -> float:
    options, (_, (x, y), heading, speed, _) = picture.options, missile
    blast, most, late = options.blast_radius, options.guided_turn, options.guided_blast != "at_once"
    half, bow = speed / 2, rect(1, heading * RADIANS)
    middle, scenery = complex(y, x) + bow * half, picture.view.sea.scenery
    in_reach, onward, least = [], 0j, 1e18
    for blip in picture.around(middle + bow * speed, 2 * speed + blast):
        seen = ((blip.at + blip.velocity if late else blip.at) - middle) / bow
        if abs(seen) <= half + blast:
            in_reach.append((seen, blip.worth or -0.1))
        elif blip.worth > 0:
            seen += blip.velocity / bow
            if (miss := abs(seen - 3 * half)) < least:
                onward, least = seen, miss

    def towards(seen: complex) -> float:
        turn = round(phase(seen) / RADIANS)
        return most if turn > most else -most if turn < -most else turn

    if not (in_reach or scenery):
        return towards(onward)

    def worth(turn: float) -> float:
        end, total = rect(half, turn * RADIANS), 0.0
        if scenery and picture.view.sea.clip((point(middle), point(middle + bow * end)), me.layer)[1]:
            return -0.2
        for seen, each in in_reach:
            if abs(seen - end) <= blast:
                total += each
        return total

    turns = [towards(seen) for seen, each in in_reach if each > 0][:4]
    if len(turns) == len(in_reach) == 1 and worth(turns[0]) > 0:
        return turns[0]
    must_avoid = scenery or len(turns) < len(in_reach)
    if len(turns) > 1:
        turns.append(round((turns[0] + turns[1]) / 2))
    if must_avoid:
        turns += [-most / 2, most / 2, -most, most]
    return max([towards(onward), *turns], key=worth)
