"""When the tactician rams, and how it gets there."""

from typing import cast

import tidewar as tw
from tidewar_aquazone.captains.blips import Blip, point
from tidewar_aquazone.captains.picture import Picture
from tidewar_aquazone.components import Tubes
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.rules.rams import damage_dice
from tidewar_aquazone.types import Swimmer


def pays(picture: Picture, me: Blip, foe: Blip, can: WriteOrders, armed: bool) -> bool:
    """Whether a ram should cost the foe more than us, or is all that we have left."""
    options = picture.options
    ours, theirs = me.contact, foe.contact
    hopeless = can.thrust + 5 <= theirs.thrust or theirs.layer not in options.ram_layers
    if hopeless or not cast("Swimmer", ours.type).rams:
        return False
    if not armed:
        tubes = picture.view.read(ours, Tubes)
        if tubes is None or not (tubes.rack or any(tubes.loaded.values())):
            return True
    dealt, taken = damage_dice(ours.bulk, theirs.bulk, options)
    gain = min(1, dealt * picture.harm(foe, "ram")) * theirs.type.value
    loss = min(1, taken * picture.harm(me, "ram")) * ours.type.value
    return gain > (loss if armed else loss / 2)


def meeting(picture: Picture, foe: Blip) -> tw.Waypoint:
    """Aim to end the move on top of the foe."""
    at = picture.view.sea.clamp(point(foe.at + foe.velocity * foe.native), 1)
    return tw.Waypoint(at, picture.options.ram_range / 2)


def may_reach(picture: Picture, end: complex, foe: Blip) -> bool:
    """Whether the foe may well be in range of where we end. A stranger moves after rams."""
    options = picture.options
    if not foe.native:
        return abs(end - foe.at) <= options.ram_range + abs(picture.error)
    beyond = abs(end - foe.at - foe.velocity) - options.ram_range
    return beyond <= options.top_speed and beyond <= foe.contact.thrust / 2
