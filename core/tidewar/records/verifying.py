"""Plays a record's decisions again, and finds the first difference."""

from collections.abc import Iterable, Sequence

from tidewar.base.errors import TidewarError
from tidewar.records.comparing import difference_in_telling
from tidewar.records.format import Entry, Foot, Head
from tidewar.records.replaying import Replay
from tidewar.rulebook.discovery import PluginSource


class VerificationError(TidewarError):
    """A battle played again does not match its record."""


def verify(
    source: str, head: Head, entries: Sequence[Entry], foot: Foot, plugins: Iterable[PluginSource]
) -> list[str]:
    """Raise at the first difference. Otherwise return the versions that changed."""
    replay = Replay(source, head, entries, foot, plugins)
    again, now = replay.again, replay.again.head.versions
    changed = [
        f"{name} was {version} and is now {now[name]}"
        for name, version in head.versions.items()
        if now.get(name, version) != version
    ] + replay.changed_plugins()
    play = replay.mismatch()
    told = difference_in_telling((head, entries, foot), (again.head, again.entries, again.foot))
    if not (play or told):
        return changed
    verdict = "The dice, orders and units are as recorded."
    if play:
        resume = f" Play can go on from turn {play[0]}." if play[0] else ""
        verdict = f"Play differs: {play[1]}.{resume}"
    versions = "Changed since: " + "; ".join(changed) if changed else "No version has changed"
    lines = filter(None, [told, verdict, f"{versions}."])
    raise VerificationError(f"{source}: " + "\n".join(lines))
