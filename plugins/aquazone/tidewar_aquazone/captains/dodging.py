"""How the tactician keeps out of the way of missiles, and of other plugins' ordnance."""

from math import cos, dist, radians, sin
from typing import NamedTuple

import tidewar as tw
from tidewar_aquazone.captains.tune import P
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.movement import POINT, plot
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, WriteOrders

_CELL = 64.0


class Threat(NamedTuple):
    """Part of a ring round (x, y), facing (east, north), in which it is bad to end a move."""

    x: float
    y: float
    east: float
    north: float
    inner: float
    outer: float
    cos_arc: float
    harm: float


def safest(
    view: tw.View, me: tw.Contact, can: WriteOrders, plan: Helm, aim: tw.Point, options: AquaZone
) -> Helm:
    """The plan if it is safe, or else the best trade of danger against keeping the bow on `aim`."""

    threats = _threats_near(view, me, options) if P["DODGE"] else ()
    start, facing, thrust = me.at, me.heading, can.thrust
    shot = 1.0 * can.ready + 0.2

    def cost(helm: Helm) -> float:
        speed, heading = can.speed + helm.change, facing + POINT * helm.turn
        path = plot(start, facing, speed, helm.turn)
        total = pilot.peril(view, me, path, heading, speed, thrust) + _harm(path[1], threats)
        if helm is plan:
            return total
        return total + 0.1 + shot * min(1, (abs(tw.turn_towards(path[1], heading, aim)) / 45) ** 2)

    danger = cost(plan)
    if not danger:
        return plan
    helms = pilot.legal_helms(can, options) if danger >= 50 else _extremes(can, plan)
    best = min(helms, key=cost, default=plan)
    return best if cost(best) < danger else plan


def _extremes(can: WriteOrders, plan: Helm) -> list[Helm]:
    """Full ahead and full astern on the planned turn, and hard over either way."""
    helms = []
    turn = max(-can.most_turn, min(can.most_turn, plan.turn))
    for each in (turn,) if can.ready else {turn: 0, -can.most_turn: 0, can.most_turn: 0}:
        spare = can.thrust - abs(each)
        helms.append(Helm(max(0, min(spare, can.top_speed - can.speed)), each))
    if can.speed:
        helms.append(Helm(-min(can.speed, can.thrust - abs(turn)), turn))
    return helms


def _harm(point: tw.Point, threats: list[Threat]) -> float:
    total, (x, y) = 0.0, point
    for origin_x, origin_y, east, north, inner, outer, cos_arc, harm in threats:
        gap = dist(point, (origin_x, origin_y))
        if (
            inner <= gap <= outer
            and (x - origin_x) * east + (y - origin_y) * north >= gap * cos_arc
        ):
            total += harm
    return total


def _threats_near(view: tw.View, me: tw.Contact, options: AquaZone) -> list[Threat]:
    """The side plots all ordnance once a turn, filed by the squares of sea that it threatens."""
    turn, squares = view.memory.get("aquazone.threats", (0, {}))
    if turn != view.turn:
        squares = {}
        for thing in view.objects:
            if threat := _threat(view, thing, options):
                reach = threat.outer + options.top_speed
                for column in _squares(threat.x, reach):
                    for row in _squares(threat.y, reach):
                        squares.setdefault((column, row), []).append(threat)
        view.memory["aquazone.threats"] = view.turn, squares
    x, y = me.at
    return squares.get((x // (2 * _CELL), y // (2 * _CELL)), [])  # type: ignore[no-any-return]


def _squares(centre: float, reach: float) -> range:
    return range(int((centre - reach) // (2 * _CELL)), int((centre + reach) // (2 * _CELL)) + 1)


def _threat(view: tw.View, thing: tw.Contact, options: AquaZone) -> Threat | None:
    tags, speed, blast = thing.tags, thing.speed, options.blast_radius
    if "heat" in tags:
        if options.seeker_targets == "enemies" and thing.side == view.side:
            return None
        inner, outer, arc, harm = 0.0, speed, options.seeker_arc, 0.67
    elif "guided" in tags:
        if thing.side == view.side:
            return None
        if options.guided_blast == "after_moves":
            inner, outer, arc, harm = 0.85 * speed - blast, speed + blast, 50.0, 0.7
        elif view.near(thing.expected_at(1), blast):
            return None  # It will have exploded before we move.
        else:
            inner, outer, arc, harm = 1.6 * speed - blast, 2 * speed + blast, 60.0, 0.7
    elif thing.kind == "ordnance" and thing.weapons:
        inner, outer, arc, harm = 0.0, speed + thing.weapons[0].range + 1, 180.0, 1.0
    else:
        return None
    heading = radians(thing.heading)
    return Threat(*thing.at, sin(heading), cos(heading), inner, outer, cos(radians(arc)), harm)
