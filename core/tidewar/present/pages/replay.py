"""The replay page: a record, cut down to what its player draws."""

from collections.abc import Sequence
from typing import Any

from tidewar.base.paths import without_folders
from tidewar.present.colours import NEUTRAL_COLOUR, side_colours
from tidewar.present.pages.page import render
from tidewar.records.format import Entry, Foot, Head, UnitState

STYLES = ("base.css", "player.css", "panels.css", "print.css")
TABLE_SCRIPTS = (
    *("common.js", "timeline.js", "player.js"),
    *(f"table/{name}.js" for name in ("camera", "sea", "pieces", "marks", "table")),
    *(f"panels/{name}.js" for name in ("sheet", "fleets", "narration", "panels")),
)
"""The table, the sheets and the narration. They only define things, so any page can use them."""

SCRIPTS = (*TABLE_SCRIPTS, "controls.js")


def replay_page(head: Head, entries: Sequence[Entry], foot: Foot) -> str:
    """The page as HTML."""
    return render("replay.html", STYLES, SCRIPTS, battle=battle_data(head, entries, foot))


def battle_data(head: Head, entries: Sequence[Entry], foot: Foot) -> dict[str, Any]:
    """What the player's script reads. Text from the record is only ever text there."""
    colours = side_colours([side.name for side in head.sides])
    return {
        "title": head.title,
        "seed": str(head.seed),  # JavaScript's numbers cannot hold every seed.
        "number": str(head.battle),
        "rulesets": list(head.plugins),
        "briefing": head.briefing,
        "options": head.options,
        "command": without_folders(head.command),
        "caveat": foot.caveat,
        "winner": foot.result.winner if foot.result else None,
        "people": [it.written() for it in foot.result.people] if foot.result else [],
        "sea": head.sea.written(),
        "sides": [side.written() | {"colour": colours[side.name]} for side in head.sides],
        "neutral": NEUTRAL_COLOUR,
        "defaults": UnitState().model_dump(mode="json"),
        "entries": [entry_data(entry) for entry in entries],
    }


def entry_data(entry: Entry) -> dict[str, Any]:
    """One entry as the script reads it."""
    data = entry.model_dump(mode="json", exclude_unset=True, exclude={"data", "answer"})
    # As pairs, because JavaScript reorders keys that look like numbers.
    for key in ("units", "shapes", "conditions"):
        if data.get(key) is not None:
            data[key] = list(data[key].items())
    if blow := _blow(entry):
        data["blow"] = blow
    return data


def _blow(entry: Entry) -> dict[str, Any] | None:
    """Who struck whom, and with what. An attack on a crew is no `Hit`, but is marked as one."""
    blow = {key: entry.data.get(key) for key in ("source", "target", "weapon")}
    if entry.event == "HitLanded":
        return blow
    if blow["target"] and blow["weapon"] and any(it.style == "hit" for it in entry.marks):
        return blow | {"source": next((it for it in entry.about if it != blow["target"]), None)}
    return None
