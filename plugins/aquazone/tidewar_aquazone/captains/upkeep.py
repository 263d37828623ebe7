"""The tactician's repairs."""

import tidewar as tw
from tidewar.captains import PRIZE
from tidewar.parts import ARMOUR, DRIVE
from tidewar_aquazone.components import RACK, Tubes, tube_name
from tidewar_aquazone.decisions import RepairSystems
from tidewar_aquazone.orders import Repair

_PARTY = 4
"""The crew to put on one system. One six mends it, so more add little."""


def repair(view: tw.View, me: tw.Contact, can: RepairSystems) -> list[tw.Order]:
    """Work on what matters most: being able to fight, then armour, then the rest."""
    wanted = list(dict.fromkeys(can.lost))
    if view.restricted:
        wanted = [system for system in wanted if not view.forbids(me, Repair(system))]
    if len(wanted) > 1:
        tubes = view.read(me, Tubes)
        assert tubes is not None
        worth = {
            tube_name(tube): 4 if held else 3 * bool(tubes.rack)
            for tube, held in tubes.loaded.items()
        }
        worth[RACK] = 7 if tubes.rack else 0
        worth[ARMOUR] = 5
        worth[DRIVE] = 8 if not me.thrust and me.speed else 6 if PRIZE in me.tags else 2
        wanted.sort(key=lambda system: -worth.get(system, 1))
    return [Repair(system) for system in wanted[: -(-can.crew // _PARTY)]]
