"""The tactician's written orders."""

from cmath import phase, rect

import tidewar as tw
from tidewar.captains import HOSTILE
from tidewar_aquazone.captains import dodging, pilot, ramming
from tidewar_aquazone.captains.blips import RADIANS, Blip, clamp, place, point
from tidewar_aquazone.captains.passage import go_round, make_for
from tidewar_aquazone.captains.picture import Picture, allowed
from tidewar_aquazone.captains.pilot import Track
from tidewar_aquazone.components import Warhead
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.orders import Helm, Load, Ram
from tidewar_aquazone.types import Animal, Dsv

_SCREEN = 14
"""Inches: an escort goes no nearer than this to a foe to keep it from its charge."""


def write_orders(view: tw.View, contact: tw.Contact, can: WriteOrders) -> list[tw.Order]:
    """Serve the objective if there is one, and otherwise fight the prize or the nearest foe."""
    picture = Picture.of(view)
    me, options, armed = picture[contact], picture.options, bool(can.ready or can.loadable)
    if view.side is None and isinstance(contact.type, Animal) and HOSTILE not in contact.tags:
        return allowed(view, contact, [_wander(picture, me, can).helm])
    foe = picture.target(me.at, picture.layers if armed else options.ram_layers)
    if view.has_objectives and (goal := picture.waypoints.get(contact)):
        move = make_for(picture, me, can, goal, foe)
    elif foe is None:
        move = _search(picture, me, can)
    elif view.sea.scenery and not view.sea.is_clear((point(me.at), point(foe.at)), contact.layer):
        move = go_round(picture, me, can, foe)
    elif not armed and ramming.pays(picture, me, foe, can, armed):
        move = make_for(picture, me, can, ramming.meeting(picture, foe))
    else:
        move = _fight(picture, me, can, foe, armed)
    if view.restricted and view.forbids(contact, move.helm):
        move = _next_best(picture, me, can, move)
    orders: list[tw.Order] = [Helm(move.change, move.turn)] if move.change or move.turn else []
    if can.loadable:
        warhead = _choose_warhead(picture, me, foe)
        if view.restricted and view.forbids(contact, Load(can.loadable[0], warhead)):
            warhead = _other_warhead(me, warhead)
        orders += [Load(tube, warhead) for tube in can.loadable]
    end = me.at + me.bow * move.end
    if foe and ramming.may_reach(picture, end, foe) and ramming.pays(picture, me, foe, can, armed):
        orders.append(Ram(foe.contact.name))
    return allowed(view, contact, orders)


def _fight(picture: Picture, me: Blip, can: WriteOrders, foe: Blip, armed: bool) -> Track:
    """Keep the bow on where the foe will be, and close to where our missiles cannot miss."""
    aim, wanted = foe.at + foe.velocity, 0
    if armed and (design := me.dsv):
        gap, seekers_only = abs(aim - me.at), design.carries == "heat"
        if (seekers_only or design.missile_speed) and gap < (
            least := _least_range(picture, design, foe)
        ):
            return make_for(picture, me, can, _sea_room(picture, me, aim, least + 4), foe)
        wanted = _closing_speed(picture, me, foe, gap, seekers_only)
    if me.contact.name in picture.baulked:  # It had no shot from here, so anywhere is better.
        wanted = max(wanted, min(can.thrust, 4))
    return _head_for(picture, me, can, aim, wanted)


def _least_range(picture: Picture, design: Dsv, foe: Blip) -> float:
    """The least useful range: any nearer, a fixed speed overshoots or a seeker is sidestepped."""
    if design.carries != "heat":
        return 2 * design.missile_speed - picture.blast if design.missile_speed else 0
    if design.missile_speed:
        return design.missile_speed + 2
    return min(1.5 * foe.contact.thrust, picture.options.top_missile_speed) if foe.native else 0


def _sea_room(picture: Picture, me: Blip, foe: complex, gap: float) -> tw.Waypoint:
    """The nearest spot that is about `gap` from the foe, and on the table if any is."""
    sea, away = picture.view.sea, phase(me.at - foe or me.bow)
    spots = [
        foe + rect(gap, away + turn * RADIANS) for turn in (0, 45, -45, 90, -90, 135, -135, 180)
    ]
    spot = next((it for it in map(point, spots) if sea.clamp(it, 2) == it), point(spots[0]))
    return tw.Waypoint(sea.clamp(spot, 2), 3, 0)


