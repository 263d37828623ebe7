"""A study's answer as TOML files, to lay over a scenario with `--set include=F.toml`."""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from tidewar.base.errors import InputError
from tidewar.base.outputs import FilePath, check_outputs, replacing
from tidewar.base.terminal import one_line
from tidewar.scenario.scenario import Scenario
from tidewar.scenario.writing import toml_item
from tidewar.studies.simulation import files_of

Leaves = dict[tuple[str, ...], Any]
"""A document's values by their paths. A list is one value, since an include replaces it whole."""


def house_rules(
    bases: Mapping[str, Scenario], variants: Mapping[str, Scenario]
) -> tuple[str, dict[str, str]]:
    """TOML for the changes that every variant shares, and for each one's own, if it has any."""
    after = {name: dict(_leaves(it.document)) for name, it in variants.items()}
    changed: dict[str, Leaves] = {}
    for name, base in bases.items():
        before = dict(_leaves(base.document))
        changed[name] = {path: it for path, it in after[name].items() if before.get(path) != it}
    shared = {
        path: value
        for leaves in changed.values()
        for path, value in leaves.items()
        if all(it.get(path) == value for it in after.values())
    }
    own = {
        name: {path: it for path, it in leaves.items() if path not in shared}
        for name, leaves in changed.items()
    }
    return as_toml(shared), {name: as_toml(it) for name, it in own.items() if it}


def as_toml(leaves: Leaves) -> str:
    document: dict[str, Any] = {}
    for (*steps, last), value in leaves.items():
        table = document
        for step in steps:
            table = table.setdefault(step, {})
        table[last] = toml_item(value)
    return tomlkit.dumps(document)


def own_file(path: FilePath, scenario: str) -> Path:
    """Where the changes for one scenario of several go: beside the shared ones."""
    return Path(path).with_name(f"{Path(path).stem}.{Path(scenario).stem}.toml")


def check_files(paths: Iterable[FilePath], scenarios: Iterable[Scenario]) -> None:
    """Refuse, before any battle, a file that could not be included, or that holds anything."""
    for path in (paths := list(paths)):
        if Path(path).suffix.lower() != ".toml":
            raise InputError(f"cannot write {path}: a file to include must end in .toml")
    check_outputs(paths, [file for it in scenarios for file in files_of(it)])


def write_rules(path: FilePath, toml: str, remarks: Iterable[str]) -> None:
    """Write TOML under comments that say what it is, and how to use it."""
    check_outputs([path])  # Again, since a search is long enough for a file to appear.
    use = f"To use it: --set {shlex.quote(f'include={path}')}"
    with replacing(path) as file:
        file.writelines(f"# {one_line(line)}\n" for line in (*remarks, use))
        file.write(f"\n{toml}")


def _leaves(table: Mapping[str, Any], *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from _leaves(value, *path, key)
        else:
            yield (*path, key), value
