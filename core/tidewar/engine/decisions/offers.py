"""The orders that a rule offers: every mix of the values that its fields declare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import MISSING
from itertools import product
from math import isfinite
from typing import TYPE_CHECKING

from tidewar.engine.decisions.fields import Between, OrderField, order_fields
from tidewar.engine.decisions.orderbook import OrderRule
from tidewar.engine.decisions.orders import AskAgain, Order
from tidewar.engine.ecs.units import Unit

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


def offered(
    battle: Battle, unit: Unit, rule: OrderRule, *, ever: bool = False, wide: bool = False
) -> Iterable[Order]:
    """A rule's candidates, for its checks to thin: for now, or for any time in the battle.

    `wide` adds each target and choice that may ever be offered, unless its field forbids it now.
    """
    if rule.offer is not None:
        return rule.offer(battle, unit)
    fields = fields_of(battle, unit, rule)
    if issubclass(rule.kind, AskAgain) or _undeclared(fields):
        return ()
    values = {}
    for field in fields:
        if domain := field.domain:
            found = [*(domain.all_offers if ever else domain.offers)(battle, unit, field)]
            if wide and not (domain.binding or isinstance(domain, Between)):
                found += [it for it in domain.all_offers(battle, unit, field) if it not in found]
            values[field.name] = found
    return (rule.kind(**dict(zip(values, mix, strict=True))) for mix in product(*values.values()))


def fields_of(battle: Battle, unit: Unit, rule: OrderRule) -> Sequence[OrderField]:
    """An order's fields, with the ranges that its rule's `bounds` give them now."""
    fields = order_fields(rule.kind)
    if rule.bounds is None:
        return fields
    ends = {name: it for name, it in rule.bounds(battle, unit).items() if all(map(isfinite, it))}
    return [
        it._replace(domain=Between(*ends[it.name], binding=False)) if it.name in ends else it
        for it in fields
    ]


def undeclared(battle: Battle, unit: Unit, rule: OrderRule) -> list[str]:
    """The fields that must say what they hold before this kind of order can be offered."""
    return [] if rule.offer else _undeclared(fields_of(battle, unit, rule))


def _undeclared(fields: Sequence[OrderField]) -> list[str]:
    """A field with a default may be left at it, unless that would leave nothing to choose."""
    bare = [field for field in fields if field.domain is None]
    needed = len(bare) == len(fields) or any(field.default is MISSING for field in bare)
    return [field.name for field in bare] if needed else []
