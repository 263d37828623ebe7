"""The orders phase: each unit's secret order, with its illegal clauses dropped."""

import tidewar as tw
from tidewar_aquazone.components import Systems, Tubes, WrittenOrder
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.orders import Helm, Load, Ram, Unload
from tidewar_aquazone.rules.tubes import loadable_and_ready
from tidewar_aquazone.types import Swimmer


def write_orders(battle: tw.Battle) -> None:
    """AZ-2, AZ-4: every vessel and animal writes its order in secret."""
    rows = battle.query(WrittenOrder, Systems)
    for _, written, _ in rows:
        written.clear()
    for unit, _, systems in rows:
        if unit.status == "active":
            design: Swimmer = unit.type
            speed, top_speed, thrust, most_turn, *_ = design.handling(battle, unit)
            loadable, ready = loadable_and_ready(unit.get(Tubes), systems.lost)
            can = WriteOrders(speed, top_speed, thrust, most_turn, loadable, ready)
            battle.command(unit, can, _write)


def _write(battle: tw.Battle, unit: tw.Unit, order: tw.Order) -> bool:
    written = unit[WrittenOrder]
    # A helm order may come in two parts, so it is checked whole, when it is carried out.
    if isinstance(order, Helm) and (helm := order.joined_to(written.helm)):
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
