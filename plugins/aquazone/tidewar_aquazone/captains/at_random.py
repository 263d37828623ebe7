"""The `random` captain: any legal order, short of sailing off the table."""

from math import dist

import tidewar as tw
from tidewar_aquazone.captains.picture import Blip
from tidewar_aquazone.captains.pilot import any_safe, legal_tracks
from tidewar_aquazone.components import Warhead
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import (
    Fire,
    LaunchMissiles,
    Load,
    Ram,
    Repair,
    RepairSystems,
    Steer,
    SteerMissiles,
    WriteOrders,
)
from tidewar_aquazone.types import Dsv, Swimmer

_WARHEADS: tuple[Warhead, ...] = ("guided", "heat")


def write_orders(view: tw.View, me: tw.Contact, can: WriteOrders) -> list[tw.Order]:
    dice, options, kind = view.dice, view.rules.options(AquaZone), me.type
    orders: list[tw.Order] = [
        any_safe(view, Blip(me, me.side), can, legal_tracks(can, options)).helm
    ]
    if isinstance(kind, Dsv):
        warheads = _WARHEADS if kind.carries == "any" else (kind.carries,)
        orders += [Load(tube, dice.pick(warheads)) for tube in can.loadable if dice.d(2) == 1]
    foe = view.nearest_enemy(me.at)
    if foe and isinstance(kind, Swimmer) and kind.rams and foe.layer in options.ram_layers:
        close = dist(me.at, foe.at) <= options.ram_range + can.top_speed
        orders += [Ram(foe.name)] if close and dice.d(2) == 1 else []
    return orders


def launch(view: tw.View, me: tw.Contact, can: LaunchMissiles) -> list[tw.Order]:
    dice, speeds = view.dice, range(can.slowest, can.fastest + 1)
    return [Fire(tube, dice.pick(speeds)) for tube, _ in can.tubes if dice.d(2) == 1]


def steer(view: tw.View, me: tw.Contact, can: SteerMissiles) -> list[tw.Order]:
    most = view.rules.options(AquaZone).guided_turn
    return [Steer(missile.number, view.dice.between(-most, most)) for missile in can.missiles]


def repair(view: tw.View, me: tw.Contact, can: RepairSystems) -> list[tw.Order]:
    return [Repair(view.dice.pick(can.lost), 1) for _ in range(can.crew)]
