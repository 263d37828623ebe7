"""What plugins put on a printed handout."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tidewar.engine.battle import Battle


@dataclass(frozen=True, slots=True)
class Card:
    """A table to print: in the quick reference, or on the record sheet of the `unit` named.

    Cells are printed as text, and an empty one is left for a pencil.
    """

    title: str
    rows: Sequence[Sequence[object]]
    headings: Sequence[str] = ()
    note: str = ""
    unit: str | None = None


Reference = Callable[[Battle], Iterable[Card]]
"""Gives a plugin's cards, for a battle that is set up and not yet played."""

LOG_ROWS = 16
"""The most turns in an order log: two record sheets then fit on a page of Letter."""


def order_log(battle: Battle, unit: str, *columns: str) -> Card:
    """A card with a row for each turn, in which a unit's orders are written."""
    turns = range(battle.scenario.first_turn, battle.scenario.turns + 1)
    rows = [(turn, *("" for _ in columns)) for turn in turns[:LOG_ROWS]]
    note = "Write later turns on the back." if len(turns) > LOG_ROWS else ""
    return Card("Orders", rows, ("Turn", *columns), note, unit)
