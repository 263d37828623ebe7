"""A side's `tidewar.forbid` and `tidewar.insist`: orders that it may not give, or must."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tidewar.base.spelling import fold, in_words
from tidewar.captains.default.tactic import by_default
from tidewar.engine.battle import Battle
from tidewar.engine.decisions.captains import Tactic
from tidewar.engine.decisions.fields import OneOf, OrderField, order_fields, target_of
from tidewar.engine.decisions.orderbook import Permit
from tidewar.engine.decisions.orders import AskAgain, Decision, Order
from tidewar.engine.decisions.views import Contact, View
from tidewar.engine.rules import Rules
from tidewar.rulebook.assembly import Rulebook
from tidewar.scenario.reading.keys import FleetKeys
from tidewar.scenario.reading.reader import Index, Reader

MOST_CHOICES = 8
"""A field with more values than this is a scale, and its values have no names of their own."""


class OrderGroup(NamedTuple):
    """The orders of one kind, or those of them that have one `value` in a `field`."""

    kind: type[Order]
    field: str = ""
    value: Any = None

    def holds(self, order: Order) -> bool:
        of_kind = type(order) is self.kind
        return of_kind and (not self.field or getattr(order, self.field) == self.value)


def order_groups(rulebook: Rulebook) -> dict[str, OrderGroup]:
    """Each kind of order and each choice within one, by a name such as `aquazone.load_heat`."""
    return {
        f"{owner}.{fold(f'{in_words(kind.__name__)} {words}')}": group
        for kind, owner in rulebook.orders.items()
        if not issubclass(kind, AskAgain)
        for words, group in [("", OrderGroup(kind)), *_choices(kind)]
    }


def _choices(kind: type[Order]) -> Iterator[tuple[str, OrderGroup]]:
    fields = [it for it in order_fields(kind) if 1 < len(_values(it)) <= MOST_CHOICES]
    for field in fields:
        for value in _values(field):
            word = getattr(value, "name", value)
            if isinstance(value, bool):
                word = field.name if value else f"no {field.name}"
            elif len(fields) > 1 or not isinstance(word, str):
                word = f"{field.name} {word}"
            yield word, OrderGroup(kind, field.name, value)


def _values(field: OrderField) -> Sequence[Any]:
    """What a field can hold, if that is the same in every battle."""
    listed = (field.domain.ever or field.domain.values) if isinstance(field.domain, OneOf) else ()
    return field.choices or (() if callable(listed) else tuple(listed))


def restrict(
    rules: Rules, rulebook: Rulebook, sides: Mapping[str | None, FleetKeys], reader: Reader
) -> Rules:
    """The rules with every side's restrictions in force."""
    if not any(keys.forbid or keys.insist for keys in sides.values()):
        return rules
    groups = order_groups(rulebook)
    index = Index("order", groups)

    def read(side: str | None, key: str) -> list[OrderGroup]:
        place = f"sides.{side}.tidewar.{key}"
        names = [index.find(text, place, reader) for text in getattr(sides[side], key)]
        return [groups[name] for name in names if name]

    forbidden, insisted = ({it: read(it, key) for it in sides} for key in ("forbid", "insist"))
    held = _Restrictions(forbidden, insisted)
    decisions = [kind.decision for kind in rulebook.orders]
    captains = {
        name: {it: held.binding(tactics.get(it)) for it in (*decisions, *tactics)}
        for name, tactics in rules.captains.items()
    }
    rules = replace(rules, captains=captains)
    if any(forbidden.values()):
        rules = replace(rules, modifiers=rules.modifiers.with_one_more(Permit, held.permit))
    return rules


@dataclass(frozen=True)
class _Restrictions:
    forbidden: Mapping[str | None, Sequence[OrderGroup]]
    insisted: Mapping[str | None, Sequence[OrderGroup]]

    def permit(self, _: Battle, permit: Permit) -> None:
        if self._forbids(permit.unit.side, permit.order):
            permit.forbid("the scenario forbids it to this side")

    def binding(self, tactic: Tactic | None) -> Tactic:
        """The tactic under these restrictions. If it has nothing left, the default one chooses."""

        def bound(view: View, me: Contact, decision: Decision) -> Sequence[Order]:
            if order := self._insisted_on(view, me, decision):
                return [order, AskAgain()]
            if tactic is None:
                return ()
            said = [
                self._with_other_choice(view, me, it) for it in tactic(view, me, decision) or ()
            ]
            kept = [it for it in said if not self._forbids(view.side, it)]
            emptied = len(kept) < len(said) and all(isinstance(it, AskAgain) for it in kept)
            return by_default(view, me, decision) if emptied else kept

        return bound

    def _with_other_choice(self, view: View, me: Contact, order: Order) -> Order:
        """The order with a legal choice in place of a forbidden one, if there is any."""
        for group in self.forbidden.get(view.side, ()):
            if group.field and group.holds(order):
                for _, other in _choices(group.kind):
                    changed = replace(order, **{other.field: other.value})  # type: ignore[type-var]
                    if other.field == group.field and view.allows(me, changed):
                        return changed
        return order

    def _forbids(self, side: str | None, order: Order) -> bool:
        return any(group.holds(order) for group in self.forbidden.get(side, ()))

    def _insisted_on(self, view: View, me: Contact, decision: Decision) -> Order | None:
        """One of the legal orders that the side must give, once a turn, at a foe if it can."""
        for number, group in enumerate(self.insisted.get(view.side, ())):
            key = f"tidewar.insisted/{number}/{me.name}"
            if isinstance(decision, group.kind.decision) and view.memory.get(key) != view.turn:
                orders = [it for it in view.choices(me) if group.holds(it)]
                friends = {it.name for it in view.friends}
                if orders := [it for it in orders if target_of(it) not in friends] or orders:
                    view.memory[key] = view.turn
                    return view.dice.pick(orders)
        return None
