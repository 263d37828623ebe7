"""Decisions, and the orders that answer them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from tidewar.engine.decisions.fields import order_fields
from tidewar.engine.decisions.notation import read_value, template_of
from tidewar.engine.ecs.types import UnitType

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.decisions.orderbook import Fault
    from tidewar.engine.ecs.units import Unit


class Decision:
    """A choice that a rule puts to a captain. Subclass it; fields say what is on offer."""

    __slots__ = ()

    asked_of: ClassVar[type[UnitType]] = UnitType
    """The class of unit that faces this decision, and whose scripts may hold its orders."""

    def takes(self, order: "Order") -> bool:
        """Whether an order answers this decision."""
        return type(self) is order.decision

    @classmethod
    def check(cls, battle: "Battle", unit: "Unit", order: "Order") -> "Fault | None":
        """What makes any order for this decision illegal, whichever plugin added it."""
        return None

    def warning_for(self, order: "Order") -> str:
        """What a person should be told before giving a legal order, such as what it forfeits."""
        return ""

    def default_order(self) -> str:
        """The move that a unit makes if it is given no more orders, in notation, if it has one."""
        return ""


class _FromTemplate:
    """A class attribute that comes from the order's template, unless the class sets its own."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, _: object, kind: type) -> Any:
        return getattr(template_of(kind), self._name)


class Order:
    """One clause of an order. Subclass it as a dataclass, and name the `decision` that it answers.

    Annotate each field as `AUnit`, `OneOf`, `Between` or `EitherSide`. Its notation, offers and
    sliders follow from those. Then give it whichever of these it needs:

    - `check(self, battle, unit)`: a `Fault` if it is illegal. It rolls no dice and changes nothing.
    - `carry_out(self, battle, unit)`, and `preview(self, battle, unit)`, which returns a `Preview`.
    - `course(self, battle, unit)`: for a move, the `Course` that stands for both of those.
    - `describe(self)` and `title`: plain words for its button, and for that button's group.
    - `worth_giving(self, view, me)`: tells captains when to give it, if it is no move or attack.
    - `once = True`, if a decision takes only one of its kind.
    - `housekeeping = True`, if it is a chore that a person may leave to the captain with the rest.
    - The class methods `area(cls, battle, unit)`, for arcs to draw, and `offer(cls, battle, unit)`.
    - `notation`, such as `"fire {tube}[ speed {speed}]"`. Or else `pattern`, a regular expression
      whose named groups fill the fields, with `example` and `__str__`.

    This class defines few of them itself, so that a field may have any of those names.
    """

    __slots__ = ()

    decision: ClassVar[type[Decision]]
    pattern: ClassVar[str] = _FromTemplate()  # type: ignore[assignment]
    example: ClassVar[str] = _FromTemplate()  # type: ignore[assignment]

    @classmethod
    def parse(cls, **groups: str) -> Self:
        """Build the order from the groups that matched, each read as its field's type."""
        known = [field for field in order_fields(cls) if field.name in groups]
        return cls(**groups | {it.name: read_value(it, groups[it.name]) for it in known})

    def carry_out(self, battle: "Battle", unit: "Unit") -> object:
        """Do what it says, with no check. By default, follow its `course`."""
        return self.course(battle, unit).follow(battle, unit)  # type: ignore[attr-defined]

    def __str__(self) -> str:
        return template_of(type(self)).write(self)


@dataclass(slots=True)
class AskAgain(Order):
    """Ends a captain's list, to have the decision put again once the rest is carried out."""

    example = "ask again"
