"""The tactician's fire phase: which tubes, at whom, and how fast."""

from math import atan2, cos, degrees, dist, hypot, radians, sin

import tidewar as tw
from tidewar_aquazone.captains.tune import P
from tidewar_aquazone.captains.judgement import (
    boxes_left,
    is_foe,
    mean_boxes,
    position_after,
    worth_of_hitting,
)
from tidewar_aquazone.craft import Craft
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Fire, LaunchMissiles

Shot = tuple[float, int, tw.Contact]
"""What a launch is worth, its speed, and its target."""


def launch(view: tw.View, me: tw.Contact, can: LaunchMissiles) -> list[tw.Order]:
    """Give each tube its best shot, and spread fire once a target should be finished."""

    options = view.rules.options(AquaZone)
    reach = 2 * can.fastest + options.blast_radius
    ahead = view.near(tw.ahead(me.at, me.heading, reach * 0.8), reach * 0.9)
    others = [each for each in ahead if each.layer in options.missile_layers and each is not me]
    foes = [each for each in others if is_foe(me.side, each)]
    if not foes:
        return []
    if len(foes) > 4:
        foes = sorted(foes, key=lambda foe: dist(me.at, foe.at))[:4]
    turn, promised = view.memory.get("aquazone.promised", (0, {}))
    if turn != view.turn:
        view.memory["aquazone.promised"] = _, promised = view.turn, {}
    shots: dict[str, list[Shot]] = {}
    orders: list[tw.Order] = []
    for tube, warhead in can.tubes:
        if warhead not in shots:
            aim = _guided_shot if warhead == "guided" else _heat_shot
            found = [aim(view, me, foe, others, can, options) for foe in foes]
            shots[warhead] = [shot for shot in found if shot]
        best, most = None, 0.0
        for worth, speed, foe in shots[warhead]:
            owed = promised.get(foe, 0)
            worth *= (1.2 if owed < P["OVER"] * boxes_left(foe) else 0.4) if owed else 1
            if worth > most:
                best, most = (speed, foe), worth
        if best:
            speed, foe = best
            boxes = options.missile_dice * mean_boxes(view, "missile", foe.armour)
            promised[foe] = promised.get(foe, 0) + boxes * (1 if warhead == "guided" else 0.6)
            orders.append(Fire(tube, speed))
    return orders


def _guided_shot(
    view: tw.View,
    me: tw.Contact,
    foe: tw.Contact,
    others: list[tw.Contact],
    can: LaunchMissiles,
    options: AquaZone,
) -> Shot | None:
    """A speed that ends the missile's next move on the foe, or failing that the move after."""

    late, blast = options.guided_blast == "after_moves", options.blast_radius
    target = position_after(foe, late)
    gap, off = dist(me.at, target), tw.turn_towards(me.at, me.heading, target)
    if abs(off) > 75:
        return None
    margin = 0.01 if isinstance(foe.type, Craft) and not late else P["MARGIN"]
    forward, across = gap * cos(radians(off)), gap * sin(radians(off))
    safe = int(blast / 1.8) + 1  # Any slower, and the launcher is in its own blast.
    usual = max(can.slowest, min(can.fastest, max(safe, round(gap / (2 - min(abs(off), 15) / 75)))))
    for speed in (usual, usual + 2, usual - 2):
        if not max(safe, can.slowest) <= speed <= can.fastest:
            continue
        turn = degrees(atan2(across, forward - 1.5 * speed))
        turn = radians(max(-options.guided_turn, min(options.guided_turn, turn)))
        end_forward, end_across = speed * (1.5 + cos(turn) / 2), speed * sin(turn) / 2
        if hypot(forward - end_forward, across - end_across) > blast - margin:
            break
        heading = me.heading + degrees(atan2(end_across, end_forward))
        end = tw.ahead(me.at, heading, hypot(end_forward, end_across))
        worth = _blast_worth(me.side, end, others, blast)
        if dist(end, foe.at) > blast:
            worth += worth_of_hitting(me.side, foe)
        if worth > 0 and _is_open(view, me, 1.5 * speed, end):
            return worth, speed, foe
    if not P["LONG"] or options.missile_life < 2 or abs(off) > 45:
        return None
    target = position_after(foe, late + 1)
    gap = dist(me.at, target)
    speed = max(can.slowest, min(can.fastest, round(gap / (2.9 - abs(off) / 150))))
    first_stop = tw.ahead(me.at, me.heading, 2 * speed)
    if (
        speed < 2 * safe
        or abs(gap - 3 * speed) > blast
        or not _is_open(view, me, 2 * speed, target)
    ):
        return None
    if _blast_worth(me.side, first_stop, others, blast) < 0:
        return None
    worth = _blast_worth(me.side, target, [each for each in others if each is not foe], blast)
    return 0.5 * (worth_of_hitting(me.side, foe) + min(0, worth)), speed, foe


def _heat_shot(
    view: tw.View,
    me: tw.Contact,
    foe: tw.Contact,
    others: list[tw.Contact],
    can: LaunchMissiles,
    options: AquaZone,
) -> Shot | None:
    """The fastest launch that leaves the foe in the seeker's arc, with no friend nearer."""
    target = position_after(foe, 1)
    gap, off = dist(me.at, target), radians(tw.turn_towards(me.at, me.heading, target))
    arc = radians(max(1, min(89, options.seeker_arc)))
    room = gap * (cos(off) - abs(sin(off)) * cos(arc) / sin(arc)) - foe.thrust / 2
    speed = min(can.fastest, int(room))
    if speed < max(can.slowest, me.speed, gap / (options.missile_life + 0.5), 3):
        return None
    if not _is_open(view, me, speed, target):
        return None
    start = tw.ahead(me.at, me.heading, speed)
    for other in others if options.seeker_targets == "any" else ():
        if (worth := worth_of_hitting(me.side, other)) < 0:
            there = position_after(other, 1)
            in_arc = abs(tw.turn_towards(start, me.heading, there)) < options.seeker_arc + 10
            if in_arc and (worth < -5 or dist(start, there) < dist(start, target) + 3):
                return None
    return worth_of_hitting(me.side, foe) / (1 + gap / 50), speed, foe


def _blast_worth(side: str | None, at: tw.Point, others: list[tw.Contact], blast: float) -> float:
    worth = 0.0
    for other in others:
        if dist(at, other.at) <= blast:
            worth += worth_of_hitting(side, other)
    return worth


def _is_open(view: tw.View, me: tw.Contact, straight: float, end: tw.Point) -> bool:
    """Whether a missile can run straight ahead, and then to `end`, without meeting scenery."""
    if not view.sea.scenery:
        return True
    return not view.sea.clip((me.at, tw.ahead(me.at, me.heading, straight), end), me.layer)[1]
