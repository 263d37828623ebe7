"""AZ-12: loading and unloading."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Annotated

import tidewar as tw
from tidewar.decisions import Fault, OneOf
from tidewar_aquazone.components import (
    RACK,
    WARHEADS,
    Systems,
    Tubes,
    Warhead,
    WrittenOrder,
    tube_name,
)
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.rules.missiles import NAMES
from tidewar_aquazone.types import Dsv


@dataclass(slots=True)
class TubeLoaded(tw.Event):
    """A tube finished loading, or unloading if `warhead` is None."""

    rule = "AZ-12"

    unit: tw.UnitName
    tube: int
    warhead: Warhead | None
    rack: int

    def tell(self) -> str:
        holds = f"holds a {NAMES[self.warhead]}" if self.warhead else "is unloaded"
        return f"{self.unit}: tube {self.tube} {holds}; {self.rack} in the rack"


def _tube_numbers(battle: tw.Battle, unit: tw.Unit) -> Iterable[int]:
    return unit[Tubes].loaded if Tubes in unit else ()


def _warheads(battle: tw.Battle, unit: tw.Unit) -> Iterable[Warhead]:
    return unit.type.warheads if isinstance(unit.type, Dsv) else ()


TubeNumber = Annotated[int, OneOf(_tube_numbers, binding=False)]


@dataclass(slots=True)
class Load(tw.Order):
    """Spend the turn loading a tube with a guided or a heat-seeking missile."""

    decision, example, housekeeping = WriteOrders, "load 1 guided", True
    pattern = r"load (?:tube )?(?P<tube>{int}) (?P<warhead>guided|heat)(?:[- ]?seek(?:er|ing))?"

    tube: TubeNumber
    warhead: Annotated[Warhead, OneOf(_warheads, binding=False)]

    def describe(self) -> str:
        return f"Load tube {self.tube} with a {NAMES[self.warhead]}"

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        tubes, busy = unit.get(Tubes), unit[WrittenOrder].tubes
        if tubes is None or self.tube not in tubes.loaded or self.tube in busy:
            return _unavailable(self.tube, busy)
        if tubes.loaded[self.tube]:
            return Fault(f"tube {self.tube} is already loaded", "AZ-12")
        design: Dsv = unit.type  # type: ignore[assignment]
        if self.warhead not in WARHEADS[design.carries]:
            return Fault(f"it carries only {' and '.join(design.warheads)} missiles", "AZ-12")
        if tubes.rack <= len(busy) and tubes.rack <= sum(
            isinstance(it, Load) for it in busy.values()
        ):
            return Fault("no missiles are left in the rack", "AZ-12")
        return _out_of_action(lost, self.tube) if (lost := unit[Systems].lost) else None

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        _fill(battle, unit, self.tube, self.warhead)


@dataclass(slots=True)
class Unload(tw.Order):
    """Spend the turn putting a tube's missile back in the rack."""

    decision, notation, example = WriteOrders, "unload [tube ]{tube}", "unload 1"
    housekeeping = True

    tube: TubeNumber

    def describe(self) -> str:
        return f"Unload tube {self.tube}"

    def check(self, battle: tw.Battle, unit: tw.Unit) -> Fault | None:
        tubes, busy = unit.get(Tubes), unit[WrittenOrder].tubes
        if tubes is None or self.tube not in tubes.loaded or self.tube in busy:
            return _unavailable(self.tube, busy)
        if not tubes.loaded[self.tube]:
            return Fault(f"tube {self.tube} is empty", "AZ-12")
        return _out_of_action(unit[Systems].lost, self.tube)

    def carry_out(self, battle: tw.Battle, unit: tw.Unit) -> None:
        _fill(battle, unit, self.tube, None)


def loadable_and_ready(tubes: Tubes | None, lost: list[str]) -> tuple[tuple[int, ...], int]:
    """The tubes that could be loaded this turn, and how many could fire."""
    if tubes is None:
        return (), 0
    empty, ready = [], 0
    for tube, warhead in tubes.loaded.items():
        if lost and tube_name(tube) in lost:
            continue
        if warhead:
            ready += 1
        else:
            empty.append(tube)
    return () if RACK in lost else tuple(empty[: tubes.rack]), ready


def finish_loading(battle: tw.Battle) -> None:
    """AZ-12: loading and unloading are done, unless the tube or rack was lost on the way."""
    for unit, written in battle.query(WrittenOrder):
        if written.tubes and unit.status == "active":
            orders, written.tubes = written.tubes, {}
            for order in orders.values():
                battle.carry_out(unit, order)


def _unavailable(tube: int, busy: Container[int]) -> Fault:
    why = f"tube {tube} already has an order" if tube in busy else f"it has no tube {tube}"
    return Fault(why, "AZ-12")


def _out_of_action(lost: list[str], tube: int) -> Fault | None:
    if tube_name(tube) in lost:
        return Fault(f"tube {tube} is lost", "AZ-7")
    return Fault("the missile rack is lost", "AZ-7") if RACK in lost else None


def _fill(battle: tw.Battle, unit: tw.Unit, tube: int, warhead: Warhead | None) -> None:
    tubes = unit[Tubes]
    tubes.loaded[tube] = warhead
    tubes.rack += -1 if warhead else 1
    battle.emit(TubeLoaded, unit.name, tube, warhead, tubes.rack)
