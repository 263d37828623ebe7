"""How the tactician steers guided missiles."""

from math import dist

import tidewar as tw
from tidewar_aquazone.captains.judgement import is_foe, worth_of_hitting
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import InFlight, Steer, SteerMissiles


def steer(view: tw.View, me: tw.Contact, can: SteerMissiles) -> list[tw.Order]:
    """Catch the most foes and the fewest friends now, or else line up for the next move."""
    options, orders = view.rules.options(AquaZone), list[tw.Order]()
    last, turn = None, 0.0
    for missile in can.missiles:
        if missile[1:] != last:  # A salvo flies as one.
            last, turn = missile[1:], _best_turn(view, missile, options)
        if turn:
            orders.append(Steer(missile.number, turn))
    return orders


def _best_turn(view: tw.View, missile: InFlight, options: AquaZone) -> float:
    side, half, heading = view.side, missile.speed / 2, missile.heading
    blast, most = options.blast_radius, options.guided_turn
    late = options.guided_blast == "after_moves"
    middle = tw.ahead(missile.at, heading, half)
    in_reach = [
        (other.expected_at(1) if late else other.at, worth_of_hitting(side, other))
        for other in view.near(middle, half + blast + late * options.top_speed)
        if other.layer in options.missile_layers
    ]

    def towards(point: tw.Point) -> float:
        return max(-most, min(most, round(tw.turn_towards(middle, heading, point))))

    def worth(turn: float) -> float:
        end, total = tw.ahead(middle, heading + turn, half), 0.0
        for point, each in in_reach:
            if dist(end, point) <= blast:
                total += each or -0.1
        if view.sea.scenery and view.sea.clip((middle, end), "shallow")[1]:
            return -0.2
        return total

    turns = [towards(point) for point, each in in_reach if each > 0][:4]
    if len(turns) > 1:
        turns.append(round((turns[0] + turns[1]) / 2))
    if turns:
        best = max(turns, key=worth)
        if worth(best) > 0 and all(each > 0 for _, each in in_reach):
            return best
    ahead = tw.ahead(middle, heading, 3 * half)
    foe = view.nearest(ahead, lambda it: is_foe(side, it) and it.layer in options.missile_layers)
    onward = towards(foe.expected_at(1 + late)) if foe else 0.0
    if not (in_reach or view.sea.scenery):
        return onward
    return max([onward, *turns, -most / 2, most / 2, -most, most], key=worth)
