"""The `random` captain's written orders: any on offer that will not leave the table."""

import tidewar as tw
from tidewar.decisions import AskAgain, pick_at_random
from tidewar_aquazone.captains.blips import Blip
from tidewar_aquazone.captains.pilot import any_safe, track
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.orders import Helm


def write_orders(view: tw.View, me: tw.Contact, can: WriteOrders) -> list[tw.Order]:
    helms = [order for order in view.choices(me) if isinstance(order, Helm)]
    if not helms:
        return pick_at_random(view, me, can)
    moves = [track(can.speed, helm.change, helm.turn) for helm in helms]
    return [any_safe(view, Blip(me).look(me.side), can, moves).helm, AskAgain()]
