"""Checks on a whole scenario, once every part of it has been read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import permutations

from tidewar.base.errors import PluginError, Problem
from tidewar.base.spelling import quoted
from tidewar.captains import HOSTILE, PRIZE, PROTECTED
from tidewar.engine.ecs.hits import Weapon
from tidewar.engine.ecs.types import BODIES, Kind
from tidewar.engine.objectives import Objective
from tidewar.engine.setup import Setup
from tidewar.engine.space.sea import Layer
from tidewar.rulebook.assembly import Rulebook
from tidewar.rulebook.captains import STANDARD


def check_scenario(
    scenario: Setup, rulebook: Rulebook, objectives: Mapping[str, Objective]
) -> Iterator[Problem]:
    """The core's warnings, then what the objectives and plugins find."""
    yield from _harmless_sides(scenario)
    yield from _misspelt_captains(scenario, rulebook)
    yield from _courses_for_headings(scenario)
    yield from _misspelt_tags(scenario, rulebook)
    for unit in scenario.units:
        turns = scenario.turns - (unit.arrives or scenario.first_turn) + 1
        if len(unit.script) > turns > 0:
            unused = f"has orders for {len(unit.script)} turns, and the limit is {turns}"
            yield Problem(f"{unit.place}.orders", unused, warning=True)
    for name, objective in objectives.items():
        if objective.two_sided and (sides := len(scenario.sides)) != 2:
            yield Problem(f"objectives.{name}", f"is for two sides, and this battle has {sides}")
        for problem in objective.check(scenario):
            yield replace(problem, place=f"objectives.{name}.{problem.place}".rstrip("."))
    for owner, check in rulebook.checks:
        try:
            yield from check(scenario)
        except Exception as error:
            failure = f"{type(error).__name__}: {error}"
            raise PluginError(f"plugin {owner}: one of its checks failed: {failure}") from error


def inherited_values(scenario: Setup, bases: Mapping[str, str]) -> Iterator[Problem]:
    """Warn of a new type that sets no `value`, where points weigh a mixed fleet's units by it."""
    if scenario.at_limit != "points":
        return
    fleets: dict[str, dict[str, float]] = {side: {} for side in scenario.sides}
    for unit in scenario.units:
        if unit.side is not None:
            fleets[unit.side][unit.blueprint.name] = unit.blueprint.type.value
    types = scenario.rules.types
    inherited = {name: types[base].type.value for name, base in bases.items() if base in types}
    for fleet in fleets.values():
        for name, value in fleet.items():
            if len(fleet) > 1 and value == inherited.get(name):
                borrowed = f"is {value:g}, inherited from {bases[name]}, and points depend on it"
                yield Problem(f"types.{name}.value", f"{borrowed}. Give it its own", warning=True)


def _misspelt_captains(scenario: Setup, rulebook: Rulebook) -> Iterator[Problem]:
    in_use = {scenario.neutral_captain, *(side.captain for side in scenario.sides.values())}
    for name in sorted(rulebook.rosters.keys() - STANDARD.keys() - in_use):
        for meant in get_close_matches(name, STANDARD, n=1, cutoff=0.8):
            unused = f"a plugin declares the new captain {name!r}, whom no side uses"
            yield Problem("", f"{unused}. Did it mean {meant!r}?", warning=True)


def _misspelt_tags(scenario: Setup, rulebook: Rulebook) -> Iterator[Problem]:
    """Any tag is allowed, so warn only of one that is nearly a tag of the captains or plugins."""
    declared = [getattr(unit_type, "tags", ()) for unit_type in rulebook.types.values()]
    known = sorted({HOSTILE, PRIZE, PROTECTED}.union(*declared))
    tagged = {tag: unit for unit in reversed(scenario.units) for tag in unit.blueprint.type.tags}
    for tag, unit in tagged.items():
        if tag not in known and tag.lower() not in known:
            for meant in get_close_matches(tag.lower(), known, n=1, cutoff=0.8):
                hint = f"no rule here knows {quoted(tag)}. Did you mean {meant!r}?"
                yield Problem(f"{unit.place}.tags", hint, warning=True)


def _courses_for_headings(scenario: Setup) -> Iterator[Problem]:
    """Players give courses by the clock face, which as degrees would all point about north."""
    given = [unit for unit in scenario.units if unit.keeps_heading and unit.heading]
    if given and all(unit.heading in range(1, 13) for unit in given):
        hour = int(given[0].heading)
        hint = f"is in degrees. If you meant course {hour} by the clock, write {30 * hour % 360}"
        yield Problem(f"{given[0].place}.heading", hint, warning=True)


def _harmless_sides(scenario: Setup) -> Iterator[Problem]:
    weapons: dict[str | None, set[Weapon]] = {side: set() for side in scenario.sides}
    targets: dict[str | None, set[tuple[Kind, Layer]]] = {side: set() for side in scenario.sides}
    for unit in scenario.units:
        unit_type = unit.blueprint.type
        if unit.side is not None and unit_type.kind in BODIES:
            weapons[unit.side].update(unit.blueprint.weapons)
            targets[unit.side].add((unit_type.kind, unit_type.layer))
    alike = {(frozenset(weapons[side]), frozenset(targets[side])): side for side in scenario.sides}
    for side, other in permutations(scenario.sides if len(weapons) < 20 else alike.values(), 2):
        if not any(each.can_hurt(*target) for each in weapons[side] for target in targets[other]):
            yield Problem(f"sides.{side}", f"has nothing that can hurt {other}", warning=True)
