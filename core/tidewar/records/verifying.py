"""Plays a record's decisions again, and finds the first difference."""

import json
from collections.abc import Iterable, Iterator, Sequence
from math import isclose
from typing import Any

from tidewar.base.errors import TidewarError
from tidewar.records.format import Entry, Foot, Head, Plugin, with_whole_sheets
from tidewar.records.json_data import DECIMALS
from tidewar.records.replaying import Replay
from tidewar.rulebook.discovery import PluginSource

_LAST_DIGIT = 2 * 10**-DECIMALS
"""Platforms' sines differ in their last digits, which can tip a rounded number either way."""
_ROUNDED = (
    "this record is from a release that kept only rounded orders, so each turn's units and the "
    "winner were compared, and not each line"
)
_REDRAWN = (
    "some events now have more fields or are about other units, so each line was compared, but "
    "the units only as each turn began and at the end"
)


class VerificationError(TidewarError):
    """A battle played again does not match its record."""


def verify(
    source: str, head: Head, entries: Sequence[Entry], foot: Foot, plugins: Iterable[PluginSource]
) -> list[str]:
    """Raise at the first difference. Otherwise return the versions that changed."""
    replay = Replay(source, head, entries, foot, plugins)
    changed = list(_changed_versions(head, replay.again.head))
    mismatch = replay.mismatch()
    difference = _first_difference(replay) if head.exact else mismatch and mismatch[1]
    if not difference:
        return changed if head.exact else [*changed, _ROUNDED]
    if head.plugins != replay.again.head.plugins and head.exact and not mismatch:
        difference = _first_difference(replay, lines_only=True)
        if not difference:
            return [*changed, _REDRAWN]
    versions = "Changed since: " + "; ".join(changed) if changed else "No version has changed"
    resume = f" Play can go on from turn {mismatch[0]}." if mismatch and mismatch[0] else ""
    raise VerificationError(f"{source}: {difference}\n{versions}.{resume}")


def _first_difference(replay: Replay, lines_only: bool = False) -> str:
    """With `lines_only`, ignore what entries redraw, and fields that events have gained."""
    entries, foot, again = replay.entries, replay.foot, replay.again
    replayed = with_whole_sheets(again.entries)
    for number, entry in enumerate(with_whole_sheets(entries), 1):
        other = next(replayed, None)
        where = f"event {number}, {entry.event} on turn {entry.turn}, differs"
        if other is None:
            now = replay.obstacle or again.foot.failure or "the battle is over"
            return f"{where}\n  recorded: {_line(entry)}\n  now:      {now}"
        unsettled = foot.result is None and number == len(entries)
        was, facts = _facts(entry, unsettled), _facts(other, unsettled)
        if lines_only:
            facts["data"] = {key: other.data.get(key) for key in entry.data}
            facts |= {key: was.get(key) for key in ("about", "units", "shapes")}
        if found := _compare(was, facts):
            return f"{where}: {found}\n  recorded: {_line(entry)}\n  now:      {_line(other)}"
    if foot.result or foot.failure is not None:
        if extra := next(replayed, None):
            return f"the record ends after event {len(entries)}, and now follows: {_line(extra)}"
        if found := _compare(foot.written().get("result"), again.foot.written().get("result")):
            return f"the result differs: {found}"
    then, today = (
        each.model_dump(mode="json", include={"sea", "sides"}) for each in (replay.head, again.head)
    )
    found = _compare(then, today)
    return f"the table differs: {found}" if found else ""


def _facts(entry: Entry, unsettled: bool) -> dict[str, Any]:
    """What happened comes before how it was told. A last draft may lack its changes."""
    facts = {"event": entry.event, "data": entry.data} | entry.written()
    return {k: v for k, v in facts.items() if not (unsettled and k in ("units", "conditions"))}


def _compare(recorded: Any, now: Any, place: str = "") -> str:
    if isinstance(recorded, dict) and isinstance(now, dict):
        pairs = [(key, recorded.get(key), now.get(key)) for key in recorded | now]
    elif isinstance(recorded, list) and isinstance(now, list) and len(recorded) == len(now):
        pairs = list(zip(range(len(now)), recorded, now, strict=True))
    else:
        close = type(recorded) is type(now) is float and isclose(recorded, now, abs_tol=_LAST_DIGIT)
        was, today = (json.dumps(each, ensure_ascii=False)[:200] for each in (recorded, now))
        return "" if close or recorded == now else f"{place or 'it'} was {was} and is now {today}"
    found = (_compare(a, b, f"{place}.{key}".lstrip(".")) for key, a, b in pairs if a != b)
    return next(filter(None, found), "")


def _line(entry: Entry) -> str:
    return entry.text or entry.event


def _changed_versions(then: Head, now: Head) -> Iterator[str]:
    for name, version in then.versions.items():
        if now.versions.get(name, version) != version:
            yield f"{name} was {version} and is now {now.versions[name]}"
    for name in then.plugins | now.plugins:
        was, current = then.plugins.get(name), now.plugins.get(name)
        if was != current:
            yield f"plugin {name} was {_edition(was)} and is now {_edition(current)}"


def _edition(plugin: Plugin | None) -> str:
    if plugin is None:
        return "not in play"
    return f"{plugin.version} (code {plugin.fingerprint or 'unknown'})".lstrip()
