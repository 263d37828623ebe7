"""Decoys: a DSV drops a hot canister that lures heat-seekers away."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

import tidewar as tw
from tidewar.decisions import Fault
from tidewar_aquazone import Dsv, Repair, RepairSystems, Systems

LAUNCHER = "decoys"
"""Its name among a DSV's systems: thresholds roll for it, and `repair decoys` mends it."""


class Decoys(tw.Settings):
    turns: int = tw.setting(2, "Turns for which a decoy stays hot", ge=1)
    reach: float = tw.setting(12, "Inches from a seeker's target within which a decoy works", ge=0)
    lure_on: int = tw.setting(3, "The D6 score on which a seeker takes the decoy", ge=1, le=7)


@dataclass(slots=True)
class Canisters:
    left: int


@dataclass(slots=True)
class Heat:
    turns_left: int


class Launcher(tw.Equipment):
    stock: int = tw.setting(3, "Decoys carried", ge=0)
    dropped: int = tw.setting(0, "How many of them it has dropped already", ge=0)

    @classmethod
    def suits(cls, unit_type: tw.UnitType) -> bool:
        return isinstance(unit_type, Dsv)

    def fit_out(self, battle: tw.Battle, unit: tw.Unit) -> list[object]:
        if self.stock:
            unit[Systems].working.append(LAUNCHER)
        return [Canisters(max(0, self.stock - self.dropped))]

    def sheet(self, unit: tw.Unit) -> list[tw.SheetPart]:
        return [tw.Gauge("Decoys", unit[Canisters].left, self.stock)] if self.stock else []

    def as_fields(self, unit: tw.Unit) -> dict[str, object]:
        return {"dropped": self.stock - unit[Canisters].left}


class Decoy(tw.UnitType):
    kind = "ordnance"  # Only vessels, creatures and people count for victory.

    def take_hit(self, battle: tw.Battle, unit: tw.Unit, hit: tw.Hit) -> None:
        battle.retire(unit, "destroyed")


class DropDecoys(tw.Decision):
    """Whether to drop a decoy, before moving."""

    asked_of = Dsv


@dataclass(slots=True)
class DropDecoy(tw.Order):
    """Leave a decoy where the DSV is."""

    decision, once = DropDecoys, True

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        ready = unit[Canisters].left and LAUNCHER in unit[Systems].working
        return None if ready else Fault("it needs a decoy and a working launcher")

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        unit[Canisters].left -= 1
        heat = Heat(battle.options(Decoys).turns)
        decoy = battle.spawn("decoys.decoy", unit.at, side=unit.side, components=[heat])
        battle.say(f"{unit.name} drops {decoy.name}", unit=unit)


@dataclass(slots=True)
class LureTried(tw.Event):
    seeker: tw.UnitName
    decoy: tw.UnitName
    face: int
    lured: bool

    def tell(self) -> str:
        return (
            f"{self.seeker} {'takes' if self.lured else 'ignores'} {self.decoy}: D6 [{self.face}]"
        )


def drop_decoys(battle: tw.Battle) -> None:
    """Old decoys cool and sink, and each DSV with a working launcher may drop another."""
    for decoy in battle.units_with(Heat):
        decoy[Heat].turns_left -= 1
        if not decoy[Heat].turns_left:
            battle.retire(decoy, "destroyed")
    for unit in battle.units_with(Canisters):
        if unit.active:
            battle.command(unit, DropDecoys())


def lure(battle: tw.Battle, homing: tw.Homing) -> None:
    """A seeker may take a decoy that is in its arc and near its target."""
    seeker, target, options = homing.seeker, homing.target, battle.options(Decoys)
    for decoy in battle.units_with(Heat):
        ahead = tw.in_arc(seeker.at, seeker.heading, seeker[tw.Seeker].arc, decoy.at)
        if target and ahead and tw.within(decoy.at, target.at, options.reach):
            face = battle.dice("decoys.lure").d(6)
            battle.emit(LureTried, seeker.name, decoy.name, face, face >= options.lure_on)
            if face >= options.lure_on:
                homing.target = decoy
                return


def can_drop(view: tw.View, me: tw.Contact) -> bool:
    canisters, systems = view.read(me, Canisters), view.read(me, Systems)
    return bool(canisters and canisters.left and systems and LAUNCHER in systems.working)


def drop_when_hunted(view: tw.View, me: tw.Contact, _: DropDecoys) -> list[tw.Order]:
    """Drop one when another side's seeker is pointing this way, and nearly in reach."""
    for it in view.objects if can_drop(view, me) else ():
        seeker = view.read(it, tw.Seeker)
        close = it.side != me.side and dist(it.at, me.at) <= it.speed + me.speed
        if seeker and close and tw.in_arc(it.at, it.heading, seeker.arc, me.at):
            return [DropDecoy()]
    return []


def drop_at_random(view: tw.View, me: tw.Contact, _: DropDecoys) -> list[tw.Order]:
    return [DropDecoy()] if can_drop(view, me) and view.dice.d(4) == 1 else []


def mend_launcher(
    view: tw.View, me: tw.Contact, can: RepairSystems, orders: Sequence[tw.Order]
) -> Sequence[tw.Order]:
    """The tactician does not know what the launcher is worth, so give it a share of the crew."""
    canisters = view.read(me, Canisters)
    wanted = LAUNCHER in can.lost and canisters and canisters.left and len(orders) < can.crew
    return [*orders, Repair(LAUNCHER)] if wanted and Repair(LAUNCHER) not in orders else orders


@tw.hookimpl
def tidewar_about() -> tw.About:
    return tw.About(requires=["aquazone"])


@tw.hookimpl
def tidewar_options() -> type[tw.Settings]:
    return Decoys


@tw.hookimpl
def tidewar_equipment() -> type[tw.Equipment]:
    return Launcher


@tw.hookimpl
def tidewar_unit_types() -> dict[str, tw.UnitType]:
    return {"decoy": Decoy(description="A hot canister", layer="shallow")}


@tw.hookimpl
def tidewar_orders() -> list[type[tw.Order]]:
    return [DropDecoy]


@tw.hookimpl
def tidewar_systems() -> list[tw.System]:
    return [tw.System(drop_decoys, "pre_move")]


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [tw.Modifier(tw.Homing, lure)]


@tw.hookimpl
def tidewar_captains() -> list[tw.Captain | tw.Advice]:
    return [
        tw.Captain("tactician", {DropDecoys: drop_when_hunted}),
        tw.Captain("random", {DropDecoys: drop_at_random}),
        tw.Advice(RepairSystems, mend_launcher),
    ]


@tw.hookimpl
def tidewar_statistics() -> list[tw.Statistic]:
    def count(tried: LureTried) -> dict[str, float]:
        return {"lured" if tried.lured else "ignored": 1}

    return [tw.Statistic("seekers", LureTried, count, "Seekers that met a decoy")]
