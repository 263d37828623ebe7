"""What plugins put on a printed handout."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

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


def rule_cards(path: Path, **facts: object) -> Iterator[Card]:
    """The cards in a TOML file. Each table is a card, and each key a rule: "Name: RULE-1".

    A rule's words are a Jinja template over `facts`. A rule that comes out blank is left off, and
    so is a card with no rules or whose expression `when` is false. `note` is printed under it.
    """
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(
        undefined=StrictUndefined, finalize=lambda it: f"{it:g}" if isinstance(it, float) else it
    )
    for title, card in tomllib.loads(path.read_text("utf-8")).items():
        if not jinja.compile_expression(card.pop("when", "true"), undefined_to_none=False)(facts):
            continue
        words = {key: jinja.from_string(text).render(facts).split() for key, text in card.items()}
        note = " ".join(words.pop("note", ()))
        if rows := [(key.replace(": ", "\n"), " ".join(it)) for key, it in words.items() if it]:
            yield Card(title, rows, note=note)


def arc_words(arc: float, bearings: Sequence[float]) -> str:
    """Where a weapon fires: `arc` degrees either side of each bearing off the bow."""
    named: dict[float, str] = {
        0: "the bow",
        90: "the starboard beam",
        180: "the stern",
        270: "the port beam",
    }
    centres = " and ".join(named.get(off % 360, f"{off % 360:g}° clockwise") for off in bearings)
    return "all round" if arc >= 180 else f"{arc:g}° either side of {centres}"
