"""What the admiral and `audit` cost at their defaults, in plain battles. Timed by CPU."""

from collections.abc import Iterator
from functools import partial
from time import process_time

from table import Row, seconds

import tidewar as tw

PLAIN, SEARCHED = 200, 6


def admirals(*names: str) -> Iterator[Row]:
    for name in names:
        scenario = tw.load_scenario(name)
        for side in scenario.sides:
            searched = scenario.with_overrides({f"sides.{side}.captain": "admiral"})
            spent = seconds(partial(tw.simulate, searched, SEARCHED, 1, workers=1)) / SEARCHED
            measure = f"`{name}` with an admiral for {side}, against a plain battle"
            yield Row.of(measure, "CPU seconds", [(spent, plain_battle(scenario))])


def audits(*names: str) -> Iterator[Row]:
    for name in names:
        scenario = tw.load_scenario(name)
        before = plain_battle(scenario)
        spent = seconds(partial(tw.audit, scenario, seed=1, workers=1))
        plain = (before + plain_battle(scenario)) / 2
        yield Row.of(f"`audit {name}`, against a plain battle", "CPU seconds", [(spent, plain)])


def plain_battle(scenario: tw.Scenario) -> float:
    tw.run(scenario, 2)  # The first fills caches.
    began = process_time()
    for number in range(PLAIN):
        tw.run(scenario, 1, number)
    return (process_time() - began) / PLAIN
