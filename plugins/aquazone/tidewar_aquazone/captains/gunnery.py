"""The tactician's fire phase: which tubes, at whom, and how fast."""

from cmath import phase, rect
from dataclasses import dataclass

import tidewar as tw
from tidewar.captains import TIE
from tidewar_aquazone.captains.blips import RADIANS, Blip, clamp, point
from tidewar_aquazone.captains.picture import Picture
from tidewar_aquazone.decisions import LaunchMissiles
from tidewar_aquazone.orders import Fire

_MOST_TARGETS = 3
_ENOUGH = 1.3
"""Fire stays on one target until it expects this many times the damage that would finish it."""


@dataclass(slots=True)
class Shot:
    """A launch at `speed`, and the `chance` that it does its damage."""

    worth: float
    speed: int
    target: Blip
    chance: float = 1.0
    harm: float = 0.0
    """The share of its target that it should take. It is worked out when first fired."""


def launch(view: tw.View, contact: tw.Contact, can: LaunchMissiles) -> list[tw.Order]:
    """Give each tube its best shot, and spread the fire once a target should be finished."""
    picture = Picture.of(view, after_moves=True)
    me, options = picture[contact], picture.options
    reach = (options.missile_life + 1) * can.fastest + picture.blast
    near = picture.foes_around(me.at + me.bow * can.fastest, reach - can.fastest)
    foes = [it for it in near if ((it.at - me.at) / me.bow).real > 0]
    if len(foes) > 1:
        foes.sort(key=lambda foe: -1 if foe.prize else abs(foe.at - me.at))
    shots: dict[str, list[Shot]] = {}
    orders: list[tw.Order] = []
    if foes and me.dsv:
        dice = me.dsv.damage_dice(options)
        for tube, warhead in can.tubes:
            if warhead not in shots:
                aim = _guided_shots if warhead == "guided" else _heat_shots
                shots[warhead] = aim(picture, me, foes, can)
            if not (shot := _best(shots[warhead])):
                continue
            order = Fire(tube, shot.speed)
            if not view.restricted or _make_lawful(view, contact, can, order):
                shot.harm = shot.harm or shot.chance * dice * picture.harm(shot.target, "missile")
                shot.target.promised += shot.harm
                orders.append(order)
    if me.velocity or any(shots.values()):
        picture.baulked.discard(contact.name)
    else:
        picture.baulked.add(contact.name)
    return orders


def _make_lawful(view: tw.View, me: tw.Contact, can: LaunchMissiles, order: Fire) -> bool:
    """Change a shot's speed a little if a plugin forbids it. Returns whether it may be fired."""
    wanted = order.speed
    for change in (0, -1, 1, -2, 2):
        order.speed = clamp(wanted + change, can.slowest, can.fastest)
        if not view.forbids(me, order):
            return True
    return False


def _best(shots: list[Shot]) -> Shot | None:
    """The best shot. A target already under fire counts double, until enough is aimed at it."""
    best, most = None, 0.0
    for shot in shots:
        promised = shot.target.promised
        worth = shot.worth * (1 if not promised else 2 if promised < _ENOUGH else 0)
        if worth > most:
            best, most = shot, worth
    return best


def _guided_shots(picture: Picture, me: Blip, foes: list[Blip], can: LaunchMissiles) -> list[Shot]:
    """Sure shots at the first few foes, or long ones if there are none."""
    foes, reach, shots = foes[:_MOST_TARGETS], 2 * can.fastest + picture.blast, []
    for foe in foes:
        lead = picture.late_blast + (not foe.native)
        target = (foe.at + foe.velocity * lead - me.at) / me.bow
        margin = 0.5 if lead else TIE
        if abs(target) <= reach and (shot := _sure_shot(picture, me, foe, can, target, margin)):
            shots.append(shot)
    return shots or [shot for foe in foes if (shot := _long_shot(picture, me, foe, can))]


def _long_shot(picture: Picture, me: Blip, foe: Blip, can: LaunchMissiles) -> Shot | None:
    """A speed that ends one of the missile's later moves on the foe: the sooner the surer."""
    blast, fastest, drift = picture.blast, can.fastest, foe.velocity / me.bow
    target = (foe.at - me.at) / me.bow + drift * picture.late_blast
    latest = 3 if foe.native else 2  # A stranger is too hard to lead for longer.
    for moves in range(2, min(latest, picture.options.missile_life) + 1):
        target += drift
        gap, off = abs(target), abs(phase(target))
        legs = moves + 1 - 0.4 * off  # A missile that has to turn covers less ground.
        if off > 0.4 * moves or gap > legs * fastest + blast - 1:
            continue
        speed = clamp(round(gap / legs), can.slowest, fastest)
        if speed <= blast or abs(gap - legs * speed) > blast:
            continue
        end, first_stop = me.at + me.bow * target, me.at + me.bow * 2 * speed
        for it in picture.spared((end + first_stop) / 2, abs(end - first_stop) / 2 + blast):
            if abs(it.at - end) <= blast or abs(it.at - first_stop) <= blast:
                return None
        clear = _is_open(picture, me, 2 * speed, end)
        return Shot(foe.worth / moves, speed, foe) if clear else None
    return None


def _sure_shot(
    picture: Picture, me: Blip, foe: Blip, can: LaunchMissiles, target: complex, margin: float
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
            for blip in picture.around(end, blast):
                if blip is not foe and abs(blip.at - end) <= blast:
                    worth += blip.worth
            if worth > 0 and _is_open(picture, me, 1.5 * speed, end):
                return Shot(worth, speed, foe)
    return None


def _heat_shots(picture: Picture, me: Blip, foes: list[Blip], can: LaunchMissiles) -> list[Shot]:
    """A speed that leaves the foe deep in the seeker's reach, with no friend nearer."""
    options, foe = picture.options, foes[0]  # It turns to the nearest, whichever it is meant for.
    edge = rect(1.0, clamp(options.seeker_arc, 1.0, 89.0) * RADIANS)
    middle = 1 / (1 + edge.imag)  # The point furthest from the edges of a wedge of radius 1.
    slowest = min(max(can.slowest, round(abs(me.velocity) / 2), 3), can.fastest)
    first, drift = (foe.at + foe.velocity - me.at) / me.bow, foe.velocity / me.bow / 2
    for moves in (1, 2, 3)[: options.missile_life]:
        target = first + drift * (moves - 1)
        speed = clamp(round(abs(target) / (moves + middle)), slowest, can.fastest)
        seen, last_run = first - speed, abs(target - speed) - (moves - 1) * speed
        if 0 <= last_run <= speed and seen.real * edge.imag >= abs(seen.imag) * edge.real:
            break
    else:
        return []
    if not _is_open(picture, me, speed, foe.at):
        return []
    near = picture.spared(me.at + me.bow * speed, options.missile_life * speed + abs(seen))
    for blip in near if options.seeker_targets == "any" else ():
        if blip is not me:
            other = (blip.at + blip.velocity - me.at) / me.bow - speed
            draws = blip.worth < -5 or abs(other) < abs(seen) + 3
            if draws and abs(phase(other)) < (options.seeker_arc + 10) * RADIANS:
                return []
    return [Shot(foe.worth, speed, foe, 0.6)]


def _is_open(picture: Picture, me: Blip, straight: float, end: complex) -> bool:
    """Whether a missile can run straight ahead, and then to `end`, without meeting scenery."""
    sea = picture.view.sea
    if not sea.scenery:
        return True
    path = point(me.at), point(me.at + me.bow * straight), point(end)
    return sea.is_clear(path, me.contact.layer)
