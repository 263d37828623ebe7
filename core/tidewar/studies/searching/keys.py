"""The space that `balance` searches: some keys, each with the values that it may take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor, log10
from typing import Any

import numpy as np

from tidewar.base.errors import InputError, ScenarioError
from tidewar.base.spelling import quoted
from tidewar.scenario.reading.overrides import format_value
from tidewar.scenario.values import values_at
from tidewar.studies.axes import Span, all_numbers, axis_of, format_axis, plain_number
from tidewar.studies.searching.aims import ONLY_ONE, Scenarios, scoped
from tidewar.studies.searching.candidates import Changes
from tidewar.studies.searching.search import Coordinates

MOST_KEYS = 8
MOST_LISTED = 250
MOST_NAMED = 12
"""The most values of one key, if they are not all numbers."""
STEPS = 100
"""A range is cut into round steps, of which there are at least this many if it takes fractions."""
ANY_CHANGE, A_DIGIT = 0.15, 0.02
"""What a key costs for being changed at all, and for each digit. Crossing its range costs 1."""


@dataclass(frozen=True, slots=True)
class Key:
    """A key as `typed`, which sets `path` in some `scenarios`, where its values are `now`."""

    typed: str
    path: str
    scenarios: list[str]
    span: Span | None
    values: tuple[Any, ...]
    now: list[Any]
    numeric: bool
    whole: bool

    @property
    def argument(self) -> str:
        return f"{self.typed}={self.span}" if self.span else format_axis(self.typed, self.values)

    def features(self, value: Any) -> list[float]:
        if not self.numeric:
            return [0.7 * (value == each) for each in self.values]
        return [(value - self.values[0]) / (self.values[-1] - self.values[0])]

    def cost(self, value: Any) -> float:
        if self.now == [value]:
            return 0
        if not (self.numeric and self.now and all_numbers(self.now)):
            return ANY_CHANGE + 0.5
        moves = [abs(self.features(value)[0] - self.features(it)[0]) for it in self.now]
        digits = len(format_value(value).replace(".", "").strip("-0"))
        return ANY_CHANGE + sum(moves) / len(moves) + A_DIGIT * digits


class KeySpace:
    """A point has each key's place among its values. `origin` is the rules as they stand."""

    def __init__(self, given: Mapping[str, Any], scenarios: Scenarios) -> None:
        if not 0 < len(given) <= MOST_KEYS:
            wanted = f"from 1 to {MOST_KEYS} keys, each as KEY=LOW..HIGH or KEY=a,b,c"
            raise InputError(f"balance takes {wanted}, not {len(given)}")
        self._scenarios = scenarios
        self.keys = [_checked_key(str(typed), it, scenarios) for typed, it in given.items()]
        for name in scenarios:
            paths = [key.path for key in self.keys if name in key.scenarios]
            if twice := [path for path in paths if paths.count(path) > 1]:
                raise InputError(f"{quoted(twice[0])} is given twice for {name}")
        self._home = tuple(
            min(range(len(key.values)), key=lambda place: key.cost(key.values[place]))
            for key in self.keys
        )
        self.origin = None if self.cost(self._home) else self._home
        self.landmarks = [self._home]
        for name, changes in self.changes(self._home).items():
            scenarios[name].with_overrides(changes)

    def values(self, point: Coordinates) -> dict[str, Any]:
        return {key.typed: key.values[place] for key, place in zip(self.keys, point, strict=True)}

    def changes(self, point: Coordinates) -> Changes:
        return self.changes_for(self.values(point))

    def changes_for(self, values: Mapping[str, Any]) -> Changes:
        """The overrides for each scenario. A key that keeps its value needs none."""
        changed = [key for key in self.keys if key.now != [values[key.typed]]]
        return {
            name: {key.path: values[key.typed] for key in changed if name in key.scenarios}
            for name in self._scenarios
        }

    def features(self, point: Coordinates, scenario: str) -> list[float]:
        values = self.values(point)
        keys = [key for key in self.keys if scenario in key.scenarios]
        return [each for key in keys for each in key.features(values[key.typed])] or [0]

    def cost(self, point: Coordinates) -> float:
        return sum(key.cost(key.values[place]) for key, place in zip(self.keys, point, strict=True))

    def draw(self, random: np.random.Generator, near: Coordinates | None) -> Coordinates:
        """Some keys stay as they stand, and some go to an end, so that those get their chance."""
        point, stride = [], random.choice([0.02, 0.06, 0.2])
        for which, key in enumerate(self.keys):
            luck, size = random.random(), len(key.values)
            if luck < 0.15:
                place = self._home[which]
            elif near is None:
                place = floor(random.uniform(-0.07, 1.07) * size)
            elif key.numeric:
                place = near[which] + round(random.normal(0, 0.5 + stride * size))
            else:
                place = near[which] if luck < 0.8 else int(random.integers(size))
            point.append(min(max(place, 0), size - 1))
        return tuple(point)


def _checked_key(typed: str, given: Any, scenarios: Scenarios) -> Key:
    """The key, once its ends, or all its values if they are not numbers, have proved legal."""
    names, path = scoped(typed, scenarios)
    axis = axis_of(typed, given)
    span, values = (axis, tuple(axis)) if isinstance(axis, Span) else (None, axis)
    numeric = all_numbers(values)
    most = MOST_LISTED if numeric else MOST_NAMED
    if not 2 <= len(values) <= most:
        wanted = f"KEY=LOW..HIGH, or KEY=a,b,c with 2 to {most} values"
        raise InputError(f"{quoted(typed)} should be {wanted}, and it has {len(values)}")
    whole, now = False, []
    for name in names:
        try:
            for value in (min(values), max(values)) if numeric else values:
                scenarios[name].with_overrides({path: value})
        except ScenarioError as error:
            if len(names) == 1:
                raise
            raise InputError(f"{error}\n{ONLY_ONE}") from None
        whole = whole or bool(span and _refuses_fractions(scenarios, name, path, span))
        now += [it for it in values_at(scenarios[name], path) if it not in now]
    if span:
        inside = [it for it in now if all_numbers([it]) and span.low < it < span.high]
        values = (*values, *map(plain_number, inside), *_steps(span, whole=whole))
    values = tuple(sorted(set(values))) if numeric else values
    return Key(typed, path, names, span, values, now, numeric, whole)


def _refuses_fractions(scenarios: Scenarios, name: str, path: str, span: Span) -> bool:
    """A range such as `1..6` does not say, so try one."""
    if span.low % 1 or span.high % 1:
        return False
    try:
        scenarios[name].with_overrides({path: span.low + 0.5})
    except ScenarioError:
        return True
    return False


def _steps(span: Span, *, whole: bool) -> Iterable[float]:
    low, high = (Decimal(str(end)) for end in span)
    power = Decimal(10) ** floor(log10((high - low) / STEPS))
    step = max(it * power for it in (1, 2, 5) if it == 1 or it * power * STEPS <= high - low)
    if whole:
        step = max(step, Decimal(1))
    return (plain_number(it * step) for it in range(ceil(low / step), floor(high / step) + 1))
