"""A decision that has been put to a unit, and what came back."""

from dataclasses import dataclass
from typing import NamedTuple

from tidewar.engine.decisions.orders import Decision, Order
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Overruled

HAND = "hand"
"""What an answer is `by` when the caller of a `Game` gave it."""
SCRIPT = "script"


@dataclass(slots=True, eq=False)
class Question:
    """The decision that a unit faces now, and the orders that it has been `given` for it so far."""

    unit: Unit
    decision: Decision
    given: list[Order]
    unfolds: bool = False
    """Whether the decision changes as its orders are carried out."""

    def answer(self, orders: tuple[Order, ...], by: str, more: bool = False) -> "Answer":
        return Answer(self.unit.name, type(self.decision).__name__, orders, by, more)


class Answer(NamedTuple):
    """Orders exactly as they were given. With `more`, the same decision is then put again."""

    unit: str
    decision: str
    orders: tuple[Order, ...]
    by: str
    more: bool = False
    overruled: Overruled | None = None
    """How it departs from the tactician's, if an admiral gave it."""
