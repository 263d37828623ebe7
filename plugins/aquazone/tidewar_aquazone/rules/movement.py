"""AZ-1 to AZ-4: what a unit may be ordered to do, and how it moves."""

import tidewar as tw
from tidewar import parts
from tidewar.decisions import Preview
from tidewar_aquazone.components import WrittenOrder
from tidewar_aquazone.decisions import WriteOrders
from tidewar_aquazone.rules.forecasts import forecast


class Helm(parts.Helm):
    """Change speed, and turn by points to port (negative) or starboard."""

    __slots__ = ()
    decision, kept_in, move_rule = WriteOrders, WrittenOrder, "AZ-3"

    def preview(self, battle: tw.Battle, unit: tw.Unit) -> Preview:
        """Other plugins' clauses come first, and may change things or roll, so they get a copy."""
        if not unit[WrittenOrder].others:
            return super().preview(battle, unit)
        with forecast(battle, unit) as (copy, mover):
            carry_out_other_orders(copy)
            return super().preview(copy, mover)


def carry_out_other_orders(battle: tw.Battle) -> None:
    """The clauses that other plugins have added are carried out just before vessels move."""
    for unit, written in battle.query(WrittenOrder):
        while written.others and unit.active:
            battle.carry_out(unit, written.others.pop(0))


def play_moves(copy: tw.Battle) -> None:
    """Play a forecast's move phase: AquaZone's units carry out what they have written, or hold."""
    carry_out_other_orders(copy)
    move_vessels(copy)


def move_vessels(battle: tw.Battle) -> None:
    """AZ-3: every vessel and animal changes speed and moves as ordered, or holds its course."""
    Helm.move_all(battle)
