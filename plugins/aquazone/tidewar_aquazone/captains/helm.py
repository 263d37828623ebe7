"""The tactician's written orders."""

from math import dist
from typing import cast

import tidewar as tw
from tidewar_aquazone.captains.tune import P
from tidewar_aquazone.captains import dodging, pilot, ramming
from tidewar_aquazone.captains.judgement import is_foe
from tidewar_aquazone.components import Warhead
from tidewar_aquazone.craft import Animal, Craft, Dsv, Swimmer
from tidewar_aquazone.movement import POINT, plot
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, Load, Ram, WriteOrders




def write_orders(view: tw.View, me: tw.Contact, can: WriteOrders) -> list[tw.Order]:
    """Serve the objective if there is one, and otherwise fight the nearest foe."""
    options, kind = view.rules.options(AquaZone), cast("Swimmer", me.type)
    if me.side is None and isinstance(kind, Animal) and "hostile" not in me.tags:
        return [_wander(view, me, can, options)]
    armed = bool(can.ready or can.loadable)
    foe = _choose_foe(view, me, options.missile_layers if armed else options.ram_layers)
    goal = view.waypoint(me)
    ram = foe is not None and kind.rams and ramming.pays(view, me, foe, armed, options)
    if goal is not None:
        helm = pilot.make_for(view, me, can, goal)
    elif foe is None:
        helm = _search(view, me, can)
    elif ram and not armed:
        helm = ramming.run_at(view, me, can, foe, options)
    else:
        helm = _fight(view, me, can, foe, armed, options)
    orders: list[tw.Order] = [helm] if helm.change or helm.turn else []
    if can.loadable:
        warhead = _choose_warhead(view, me, foe, options)
        orders += [Load(tube, warhead) for tube in can.loadable]
    if ram and foe is not None:
        end = plot(me.at, me.heading, can.speed + helm.change, helm.turn)[1]
        if ramming.may_reach(end, foe, options):
            orders.append(Ram(foe.name))
    return orders


def _choose_foe(view: tw.View, me: tw.Contact, layers: tuple[tw.Layer, ...]) -> tw.Contact | None:
    """A prize if there is one to be had, or else the nearest that our weapons can reach."""
    side = me.side
    if view.has_objectives:
        for other in view.enemies:
            if "prize" in other.tags and other.layer in layers:
                return other
    return view.nearest(me.at, lambda it: is_foe(side, it) and it.layer in layers)


def _fight(
    view: tw.View, me: tw.Contact, can: WriteOrders, foe: tw.Contact, armed: bool, options: AquaZone
) -> Helm:
    """Keep the bow on where the foe will be, at a range where our missiles cannot miss."""
    at, aim = me.at, foe.expected_at(1)
    if view.sea.scenery and view.sea.clip((at, aim), me.layer)[1]:
        return pilot.make_for(view, me, can, tw.Waypoint(view.sea.clamp(aim), 0, can.thrust))
    stand_off = (
        (P["STAND"] if isinstance(foe.type, Craft) else P["BOAT"]) / 16 * options.top_missile_speed
    )
    wanted = min(can.top_speed, P["CRUISE"], max(0, int(dist(at, aim) - stand_off))) if armed else 0
    off = tw.turn_towards(tw.ahead(at, me.heading, min(wanted, can.speed) / 2), me.heading, aim)
    turn = round(off / POINT)
    if not (options.free_pivot and not can.speed and (abs(turn) > can.most_turn or not wanted)):
        turn = max(-can.most_turn, min(can.most_turn, turn))
        spare = can.thrust - abs(turn)
        wanted = 0 if abs(off) > 100 and options.free_pivot else wanted
        helm = Helm(max(-spare, min(spare, wanted - can.speed)), turn)
    else:
        helm = Helm(0, turn)
    return dodging.safest(view, me, can, helm, aim, options)


def _choose_warhead(
    view: tw.View, me: tw.Contact, foe: tw.Contact | None, options: AquaZone
) -> Warhead:
    """Guided missiles are surer, but heat-seekers suit long shots and targets that dart about."""
    carries = cast("Dsv", me.type).carries
    if carries != "any":
        return carries
    if foe is None or view.has_objectives:
        return "guided"
    far = dist(me.at, foe.at) > P["HEAT"] / 16 * options.top_missile_speed
    darts = options.guided_blast == "after_moves" and foe.thrust > 1.25 * options.blast_radius
    return "heat" if far or darts else "guided"


def _search(view: tw.View, me: tw.Contact, can: WriteOrders) -> Helm:
    """With no foe in sight, sweep the table from one random spot to the next."""
    key, sea = ("aquazone.search", me.name), view.sea
    spot = view.memory.get(key, me.at)
    if dist(spot, me.at) < 8:
        across, up = view.dice.between(0.2, 0.8), view.dice.between(0.2, 0.8)
        spot = view.memory[key] = across * sea.width, up * sea.height
    return pilot.make_for(view, me, can, tw.Waypoint(spot, 4, can.thrust))


def _wander(view: tw.View, me: tw.Contact, can: WriteOrders, options: AquaZone) -> Helm:
    """A peaceful animal idles along at about its thrust, turning now and then."""
    helms = view.dice.shuffled(pilot.legal_helms(can, options))
    helms.sort(key=lambda helm: not 0 < can.speed + helm.change <= can.thrust)
    return next((helm for helm in helms if pilot.is_safe(view, me, can, helm)), helms[0])
