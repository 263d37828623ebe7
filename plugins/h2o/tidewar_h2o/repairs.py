"""H2O-8: repairs."""

from operator import attrgetter

from tidewar_h2o.activation import Activation, IllegalOrderError
from tidewar_h2o.components import Guns, Hull
from tidewar_h2o.damage import weigh
from tidewar_h2o.events import RepairTried
from tidewar_h2o.orders import Repair


def repair(act: Activation, order: Repair) -> None:
    """The cleverest punk rolls, and helpers lower the DC. Success restores SP or one weapon."""
    battle, ship, options = act.battle, act.ship, act.options
    hull, guns = ship[Hull], ship[Guns]
    if order.gun and not guns.broken:
        raise IllegalOrderError("it has no weapon that can be mended", "H2O-7")
    if not order.gun and hull.sp >= hull.max_sp:
        raise IllegalOrderError("it has no SP to restore", "H2O-8")
    roller = max(act.deck.defenders, key=attrgetter("intelligence"))
    others = [punk for punk in act.hands if punk is not roller]
    helpers = act.count_off(order.helpers, len(others))
    for helper in others[len(others) - helpers :]:
        act.hands.remove(helper)

    dice, dc = battle.dice("h2o.crew"), options.repair_dc - options.repair_help * helpers
    die, shred = dice.d(20), act.spend_shred()
    attempt = ship.name, roller.name, die, roller.intelligence, shred, helpers, dc
    if die + roller.intelligence + shred < dc:
        battle.emit(RepairTried, *attempt, False)
    elif order.gun:
        gun = guns.broken.pop(0)
        guns.working.append(gun)
        battle.emit(RepairTried, *attempt, True, gun.name)
    else:
        total, faces = dice.roll(options.repair_sp)
        restored = min(max(0, total), hull.max_sp - hull.sp)
        hull.sp += restored
        weigh(battle, ship)
        battle.emit(RepairTried, *attempt, True, "", options.repair_sp, faces, restored, hull.sp)
