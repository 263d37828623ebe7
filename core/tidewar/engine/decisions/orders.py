"""Orders: what captains answer with, and the notation in which scripts write them."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self

from tidewar.engine.ecs.types import UnitType

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.decisions.orderbook import Fault
    from tidewar.engine.ecs.units import Unit

_READERS = {"int": int, "float": float}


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


class Order:
    """One clause of an order. Subclass it as a dataclass, and write it back out in `__str__`.

    `pattern` is a regular expression whose named groups fill the fields. In it, `{name}` stands
    for a unit's name, and `{int}` and `{number}` for figures. A field called `target` must name
    a unit of the scenario.
    """

    __slots__ = ()

    decision: ClassVar[type[Decision]]
    pattern: ClassVar[str]
    example: ClassVar[str]

    @classmethod
    def parse(cls, **groups: str) -> Self:
        """Build the order from the groups that matched. `int` and `float` fields are converted."""
        values: dict[str, Any] = dict(groups)
        for field in fields(cls):  # type: ignore[arg-type]
            annotation = getattr(field.type, "__name__", str(field.type)).removesuffix(" | None")
            if field.name in values and annotation in _READERS:
                values[field.name] = _READERS[annotation](values[field.name])
        return cls(**values)

    def __str__(self) -> str:
        names = [field.name for field in fields(self)]  # type: ignore[arg-type]
        if names == ["target"] and "NAME" in self.example:
            return self.example.replace("NAME", str(self.target))  # type: ignore[attr-defined]
        return repr(self) if names else self.example


@dataclass(slots=True)
class AskAgain(Order):
    """Ends a captain's list, to have the decision put again once the rest is carried out."""

    example = "ask again"
