"""Where a scenario came from: enough to name it in errors, replay it, and load it elsewhere."""

import os
import shlex
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tidewar.base.errors import PluginError, Problem
from tidewar.rulebook import discovery
from tidewar.rulebook.assembly import Rulebook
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


class GivenPlugins(dict[str, GivenPlugin]):
    """The given plugins by name. A scenario and its variants share them, and their rulebook."""

    def __init__(self) -> None:
        self._installed: dict[str, Plugin] = {}
        self._rulebooks: dict[tuple[bool, frozenset[str]], Rulebook] = {}

    def load(self, name: str) -> Plugin:
        """The given plugin of that name, or else the installed one."""
        if name in self:
            return self[name].plugin
        if name not in self._installed:
            self._installed[name] = discovery.load_installed(name)
        return self._installed[name]

    def rulebook(self, in_play: Sequence[Plugin], parts: bool) -> Rulebook:
        """What some plugins declare. Their hooks are called once."""
        key = parts, frozenset(it.name for it in in_play)
        if key not in self._rulebooks:
            self._rulebooks[key] = Rulebook(in_play, parts)
        return self._rulebooks[key]

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process loads the plugins for itself."""
        return given_plugins, ([it.path or it.plugin.hooks for it in self.values()],)


@dataclass(frozen=True, slots=True)
class Origin:
    """`files` are all that were read. `keys` says which include or `--set` gave a dotted key.

    Plugins are loaded once, so a variant plays the same code even if their files have changed.
    """

    source: str
    given: GivenPlugins = field(default_factory=GivenPlugins)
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


def given_plugins(sources: Iterable[PluginSource]) -> GivenPlugins:
    """Load the plugins that the user pointed at, by name."""
    found = GivenPlugins()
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
