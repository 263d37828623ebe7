"""A unit's record sheet in one line: what a player would copy down after the battle."""

from collections import Counter
from collections.abc import Sequence

from tidewar.engine.events.display import Boxes, Checklist, Gauge, Note, SheetPart


def condition(sheet: Sequence[SheetPart | None], at_first: Sequence[SheetPart | None]) -> str:
    """The sheet's first line, its counts, and whatever is spent, lost or not as it was at first."""
    said: list[str] = []
    gauges = tuple(part.label for part in sheet if isinstance(part, Gauge))
    for before, part in zip((None, *sheet), sheet, strict=False):
        notable = not said or part not in at_first
        match part:
            case Boxes(label, rows, crossed) if not said:
                said.append(f"{label} {sum(rows) - crossed:g} of {sum(rows)} boxes left")
            case Boxes(label, rows, crossed) if crossed:
                said.append(f"{label} {crossed:g} of {sum(rows)} marked")
            case Gauge(label, value, maximum) if notable or value < maximum:
                said.append(f"{label} {value:g} of {maximum:g}")
            case Checklist() if words := _people(part, gauges) if part.faces else _things(part):
                said.append(f"{part.label} {words}")
            case Note(_, text) if isinstance(before, Boxes) and before.crossed:
                said[-1] += f" ({text})"
            case Note(label, text) if notable or text.isdigit():
                said.append(f"{label} {text}")
    return "; ".join(said)


def _things(part: Checklist) -> str:
    """Those that are out of action, and those that say after a colon what they hold."""
    return ", ".join(
        name if works or name.endswith(")") else f"{name} (lost)"
        for name, works in part.items
        if not works or ": " in name
    )


def _people(part: Checklist, gauges: Sequence[str]) -> str:
    """How many are standing, and how they are unless a gauge of their own says so."""
    standing = [text.partition(": ") for text, stands in part.items if stands]
    states = Counter(
        state
        for name, _, state in standing
        if state and not any(label.startswith(f"{name} ") for label in gauges)
    )
    how = ", ".join(f"{number} with {state}" for state, number in states.items())
    return f"{len(standing)} of {len(part.items)}" + (f" ({how})" if how else "")
