"""H2O-8: repairs."""

from dataclasses import dataclass
from operator import attrgetter

import tidewar as tw
from tidewar_h2o.components import Guns, Hull
from tidewar_h2o.orders import Repair
from tidewar_h2o.rules.activation import Activation, IllegalOrderError
from tidewar_h2o.rules.d20 import count, d20, shown
from tidewar_h2o.rules.damage import weigh


@dataclass(slots=True)
class RepairTried(tw.Event):
    """On a success, either `mended` names a weapon or `faces` were rolled for SP."""

    rule = "H2O-8"
    ship: str
    punk: str
    die: int
    intelligence: int
    shred: int
    helpers: int
    dc: int
    passed: bool
    mended: str = ""
    dice: str = ""
    faces: tuple[int, ...] = ()
    restored: int = 0
    sp: int = 0

    def tell(self) -> str:
        roll = d20(self.die, Intelligence=self.intelligence, Shred=self.shred)
        if not self.passed:
            result = "failure"
        elif self.mended:
            result = f"and its {self.mended} works again"
        else:
            result = f"and {shown(self.dice, self.faces)} restores {self.restored} SP, to {self.sp}"
        who = f"{self.punk} and {count(self.helpers, 'helper')}" if self.helpers else self.punk
        return f"{self.ship} tries a repair ({who}): {roll} against DC {self.dc}, {result}"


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