def _head_for(picture: Picture, me: Blip, can: WriteOrders, aim: complex, wanted: int) -> Track:
    """Turn to a place first, and spend the thrust that is left on the speed that is wanted."""
    speed, most, pivots = can.speed, can.most_turn, picture.options.free_pivot
    aim, wanted = (aim - me.at) / me.bow, clamp(wanted, 0, can.top_speed)
    turn = pilot.points_to(aim - min(wanted, speed, abs(aim)) / 2)
    if not speed and pivots and (not wanted or abs(turn) > most):
        plan = pilot.track(0, 0, turn)
    else:
        if abs(turn) > most:
            wanted = 0 if abs(turn) > most + 1 and pivots else wanted
            turn = clamp(turn, -most, most)
        spare = can.thrust - abs(turn)
        plan = pilot.track(speed, clamp(wanted - speed, -spare, spare), turn)
    return dodging.safest(picture, me, can, plan, aim)


def _closing_speed(picture: Picture, me: Blip, foe: Blip, gap: float, seekers_only: bool) -> int:
    """The speed to close at: fast on AquaZone's units, to get the first sure volley. Another
    ruleset's unit that we outrange is left to come on, unless it is the prize or near our charge.
    """
    sure = me.contact.weapons[0].range
    stand_off = sure - 2
    if seekers_only and foe.native:
        stand_off = 0.8 * (sure - picture.blast)  # The middle of a seeker's first live move.
    if picture.view.has_objectives and (charges := picture.charges):
        nearest = min(abs(charge - foe.at) for charge in charges)
        return int(gap - clamp(nearest, _SCREEN, stand_off) + 1)
    if gap <= stand_off:
        return 0
    if foe.native or foe.prize or any(weapon.range >= sure for weapon in foe.contact.weapons):
        return int(gap - stand_off) + 1
    return 1 + int(max(0, gap - stand_off - sure * 0.75) / 2)


def _choose_warhead(picture: Picture, me: Blip, foe: Blip | None) -> Warhead:
    """What to load. Guided missiles are surer, unless the target can slip their blast."""
    if me.dsv and me.dsv.carries != "any":
        return me.dsv.carries
    if foe is None or not foe.native:
        return "guided" if picture.blast >= 2 else "heat"
    swerve = foe.contact.thrust if picture.late_blast else 1
    return "guided" if swerve <= picture.blast else "heat"


def _other_warhead(me: Blip, banned: Warhead) -> Warhead:
    """What to load in place of a kind that a plugin forbids, if it carries any other."""
    return next((it for it in me.dsv.warheads if it != banned), banned) if me.dsv else banned


def _search(picture: Picture, me: Blip, can: WriteOrders) -> Track:
    """With no foe in sight, sweep the table from one random spot to the next."""
    view, sea, key = picture.view, picture.view.sea, ("aquazone.search", me.contact.name)
    spot = view.memory.get(key, point(me.at))
    if abs(place(spot) - me.at) < 8 or sea.scenery_at(spot, me.contact.layer):
        across, up = view.dice.between(0.2, 0.8), view.dice.between(0.2, 0.8)
        spot = view.memory[key] = across * sea.width, up * sea.height
    if sea.is_clear((point(me.at), spot), me.contact.layer):
        return _head_for(picture, me, can, place(spot), int(abs(place(spot) - me.at) / 2))
    return make_for(picture, me, can, tw.Waypoint(spot, 4, can.thrust))


def _wander(picture: Picture, me: Blip, can: WriteOrders) -> Track:
    """AZ-H3: a peaceful animal idles along at no more than its thrust, turning at random."""
    moves = [it for it in pilot.legal_tracks(can, picture.options) if 0 < it.speed <= can.thrust]
    return pilot.any_safe(picture.view, me, can, moves)


def _next_best(picture: Picture, me: Blip, can: WriteOrders, banned: Track) -> Track:
    """The allowed move that is most like one that another plugin forbids."""
    moves = pilot.legal_tracks(can, picture.options)
    moves = tuple(move for move in moves if not picture.view.forbids(me.contact, move.helm))
    return min(moves, key=lambda it: abs(it.end + it.bow - banned.end - banned.bow), default=banned)
