"""Loads plugins: installed ones by entry point, and others from a path that the user gave."""

import hashlib
import importlib.util
import os
import re
import sys
import traceback
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from types import ModuleType

import tomli

from tidewar.base.errors import PluginError
from tidewar.base.spelling import fold

GROUP = "tidewar"
PARTS = "tidewar"
"""The owner of what `tidewar.parts` declares."""

RESERVED = frozenset(
    {"format", "name", "rulesets", "turns", "at_limit", "stalemate_turns", "sea", "tables"}
    | {"types", "sides", "objectives", "include", "tidewar"}
)
"""The scenario's own top-level keys."""

_NESTED_KEYS = frozenset(
    {"type", "count", "at", "heading", "orders", "base", "captain", "edge", "units"}
    | {"description", "value", "layer", "tags"}
)
"""The keys of sides, units and types, beside which a plugin's name can stand."""

_STAMP = "__tidewar_fingerprint__"
_IMPORTED_BY_US = "__tidewar_imported__"

PluginSource = str | os.PathLike[str] | ModuleType | type
"""A `.py` file, a package or project folder, or a module or class that holds the hooks."""


@dataclass(frozen=True, slots=True)
class Plugin:
    """A loaded plugin. `path` is its file or package folder, if it has one.

    It is `live` if the caller imported it, and so may have changed it or its file since.
    """

    name: str
    version: str
    fingerprint: str
    hooks: object
    path: Path | None
    installed: bool = False
    live: bool = False


def installed() -> dict[str, metadata.EntryPoint]:
    """The installed plugins by name. None is imported, so a broken one stops nothing."""
    return {entry.name: entry for entry in _entry_points()}


def _entry_points() -> tuple[metadata.EntryPoint, ...]:
    """A scan is slow, so it is repeated only when a folder on the path has changed."""
    folders = []
    for folder in sys.path:
        with suppress(OSError):
            folders.append((os.path.abspath(folder), os.stat(folder or ".").st_mtime_ns))
    return _scan(tuple(folders))


@lru_cache(maxsize=1)
def _scan(_folders: object) -> tuple[metadata.EntryPoint, ...]:
    return tuple(sorted(metadata.entry_points(group=GROUP), key=lambda entry: entry.name))


def load_installed(name: str) -> Plugin:
    """Import the installed plugin of that name."""
    entries = {entry.value: entry for entry in _entry_points() if entry.name == name}
    if len(entries) > 1:
        raise PluginError(
            f"two installed plugins are called {name!r}: {' and '.join(sorted(entries))}. "
            "Uninstall one, or rename its entry point."
        )
    (entry,) = entries.values()
    try:
        hooks = entry.load()
    except (Exception, SystemExit) as error:
        raise _import_failure(name, error) from error
    module = sys.modules[entry.module]
    path = _path_of(module)
    # Kept on the module, so that it describes the code that is loaded even if the files change.
    stamp = vars(module).get(_STAMP) or vars(module).setdefault(_STAMP, fingerprint(path))
    version = entry.dist.version if entry.dist else ""
    return Plugin(check_name(name), version, stamp, hooks, path, installed=True)


def load_parts() -> Plugin:
    """The hooks of `tidewar.parts`, which declare things as any plugin does."""
    return Plugin(PARTS, "", "", importlib.import_module("tidewar.parts.plugin"), None)


def load_given(source: PluginSource) -> Plugin:
    """Load a plugin that the user pointed at. It is named after its file, folder or class."""
    if isinstance(source, type):
        return Plugin(_name_from(source.__name__), "", "", source, None)
    if isinstance(source, ModuleType):
        path = _path_of(source)
        name = _name_from(source.__name__.rpartition(".")[2])
        return Plugin(name, "", fingerprint(path), source, path, live=True)
    if not isinstance(source, str | os.PathLike):
        raise PluginError(
            f"a plugin is a path, a module or a class, not an instance of {type(source).__name__}. "
            "Give the class, with its hooks as static methods, and put its numbers in its options."
        )
    given = Path(source).expanduser()
    name, path = _locate(given.resolve(), given)
    stamp = fingerprint(path)
    try:
        module = _import(path, stamp)
    except (Exception, SystemExit) as error:
        raise _import_failure(name, error) from error
    version = str(getattr(module, "__version__", ""))
    return Plugin(name, version, stamp, module, path, live=_IMPORTED_BY_US not in vars(module))


