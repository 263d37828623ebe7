"""A captain who steers straight at the nearest enemy and rams. The tactician does the rest."""

from math import dist

import tidewar as tw
from tidewar_aquazone import Helm, Load, Ram, WriteOrders


def charge(view: tw.View, me: tw.Contact, can: WriteOrders) -> list[tw.Order]:
    foe = view.nearest_enemy(me.at)
    goal = view.sea.clamp(foe.expected_at(), 6) if foe else me.at
    points = round(tw.turn_towards(me.at, me.heading, goal) / 30)
    turn = max(-can.most_turn, min(can.most_turn, points))
    speed = min(can.top_speed, round(dist(me.at, goal))) if turn == points else 0
    spare = can.thrust - abs(turn)
    helm = Helm(max(-spare, min(spare, speed - can.speed)), turn)
    ram = [Ram(foe.name)] if foe and dist(me.at, foe.at) <= 2 * can.top_speed else []
    return [helm, *ram, *(Load(tube, "heat") for tube in can.loadable)]


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["aquazone"])


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain]:
    return [tw.Captain("berserker", {WriteOrders: charge}, "Rams the nearest enemy")]
