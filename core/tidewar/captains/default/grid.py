"""The moves on offer as a grid of their fields' values, so that a search need try only a few."""

from collections.abc import Iterable, Sequence
from itertools import product
from operator import attrgetter
from typing import Any

from tidewar.engine.decisions.fields import order_fields
from tidewar.engine.decisions.orders import Order


class OrderGrid:
    """Orders of one kind. Each is handed out once."""

    def __init__(self, orders: Sequence[Order]) -> None:
        names = [it.name for it in order_fields(type(orders[0]))]
        columns = [list(map(attrgetter(name), orders)) for name in names]
        self._names = names
        self._left = dict(zip(zip(*columns, strict=True), orders, strict=True))
        self._axes = [
            sorted(set(it)) if _are_numbers(it) else [*dict.fromkeys(it)] for it in columns
        ]

    def outline(self) -> list[Order]:
        """Those at each end of each number's range, and at 0 or else the middle."""
        return self._take(product(*map(_landmarks, self._axes)))

    def around(self, order: Order | None) -> list[Order]:
        """Those that are one step from an order, in one field."""
        place, keys = [getattr(order, name) for name in self._names], []
        for number, axis in enumerate(self._axes):
            at = axis.index(place[number])
            for value in axis[max(0, at - 1) : at + 2]:
                keys.append((*place[:number], value, *place[number + 1 :]))
        return self._take(keys)

    def rest(self) -> list[Order]:
        return self._take(list(self._left))

    def _take(self, keys: Iterable[tuple[Any, ...]]) -> list[Order]:
        return [self._left.pop(key) for key in keys if key in self._left]


def _are_numbers(values: Iterable[Any]) -> bool:
    return set(map(type, values)) <= {int, float}


def _landmarks(axis: list[Any]) -> list[Any]:
    if not _are_numbers(axis):
        return axis
    middle = 0 if 0 in axis[1:-1] else axis[len(axis) // 2]
    return [axis[0], middle, axis[-1]]
