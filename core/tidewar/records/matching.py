"""Whether two records show the same play, however differently they tell it."""

from collections.abc import Iterator, Sequence
from math import dist

from tidewar.engine.events.display import Boxes, Checklist, Gauge
from tidewar.engine.events.standard import BattleEnded, Decided, TurnBegan, place
from tidewar.records.format import Entry, UnitState

EXACT, ROUNDED = 1e-4, 0.5
"""The inches or degrees by which units may differ. Early records hold only rounded orders."""

Units = dict[str, UnitState]


def first_mismatch(
    recorded: Sequence[Entry], today: Sequence[Entry], exact: bool, whole: bool
) -> tuple[int, str] | None:
    """The last turn whose start both show alike, or 0, and the first difference after that."""
    # Of a record that stops in mid-turn, the last decision is the last moment that can be compared.
    decisions = sum(entry.event == Decided.__name__ for entry in recorded) if exact else 0
    ours, last = _moments(today, 0 if whole else decisions), 0
    for entry, units in _moments(recorded, 0 if whole else decisions):
        when = f"by turn {entry.turn}" if entry.event == TurnBegan.__name__ else f"in turn {last}"
        other, now = next(ours, (None, {}))
        if other is None or (other.event, other.turn) != (entry.event, entry.turn):
            return last, f"{when} the battle takes another course"
        if entry.data.get("winner") != other.data.get("winner"):
            return last, f"{when} the battle has another winner"
        for name in units | now:
            if why := _difference(units.get(name), now.get(name), EXACT if exact else ROUNDED):
                return last, f"{when} {name} {why}"
        last = entry.turn
    return None


def _moments(entries: Sequence[Entry], decision: int) -> Iterator[tuple[Entry, Units]]:
    """The units as each turn begins, at the end, and at the decision of that number."""
    units: Units = {}
    decided = 0
    for entry in entries:
        decided += entry.event == Decided.__name__
        if entry.event in (TurnBegan.__name__, BattleEnded.__name__) or (
            entry.event == Decided.__name__ and decided == decision
        ):
            yield entry, {n: it for n, it in units.items() if it.on_table or it.kind != "ordnance"}
        for name, change in entry.units.items():
            units[name] = units.get(name, UnitState()).then(change)


def _difference(was: UnitState | None, now: UnitState | None, slack: float) -> str:
    if was is None or now is None:
        return "was not there, and now is" if was is None else "was there, and now is not"
    if (was.status == "active", was.on_table) != (now.status == "active", now.on_table):
        return f"was {was.status}, and is now {now.status}"
    if was.damage_taken != now.damage_taken:
        return f"had taken {was.damage_taken:g} damage, and now has {now.damage_taken:g}"
    if dist(was.at, now.at) > slack or abs((was.heading - now.heading + 180) % 360 - 180) > slack:
        then, today = (f"{place(it.at)} heading {it.heading:.0f}°" for it in (was, now))
        return f"was at {then}, and is now at {today}"
    before, after = _figures(was), _figures(now)
    changed = [key for key in before if before[key] != after.get(key, before[key])]
    return f"has a different entry for {changed[0][0]} on its sheet" if changed else ""


def _figures(unit: UnitState) -> dict[tuple[str, str, int], object]:
    """What a sheet counts. Its words may have changed."""
    found: dict[tuple[str, str, int], object] = {}
    for part in unit.sheet:
        if isinstance(part, Checklist):
            found[part.label, part.kind, len(part.items)] = sum(works for _, works in part.items)
        elif isinstance(part, Boxes | Gauge):
            found[part.label, part.kind, 0] = (
                part.crossed if isinstance(part, Boxes) else part.value
            )
    return found
