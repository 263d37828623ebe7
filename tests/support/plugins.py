"""A plugin made on the spot."""

from types import ModuleType

import tidewar as tw


def plugin(name, **declared):
    """`plugin("bans", modifiers=[...])` has a hook for each keyword, which returns its value."""
    module = ModuleType(name)
    for hook, value in declared.items():
        setattr(module, f"tidewar_{hook}", _hook(value))
    return module


def _hook(value):
    return tw.hookimpl(lambda: value)
