"""The cost of listing a homebrew unit's choices in a `Game`, against a DSV's. Timed by CPU."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from table import Row, seconds

import tidewar as tw

EXAMPLES = Path(__file__).parents[1] / "examples"
BATTLES = 10
GYROCOPTERS, DSVS = "flyers", "aquanauts"


def listing_times(scenario: tw.Scenario, number: int) -> dict[str, list[float]]:
    """By side, the milliseconds to list the choices of each request in one delegated game."""
    times: dict[str, list[float]] = {GYROCOPTERS: [], DSVS: []}
    with tw.Game(scenario, 1, sides=list(times), battle=number) as game:
        while request := game.request:
            times[request.side].append(1000 * seconds(partial(getattr, request, "choices")))
            game.delegate()
    return times


def choices() -> Iterator[Row]:
    scenario = tw.load_scenario(EXAMPLES / "gyrocopters.toml", plugins=[EXAMPLES / "gyrocopters"])
    games = [listing_times(scenario, number) for number in range(BATTLES + 1)][1:]
    pairs = [(mean(times[GYROCOPTERS]), mean(times[DSVS])) for times in games]
    yield Row.of("listing a gyrocopter's choices, against a DSV's", "CPU ms a request", pairs)
