"""Reads format 1 as format 2. Nothing else knows the older format.

Two releases wrote it, and neither kept its defaults. Reading loads no plugins, so the head only
names the release, and each plugin's `About.former_defaults` gives the values when it is played.
"""

from typing import Any, get_args

from tidewar.records.format import FORMAT, Foot, Head
from tidewar.rulebook.hookspecs import About, Release

RELEASES = get_args(Release)
FORMER_SEA = {"clear_corners": False}
"""How both releases deployed."""


def migrated(head: Head, foot: Foot | None, written: Any) -> tuple[Head, Foot | None]:
    """A format 1 record's head and foot as they are today. `written` is its first line."""
    first, second = RELEASES
    order = {"sides": tuple(side.name for side in head.sides)}
    legs = tuple(it.model_copy(update={"release": second, "order": order}) for it in head.legs)
    release = second if written.get("exact") else first
    update = {"format": FORMAT, "release": release, "order": order, "legs": legs}
    if foot is None and head.players is not None:
        foot = Foot(paused=True)  # A saved game had no last line.
    return head.model_copy(update=update), foot


def former_defaults(about: About, release: str) -> dict[str, Any]:
    """A plugin's defaults in a release. A change declared for a later one holds for it too."""
    since = RELEASES[RELEASES.index(release) :] if release in RELEASES else ()
    declared = (about.former_defaults.get(each, {}) for each in reversed(since))
    return {key: value for options in declared for key, value in options.items()}
