"""`include`: files of house rules that several scenarios share."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from tidewar.base import limits
from tidewar.base.errors import MOST_PROBLEMS_SHOWN, Problem, ScenarioError
from tidewar.base.spelling import match, quoted, suggest
from tidewar.rulebook.discovery import RESERVED
from tidewar.scenario.reading.files import bundled, read_toml

Document = dict[str, Any]
_COMMAND_LINE = "--set"


def merge(under: Mapping[str, Any], over: Mapping[str, Any]) -> Document:
    """Lay one table over another, key by key at every depth. Lists are replaced whole."""
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = merge(merged[key], value) if both else value
    return merged


def table_at(holder: Any, *path: str) -> Document:
    """The table at a path, or an empty one if a file has anything else there."""
    for key in path:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else {}


def unquote(document: Mapping[str, Any]) -> Document:
    """Read `[types."plugin.name"]` as `[types.plugin.name]`, so that the two forms merge."""
    result = dict(document)
    for section in ("types", "tables", "objectives"):
        if isinstance(document.get(section), Mapping):
            result[section] = {}
            for key, value in document[section].items():
                plugin, dot, name = str(key).partition(".")
                entry = {plugin: {name: value} if dot else value}
                if plugin in result[section]:
                    entry = merge({plugin: result[section][plugin]}, entry)
                result[section] |= entry
    return result


class Includes:
    """Folds a scenario's includes into it. `origins` says which file gave each dotted key."""

    def __init__(self, plugins: Collection[str], within: Path | None = None) -> None:
        self._within = within
        self._keys = sorted(RESERVED | set(plugins))
        self._count = 0
        self.origins: dict[str, str] = {}
        self.files: list[Path] = []

    def fold_in(
        self, document: Mapping[str, Any], source: str, file: Path, chain: tuple[Path, ...]
    ) -> Document:
        """The document on top of the files that it includes, later ones winning."""
        own = unquote(document)
        names = own.pop("include", [])
        result: Document = {}
        for name in names if isinstance(names, list) else [names]:
            path = self._find(name, source, file, chain)
            included = read_toml(path)
            self._check_keys(included, path)
            included = self.fold_in(included, str(path), path, (*chain, path.resolve()))
            result = _combine(result, included)
        for place in _places(own):
            if len(chain) > 1:
                self.origins[place] = source
            else:
                self.origins.pop(place, None)
        return _combine(result, own)

    def lay_over(self, document: Document, names: object) -> Document:
        """The document under some files, as for `--set include=F.toml`."""
        here = Path(_COMMAND_LINE)
        return _combine(document, self.fold_in({"include": names}, _COMMAND_LINE, here, (here,)))

    def _find(self, name: object, source: str, file: Path, chain: tuple[Path, ...]) -> Path:
        self._count += 1
        # A link's includes lie beside the file that it leads to, or failing that beside the link.
        folders = [file.resolve().parent, file.parent] if file.is_symlink() else [file.parent]
        paths = [folder / str(name).strip().replace("\\", "/") for folder in folders]
        path, within = next(filter(os.path.isfile, paths), paths[0]), self._within
        house_rules = bundled("house-rules")
        if ours := match(str(name), house_rules):
            path, within = house_rules[ours], None
        if not isinstance(name, str) or path.suffix.lower() != ".toml":
            fault = (
                f"takes only the paths of .toml files, or the name of bundled house rules, "
                f"not {quoted(name)}. {suggest(str(name), house_rules)}"
            )
        elif within and not Path(os.path.realpath(path)).is_relative_to(within):
            fault = f"{quoted(name)} is outside the folder that Tidewar was started in"
        elif not os.path.isfile(path):
            start = "current" if source == _COMMAND_LINE else "including file's"
            fault = f"there is no file {quoted(name)}. Paths start from the {start} folder"
            if ours := match(path.stem, house_rules):
                fault += f". For the bundled house rules, give only the name {ours!r}"
        elif path.resolve().suffix.lower() != ".toml":
            fault = f"{quoted(name)} is a link to something that is not a .toml file"
        elif path.resolve() in chain:
            cycle = " -> ".join(each.name for each in (*chain, path))
            fault = f"the files include each other in a cycle: {cycle}"
        elif self._count > limits.INCLUDES:
            fault = f"a scenario is limited to {limits.INCLUDES} includes in all"
        else:
            self.files.append(path)
            return path
        raise ScenarioError(source, [Problem("include", fault)])

    def _check_keys(self, included: Document, path: Path) -> None:
        """A stranger's scenario can name any TOML file, so say nothing of what is in this one."""
        strange = [(number, key) for number, key in enumerate(included, 1) if key not in self._keys]
        problems = [
            Problem(
                f"top-level key {number}",
                f"is neither a scenario key nor a known plugin. {suggest(key, self._keys)}",
            )
            for number, key in strange[:MOST_PROBLEMS_SHOWN]
        ]
        if "name" in included:
            problems.append(Problem("name", "belongs in the scenario, not in an included file"))
        if problems:
            raise ScenarioError(str(path), problems)


def _combine(under: Document, over: Document) -> Document:
    merged = merge(under, over)
    if isinstance(under.get("rulesets"), list) and isinstance(over.get("rulesets"), list):
        added = [name for name in over["rulesets"] if name not in under["rulesets"]]
        merged["rulesets"] = under["rulesets"] + added
    return merged


def _places(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _places(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}"
