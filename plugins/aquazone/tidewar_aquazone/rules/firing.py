"""AZ-13: firing."""

from collections.abc import Iterator

import tidewar as tw
from tidewar.decisions import Fault, OrderRule, Preview
from tidewar.space import TurnArc
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder, tube_name
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Fire, LaunchMissiles
from tidewar_aquazone.rules import missiles
from tidewar_aquazone.rules.guided import blast_area
from tidewar_aquazone.types import Dsv


def launch_missiles(battle: tw.Battle) -> None:
    """AZ-13: each DSV chooses which tubes to fire, and at what speeds."""
    salvos: list[tuple[tw.Unit, tw.Order]] = []

    def note(battle: tw.Battle, unit: tw.Unit, order: tw.Order) -> None:
        salvos.append((unit, order))
        if question := battle.question:
            question.given.append(order)

    for unit, tubes, systems, written in battle.query(Tubes, Systems, WrittenOrder):
        if unit.status == "active":
            ready = [(tube, held) for tube, held in tubes.loaded.items() if held]
            if ready and (systems.lost or written.tubes):
                ready = [it for it in ready if not _out_of_use(it[0], systems, written)]
            if ready or battle.is_scripted(unit):
                battle.command(unit, LaunchMissiles(tuple(ready), *_speeds(battle, unit)), note)
    # Every captain has chosen before any missile is seen, so no side gains by being asked last.
    for unit, order in salvos:
        battle.carry_out(unit, order)


def _speeds(battle: tw.Battle, unit: tw.Unit) -> tuple[int, int]:
    design: Dsv = unit.type  # type: ignore[assignment]
    fixed = design.missile_speed
    return (fixed, fixed) if fixed else (1, battle.options(AquaZone).top_missile_speed)


def _out_of_use(tube: int, systems: Systems, written: WrittenOrder) -> Fault | None:
    if systems.lost and tube_name(tube) in systems.lost:
        return Fault(f"tube {tube} is lost", "AZ-7")
    if tube in written.tubes:
        return Fault(f"tube {tube} is busy loading or unloading this turn", "AZ-12")
    return None


def _check(battle: tw.Battle, unit: tw.Unit, order: Fire) -> Fault | None:
    if order.tube not in (loaded := unit[Tubes].loaded):
        return Fault(f"it has no tube {order.tube}", "AZ-13")
    if fault := _out_of_use(order.tube, unit[Systems], unit[WrittenOrder]):
        return fault
    if not loaded[order.tube]:
        return Fault(f"tube {order.tube} is empty", "AZ-13")
    for given in question.given if (question := battle.question) else ():
        if isinstance(given, Fire) and given.tube == order.tube:
            return Fault(f"tube {order.tube} fires once", "AZ-13")
    slowest, fastest = _speeds(battle, unit)
    if order.speed not in range(slowest, fastest + 1):
        speeds = slowest if slowest == fastest else f"{slowest} to {fastest}"
        return Fault(f"a missile's speed is {speeds}", "AZ-13")
    return None


def _offer(battle: tw.Battle, unit: tw.Unit) -> Iterator[Fire]:
    (slowest, fastest), tubes = _speeds(battle, unit), unit[Tubes].loaded
    return (Fire(tube, speed) for speed in range(slowest, fastest + 1) for tube in tubes)


def _preview(battle: tw.Battle, unit: tw.Unit, order: Fire) -> Preview:
    """The launch, and the first move on which it can do harm."""
    path = [tw.ahead(unit.at, unit.heading, moves * order.speed) for moves in range(3)]
    flown, guided = battle.sea.clip(path, unit.layer)[0], unit[Tubes].loaded[order.tube] == "guided"
    return Preview(flown, areas=[blast_area(battle, flown[-1])] * guided)


def _area(battle: tw.Battle, unit: tw.Unit) -> list[TurnArc]:
    """Roughly where a guided missile can end its first live move."""
    slowest, fastest = _speeds(battle, unit)
    bend = tw.ahead((0, 3), battle.options(AquaZone).guided_turn, 1)
    return [TurnArc(unit.at, unit.heading, tw.bearing((0, 0), bend), 2 * slowest, 2 * fastest)]


FIRE = OrderRule(
    Fire,
    missiles.launch,
    _check,
    _offer,
    bounds=lambda battle, unit: {"speed": _speeds(battle, unit)},
    preview=_preview,
    area=_area,
    describe=lambda it: f"Fire tube {it.tube} at speed {it.speed}",
    title="Fire",
)
