"""H2O-8: repairs."""

from dataclasses import dataclass
from math import ceil
from operator import attrgetter
from typing import Annotated

import tidewar as tw
from tidewar.decisions import Between, Fault, Preview
from tidewar_h2o.components import Activation, Deck, Guns, Hull, Punk, Rig
from tidewar_h2o.options import H2O
from tidewar_h2o.rules.actions import ShipAction
from tidewar_h2o.rules.d20 import chance, count, d20, shown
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


def _roller(ship: tw.Unit) -> Punk:
    return max(ship[Deck].defenders, key=attrgetter("intelligence"))


def _free_helpers(battle: tw.Battle, ship: tw.Unit) -> int:
    hands = ship[Activation].hands
    return len(hands) - (_roller(ship) in hands) if hands else 0


def _useful_helpers(battle: tw.Battle, ship: tw.Unit) -> range:
    """Up to as many as can make a difference."""
    options = battle.options(H2O)
    useful = ceil(options.repair_dc / options.repair_help) if options.repair_help else 0
    return range(min(max(0, useful) + 1, len(ship[Deck].roster)))


@dataclass(slots=True)
class Repair(ShipAction):
    """Mend the hull, or a broken weapon. Each helper spends a crew action."""

    notation, example = "repair[ {gun}][ with {helpers}]", "repair with 3"
    helpers: Annotated[int, Between(0, _free_helpers, ever=_useful_helpers, binding=False)] = 0
    gun: bool = False

    def check(self, battle: tw.Battle, ship: tw.Unit) -> Fault | None:
        """There must be something to mend, and a crew action for each helper."""
        if self.gun and not ship[Guns].broken:
            return Fault("it has no weapon that can be mended", "H2O-7")
        if not self.gun and ship[Hull].sp >= ship[Hull].max_sp:
            return Fault("it has no SP to restore", "H2O-8")
        return ship[Activation].short_of(self.helpers, _free_helpers(battle, ship))

    def carry_out(self, battle: tw.Battle, ship: tw.Unit) -> None:
        """The cleverest punk rolls, and helpers lower the DC. Success restores SP or one weapon."""
        options, hull, guns = battle.options(H2O), ship[Hull], ship[Guns]
        roller, dc, needs = self._test(options, ship)
        hands = ship[Activation].hands
        for helper in [punk for punk in reversed(hands) if punk is not roller][: self.helpers]:
            hands.remove(helper)
        die, shred = battle.dice("h2o.crew", f"repairs/{ship.name}").d(20), ship[Rig].spend_shred()
        attempt = ship.name, roller.name, die, roller.intelligence, shred, self.helpers, dc
        if die < needs:
            battle.emit(RepairTried, *attempt, False)
        elif self.gun:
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

    def preview(self, battle: tw.Battle, ship: tw.Unit) -> Preview:
        _, _, needs = self._test(battle.options(H2O), ship)
        return Preview(chance=chance(needs, 0))

    def describe(self) -> str:
        helped = f" with {count(self.helpers, 'helper')}" if self.helpers else ""
        return f"{'Mend a weapon' if self.gun else 'Repair the hull'}{helped}"

    def _test(self, options: H2O, ship: tw.Unit) -> tuple[Punk, int, int]:
        """Who rolls, against what DC, and the least that the die must show."""
        roller, dc = _roller(ship), options.repair_dc - options.repair_help * self.helpers
        return roller, dc, dc - roller.intelligence - ship[Rig].shred
