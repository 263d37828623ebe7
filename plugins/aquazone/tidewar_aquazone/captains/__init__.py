"""AquaZone's part of the standard captains."""

import tidewar as tw
from tidewar_aquazone.captains import at_random, gunnery, manoeuvres, steering, upkeep
from tidewar_aquazone.decisions import LaunchMissiles, RepairSystems, SteerMissiles, WriteOrders

RANDOM = tw.Captain("random", {WriteOrders: at_random.write_orders})
TACTICIAN = tw.Captain(
    "tactician",
    {
        WriteOrders: manoeuvres.write_orders,
        LaunchMissiles: gunnery.launch,
        SteerMissiles: steering.steer,
        RepairSystems: upkeep.repair,
    },
)
