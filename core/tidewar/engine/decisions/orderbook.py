"""The rule for each kind of order, and the checks that an order must pass."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from inspect import getattr_static, isroutine
from typing import TYPE_CHECKING, Any, NamedTuple

from tidewar.base.spelling import in_words
from tidewar.engine.decisions.fields import Between, OrderField, order_fields
from tidewar.engine.decisions.orders import AskAgain, Decision, Order
from tidewar.engine.decisions.previews import Preview
from tidewar.engine.ecs.types import UnitType
from tidewar.engine.ecs.units import Unit
from tidewar.engine.space.arcs import TurnArc

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.decisions.views import Contact, View


class Fault(NamedTuple):
    """Why an order is illegal, and the id of the rule that says so."""

    why: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.why} [{self.rule}]" if self.rule else self.why


Check = Callable[["Battle", Unit, Any], Fault | None]

_Method = Callable[[Any, "Battle", Unit], Any]
"""A function of `(order, battle, unit)`, as an order's own methods are."""


@dataclass(frozen=True, slots=True)
class OrderRule:
    """The rule for a kind of order. Declare one to state that apart from the order's own class.

    Each function is as `Order` describes it, and whatever is left out comes from the class.
    `bounds` gives `(low, high)` by field, for fields that do not declare their own.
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
    worth_giving: Callable[[Any, View, Contact], float] | None = None

    @property
    def stated(self) -> bool:
        """Whether it says what is legal. If not, the system that asks for the order does."""
        return self.check is not None or self.carry_out is not None

    @property
    def once(self) -> bool:
        """Whether a decision takes at most one order of this kind."""
        return getattr(self.kind, "once", None) is True and declared(self.kind, "once") is True


@dataclass(slots=True)
class Permit:
    """Whether a unit may be given an order that its own rules allow. Modifiers may `forbid` it."""

    unit: Unit
    order: Order
    fault: Fault | None = None

    def forbid(self, why: str, rule: str = "") -> None:
        """Make the order illegal, whoever gives it."""
        self.fault = self.fault or Fault(why, rule)


class Procedure(NamedTuple):
    """What the engine calls for one class of order: the `check`, and then the `effect`."""

    check: _Method
    effect: _Method | None


class _Procedures(dict[type, Procedure]):
    """The procedure for each class of order, worked out when first needed."""

    def __init__(self, book: OrderBook) -> None:
        self._book = book

    def __missing__(self, kind: type[Order]) -> Procedure:
        rule, general = (
            self._book[kind],
            getattr_static(getattr(kind, "decision", Decision), "check"),
        )
        overridden = isinstance(general, classmethod) and general is not vars(Decision)["check"]
        bound = [it for it in order_fields(kind) if it.domain and it.domain.binding]
        # An order's own check may assume valid units and choices, and may explain a bad number.
        checks = [
            _check_once if rule.once else None,
            *(_field_check(it) for it in bound if not isinstance(it.domain, Between)),
            _as_method(rule.check),
            *(_field_check(it) for it in bound if isinstance(it.domain, Between)),
        ]
        check = _in_turn(kind.decision.check if overridden else None, *filter(None, checks))
        self[kind] = Procedure(check, _as_method(rule.carry_out))
        return self[kind]


class OrderBook(dict[type, OrderRule]):
    """The rule for each class of order. A class with no `OrderRule` of its own has its base's."""

    def __init__(self, declarations: Iterable[OrderRule | type[Order]] = ()) -> None:
        listed = list(declarations)
        self._own = {each.kind: each for each in listed if isinstance(each, OrderRule)}
        self.procedures = _Procedures(self)
        kinds = [each.kind if isinstance(each, OrderRule) else each for each in listed]
        self.declared = tuple(self[kind] for kind in dict.fromkeys(kinds))
        self._answering: dict[type, tuple[OrderRule, ...]] = {}
        self.always_taken: dict[type, set[type]] = defaultdict(set)
        """For each class of decision, the declared orders that answer it whatever their fields."""
        for kind in kinds:
            asked = getattr(kind, "decision", Decision)
            if getattr(asked, "takes", None) is Decision.takes and not issubclass(kind, AskAgain):
                self.always_taken[asked].add(kind)

    def __missing__(self, kind: type[Order]) -> OrderRule:
        rule = next((self._own[base] for base in kind.mro() if base in self._own), OrderRule(kind))
        rule = rule if rule.kind is kind else replace(rule, kind=kind, offer=None)
        gaps = {name: it for name, it in _from_class(kind).items() if not getattr(rule, name)}
        self[kind] = replace(rule, **gaps)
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
            self._answering[asked] = tuple(it for it in rules if not issubclass(it.kind, AskAgain))
        return self._answering[asked]


def declared(kind: type[Order], name: str) -> Any:
    """What an order's class says under a name, unless that is one of its fields."""
    if any(field.name == name for field in order_fields(kind)):
        return None
    return None if (found := getattr(kind, name, None)) is Order.carry_out else found


def _from_class(kind: type[Order]) -> dict[str, Any]:
    names = ("carry_out", "check", "course", "preview", "offer", "area", "describe", "worth_giving")
    own: dict[str, Any] = {name: it for name in names if isroutine(it := declared(kind, name))}
    if course := own.pop("course", None):
        own.setdefault("carry_out", Order.carry_out)
        own.setdefault("preview", lambda it, *scene: course(it, *scene).preview(*scene))
    for name in own.keys() & {"carry_out", "check", "preview"}:
        own[name] = _AsFunction(own[name])
    return own | {"title": str(declared(kind, "title") or in_words(kind.__name__))}


@dataclass(frozen=True, slots=True)
class _AsFunction:
    """An order's method, called as an `OrderRule`'s functions are: with the order last."""

    method: _Method

    def __call__(self, battle: Battle, unit: Unit, order: Order) -> Any:
        return self.method(order, battle, unit)


def _as_method(function: Callable[[Battle, Unit, Any], object] | None) -> _Method | None:
    if isinstance(function, _AsFunction):
        return function.method
    return (lambda order, battle, unit: function(battle, unit, order)) if function else None


def _in_turn(general: Check | None, *checks: _Method) -> _Method:
    """One check that gives the first fault: the decision's own, or else one of the order's."""
    if not general and len(checks) == 1:
        return checks[0]

    def check(order: Order, battle: Battle, unit: Unit) -> Fault | None:
        found = general(battle, unit, order) if general else None
        for each in checks:
            found = found or each(order, battle, unit)
        return found

    return check


def _check_once(order: Order, battle: Battle, unit: Unit) -> Fault | None:
    question = battle.question
    given = question.given if question and question.unit is unit else ()
    return Fault("it has had that order already") if type(order) in map(type, given) else None


def _field_check(field: OrderField) -> _Method:
    domain = field.domain
    assert domain is not None

    def check(order: Order, battle: Battle, unit: Unit) -> Fault | None:
        value = getattr(order, field.name)
        if value in (None, "") and value == field.default:
            return None
        why = domain.refusal(battle, unit, field, value)
        return Fault(why, domain.rule) if why else None

    return check
