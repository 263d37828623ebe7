"""What each field of an order may hold: a unit, one of some choices, or a number in a range."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum
from math import ceil, floor, log10
from types import NoneType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from tidewar.base.annotations import NamesUnit, TypedField, by_class, typed_fields
from tidewar.engine.space.geometry import TOLERANCE

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.ecs.units import Unit

T = TypeVar("T")
Given: TypeAlias = T | Callable[["Battle", "Unit"], T]
"""A constant, or a function of the battle and the unit that is being given the order."""

_OFFERS = 8
"""About how many steps a range is offered in, unless it gives its own `step`."""


def _now(given: Any, battle: Battle, unit: Unit) -> Any:
    return given(battle, unit) if callable(given) and not isinstance(given, type) else given


@dataclass(frozen=True, eq=False)
class Domain:
    """The base of the kinds of field. If it is `binding`, any other value is refused by `rule`.

    If not, it only says what to offer, and the order's `check` has the last word.
    """

    _: KW_ONLY
    label: str = ""
    rule: str = ""
    binding: bool = True

    def offers(self, battle: Battle, unit: Unit, field: OrderField) -> Iterable[Any]:
        """The values to offer now."""
        raise NotImplementedError

    def all_offers(self, battle: Battle, unit: Unit, field: OrderField) -> Iterable[Any]:
        """The values that may be offered at any time in the battle."""
        return self.offers(battle, unit, field)

    def refusal(self, battle: Battle, unit: Unit, field: OrderField, value: Any) -> str:
        """Why a value is not allowed, if it is not."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class AUnit(Domain, NamesUnit):
    """The name of one of the units that `among` gives: by default, any other that can be fought."""

    among: Given[Iterable[Unit | str]] | None = None

    def offers(self, battle: Battle, unit: Unit, field: OrderField) -> list[str]:
        if self.among is None:
            return [other.name for other in battle.units if other is not unit]
        return [str(getattr(each, "name", each)) for each in _now(self.among, battle, unit)]

    def all_offers(self, battle: Battle, unit: Unit, field: OrderField) -> list[str]:
        return [each.name for each in battle.scenario.units] + self.offers(battle, unit, field)

    def refusal(self, battle: Battle, unit: Unit, field: OrderField, value: Any) -> str:
        if (target := battle.find(str(value))) is None:
            return f"{value} is not on the table"
        allowed = target.name in self.offers(battle, unit, field)
        return "" if allowed else f"{target.name} is not among its possible targets"


@dataclass(frozen=True, eq=False)
class OneOf(Domain):
    """One of `values`. If others can come later in a battle, `ever` lists them all."""

    values: Given[Iterable[Any]]
    ever: Given[Iterable[Any]] | None = None

    def offers(self, battle: Battle, unit: Unit, field: OrderField) -> list[Any]:
        return list(_now(self.values, battle, unit))

    def all_offers(self, battle: Battle, unit: Unit, field: OrderField) -> list[Any]:
        return list(_now(self.ever or self.values, battle, unit))

    def refusal(self, battle: Battle, unit: Unit, field: OrderField, value: Any) -> str:
        if value in (allowed := self.offers(battle, unit, field)):
            return ""
        listed = ", ".join(str(getattr(each, "name", each)) for each in allowed)
        words = field.label.lower()
        return f"{words} must be one of: {listed}" if allowed else f"it has no {words} to choose"


