"""What each kind of order means: what is on offer, what is illegal, and what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import getattr_static
from typing import TYPE_CHECKING, Any, NamedTuple

from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.ecs.types import UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.display import Mark
from tidewar.engine.space.arcs import TurnArc
from tidewar.engine.space.geometry import Point

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


class Fault(NamedTuple):
    """Why an order is illegal, and the id of the rule that says so."""

    why: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.why} [{self.rule}]" if self.rule else self.why


Check = Callable[["Battle", Unit, Any], Fault | None]


class Preview(NamedTuple):
    """What an order would do, to be drawn before it is given: a `path` that ends on `heading`.

    `marks` are drawn on units, and `areas` anywhere.
    """

    path: Sequence[Point] = ()
    heading: float | None = None
    marks: Sequence[Mark] = ()
    areas: Sequence[TurnArc] = ()


@dataclass(frozen=True, slots=True)
class OrderRule:
    """Declares a kind of order, with the one statement of it that every player passes through.

    `check` must roll no dice and change nothing. `offer` lists candidates for `check` to thin. It
    must work at any time, and should begin with a fixed grid of all that the unit may ever order.
    The rest is for people: `bounds` by field, a `preview`, the `area` to draw, and plain words.
    """

    kind: type[Order]
    carry_out: Callable[[Battle, Unit, Any], object] | None = None
    check: Check | None = None
    offer: Callable[[Battle, Unit], Iterable[Order]] | None = None
    bounds: Callable[[Battle, Unit], Mapping[str, tuple[float, float]]] | None = None
    preview: Callable[[Battle, Unit, Any], Preview] | None = None
    area: Callable[[Battle, Unit], Iterable[TurnArc]] | None = None
    describe: Callable[[Any], str] | None = None
    title: str = ""

    @property
    def stated(self) -> bool:
        """Whether it says what is legal. If not, the system that asks for the order does."""
        return self.check is not None or self.carry_out is not None


@dataclass(slots=True)
class Permit:
    """Whether a unit may be given an order that its own rules allow. Modifiers may `forbid` it."""

    unit: Unit
    order: Order
    fault: Fault | None = None

    def forbid(self, why: str, rule: str = "") -> None:
        """Make the order illegal, whoever gives it."""
        self.fault = self.fault or Fault(why, rule)


class _Checks(dict[type, tuple[Check, ...]]):
    """What each class of order must pass: its decision's check, and then its own."""

    def __init__(self, book: OrderBook) -> None:
        self._book = book

    def __missing__(self, kind: type[Order]) -> tuple[Check, ...]:
        general = getattr_static(getattr(kind, "decision", Decision), "check")
        overridden = isinstance(general, classmethod) and general is not vars(Decision)["check"]
        checks = [kind.decision.check if overridden else None, self._book[kind].check]
        self[kind] = tuple(filter(None, checks))
        return self[kind]


class OrderBook(dict[type, OrderRule]):
    """The rule for each class of order. A class with none of its own has its base's."""

    def __init__(self, declared: Iterable[OrderRule | type[Order]] = ()) -> None:
        listed = list(declared)
        self._own = {each.kind: each for each in listed if isinstance(each, OrderRule)}
        self.checks = _Checks(self)
        kinds = [each.kind if isinstance(each, OrderRule) else each for each in listed]
        self.declared = tuple(self[kind] for kind in dict.fromkeys(kinds))
        self._answering: dict[type, tuple[OrderRule, ...]] = {}

    def __missing__(self, kind: type[Order]) -> OrderRule:
        rule = next((self._own[base] for base in kind.mro() if base in self._own), OrderRule(kind))
        self[kind] = rule if rule.kind is kind else replace(rule, kind=kind, offer=None)
        return self[kind]

    def open_to(self, unit_type: UnitType) -> list[OrderRule]:
        """The declared kinds of order that a unit of some type can ever be given."""
        return [it for it in self.declared if isinstance(unit_type, it.kind.decision.asked_of)]

    def answering(self, decision: Decision) -> tuple[OrderRule, ...]:
        """The declared kinds of order that a decision may take."""
        asked = type(decision)
        if asked not in self._answering:
            choosy = asked.takes is not Decision.takes
            rules = [it for it in self.declared if choosy or it.kind.decision is asked]
            self._answering[asked] = tuple(rules)
        return self._answering[asked]
