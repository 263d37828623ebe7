"""The tactician's fire phase: which tubes, at whom, and how fast."""

from cmath import phase, rect
from dataclasses import dataclass
from typing import cast

import tidewar as tw
from tidewar.captains import TIE
from tidewar_aquazone.captains.picture import RADIANS, Blip, Picture, allowed, clamp, point
from tidewar_aquazone.orders import Fire, LaunchMissiles
from tidewar_aquazone.types import Dsv

_MOST_TARGETS = 3
_ENOUGH = 1.3
"""Fire stays on one target until it expects this many times the damage that would finish it."""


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
    blips = picture.around(me.at + me.bow * reach / 2, reach / 2)
    foes = [it for it in blips if it.worth > 0.0 and ((it.at - me.at) / me.bow).real > 0]
    foes.sort(key=lambda foe: -1 if foe.prize else abs(foe.at - me.at))
    dice = cast("Dsv", contact.type).damage_dice(options)
    shots: dict[str, list[Shot]] = {}
    orders: list[tw.Order] = []
    for tube, warhead in can.tubes if foes else ():
        if warhead not in shots:
            if warhead == "guided":
                aim, targets = _guided_shot, foes[:_MOST_TARGETS]
            else:  # A seeker turns to the nearest, whichever it is meant for.
                aim, targets = _heat_shot, foes[:1]
            shots[warhead] = [it for foe in targets if (it := aim(picture, me, foe, blips, can))]
        best, most = None, 0.0
        for shot in shots[warhead]:
            promised = shot.target.promised
            worth = shot.worth * (1 if not promised else 2 if promised < _ENOUGH else 0)
            if worth > most:
                best, most = shot, worth
        if best:
            foe = best.target
            boxes = dice * picture.mean_boxes("missile", foe.contact.armour)
            foe.promised += boxes * (1 if warhead == "guided" else 0.6) / foe.boxes_left
            orders.append(Fire(tube, best.speed))
    if me.velocity or any(shots.values()):
        picture.baulked.discard(contact.name)
    else:
        picture.baulked.add(contact.name)
    return allowed(view, contact, orders)


def _guided_shot(
    picture: Picture, me: Blip, foe: Blip, blips: list[Blip], can: LaunchMissiles
) -> Shot | None:
    """A speed that ends one of the missile's moves on the foe: the sooner the surer."""
    blast, fastest, lead = picture.blast, can.fastest, picture.late_blast + (not foe.native)
    target = (foe.at + foe.velocity * lead - me.at) / me.bow
    if abs(target) <= 2 * fastest + blast:
        shot = _sure_shot(picture, me, foe, blips, can, target, 0.5 if lead else TIE)
        if shot:
            return shot
    # Strangers are too hard to lead for a long shot to be worth a missile.
    if not foe.native:
        return None
    drift = foe.velocity / me.bow
    for moves in (2, 3)[: picture.options.missile_life - 1]:
        target += drift
        gap, off = abs(target), abs(phase(target))
        legs = moves + 1 - 0.4 * off  # A missile that has to turn covers less ground.
        if off > 0.4 * moves or gap > legs * fastest + blast - 1:
            continue
        speed = clamp(round(gap / legs), can.slowest, fastest)
        if speed <= blast or abs(gap - legs * speed) > blast:
            continue
        end, first_stop = me.at + me.bow * target, me.at + me.bow * 2 * speed
        for blip in blips:
            if blip.worth < 0.0 and (
                abs(blip.at - end) <= blast or abs(blip.at - first_stop) <= blast
            ):
                return None
        clear = _is_open(picture, me, 2 * speed, end)
        return Shot(foe.worth / moves, speed, foe) if clear else None
    return None


def _sure_shot(
    picture: Picture,
    me: Blip,
    foe: Blip,
    blips: list[Blip],
    can: LaunchMissiles,
    target: complex,
    margin: float,
) -> Shot | None:
    """A shot that explodes on the missile's first move, long or short if a friend is near."""
    blast, most = picture.blast, picture.options.guided_turn * RADIANS
    slowest = max(can.slowest, int(blast / 1.8) + 1)  # Any slower catches the launcher.
    legs = 2 - clamp(0.8 * abs(phase(target)), 0.0, 0.2)
    usual = clamp(round(abs(target) / legs), slowest, can.fastest)
    for speed in (usual, usual + 2, usual - 2):
        if slowest <= speed <= can.fastest:
            end = 1.5 * speed + rect(speed / 2, clamp(phase(target - 1.5 * speed), -most, most))
            if abs(target - end) > blast - margin:
                return None
            end, worth = me.at + me.bow * end, foe.worth
            for blip in blips:
                if blip is not foe and abs(blip.at - end) <= blast:
                    worth += blip.worth
            if worth > 0 and _is_open(picture, me, 1.5 * speed, end):
                return Shot(worth, speed, foe)
    return None


def _heat_shot(
    picture: Picture, me: Blip, foe: Blip, blips: list[Blip], can: LaunchMissiles
) -> Shot | None:
    """A speed that leaves the foe deep in the seeker's reach, with no friend nearer."""
    options = picture.options
    edge = rect(1.0, clamp(options.seeker_arc, 1.0, 89.0) * RADIANS)
    middle = 1 / (1 + edge.imag)  # The point furthest from the edges of a wedge of radius 1.
    slowest = max(can.slowest, round(abs(me.velocity) / 2), 3)
    swerve = foe.contact.thrust if foe.native else 0
    first, drift = (foe.at + foe.velocity - me.at) / me.bow, foe.velocity / me.bow / 2
    for moves in (1, 2, 3)[: options.missile_life]:
        target = first + drift * (moves - 1)
        speed = clamp(round(abs(target) / (moves + middle)), min(slowest, can.fastest), can.fastest)
        seen, last_run = first - speed, abs(target - speed) - (moves - 1) * speed
        in_arc = seen.real * edge.imag - abs(seen.imag) * edge.real
        inside = min(in_arc, last_run * edge.imag, speed - last_run)
        if inside >= 0:
            break
    else:
        return None
    if not _is_open(picture, me, speed, foe.at):
        return None
    for blip in blips if options.seeker_targets == "any" else ():
        if blip.worth < 0.0 and blip is not me:
            other = (blip.at + blip.velocity - me.at) / me.bow - speed
            draws = blip.worth < -5 or abs(other) < abs(seen) + 3
            if draws and abs(phase(other)) < (options.seeker_arc + 10) * RADIANS:
                return None
    return Shot(foe.worth * min(1, (1 + inside) / (1 + swerve)) / moves, speed, foe)


def _is_open(picture: Picture, me: Blip, straight: float, end: complex) -> bool:
    """Whether a missile can run straight ahead, and then to `end`, without meeting scenery."""
    sea = picture.view.sea
    if not sea.scenery:
        return True
    path = point(me.at), point(me.at + me.bow * straight), point(end)
    return sea.is_clear(path, me.contact.layer)
