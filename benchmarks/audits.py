"""What `audit` costs at its defaults, in plain battles of the same scenario. Timed by CPU."""

from collections.abc import Iterator
from functools import partial
from time import process_time

from table import Row, seconds

import tidewar as tw

PLAIN = 200


def audits(*names: str) -> Iterator[Row]:
    for name in names:
        scenario = tw.load_scenario(name)
        before = _plain(scenario)
        spent = seconds(partial(tw.audit, scenario, seed=1, workers=1))
        plain = (before + _plain(scenario)) / 2
        yield Row.of(f"`audit {name}`, against a plain battle", "CPU seconds", [(spent, plain)])


def _plain(scenario: tw.Scenario) -> float:
    tw.run(scenario, 2)  # The first fills caches.
    began = process_time()
    for number in range(PLAIN):
        tw.run(scenario, 1, number)
    return (process_time() - began) / PLAIN