def fingerprint(path: Path | None) -> str:
    """A hash of a file, or of a package's code and data, that is the same on any machine."""
    if path is None:
        return ""
    digest = hashlib.blake2b(digest_size=8)
    named = {"": path} if path.is_file() else {}
    for file in () if named else path.rglob("*"):
        inside = file.relative_to(path)
        hidden = any(part.startswith((".", "__pycache__")) for part in inside.parts)
        if file.suffix in (".py", ".toml", ".json", ".csv") and not hidden and file.is_file():
            named[inside.as_posix()] = file
    for name, file in sorted(named.items()):
        digest.update(name.encode() + b"\0" + file.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()


def culprit(error: BaseException, plugins: Collection[Plugin]) -> str:
    """The plugin, file and line in which an error arose, for a message. Empty if in no plugin."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        for plugin in plugins:
            if plugin.path and file.is_relative_to(plugin.path):
                return f", in plugin {plugin.name} ({file.name}, line {frame.lineno})"
    return ""


def check_name(name: str) -> str:
    """A plugin's name is a key in scenarios, so it must be plain and not already a key."""
    if name in RESERVED or name in _NESTED_KEYS:
        raise PluginError(f"a plugin cannot be called {name!r}, which scenarios use. Rename it.")
    if not re.fullmatch(r"[^\W\d]\w*", name) or name != fold(name):
        raise PluginError(
            f"a plugin cannot be called {name!r}. Use lower-case letters, digits and "
            "underscores, starting with a letter."
        )
    return name


def _name_from(stem: str) -> str:
    return check_name(fold(stem).removeprefix("tidewar_"))


def _path_of(module: ModuleType) -> Path | None:
    if getattr(module, "__file__", None) is None:
        return None
    file = Path(str(module.__file__)).resolve()
    return file.parent if file.name == "__init__.py" else file


def _is_module(path: Path) -> bool:
    return (path.suffix == ".py" and path.is_file()) or (path / "__init__.py").is_file()


def _locate(path: Path, given: Path) -> tuple[str, Path]:
    if path.name == "__init__.py":
        path = path.parent
    if _is_module(path):
        return _name_from(path.stem), path
    if (path / "pyproject.toml").is_file():
        return _locate_in_project(path, given)
    if not path.exists() and _is_module(Path(f"{path}.py")):
        raise PluginError(f"plugin {given} does not exist. Did you mean {given}.py?")
    wanted = "a .py file, or a folder with __init__.py or pyproject.toml"
    mistake = "is not a plugin" if path.exists() else "does not exist"
    raise PluginError(f"plugin {given} {mistake}. Give {wanted}.")


def _locate_in_project(folder: Path, given: Path) -> tuple[str, Path]:
    try:
        project = tomli.loads((folder / "pyproject.toml").read_text("utf-8-sig"))["project"]
        ((name, module),) = project["entry-points"][GROUP].items()
    except (OSError, KeyError, ValueError):
        raise PluginError(
            f"plugin {given}: its pyproject.toml needs exactly one line under "
            f"[project.entry-points.{GROUP}]. Or give the package folder itself."
        ) from None
    for root in (folder, folder / "src"):
        package = root.joinpath(*module.split("."))
        for path in (package, package.with_suffix(".py")):
            if _is_module(path):
                return check_name(name), path
    raise PluginError(f"plugin {given}: found no module {module!r} there or under src/.")


def _import(path: Path, stamp: str) -> ModuleType:
    """Import a file or package, afresh if it has been edited since it was last imported."""
    file = path / "__init__.py" if path.is_dir() else path
    name = _module_name(path, file)
    known = sys.modules.get(name)
    if known is not None and vars(known).setdefault(_STAMP, stamp) == stamp:
        return known
    _unload(name)
    _drop_stale_bytecode(path)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        # From source: cached bytecode can miss an edit made within the same second.
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except BaseException:
        _unload(name)
        raise
    vars(module).update({_STAMP: stamp, _IMPORTED_BY_US: True})
    return module


def _drop_stale_bytecode(package: Path) -> None:
    """Python's own check misses an edit that keeps the size and falls in the same second."""
    for source in package.rglob("*.py"):
        with suppress(OSError):
            cached = Path(importlib.util.cache_from_source(str(source)))
            edited = source.stat()
            if cached.stat().st_mtime_ns <= max(edited.st_mtime_ns, edited.st_ctime_ns):
                cached.unlink()


def _module_name(path: Path, file: Path) -> str:
    """A plugin keeps its own name wherever that hides no other module.

    A package can then import itself, and a test that imports the plugin gets the same classes.
    """
    name = path.name if path.is_dir() else path.stem
    if name.isidentifier():
        known = sys.modules.get(name)
        spec = known.__spec__ if known else importlib.util.find_spec(name)
        origin = spec.origin if spec else None
        if Path(origin).resolve() == file if origin else known is None and path.is_dir():
            return name
    return f"_tidewar_{hashlib.blake2b(os.fsencode(path), digest_size=6).hexdigest()}"


def _unload(name: str) -> None:
    for loaded in [each for each in sys.modules if each.partition(".")[0] == name]:
        del sys.modules[loaded]


def _import_failure(name: str, error: BaseException) -> PluginError:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if "importlib" not in frame.filename and frame.filename != __file__
    ]
    where = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    missing = isinstance(error, ModuleNotFoundError)
    fix = "Install what it needs" if missing else "Mend it"
    return PluginError(
        f"plugin {name} failed to import{where}: {type(error).__name__}: {error}. "
        f"{fix}, or take it out of play."
    )
