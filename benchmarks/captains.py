"""The default captain against a plain one, in the three test rulesets: its cost, and its scores.

python -m benchmarks.captains [LAYOUTS]     Prints the scores. `speed.py captains` has the cost.
"""

import sys
from collections.abc import Iterator
from importlib import import_module
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from time import process_time
from typing import Any

import tidewar as tw

RULESETS, FLEETS = ("cruisers", "frigates", "galleys"), (1, 4)
LAYOUTS, ROUNDS = 4, 5


def duels() -> Any:
    """The test rulesets' helpers, which lie outside the path of a script in this folder."""
    sys.path.append(str(Path(__file__).parents[1]))
    return import_module("tests.support.duels")


def costs() -> Iterator[tuple[str, list[tuple[float, float]]]]:
    """Milliseconds a battle with the default captain, and with plain ones, for each round."""
    fleets = duels().fleets

    def cost(ruleset: str, ships: int, west: str, east: str, seed: int) -> float:
        scenarios = [fleets(ruleset, ships, west, east, layout) for layout in range(LAYOUTS)]
        began = process_time()
        for scenario in scenarios:
            tw.run(scenario, seed)
        return 1000 * (process_time() - began) / LAYOUTS

    for ruleset in RULESETS:
        for ships in FLEETS:
            for rival, sides in (("plain", "one side"), ("tactician", "both sides")):
                line_ups = ("tactician", rival), ("plain", "plain")
                rounds = [
                    [cost(ruleset, ships, *it, seed) for it in line_ups] for seed in range(ROUNDS)
                ]
                yield (
                    f"{ships} of the {ruleset}, default captain on {sides}",
                    [(a, b) for a, b in rounds],
                )


def scores(layouts: int) -> Iterator[str]:
    """Each layout is played from both ends, so the interval is over those pairs."""
    for ruleset in RULESETS:
        for ships in FLEETS:
            found = duels().trial(ruleset, ships, layouts, seed=2)
            pairs = list(map(fmean, zip(found.scores[::2], found.scores[1::2], strict=True)))
            margin = 1.96 * stdev(pairs) / sqrt(layouts)
            yield (
                f"{ruleset}, {ships} a side: {fmean(pairs):.2f} ± {margin:.2f}. "
                f"{found.left_table} of {found.ships} ships left the table. "
                f"It took {found.shots_taken} of {found.shots_taken + found.shots_left} free shots."
            )


if __name__ == "__main__":
    for line in scores(int(sys.argv[1]) if sys.argv[1:] else 100):
        print(line, flush=True)
