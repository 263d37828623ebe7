"""The space that `fleet` searches: the fleets that one side could field within a budget."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil, isfinite
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from tidewar.base.errors import InputError, ScenarioError
from tidewar.base.spelling import match, quoted
from tidewar.captains import PROTECTED
from tidewar.engine.ecs.types import BODIES, UnitType
from tidewar.scenario.reading.keys import UnitKeys
from tidewar.scenario.reading.overrides import join_key
from tidewar.scenario.scenario import Scenario
from tidewar.studies.axes import plain_number
from tidewar.studies.pricing.arena import find_types
from tidewar.studies.searching.candidates import Changes
from tidewar.studies.searching.search import Coordinates

MOST_TYPES = 12
MOST_UNITS = 40
ENCOUNTER = 2
"""With aims and no budget, a fleet may be worth this many times the dearest side as it stands."""
A_UNIT, A_TYPE = 0.01, 0.05
"""What a fleet that meets some aims costs for each unit and type, so that simple ones lead."""


class Design(NamedTuple):
    """A type or a build: its entry in a list of units, and its value."""

    entry: Mapping[str, Any]
    value: float


class FleetSpace:
    """A point is a count of each of the `designs`. In a `full` fleet, nothing more would fit."""

    def __init__(
        self, base: Scenario, side: str, types: Iterable[str], budget: float | None, *, full: bool
    ) -> None:
        if base.position:
            raise InputError("a position from a record has its own pieces. Give a scenario")
        self._base, self._side, self._full = base, side, full
        self._entries = [(entry, units[0]) for entry, units in base.entries(side) if units]
        # A plugin's own budget, such as one in its currency, is a key of that name on the side.
        self._budgets = {
            owner: keys["budget"]
            for owner, keys in base.side_table(side).items()
            if isinstance(keys, Mapping) and keys.get("budget") is not None
        }
        self.budget = self._usual_budget() if budget is None else _checked_budget(budget)
        self.designs = self._affordable(find_types(base, types))
        self._values = np.array([it.value for it in self.designs.values()])
        self._most = np.minimum(MOST_UNITS, (self.budget + 1e-6) // self._values).astype(int)
        alone = np.diag(self._most if full else np.ones_like(self._most))
        self.landmarks = [
            self._filled(np.random.default_rng(0), it, self.budget * full) for it in alone
        ]
        for point in self.landmarks:
            self._check(point)

    def units(self, point: Coordinates) -> dict[str, int]:
        return {name: count for name, count in zip(self.designs, point, strict=True) if count}

    def total(self, point: Coordinates) -> float:
        return plain_number(round(float(self._values @ point), 6))

    def changes(self, point: Coordinates) -> Changes:
        """The side's units, but for markers, give way to the fleet. A lower budget is raised."""
        kept = [entry for entry, unit in self._entries if unit.blueprint.type.kind not in BODIES]
        fleet = [{**self.designs[name].entry, "count": n} for name, n in self.units(point).items()]
        changes: dict[str, Any] = {join_key("sides", self._side, "units"): [*fleet, *kept]}
        for owner, budget in self._budgets.items():
            if budget < self.total(point):
                changes[join_key("sides", self._side, owner, "budget")] = ceil(self.budget)
        return {self._base.origin.source: changes}

    def features(self, point: Coordinates, scenario: str) -> list[float]:
        """The share of the budget that goes on each design, and on all of them."""
        shares = self._values * point / min(self.budget, MOST_UNITS * self._values.max())
        return [*shares, shares.sum()]

    def cost(self, point: Coordinates) -> float:
        return 0 if self._full else A_UNIT * sum(point) + A_TYPE * len(self.units(point))

    def draw(self, random: np.random.Generator, near: Coordinates | None) -> Coordinates:
        counts, limit = np.zeros_like(self._most), self.budget
        if near is not None:
            counts = random.binomial(near, 1 - min(0.6, 2 / sum(near)))
        if not self._full:
            spend = (
                random.uniform(0.75, 1.4) * self.total(near) if near else random.random() * limit
            )
            limit = min(limit, spend)
        return self._filled(random, counts, limit)

    def _filled(self, random: np.random.Generator, counts: Any, limit: float) -> Coordinates:
        """Add units, with a random taste for each design, until no more fit. Never none."""
        taste, counts = random.exponential(size=len(counts)) ** 3, counts.copy()
        while counts.sum() < MOST_UNITS:
            odds = taste * (self._values <= limit - self._values @ counts + 1e-6)
            if not odds.any():
                break
            counts[np.searchsorted(odds.cumsum(), random.random() * odds.sum())] += 1
        if not counts.any():
            counts[taste.argmax()] = 1
        return tuple(counts.tolist())

    def _check(self, point: Coordinates) -> None:
        try:
            self._base.with_overrides(*self.changes(point).values())
        except ScenarioError as error:
            what = f"the units of {self._side} cannot give way to {' and '.join(self.units(point))}"
            raise InputError(f"{what}:\n{error}") from None

    def _usual_budget(self) -> float:
        totals = dict.fromkeys(self._base.sides, 0.0)
        for unit in self._base.units:
            if unit.side and unit.blueprint.type.kind in BODIES:
                totals[unit.side] += unit.blueprint.type.value
        usual = totals[self._side] if self._full else ENCOUNTER * max(totals.values())
        return plain_number(round(min(self._budgets.values(), default=usual), 6))

    def _affordable(self, names: list[str]) -> dict[str, Design]:
        types = self._base.rules.types
        designs = {name: Design({"type": name}, types[name].type.value) for name in names}
        designs = designs or dict(self._usual_designs())
        cheapest, dearest = (pick(designs, key=lambda it: designs[it].value) for pick in (min, max))
        if (least := designs[cheapest].value) > self.budget:
            raise InputError(
                f"a budget of {self.budget:g} buys nothing: {cheapest} costs {least:g}"
            )
        if self._full and self.budget >= (most := (MOST_UNITS + 1) * designs[dearest].value):
            limit = f"A fleet is limited to {MOST_UNITS} units, so give a budget below {most:g}"
            raise InputError(
                f"a budget of {self.budget:g} buys too many, even of {dearest}. {limit}"
            )
        designs = {name: it for name, it in designs.items() if it.value <= self.budget}
        if len(designs) > MOST_TYPES:
            limit = f"{len(designs)} types is past the limit of {MOST_TYPES}"
            raise InputError(f"{limit}. Name some of: {', '.join(designs)}")
        return designs

    def _usual_designs(self) -> Iterator[tuple[str, Design]]:
        """The types of the kinds and rulesets that the side has now, and its units' own builds."""

        def family(unit_type: UnitType) -> tuple[str, str | None]:
            return unit_type.kind, self._base.author(type(unit_type))

        own = [(entry, it) for entry, it in self._entries if it.blueprint.type.kind in BODIES]
        families = {family(unit.blueprint.type) for _, unit in own}
        in_use = {unit.blueprint.name for _, unit in own}
        for name, it in self._base.rules.types.items():
            barred = it.type.summoned or match(PROTECTED, it.type.tags)
            if name in in_use or (family(it.type) in families and not barred):
                yield name, Design({"type": name}, it.type.value)
        builds: list[dict[str, Any]] = []
        for entry, unit in own:
            fields = {key: it for key, it in entry.items() if key not in UnitKeys.model_fields}
            if fields and (build := {"type": unit.blueprint.name, **fields}) not in builds:
                builds.append(build)
                yield f"like {unit.name}", Design(build, unit.blueprint.type.value)


def _checked_budget(budget: float) -> float:
    if not (isinstance(budget, Real) and isfinite(budget) and budget >= 0):
        raise InputError(f"the budget should be a number of 0 or more, not {quoted(budget)}")
    return plain_number(budget)
