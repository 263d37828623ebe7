"""A battle as text that a player can check against the rule page."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from tidewar.base.terminal import columns, one_line
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.events.standard import BattleEnded, TurnBegan, place
from tidewar.present.text.condition import condition
from tidewar.present.text.scenery import MOST_PIECES, effects, extent
from tidewar.records.format import Entry, Foot, Head, Scenery, UnitState, standing

WIDEST_MARGIN = 12


def narrate(head: Head, entries: Sequence[Entry], foot: Foot) -> Iterator[str]:
    """The lines of the narration: who fights, each turn, and what is left."""
    yield one_line(head.title)
    yield f"Seed {head.seed}, battle {head.battle}. " + _table(head)
    yield from (f"Option: {one_line(line)}" for line in head.options)
    yield from _scenery(head.sea.scenery)
    yield from _deployment(head, standing(entries[:1]))
    yield from _story(entries)
    yield ""
    units = standing(entries)
    if remains := _remains(units):
        yield from columns([("Unit", "Side", "Status", "Damage", "Strength", "At"), *remains])
        yield ""
    if conditions := _conditions(units, entries):
        yield from columns([("Unit", "Condition"), *conditions])
        yield ""
    if foot.result and foot.result.people:
        people = [(it.name, it.aboard, it.fate) for it in foot.result.people]
        yield from columns([("Person", "Aboard", "Fate"), *people])
        yield ""
    if foot.caveat:
        yield foot.caveat
    yield f"To play it again: {one_line(head.command)}"


def _table(head: Head) -> str:
    rules = one_line(", ".join(head.plugins)) or "the shared parts"
    return f'Rules: {rules}. Table: {head.sea.width:g}" by {head.sea.height:g}".'


def _scenery(pieces: Sequence[Scenery]) -> Iterator[str]:
    if pieces:
        rows = [(it.name, extent(it), effects(it)) for it in pieces[:MOST_PIECES]]
        yield from ("", "Scenery (TW-1, TW-2)", *(f"  {line}" for line in columns(rows)))
    if len(pieces) > MOST_PIECES:
        yield f"  and {len(pieces) - MOST_PIECES} more"


def _deployment(head: Head, units: Mapping[str, UnitState]) -> Iterator[str]:
    titles: dict[str | None, str] = {
        side.name: f"{side.name}: captain {side.captain}, home edge {side.edge}"
        for side in head.sides
    }
    rows = [
        (name, unit.type, f"at {place(unit.at)}", f"heading {round(unit.heading) % 360}°")
        for name, unit in units.items()
    ]
    fleets: dict[str | None, list[str]] = {side: [] for side in titles}
    for unit, line in zip(units.values(), columns(rows), strict=True):
        fleets.setdefault(unit.side if unit.side in titles else None, []).append(line)
    for side, lines in fleets.items():
        yield ""
        yield one_line(titles.get(side, "On no side"))
        yield from (f"  {line}" for line in lines)


def _story(entries: Sequence[Entry]) -> Iterator[str]:
    told = [entry for entry in entries if entry.text]
    margin = min(max((len(entry.rule) for entry in told), default=0), WIDEST_MARGIN)
    if told and told[0].event != TurnBegan.__name__:
        yield from ("", "Before the first turn")
    for entry in told:
        if entry.event in (TurnBegan.__name__, BattleEnded.__name__):
            yield from ("", one_line(entry.text))
            continue
        rule = one_line(entry.rule)
        for line in entry.text.split("\n"):
            yield f"  {rule:<{margin}}  {line}"
            rule = ""


def _conditions(units: Mapping[str, UnitState], entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """Each unit that has a record sheet, and was not destroyed."""
    set_up = standing(takewhile(lambda entry: entry.event != TurnBegan.__name__, entries))
    return [
        (name, condition(unit.sheet, set_up.get(name, unit).sheet))
        for name, unit in units.items()
        if unit.sheet and unit.kind in BODIES and unit.status != "destroyed"
    ]


def _remains(units: Mapping[str, UnitState]) -> list[tuple[str, ...]]:
    return [
        (
            name,
            unit.side or "-",
            unit.status,
            f"{unit.damage_taken:g}",
            f"{unit.strength:.0%}",
            place(unit.at),
        )
        for name, unit in units.items()
        if unit.kind not in ("ordnance", "objective")
    ]
