"""Where a scenario came from: enough to name it in errors, replay it, and load it elsewhere."""

import os
import shlex
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tidewar.base.errors import PluginError, Problem
from tidewar.rulebook import discovery
from tidewar.rulebook.discovery import Plugin, PluginSource
from tidewar.scenario.reading.includes import Document, Includes
from tidewar.scenario.reading.overrides import apply_overrides, as_data, format_setting

NO_FILE = "SCENARIO"
"""The source of a scenario that was given as a dict."""


class GivenPlugin(NamedTuple):
    """A plugin that the user pointed at, with its path as typed and in full.

    The path can be a project folder, and so differ from the plugin's own.
    """

    plugin: Plugin
    typed: str | None
    path: Path | None


@dataclass(frozen=True, slots=True)
class Origin:
    """`files` are all that were read. `keys` says which include or `--set` gave a dotted key.

    Plugins are loaded once, so a variant plays the same code even if their files have changed.
    """

    source: str
    given: Mapping[str, GivenPlugin] = field(default_factory=dict)
    files: tuple[Path, ...] = ()
    keys: Mapping[str, str] = field(default_factory=dict)
    overrides: tuple[tuple[str, Any], ...] = ()

    def override(
        self, document: Document, overrides: Mapping[str, Any], problems: list[Problem]
    ) -> tuple[Document, "Origin"]:
        """A copy of the document with the overrides made, and the origin of that."""
        includes = Includes([*self.given, *discovery.installed()])
        return apply_overrides(document, overrides, includes, problems), replace(
            self,
            files=(*self.files, *includes.files),
            keys={**self.keys, **includes.origins},
            overrides=(*self.overrides, *overrides.items()),
        )

    def cite(self, problem: Problem) -> Problem:
        """Add where a mistake was written, if not in the scenario's own file."""
        for key, source in reversed(list(self.keys.items())):
            if problem.place and f"{problem.place}.".startswith(f"{key}."):
                return replace(problem, message=f"{problem.message} (in {source})")
        return problem

    def plugin_arguments(self, among: Container[str] | None = None) -> list[str]:
        """`--plugin PATH` for each given plugin, or for each that is `among` some."""
        paths = (it.typed for name, it in self.given.items() if among is None or name in among)
        return [word for path in paths if path for word in ("--plugin", path)]

    def command(self, in_play: Container[str], command: str, *more: str) -> str:
        """A `tidewar` command line with the same plugins and overrides."""
        words = self.plugin_arguments(in_play)
        for key, value in self.overrides:
            words += ["--set", format_setting(key, as_data(value))]
        return shlex.join(["tidewar", command, self.source, *words, *more])


def given_plugins(sources: Iterable[PluginSource]) -> dict[str, GivenPlugin]:
    """Load the plugins that the user pointed at, by name."""
    found: dict[str, GivenPlugin] = {}
    for source in sources:
        plugin = discovery.load_given(source)
        twin = found[plugin.name].plugin if plugin.name in found else None
        if twin is None and plugin.name in discovery.installed():
            twin = discovery.load_installed(plugin.name)
        if twin and (twin.fingerprint != plugin.fingerprint or not plugin.fingerprint):
            raise PluginError(
                f"two different plugins are called {plugin.name!r}: {twin.path or twin.hooks} and "
                f"{plugin.path or plugin.hooks}. Rename one, or uninstall the installed one."
            )
        path = Path(source) if isinstance(source, str | os.PathLike) else plugin.path
        typed, full = (str(path), path.expanduser().resolve()) if path else (None, None)
        found[plugin.name] = GivenPlugin(twin or plugin, typed, full)
    return found
