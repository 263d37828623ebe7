"""Choosing a speed and turn: staying on the table, and getting to a waypoint."""

from math import cos, dist, radians

import tidewar as tw
from tidewar_aquazone.movement import POINT, plot
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, WriteOrders


def legal_helms(can: WriteOrders, options: AquaZone) -> list[Helm]:
    """Every speed change and turn that the rules allow."""
    helms = [
        Helm(change, turn)
        for turn in range(-can.most_turn, can.most_turn + 1)
        for change in range(
            -min(can.speed, can.thrust - abs(turn)),
            max(0, min(can.top_speed - can.speed, can.thrust - abs(turn))) + 1,
        )
    ]
    if options.free_pivot and not can.speed:
        helms += [Helm(0, turn) for turn in range(-5, 7) if abs(turn) > can.most_turn]
    return helms


def run_on(speed: float, thrust: int, down_to: float = 0) -> float:
    """The inches covered, after this move, in braking to a speed as hard as possible."""
    if not thrust:
        return 3 * speed
    inches = 0.0
    while speed > down_to:
        speed = max(0, speed - thrust)
        inches += speed
    return inches


def is_safe(view: tw.View, me: tw.Contact, can: WriteOrders, helm: Helm) -> bool:
    """Whether a move misses the scenery, and leaves room to stop on the table."""
    speed = can.speed + helm.change
    path = plot(me.at, me.heading, speed, helm.turn)
    return not peril(view, me, path, me.heading + POINT * helm.turn, speed, can.thrust)


def peril(
    view: tw.View,
    me: tw.Contact,
    path: tuple[tw.Point, tw.Point],
    heading: float,
    speed: float,
    thrust: int,
    leaving: str | None = None,
) -> float:
    """0 for a safe move, and more the surer it is to end badly. `leaving` is an edge to ignore."""
    sea, end, danger = view.sea, path[1], 0.0
    if sea.edges == "withdraw":
        if sea.edge_crossed(end) not in (None, leaving):
            danger += 1000 + dist(end, sea.clamp(end))
        elif speed > thrust:
            stop = tw.ahead(end, heading, run_on(speed, thrust))
            if sea.edge_crossed(stop) not in (None, leaving):
                danger += 100 + 10 * dist(stop, sea.clamp(stop))
    if sea.scenery and speed and sea.clip((me.at, *path), me.layer)[1]:
        danger += 50
    return danger


def make_for(view: tw.View, me: tw.Contact, can: WriteOrders, goal: tw.Waypoint) -> Helm:
    """The order that best closes on a waypoint, round any scenery, slow enough to stop there."""
    leaving = view.sea.edge_crossed(goal.at)
    corner = view.sea.way_round(me.at, goal.at, me.layer)
    if corner != goal.at:
        goal = tw.Waypoint(corner)
    start, facing = me.at, me.heading

    def cost(helm: Helm) -> float:
        speed, heading = can.speed + helm.change, facing + POINT * helm.turn
        path = plot(start, facing, speed, helm.turn)
        gap = dist(path[1], goal.at)
        total = peril(view, me, path, heading, speed, can.thrust, leaving) + gap
        too_fast = 0 if goal.speed is None else max(0, speed - goal.speed)
        if gap <= goal.radius:
            return total - gap * 0.8 + 2 * too_fast - 3
        off = radians(tw.turn_towards(path[1], heading, goal.at))
        total += (1 - cos(off)) * (1 + speed / 2)
        if goal.speed is not None and too_fast:
            total += 2 * max(0, run_on(speed, can.thrust, goal.speed) - gap - goal.radius / 2)
        return total

    return min(legal_helms(can, view.rules.options(AquaZone)), key=cost)
