"""AZ-12: loading and unloading."""

from collections.abc import Iterator
from dataclasses import dataclass

import tidewar as tw
from tidewar.decisions import Fault, OrderRule
from tidewar_aquazone.components import (
    RACK,
    WARHEADS,
    Systems,
    Tubes,
    Warhead,
    WrittenOrder,
    tube_name,
)
from tidewar_aquazone.orders import Load, Unload
from tidewar_aquazone.rules import missiles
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
        holds = f"holds a {missiles.NAMES[self.warhead]}" if self.warhead else "is unloaded"
        return f"{self.unit}: tube {self.tube} {holds}; {self.rack} in the rack"


def stock_take(tubes: Tubes | None, lost: list[str]) -> tuple[tuple[int, ...], int]:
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


def _check(battle: tw.Battle, unit: tw.Unit, order: Load | Unload) -> Fault | None:
    tube, tubes, busy = order.tube, unit.get(Tubes), unit[WrittenOrder].tubes
    if tubes is None or tube not in tubes.loaded:
        return Fault(f"it has no tube {tube}", "AZ-12")
    if tube in busy:
        return Fault(f"tube {tube} already has an order", "AZ-12")
    if isinstance(order, Unload):
        return None if tubes.loaded[tube] else Fault(f"tube {tube} is empty", "AZ-12")
    if tubes.loaded[tube]:
        return Fault(f"tube {tube} is already loaded", "AZ-12")
    design: Dsv = unit.type  # type: ignore[assignment]
    if order.warhead not in WARHEADS[design.carries]:
        return Fault(f"it carries only {' and '.join(design.warheads)} missiles", "AZ-12")
    if tubes.rack <= len(busy) and tubes.rack <= sum(isinstance(it, Load) for it in busy.values()):
        return Fault("no missiles are left in the rack", "AZ-12")
    if (lost := unit[Systems].lost) and tube_name(tube) in lost:
        return Fault(f"tube {tube} is lost", "AZ-7")
    return Fault("the missile rack is lost", "AZ-7") if RACK in lost else None


def _finish(battle: tw.Battle, unit: tw.Unit, order: Load | Unload) -> None:
    tubes, warhead = unit[Tubes], order.warhead if isinstance(order, Load) else None
    tubes.loaded[order.tube] = warhead
    tubes.rack += -1 if warhead else 1
    battle.emit(TubeLoaded, unit.name, order.tube, warhead, tubes.rack)


def _offer_loads(battle: tw.Battle, unit: tw.Unit) -> Iterator[Load]:
    if isinstance(kind := unit.type, Dsv):
        yield from (Load(tube, warhead) for tube in unit[Tubes].loaded for warhead in kind.warheads)


LOAD = OrderRule(
    Load,
    _finish,
    _check,
    _offer_loads,
    describe=lambda it: f"Load tube {it.tube} with a {missiles.NAMES[it.warhead]}",
    title="Load",
)
UNLOAD = OrderRule(
    Unload,
    _finish,
    _check,
    lambda _, unit: map(Unload, unit[Tubes].loaded if Tubes in unit else ()),
    describe=lambda it: f"Unload tube {it.tube}",
    title="Unload",
)
