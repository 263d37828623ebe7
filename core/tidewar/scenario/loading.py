"""From a file, a bundled name or a dict to a scenario."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tidewar.base.errors import Problem, ScenarioError
from tidewar.base.spelling import match
from tidewar.rulebook import discovery
from tidewar.rulebook.discovery import PluginSource
from tidewar.scenario.origin import NO_FILE, Origin, given_plugins
from tidewar.scenario.reading.files import check_nesting, locate, read_document
from tidewar.scenario.reading.includes import Document, Includes
from tidewar.scenario.reading.overrides import as_data
from tidewar.scenario.scenario import Scenario, build


def load_scenario(
    source: str | os.PathLike[str] | Mapping[str, Any],
    overrides: Mapping[str, Any] | None = None,
    plugins: Iterable[PluginSource] = (),
) -> Scenario:
    """Load a scenario from a path, a bundled scenario's name, or a dict shaped like the file.

    `overrides` change dotted keys, as `--set` does. `plugins` are loaded and added to `rulesets`,
    as `--plugin` does. Every mistake found is in the one `ScenarioError` raised.
    """
    return build(*gather(source, overrides, plugins))


def gather(
    source: str | os.PathLike[str] | Mapping[str, Any],
    overrides: Mapping[str, Any] | None = None,
    plugins: Iterable[PluginSource] = (),
    within: Path | None = None,
) -> tuple[Document, Origin, list[Problem]]:
    """A document with its includes and overrides folded in. Includes must lie `within` a folder."""
    sources = (plugins,) if isinstance(plugins, str | os.PathLike) else tuple(plugins)
    added = given_plugins(sources)
    if isinstance(source, Mapping):
        label, path = NO_FILE, Path(NO_FILE)
        try:
            check_nesting(source)
        except ValueError as error:
            raise ScenarioError(label, [Problem("", str(error))]) from None
        document = as_data(source)
    else:
        label, path = os.fspath(source), locate(source)
        document = read_document(path, quote=True)
    includes = Includes([*added, *discovery.installed()], within)
    document = includes.fold_in(document, label, path, (path.resolve(),))
    problems: list[Problem] = []
    origin = Origin(label, added, (path, *includes.files), includes.origins)
    document, origin = origin.override(document, overrides or {}, problems)
    rulesets = document.get("rulesets", [])
    if added and isinstance(rulesets, list):
        named = [str(each) for each in rulesets]
        document["rulesets"] = rulesets + [name for name in added if not match(name, named)]
    return document, origin, problems
