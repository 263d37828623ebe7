"""A program written against the first release finds every name and argument that it offered."""

import inspect
import re
from pkgutil import resolve_name
from typing import get_args

import pytest

from tests.homebrew.surface import members_of
from tests.homebrew.workshop import ROOT
from tidewar.rulebook.hooks import HOOKS

RELEASED = (ROOT / "tests" / "fixtures" / "surface-released.txt").read_text("utf-8")
LINE = re.compile(r"(class |hook |    |)([\w.]+)(\(.*\))?(?: < (\w+))?(?: = (.*))?")
BLOCKS = re.findall(r"^\S.*(?:\n .*)*", RELEASED, re.MULTILINE)


def lost_calls(old, function, unbound=False):
    """The ways of calling with the signature `old` that `function` no longer takes."""
    source = f"lambda {re.sub('<.*?>', '...', old[1:-1])}: None"
    then = inspect.signature(eval(source, {"inf": float("inf")}))
    given = [*inspect.signature(function).parameters.values()][unbound:]
    now = inspect.Signature([it for it in given if it.name not in ("self", "cls")])
    for place, was in enumerate(then.parameters.values()):
        if was.kind in (was.VAR_POSITIONAL, was.VAR_KEYWORD):
            if was.kind not in [it.kind for it in now.parameters.values()]:
                yield f"{was} is gone"
        elif (it := now.parameters.get(was.name)) is None:
            yield f"{was.name} is gone"
        elif it.kind not in (was.kind, it.POSITIONAL_OR_KEYWORD):
            yield f"{was.name} is passed another way"
        elif was.kind != was.KEYWORD_ONLY and list(now.parameters).index(was.name) != place:
            yield f"{was.name} has moved"
        elif was.default is not was.empty and it.default is it.empty:
            yield f"{was.name} has lost its default"
    for it in now.parameters.values():
        starred = it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
        if it.name not in then.parameters and it.default is it.empty and not starred:
            yield f"{it.name} is new and required"


def lost(block):
    (sort, name, signature, parent, choices), *members = (
        LINE.fullmatch(line).groups() for line in block.splitlines()
    )
    if sort == "hook ":
        yield from {name} - set(HOOKS)
        return
    package, _, inside = name.partition(".")
    value = resolve_name(f"{package}:{inside}")
    if signature:
        yield from lost_calls(signature, value.__init__ if sort else value)
    if parent and parent not in [base.__name__ for base in value.__mro__]:
        yield f"it is no longer a {parent}"
    if choices:
        yield from set(choices.split(" | ")) - {
            getattr(it, "__name__", it) for it in get_args(value)
        }
    for _, member, signature, _, _ in members:
        if member not in members_of(value.__mro__):
            yield f"{member} is gone"
        elif signature:
            unbound = inspect.isfunction(inspect.getattr_static(value, member))
            for it in lost_calls(signature, getattr(value, member), unbound):
                yield f"{member}: {it}"


def test_all_that_was_released_is_still_offered():
    assert {block.splitlines()[0]: gone for block in BLOCKS if (gone := list(lost(block)))} == {}


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("tidewar.run(scenario, battle=0, seed=None)", "battle has moved"),
        ("tidewar.run(scenario, seed=None, battle=0, *, fast=False)", "fast is gone"),
        ("tidewar.run(scenario=None, seed=None, battle=0)", "scenario has lost its default"),
        ("tidewar.within(one, other)", "radius is new and required"),
        ("class tidewar.Crew(count, full)\n    morale", "morale is gone"),
        ("tidewar.Layer = air | space", "space"),
    ],
)
def test_a_break_would_be_noticed(block, said):
    assert said in list(lost(block))