@dataclass(frozen=True, eq=False)
class Between(Domain):
    """A number from `low` to `high`. One function may give both, as a pair.

    It is offered at both ends and at each multiple of `step`, or else at those of `ever` that
    are in range. `none` is the word that is written for None.
    """

    low: Given[float] | Given[tuple[float, float]]
    high: Given[float] | None = None
    step: float | None = None
    ever: Given[Iterable[float | None]] | None = None
    none: str = ""

    def ends(self, battle: Battle, unit: Unit) -> tuple[float, float]:
        """The least and the most, now. Nothing is allowed if the least is the greater."""
        low = _now(self.low, battle, unit)
        return low if self.high is None else (low, _now(self.high, battle, unit))

    def offers(self, battle: Battle, unit: Unit, field: OrderField) -> list[Any]:
        low, high = self.ends(battle, unit)
        if field.base is int:
            low, high = ceil(low - TOLERANCE), floor(high + TOLERANCE)
        if self.ever is not None:
            figures = _now(self.ever, battle, unit)
            return [it for it in figures if it is None or low - TOLERANCE <= it <= high + TOLERANCE]
        if low > high:
            return []
        step = self.step or self._round_step(high - low, field.base is int)
        inner = [step * count for count in range(ceil(low / step), floor(high / step) + 1)]
        number = int if field.base is int else float
        return sorted({number(round(figure, 9)) for figure in (low, *inner, high)})

    def all_offers(self, battle: Battle, unit: Unit, field: OrderField) -> list[Any]:
        return (
            list(_now(self.ever, battle, unit)) if self.ever else self.offers(battle, unit, field)
        )

    def refusal(self, battle: Battle, unit: Unit, field: OrderField, value: Any) -> str:
        if value is None:
            return "" if self.none else f"{field.label.lower()} must be a number"
        low, high = self.ends(battle, unit)
        if field.base is int and value % 1:
            return f"{field.label.lower()} must be a whole number"
        if low - TOLERANCE <= value <= high + TOLERANCE:
            return ""
        words = field.label.lower()
        return f"{words} must be {self._range(low, high)}" if low <= high else f"it has no {words}"

    def _range(self, low: float, high: float) -> str:
        return f"from {low:g} to {high:g}" if low < high else f"{low:g}"

    def _round_step(self, span: float, whole: bool) -> float:
        if not span or (whole and span <= 1.5 * _OFFERS):
            return 1
        tens = 10 ** floor(log10(span / _OFFERS))
        return next(step for size in (1, 2, 5, 10) if (step := size * tens) >= span / _OFFERS)  # type: ignore[no-any-return]


class EitherSide(Between):
    """A turn of up to `most` either way: negative to port, and written `P45` or `S45`."""

    def __init__(self, most: Given[float], step: float | None = None, **more: Any) -> None:
        super().__init__(most, None, step, **more)

    def ends(self, battle: Battle, unit: Unit) -> tuple[float, float]:
        most = _now(self.low, battle, unit)
        return -most, most

    def _range(self, low: float, high: float) -> str:
        return f"at most {high:g} either way"

    def _round_step(self, span: float, whole: bool) -> float:
        angles = [step for step in (15, 30, 45) if 10 < span / _OFFERS <= step]
        return angles[0] if angles else super()._round_step(span, whole)


class OrderField(NamedTuple):
    """One field of an order. `base` is its one plain type, if it has one, such as `int`."""

    name: str
    label: str
    default: Any
    base: Any
    choices: tuple[Any, ...]
    """All that its type allows, if that is a Literal, an Enum or bool."""
    domain: Domain | None


@by_class
def order_fields(kind: type) -> tuple[OrderField, ...]:
    """An order's fields, with what each declares."""
    return tuple(map(_order_field, typed_fields(kind)))


def _order_field(field: TypedField) -> OrderField:
    leaves = [leaf for leaf in field.leaves if leaf is not NoneType]
    base: Any = leaves[0] if len(leaves) == 1 and not field.is_container else None
    choices: tuple[Any, ...] = ()
    if base is bool:
        choices = False, True
    elif isinstance(base, type) and issubclass(base, Enum):
        choices = tuple(base)
    elif leaves and not field.is_container and all(isinstance(it, str | int) for it in leaves):
        base, choices = type(leaves[0]), tuple(leaves)
    domain = next((mark for mark in field.marks if isinstance(mark, Domain)), None)
    if domain is None and choices:
        domain = OneOf(choices, binding=False)
    elif domain is None and base in (str, Any):
        if any(isinstance(mark, NamesUnit) for mark in field.marks):
            domain = AUnit()
        elif field.name == "target":
            domain = AUnit(binding=False)
    label = (domain and domain.label) or field.label
    return OrderField(field.name, label, field.default, base, choices, domain)


@by_class
def unit_fields(kind: type) -> tuple[str, ...]:
    """The fields of a kind of order that name units. The first is its target."""
    return tuple(it.name for it in order_fields(kind) if isinstance(it.domain, AUnit))


def units_named(order: object) -> dict[str, str]:
    """The units that an order names, by field."""
    values = {name: getattr(order, name) for name in unit_fields(type(order))}
    return {name: value for name, value in values.items() if value and isinstance(value, str)}


def target_of(order: object) -> str | None:
    """The name of the unit that an order is aimed at, if any."""
    return next(iter(units_named(order).values()), None)


def aimed_at(order: T, name: str) -> T:
    """An order that has a target, with another in its place."""
    return replace(order, **{unit_fields(type(order))[0]: name})  # type: ignore[type-var]
