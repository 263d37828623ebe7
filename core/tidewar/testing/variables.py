"""The module and class variables of plugins, which is where leaked state lives."""

import random
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from tidewar.scenario.scenario import Scenario

_DATA = (int, float, str, tuple, list, dict, set, deque, type(None))


def snapshot(scenario: Scenario) -> dict[str, str]:
    """What each variable holds, by a name that its author would know."""
    return {name: repr(value) for name, value in _variables(scenario) if isinstance(value, _DATA)}


def imports_of_random(scenario: Scenario) -> list[str]:
    """The names by which plugins can reach the global generator."""
    ids = {
        id(random),
        *(id(getattr(random, name)) for name in random.__all__ if name.islower()),
    }
    return [name for name, value in _variables(scenario) if id(value) in ids]


def _variables(scenario: Scenario) -> Iterator[tuple[str, object]]:
    for module in list(sys.modules.values()):
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        for plugin in scenario.plugins.values():
            if plugin.path and file.parts[: len(plugin.path.parts)] == plugin.path.parts:
                found = dict(vars(module))
                for name, value in vars(module).items():
                    if isinstance(value, type) and value.__module__ == module.__name__:
                        found |= {f"{name}.{key}": each for key, each in vars(value).items()}
                where = f"in plugin {plugin.name} ({file.name})"
                yield from ((f"{key} {where}", it) for key, it in found.items() if "__" not in key)
