"""The tactician's written orders."""

from cmath import phase
from typing import cast

import tidewar as tw
from tidewar.captains import HOSTILE, prize
from tidewar_aquazone.captains import dodging, pilot, ramming
from tidewar_aquazone.captains.picture import RADIANS, Blip, Picture, allowed, clamp, place, point
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.components import Warhead
from tidewar_aquazone.orders import Helm, Load, Ram, WriteOrders
from tidewar_aquazone.rules.movement import POINT
from tidewar_aquazone.types import Animal, Dsv


def write_orders(view: tw.View, contact: tw.Contact, can: WriteOrders) -> list[tw.Order]:
    """Serve the objective if there is one, and otherwise fight the nearest foe."""
    picture = Picture.of(view)
    me, options, armed = picture[contact], picture.options, bool(can.ready or can.loadable)
    if view.side is None and isinstance(contact.type, Animal) and HOSTILE not in contact.tags:
        return [_wander(picture, me, can).helm]
    layers = picture.layers if armed else options.ram_layers
    foe, goal = picture.nearest_foe(me.at, layers), None
    if view.has_objectives:
        goal, wanted = view.waypoint(contact), prize(view, layers)
        foe = picture[wanted] if wanted else foe
    ram = foe is not None and ramming.pays(picture, me, foe, can, armed)
    if goal is not None:
        move = pilot.make_for(view, me, can, goal)
    elif foe is None:
        move = _search(view, me, can)
    elif ram and not armed:
        move = ramming.run_at(picture, me, can, foe)
    else:
        move = _fight(picture, me, can, foe, armed)
    if view.restricted and not view.allows(contact, move.helm):
        move = _next_best(picture, me, can, move)
    orders: list[tw.Order] = [Helm(move.change, move.turn)] if move.change or move.turn else []
    if can.loadable:
        warhead = _choose_warhead(picture, me, foe)
        orders += [Load(tube, warhead) for tube in can.loadable]
    if ram and foe is not None and ramming.may_reach(picture, me.at + me.bow * move.end, foe):
        orders.append(Ram(foe.contact.name))
    return allowed(view, contact, orders)


def _next_best(picture: Picture, me: Blip, can: WriteOrders, banned: Track) -> Track:
    """The allowed move that is most like one that another plugin forbids."""
    moves = pilot.legal_tracks(can, picture.options)
    moves = tuple(move for move in moves if picture.view.allows(me.contact, move.helm))
    return min(moves, key=lambda it: abs(it.end + it.bow - banned.end - banned.bow), default=banned)


def _fight(picture: Picture, me: Blip, can: WriteOrders, foe: Blip, armed: bool) -> Track:
    """Keep the bow on where the foe will be, and close to where our missiles cannot miss."""
    view, options, speed = picture.view, picture.options, can.speed
    aim = foe.at + foe.velocity
    if view.sea.scenery and view.sea.clip((point(me.at), point(aim)), me.contact.layer)[1]:
        return pilot.make_for(view, me, can, tw.Waypoint(view.sea.clamp(point(aim)), 0, can.thrust))
    aim = (aim - me.at) / me.bow
    wanted = clamp(_closing_speed(me, foe, abs(aim)), 0, can.top_speed) if armed else 0
    turn = round(phase(aim - min(wanted, speed) / 2) / (POINT * RADIANS))
    most = can.most_turn
    if not speed and options.free_pivot and (not wanted or abs(turn) > most):
        plan = pilot.track(0, 0, turn)
    else:
        if abs(turn) > most:
            wanted = 0 if abs(turn) > most + 1 and options.free_pivot else wanted
            turn = clamp(turn, -most, most)
        spare = can.thrust - abs(turn)
        plan = pilot.track(speed, clamp(wanted - speed, -spare, spare), turn)
    return dodging.safest(picture, me, can, plan, aim)


def _closing_speed(me: Blip, foe: Blip, gap: float) -> int:
    """Rush our own kind, to get the first sure volley. Let a stranger that we outrange come on."""
    sure = me.contact.weapons[0].range
    beyond = gap - sure + 2
    if beyond <= 0:
        return 0
    if foe.native or any(weapon.range >= sure for weapon in foe.contact.weapons):
        return int(beyond) + 1
    return 1 + int(max(0, beyond - sure * 0.75) / 2)


def _choose_warhead(picture: Picture, me: Blip, foe: Blip | None) -> Warhead:
    """Guided missiles are surer, unless the target can slip their blast."""
    carries = cast("Dsv", me.contact.type).carries
    if carries != "any":
        return carries
    if foe is None or not foe.native:
        return "guided" if picture.blast >= 2 else "heat"
    swerve = foe.contact.thrust if picture.late_blast else 1
    return "guided" if swerve <= picture.blast else "heat"


def _search(view: tw.View, me: Blip, can: WriteOrders) -> Track:
    """With no foe in sight, sweep the table from one random spot to the next."""
    key, sea = ("aquazone.search", me.contact.name), view.sea
    spot = view.memory.get(key, point(me.at))
    if abs(place(spot) - me.at) < 8:
        across, up = view.dice.between(0.2, 0.8), view.dice.between(0.2, 0.8)
        spot = view.memory[key] = across * sea.width, up * sea.height
    return pilot.make_for(view, me, can, tw.Waypoint(spot, 4, can.thrust))


def _wander(picture: Picture, me: Blip, can: WriteOrders) -> Track:
    """AZ-H3: a peaceful animal idles along at no more than its thrust, turning at random."""
    moves = [it for it in pilot.legal_tracks(can, picture.options) if 0 < it.speed <= can.thrust]
    return pilot.any_safe(picture.view, me, can, moves)
