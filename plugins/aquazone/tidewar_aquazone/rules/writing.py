"""The orders phase: each unit's secret order, with its illegal clauses dropped."""

from typing import cast

import tidewar as tw
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, Load, Ram, Unload, WriteOrders
from tidewar_aquazone.rules import rams, tubes
from tidewar_aquazone.rules.movement import helm_fault, most_turn
from tidewar_aquazone.types import Swimmer


def write_orders(battle: tw.Battle) -> None:
    """AZ-2, AZ-4: every vessel and animal writes its order in secret."""
    options, rows = battle.options(AquaZone), battle.query(WrittenOrder, tw.Thrust, Systems)
    for _, order, _, _ in rows:
        order.change, order.turn, order.ram, order.tubes = 0, 0, None, {}
    for unit, order, drive, systems in rows:
        if unit.status == "active":
            thrust, top_speed = drive.current, cast("Swimmer", unit.type).fastest(options)
            loadable, ready = tubes.stock_take(unit.get(Tubes), systems.lost)
            can = WriteOrders(
                int(unit.speed), top_speed, thrust, most_turn(thrust, options), loadable, ready
            )
            _write(battle, unit, order, can)


def _write(battle: tw.Battle, unit: tw.Unit, written: WrittenOrder, can: WriteOrders) -> None:
    helm = None
    for clause in battle.ask(unit, can):
        if isinstance(clause, Helm):
            if helm is None:
                helm = clause
            elif (helm.change and clause.change) or (helm.turn and clause.turn):
                battle.refuse(unit, clause, "an order has one speed change and one turn", "AZ-2")
            else:
                helm = Helm(helm.change + clause.change, helm.turn + clause.turn)
        elif isinstance(clause, (Load, Unload)):
            if why := tubes.loading_fault(unit, written, can, clause):
                battle.refuse(unit, clause, why, "AZ-12")
            else:
                written.tubes[clause.tube] = clause.warhead if isinstance(clause, Load) else None
        elif isinstance(clause, Ram):
            if why := rams.order_fault(battle, unit, clause):
                battle.refuse(unit, clause, why, "AZ-8")
            else:
                written.ram = clause.target
    if helm is not None:
        if fault := helm_fault(unit.position, helm, can, battle.options(AquaZone)):
            battle.refuse(unit, helm, *fault)
        else:
            written.change, written.turn = helm.change, helm.turn
