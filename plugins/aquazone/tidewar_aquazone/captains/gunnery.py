"""The tactician's fire phase: which tubes, at whom, and how fast."""

from dataclasses import dataclass
from math import cos, dist, radians, sin, tan

import tidewar as tw
from tidewar_aquazone.captains.picture import Blip, Picture, clamp
from tidewar_aquazone.orders import Fire, LaunchMissiles

_MOST_TARGETS = 3
_ENOUGH = 1.3
"""Fire is held on one target until it expects this many times the damage that would finish it."""


@dataclass(slots=True)
class Shot:
    worth: float
    speed: int
    target: Blip


def launch(view: tw.View, contact: tw.Contact, can: LaunchMissiles) -> list[tw.Order]:
    """Give each tube its best shot, and spread the fire once a target should be finished."""
    picture = Picture.of(view, after_moves=True)
    me, options = picture[contact], picture.options
    reach = (options.missile_life + 1) * can.fastest + picture.blast
    blips = picture.around(tw.ahead(me.at, me.heading, reach / 2), reach / 2)
    at, heading = me.at, me.heading
    foes = [it for it in blips if it.worth > 0 and -90 < tw.turn_towards(at, heading, it.at) < 90]
    if len(foes) > _MOST_TARGETS:
        foes = sorted(foes, key=lambda foe: dist(foe.at, at))[:_MOST_TARGETS]
    shots: dict[str, list[Shot]] = {}
    orders: list[tw.Order] = []
    for tube, warhead in can.tubes if foes else ():
        if warhead not in shots:
            aim = _guided_shot if warhead == "guided" else _heat_shot
            shots[warhead] = [it for foe in foes if (it := aim(picture, me, foe, blips, can))]
        best, most = None, 0.0
        for shot in shots[warhead]:
            promised = shot.target.promised
            worth = shot.worth * (1 if not promised else 2 if promised < _ENOUGH else 0.4)
            if worth > most:
                best, most = shot, worth
        if best:
            foe = best.target
            boxes = options.missile_dice * picture.mean_boxes("missile", foe.contact.armour)
            foe.promised += boxes * (1 if warhead == "guided" else 0.6) / foe.boxes_left
            orders.append(Fire(tube, best.speed))
    return orders


def _guided_shot(
    picture: Picture, me: Blip, foe: Blip, blips: list[Blip], can: LaunchMissiles
) -> Shot | None:
    """A speed that ends one of the missile's moves on the foe: the sooner the surer."""
    blast, fastest, lead = picture.blast, can.fastest, picture.late_blast + (not foe.native)
    target = foe.after(lead)
    if dist(me.at, target) <= 2 * fastest + blast and (
        shot := _sure_shot(picture, me, foe, blips, can, target, 0.5 if lead else 0.01)
    ):
        return shot
    # Strangers are too hard to lead for a long shot to be worth a missile.
    if not foe.native:
        return None
    for moves in (2, 3)[: picture.options.missile_life - 1]:
        target = foe.after(lead + moves - 1)
        if (gap := dist(me.at, target)) > (moves + 1) * fastest + blast:
            continue
        off = _off_the_bow(me, target)
        legs = moves + 1 - 0.4 * off  # A missile that has to turn covers less ground.
        if off > 0.4 * moves or gap > legs * fastest + blast - 1:
            continue
        speed = clamp(round(gap / legs), can.slowest, fastest)
        if speed <= blast or abs(gap - legs * speed) > blast:
            continue
        first_stop = tw.ahead(me.at, me.heading, 2 * speed)
        for blip in blips:
            if blip.worth < 0 and (
                dist(blip.at, target) <= blast or dist(blip.at, first_stop) <= blast
            ):
                return None
        clear = _is_open(picture, me, first_stop, target)
        return Shot(foe.worth / moves, speed, foe) if clear else None
    return None


def _sure_shot(
    picture: Picture,
    me: Blip,
    foe: Blip,
    blips: list[Blip],
    can: LaunchMissiles,
    target: tw.Point,
    margin: float,
) -> Shot | None:
    """A shot that explodes on the missile's first move, long or short if a friend is near."""
    blast, most = picture.blast, picture.options.guided_turn
    slowest = max(can.slowest, int(blast / 1.8) + 1)  # Any slower catches the launcher.
    legs = 2 - min(0.8 * _off_the_bow(me, target), 0.2)
    usual = clamp(round(dist(me.at, target) / legs), slowest, can.fastest)
    for speed in (usual, usual + 2, usual - 2):
        if slowest <= speed <= can.fastest:
            middle = tw.ahead(me.at, me.heading, 1.5 * speed)
            turn = clamp(tw.turn_towards(middle, me.heading, target), -most, most)
            end, worth = tw.ahead(middle, me.heading + turn, speed / 2), foe.worth
            if dist(target, end) > blast - margin:
                return None
            for blip in blips:
                if blip is not foe and dist(blip.at, end) <= blast:
                    worth += blip.worth
            if worth > 0 and _is_open(picture, me, middle, end):
                return Shot(worth, speed, foe)
    return None


def _heat_shot(
    picture: Picture, me: Blip, foe: Blip, blips: list[Blip], can: LaunchMissiles
) -> Shot | None:
    """The fastest launch that leaves the foe in the seeker's arc, with no friend nearer."""
    options, gap, off = picture.options, dist(me.at, foe.next), _off_the_bow(me, foe.next)
    edge = tan(radians(clamp(options.seeker_arc, 1.0, 89.0)))
    speed = min(can.fastest, int(gap * (cos(off) - sin(off) / edge) - foe.contact.thrust / 2))
    if speed < max(can.slowest, me.pace, gap / (options.missile_life + 1), 3):
        return None
    start = tw.ahead(me.at, me.heading, speed)
    if not _is_open(picture, me, start, foe.at):
        return None
    for blip in blips if options.seeker_targets == "any" else ():
        if blip.worth < 0 and blip is not me:
            draws = blip.worth < -5 or dist(start, blip.next) < dist(start, foe.next) + 3
            if (
                draws
                and abs(tw.turn_towards(start, me.heading, blip.next)) < options.seeker_arc + 10
            ):
                return None
    return Shot(foe.worth / (1 + gap / 50), speed, foe)


def _off_the_bow(me: Blip, place: tw.Point) -> float:
    """In radians, to either side."""
    return radians(abs(tw.turn_towards(me.at, me.heading, place)))


def _is_open(picture: Picture, me: Blip, *through: tw.Point) -> bool:
    """Whether a missile can run through these points without meeting scenery."""
    sea = picture.view.sea
    return not (sea.scenery and sea.clip((me.at, *through), me.contact.layer)[1])
