"""Mistakes that only show in a whole scenario."""

from collections import Counter
from collections.abc import Iterator

import tidewar as tw
from tidewar_h2o.options import H2O, Purse
from tidewar_h2o.rules.weather import spelling, weather_choices
from tidewar_h2o.types import Ship


def check_budgets(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """A side's ships may not cost more Gizmos than its budget."""
    spent: Counter[str | None] = Counter()
    for unit in scenario.units:
        if isinstance(unit.blueprint.type, Ship):
            spent[unit.side] += unit.blueprint.type.price
    for name, side in scenario.sides.items():
        budget = side.options(Purse).budget
        if budget is not None and spent[name] > budget:
            over = f"its ships cost {spent[name]:,} Gizmos, and the budget is {budget:,}"
            yield tw.Problem(f"sides.{name}.h2o.budget", over)


def check_weather(scenario: tw.Scenario) -> Iterator[tw.Problem]:
    """The kinds of weather depend on the table and the plugins in play."""
    chosen = scenario.rules.options(H2O).weather
    choices = ["roll", *weather_choices(scenario.rules)]
    if spelling(chosen) not in choices:
        yield tw.Problem.unknown("h2o.weather", "weather", chosen, choices)
