"""A plain close-and-fire captain for AquaZone, as a yardstick for the tactician.

tidewar sim aquazone-duel --plugin benchmarks/plain_aquazone.py \
    --set sides.dsec.captain=plain_aquazone
"""

from math import dist

import tidewar as tw
import tidewar_aquazone as az


def _limited(value: float, most: int) -> int:
    return max(-most, min(most, round(value)))


def close(view: tw.View, me: tw.Contact, can: az.WriteOrders) -> list[tw.Order]:
    """Turn to the nearest enemy, close on it, reload, and ram if it is near."""
    foe = view.nearest_enemy(me.at)
    if foe is None:
        return [az.Helm(-min(can.speed, can.thrust))]
    gap = dist(me.at, foe.at)
    turn = _limited(tw.turn_towards(me.at, me.heading, foe.at) / 30, can.most_turn)
    wanted = min(can.top_speed, 8 if gap > 30 else 3)
    orders: list[tw.Order] = [az.Helm(_limited(wanted - can.speed, can.thrust - abs(turn)), turn)]
    orders += [az.Load(tube, "guided" if tube % 2 else "heat") for tube in can.loadable]
    return [*orders, az.Ram(foe.name)] if gap < 10 else orders


def fire(view: tw.View, me: tw.Contact, can: az.LaunchMissiles) -> list[tw.Order]:
    """Fire everything at the nearest enemy when it is ahead and within two moves of a missile."""
    foe = view.nearest_enemy(me.at)
    if foe is None or dist(me.at, foe.at) > 40 or not tw.in_arc(me.at, me.heading, 45, foe.at):
        return []
    speed = min(can.fastest, max(can.slowest, 4, round(dist(me.at, foe.at) / 2)))
    return [az.Fire(tube, speed) for tube, _ in can.tubes]


def steer(view: tw.View, me: tw.Contact, can: az.SteerMissiles) -> list[tw.Order]:
    """Turn each missile towards the enemy nearest to it."""
    orders: list[tw.Order] = []
    for missile in can.missiles:
        middle = tw.ahead(missile.at, missile.heading, missile.speed / 2)
        if foe := view.nearest_enemy(middle):
            turn = tw.turn_towards(middle, missile.heading, foe.at)
            orders.append(az.Steer(missile.number, _limited(turn, 60)))
    return orders


def repair(view: tw.View, me: tw.Contact, can: az.RepairSystems) -> list[tw.Order]:
    """Everyone works on whatever was lost first."""
    return [az.Repair(can.lost[0])]


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["aquazone"])


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain]:
    tactics: dict[type[tw.Decision], tw.Tactic] = {
        az.WriteOrders: close,
        az.LaunchMissiles: fire,
        az.SteerMissiles: steer,
        az.RepairSystems: repair,
    }
    return [tw.Captain("plain_aquazone", tactics, "Closes and fires")]
