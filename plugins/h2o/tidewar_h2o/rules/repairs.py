"""H2O-8: repairs."""

from dataclasses import dataclass
from math import ceil
from operator import attrgetter

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar_h2o.components import Activation, Deck, Guns, Hull, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.orders import Repair
from tidewar_h2o.rules.d20 import count, d20, shown
from tidewar_h2o.rules.damage import weigh


@dataclass(slots=True)
class RepairTried(tw.Event):
    """On a success, either `mended` names a weapon or `faces` were rolled for SP."""

    rule = "H2O-8"
    ship: tw.UnitName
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
    rolled: int = 0

    def tell(self) -> str:
        roll = d20(self.die, Intelligence=self.intelligence, Shred=self.shred)
        if not self.passed:
            result = "failure"
        elif self.mended:
            result = f"and its {self.mended} works again"
        else:
            rolled = shown(self.dice, self.faces, self.rolled)
            result = f"and {rolled} restores {self.restored} SP, to {self.sp}"
        who = f"{self.punk} and {count(self.helpers, 'helper')}" if self.helpers else self.punk
        return f"{self.ship} tries a repair ({who}): {roll} against DC {self.dc}, {result}"


def check_repair(battle: tw.Battle, ship: tw.Unit, order: Repair) -> Fault | None:
    """There must be something to mend, and a crew action for each helper."""
    if order.gun and not ship[Guns].broken:
        return Fault("it has no weapon that can be mended", "H2O-7")
    if not order.gun and ship[Hull].sp >= ship[Hull].max_sp:
        return Fault("it has no SP to restore", "H2O-8")
    return ship[Activation].short_of(order.helpers, len(_party(ship)[1]))


def repair(battle: tw.Battle, ship: tw.Unit, order: Repair) -> None:
    """The cleverest punk rolls, and helpers lower the DC. Success restores SP or one weapon."""
    options, hull, guns, helpers = battle.options(H2O), ship[Hull], ship[Guns], order.helpers
    roller, others = _party(ship)
    for helper in others[len(others) - helpers :]:
        ship[Activation].hands.remove(helper)

    dc = options.repair_dc - options.repair_help * helpers
    die, shred = battle.dice("h2o.crew", f"repairs/{ship.name}").d(20), ship[Rig].spend_shred()
    attempt = ship.name, roller.name, die, roller.intelligence, shred, helpers, dc
    if die + roller.intelligence + shred < dc:
        battle.emit(RepairTried, *attempt, False)
    elif order.gun:
        gun = guns.broken.pop(0)
        guns.working.append(gun)
        battle.emit(RepairTried, *attempt, True, gun.name)
    else:
        total, faces = battle.dice("h2o.crew", f"restored/{ship.name}").roll(options.repair_sp)
        restored = min(max(0, total), hull.max_sp - hull.sp)
        hull.sp += restored
        weigh(battle, ship)
        battle.emit(
            RepairTried, *attempt, True, "", options.repair_sp, faces, restored, hull.sp, total
        )


def _party(ship: tw.Unit) -> tuple[Punk, list[Punk]]:
    """Who would roll, and who could help."""
    roller = max(ship[Deck].defenders, key=attrgetter("intelligence"))
    return roller, [punk for punk in ship[Activation].hands if punk is not roller]


def _offer(battle: tw.Battle, ship: tw.Unit) -> list[Repair]:
    """With up to as many helpers as can make a difference."""
    options = battle.options(H2O)
    useful = ceil(options.repair_dc / options.repair_help) if options.repair_help else 0
    numbers = range(min(max(0, useful) + 1, len(ship[Deck].roster)))
    return [Repair(helpers, gun) for gun in (False, True) for helpers in numbers]


def _describe(order: Repair) -> str:
    helped = f" with {count(order.helpers, 'helper')}" if order.helpers else ""
    return f"{'Mend a weapon' if order.gun else 'Repair the hull'}{helped}"


ORDER_RULES = [
    OrderRule(
        Repair,
        repair,
        check_repair,
        _offer,
        bounds=lambda _, ship: {"helpers": (0, len(_party(ship)[1]))},
        describe=_describe,
        title="Repair",
    )
]
