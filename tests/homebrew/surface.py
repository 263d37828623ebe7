"""The public API as text. To accept a change: python -m tests.homebrew.surface"""

import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType, UnionType
from typing import Literal, get_args, get_origin

import tidewar
import tidewar_aquazone
import tidewar_h2o
from tidewar.rulebook.hooks import HOOKS

PINNED = Path(__file__).with_name("surface.txt")


def _with_submodules(package):
    """A package, and the modules directly in it that have an `__all__`: these are public."""
    names = [each.name for each in pkgutil.iter_modules(package.__path__) if each.name[0] != "_"]
    inner = [import_module(f"{package.__name__}.{name}") for name in names]
    return [package, *(module for module in inner if getattr(module, "__all__", None))]


MODULES = [it for top in (tidewar, tidewar_aquazone, tidewar_h2o) for it in _with_submodules(top)]


def surface():
    lines = [f"hook {hook}()" for hook in HOOKS]
    for module in MODULES:
        for name in sorted(module.__all__):
            lines += _describe(f"{module.__name__}.{name}", getattr(module, name))
    return "\n".join(lines) + "\n"


def _describe(name, value):
    if any(value is module for module in MODULES):
        yield name
    elif isinstance(value, ModuleType):
        for short, each in sorted(vars(value).items()):
            if short[0] != "_" and getattr(each, "__module__", None) == value.__name__:
                yield from _describe(f"{name}.{short}", each)
    elif inspect.isclass(value) and get_origin(value) is None:
        yield from _class(name, value)
    elif inspect.isfunction(value):
        yield f"{name}{_signature(value)}"
    elif get_origin(value) in (Literal, UnionType):
        yield f"{name} = {' | '.join(getattr(it, '__name__', it) for it in get_args(value))}"
    else:
        yield name


def _class(name, kind):
    """Its own members, and those it has from bases that are not public themselves."""
    public = {id(getattr(module, each)) for module in MODULES for each in module.__all__}
    ours = [base for base in kind.__mro__ if base.__module__.startswith("tidewar")]
    parent = next((base for base in ours[1:] if id(base) in public), object)
    ours = [base for base in ours if base not in parent.__mro__]
    built = any(inspect.isfunction(vars(base).get("__init__")) for base in ours)
    lineage = "" if parent is object else f" < {parent.__name__}"
    yield f"class {name}{_signature(kind.__init__) if built else ''}{lineage}"
    for member, value in sorted(members_of(ours).items()):
        bound, value = not isinstance(value, staticmethod), getattr(value, "__func__", value)
        if inspect.isfunction(value) and member.strip("_") in _OPERATORS:
            yield f"    {member}"
        elif not member.startswith(("_", "model_")):
            yield f"    {member}{_signature(value, bound) if inspect.isfunction(value) else ''}"


_OPERATORS = ("getitem", "contains", "iter", "enter")


def members_of(bases):
    """What a class has from these bases: fields, attributes and methods."""
    members = {}
    for base in reversed(bases):
        members |= dict.fromkeys([*inspect.get_annotations(base), *_assigned(base)])
        members |= vars(base)
    return members


def _assigned(kind):
    """The attributes that a hand-written `__init__` sets."""
    init = vars(kind).get("__init__")
    if not (inspect.isfunction(init) and init.__code__.co_filename.endswith(".py")):
        return []
    return re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(init))


def _signature(function, method=False):
    """Without annotations, which each version of Python prints differently."""
    given = [*inspect.signature(function).parameters.values()][method:]
    bare = [it.replace(annotation=it.empty) for it in given if it.name not in ("self", "cls")]
    text = re.sub(r" at 0x\w+", "", str(inspect.Signature(bare)))
    return re.sub(r"(?<=frozenset\(\{)[^}]*", lambda m: ", ".join(sorted(m[0].split(", "))), text)


if __name__ == "__main__":
    PINNED.write_text(surface(), "utf-8")
