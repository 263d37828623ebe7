"""AZ-12 and AZ-13: loading and firing."""

from dataclasses import dataclass
from typing import cast

import tidewar as tw
from tidewar_aquazone.components import RACK, Systems, Tubes, Warhead, WrittenOrder, tube_name
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Fire, LaunchMissiles, Load, Unload, WriteOrders
from tidewar_aquazone.rules import missiles
from tidewar_aquazone.types import Dsv


@dataclass(slots=True)
class TubeLoaded(tw.Event):
    """A tube finished loading, or unloading if `warhead` is None."""

    rule = "AZ-12"

    unit: str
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
        if tube_name(tube) in lost:
            continue
        if warhead:
            ready += 1
        else:
            empty.append(tube)
    return () if RACK in lost else tuple(empty[: tubes.rack]), ready


def loading_fault(
    unit: tw.Unit, written: WrittenOrder, can: WriteOrders, order: Load | Unload
) -> str | None:
    """AZ-7, AZ-12: why a tube cannot be loaded or unloaded, if it cannot."""
    tubes, busy = unit.get(Tubes), written.tubes
    if tubes is None or order.tube not in tubes.loaded:
        return f"it has no tube {order.tube}"
    if order.tube in busy:
        return f"tube {order.tube} already has an order"
    if isinstance(order, Unload):
        return None if tubes.loaded[order.tube] else f"tube {order.tube} is empty"
    if tubes.loaded[order.tube]:
        return f"tube {order.tube} is already loaded"
    if (carries := cast("Dsv", unit.type).carries) not in ("any", order.warhead):
        return f"it carries only {carries} missiles"
    if tubes.rack <= sum(map(bool, busy.values())):
        return "no missiles are left in the rack"
    return None if order.tube in can.loadable else _breakage(unit[Systems].lost, order.tube)


def launch_missiles(battle: tw.Battle) -> None:
    """AZ-13: each DSV chooses which tubes to fire, and at what speeds."""
    top_speed, salvo = battle.options(AquaZone).top_missile_speed, []
    for unit, tubes, written, systems in battle.query(Tubes, WrittenOrder, Systems):
        if unit.status != "active":
            continue
        ready = {
            tube: warhead
            for tube, warhead in tubes.loaded.items()
            if warhead and tube not in written.tubes and tube_name(tube) not in systems.lost
        }
        if not ready and not battle.is_scripted(unit):
            continue
        fixed = cast("Dsv", unit.type).missile_speed
        can = LaunchMissiles(tuple(ready.items()), fixed or 1, fixed or top_speed)
        for order in cast("list[Fire]", battle.ask(unit, can)):
            if order.tube not in ready:
                battle.refuse(unit, order, *_firing_fault(unit, order.tube))
            elif not can.slowest <= order.speed <= can.fastest:
                speeds = fixed or f"1 to {top_speed}"
                battle.refuse(unit, order, f"a missile's speed is {speeds}", "AZ-13")
            else:
                salvo.append((unit, tubes, order, ready.pop(order.tube)))
    # Every captain has chosen before any missile is seen, so no side gains by being asked last.
    for unit, tubes, order, warhead in salvo:
        tubes.loaded[order.tube] = None
        tubes.fired += 1
        missiles.launch(battle, unit, order.tube, warhead, tubes.fired, order.speed)


def finish_loading(battle: tw.Battle) -> None:
    """AZ-12: loading and unloading are done, unless the tube or rack was lost on the way."""
    for unit, tubes, written, systems in battle.query(Tubes, WrittenOrder, Systems):
        for tube, warhead in written.tubes.items() if unit.status == "active" else ():
            if warhead and (why := _breakage(systems.lost, tube)):
                battle.refuse(unit, Load(tube, warhead), why, "AZ-7")
            else:
                tubes.loaded[tube] = warhead
                tubes.rack += -1 if warhead else 1
                battle.emit(TubeLoaded, unit.name, tube, warhead, tubes.rack)


def _breakage(lost: list[str], tube: int) -> str | None:
    if tube_name(tube) in lost:
        return f"tube {tube} is lost"
    return "the missile rack is lost" if RACK in lost else None


def _firing_fault(unit: tw.Unit, tube: int) -> tuple[str, str]:
    if tube not in unit[Tubes].loaded:
        return f"it has no tube {tube}", "AZ-13"
    if tube_name(tube) in unit[Systems].lost:
        return f"tube {tube} is lost", "AZ-7"
    if tube in unit[WrittenOrder].tubes:
        return f"tube {tube} is busy loading or unloading this turn", "AZ-12"
    return f"tube {tube} is empty", "AZ-13"
