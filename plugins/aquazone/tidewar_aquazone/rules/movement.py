"""AZ-1 to AZ-4: what a unit may be ordered to do, and how it moves."""

import tidewar as tw
from tidewar.space import TurnArc
from tidewar_aquazone.components import Systems, WrittenOrder
from tidewar_aquazone.options import AquaZone
from tidewar_aquazone.orders import Helm, WriteOrders

POINT = 30
"""Degrees in a point of turn: one hour on the clock face."""


def most_turn(thrust: int, options: AquaZone) -> int:
    """AZ-2: at most half the thrust goes on turning."""
    return (thrust + (options.turn_rounding == "up")) // 2


def turn_arc(position: tw.Position, can: WriteOrders) -> TurnArc:
    """AZ-2: the courses that a unit under way can take this turn."""
    return TurnArc(position.at, position.heading, POINT * can.most_turn)


def helm_fault(
    position: tw.Position, helm: Helm, can: WriteOrders, options: AquaZone
) -> tuple[str, str] | None:
    """Why a speed change and turn is impossible, and by which rule. None if it is legal."""
    change, points, speed = helm.change, abs(helm.turn), can.speed + helm.change
    if not (isinstance(change, int) and isinstance(points, int)):
        return "speed and turns go by whole points", "AZ-2"
    if options.free_pivot and can.speed == speed == 0:
        return None
    if speed < 0:
        return "there is no reverse", "AZ-1"
    if speed > can.top_speed and change > 0:
        return f"its top speed is {can.top_speed}", "AZ-1"
    if abs(change) + points > can.thrust:
        return f"that takes {abs(change) + points} thrust, and it has {can.thrust}", "AZ-2"
    if points and not turn_arc(position, can).allows(POINT * helm.turn):
        return f"thrust {can.thrust} allows a turn of at most {can.most_turn}", "AZ-2"
    return None


def plot(start: tw.Point, heading: float, speed: float, turn: int) -> tuple[tw.Point, tw.Point]:
    """AZ-3: the mid-point and end of a move. The smaller half of the turn comes first."""
    middle = tw.ahead(start, heading + POINT * int(turn / 2), speed / 2)
    return middle, tw.ahead(middle, heading + POINT * turn, speed / 2)


def move_vessels(battle: tw.Battle) -> None:
    """AZ-3: every vessel and animal changes speed and moves as ordered, or holds its course."""
    for unit, written, _, _ in battle.query(WrittenOrder, tw.Thrust, Systems):
        # AZ-20: a crew lost to a missile since it wrote the order cannot carry it out.
        order, position = written if unit.active else WrittenOrder(), unit.position
        position.speed += order.change
        if unit.on_table and (position.speed or order.turn):
            middle, end = plot(position.at, position.heading, position.speed, order.turn)
            heading = position.heading + POINT * order.turn
            if battle.move(unit, middle, end, heading=heading, rule="AZ-3"):
                position.speed = 0
