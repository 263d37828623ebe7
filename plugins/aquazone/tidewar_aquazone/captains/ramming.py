"""When the tactician rams, and how it gets there."""

from math import dist

import tidewar as tw
from tidewar_aquazone.captains import pilot
from tidewar_aquazone.captains.judgement import boxes_left, mean_boxes
from tidewar_aquazone.components import Tubes
from tidewar_aquazone.craft import Craft
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, WriteOrders
from tidewar_aquazone.rams import damage_dice


def pays(view: tw.View, me: tw.Contact, foe: tw.Contact, armed: bool, options: AquaZone) -> bool:
    """Whether a ram should cost the foe more than us, or is all that we have left."""
    if foe.layer not in options.ram_layers or me.thrust + 5 <= foe.thrust:
        return False
    if not armed:
        tubes = view.read(me, Tubes)
        if tubes is None or not (tubes.rack or any(tubes.loaded.values())):
            return True
    elif dist(me.at, foe.at) > options.ram_range + me.speed + foe.speed + me.thrust + foe.thrust:
        return False
    dealt, taken = damage_dice(me.bulk, foe.bulk, options)
    gain = min(1, dealt * mean_boxes(view, "ram", foe.armour) / boxes_left(foe)) * foe.type.value
    loss = min(1, taken * mean_boxes(view, "ram", me.armour) / boxes_left(me)) * me.type.value
    return gain > (loss if armed else loss / 2)


def run_at(
    view: tw.View, me: tw.Contact, can: WriteOrders, foe: tw.Contact, options: AquaZone
) -> Helm:
    """Aim to end the move on top of the foe."""
    goal = tw.Waypoint(view.sea.clamp(_place_at_contact(foe), 1), options.ram_range / 2)
    return pilot.make_for(view, me, can, goal)


def may_reach(end: tw.Point, foe: tw.Contact, options: AquaZone) -> bool:
    """Whether the foe could finish its move in range of where we finish ours."""
    slack = foe.thrust + foe.speed / 2 if isinstance(foe.type, Craft) else foe.speed
    return dist(end, _place_at_contact(foe)) <= options.ram_range + slack


def _place_at_contact(foe: tw.Contact) -> tw.Point:
    """Our own kind move before rams. Strangers are taken to act after them."""
    return foe.expected_at(1) if isinstance(foe.type, Craft) else foe.at
