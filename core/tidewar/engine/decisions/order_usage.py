"""What each unit has done in a battle, so that a study can tell what none of them ever did."""

from collections import defaultdict


class OrderUsage:
    """By unit name. No rule reads it, and a fork begins its own."""

    __slots__ = ("hitters", "orders")

    def __init__(self) -> None:
        self.orders: defaultdict[str, set[type]] = defaultdict(set)
        self.hitters: set[str] = set()

    def fought(self, unit: str) -> bool:
        """Whether it has hit anything, or been given an order with a target."""
        return unit in self.hitters or any(
            "target" in getattr(kind, "__dataclass_fields__", ()) for kind in self.orders[unit]
        )
