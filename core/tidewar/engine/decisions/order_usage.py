"""What each unit has done in a battle, so that a study can tell what none of them ever did."""

from collections import defaultdict

from tidewar.engine.decisions.fields import unit_fields


class OrderUsage:
    """The kinds of order that each unit was given, and which units hit anything.

    No rule reads it, and a fork begins its own.
    """

    __slots__ = ("hitters", "orders")

    def __init__(self) -> None:
        self.orders: defaultdict[str, set[type]] = defaultdict(set)
        self.hitters: set[str] = set()

    def fought(self, unit: str) -> bool:
        """Whether it has hit anything, or been given an order with a target."""
        return unit in self.hitters or any(map(unit_fields, self.orders[unit]))
