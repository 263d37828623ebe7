"""The orders phase: each unit's secret order, with its illegal clauses dropped."""

import tidewar as tw
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, Load, Ram, Unload, WriteOrders
from tidewar_aquazone.rules.movement import handling, joined
from tidewar_aquazone.rules.tubes import stock_take


def write_orders(battle: tw.Battle) -> None:
    """AZ-2, AZ-4: every vessel and animal writes its order in secret."""
    options, rows = battle.options(AquaZone), battle.query(WrittenOrder, Systems)
    for _, written, _ in rows:
        written.clear()
    for unit, _, systems in rows:
        if unit.status == "active":
            speed, top_speed, thrust, most_turn, _ = handling(unit, options)
            loadable, ready = stock_take(unit.get(Tubes), systems.lost)
            can = WriteOrders(speed, top_speed, thrust, most_turn, loadable, ready)
            battle.command(unit, can, _write)


def carry_out_other_orders(battle: tw.Battle) -> None:
    """The clauses that other plugins have added are carried out just before vessels move."""
    for unit, written in battle.query(WrittenOrder):
        for order in written.others:
            if unit.active:
                battle.carry_out(unit, order)


def _write(battle: tw.Battle, unit: tw.Unit, order: tw.Order) -> bool:
    written = unit[WrittenOrder]
    # A helm order may come in two parts, so it is checked whole, when it is carried out.
    if isinstance(order, Helm) and (helm := joined(written.helm, order)):
        written.helm = helm
    elif fault := battle.fault(unit, order):
        battle.refuse(unit, order, *fault)
        return False
    elif isinstance(order, (Load, Unload)):
        written.tubes[order.tube] = order
    elif isinstance(order, Ram):
        written.ram = order
    else:
        written.others.append(order)
    if question := battle.question:
        question.given.append(order)
    return True
