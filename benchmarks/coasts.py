"""What a finely drawn island costs, against a coarse one of the same shape. Timed by CPU."""

from collections.abc import Iterator
from math import sin, tau
from random import Random

from table import Row, seconds

import tidewar as tw

BATTLES, ROUNDS = 20, 5


def island(corners: int, jagged: float) -> list[list[float]]:
    """Five headlands in mid-table, with each corner up to `jagged` inches further out."""
    chance, shore = Random(corners), []
    for turn in (number / corners for number in range(corners)):
        reach = 9 + 2 * sin(5 * tau * turn) + jagged * chance.random()
        shore.append(list(tw.ahead((36, 24), 360 * turn, reach)))
    return shore


def cost(name: str, shore: list[list[float]]) -> float:
    """Microseconds a unit-turn, with loading the scenario and charting the island counted in."""
    turns: list[int] = []

    def study() -> None:
        scenario = tw.load_scenario(name, {"sea.scenery": [{"points": shore}]})
        turns.extend(tw.run(scenario, 1, number).unit_turns for number in range(BATTLES))

    return 1e6 * seconds(study) / sum(turns)


def coasts(*names: str) -> Iterator[Row]:
    for name in names:
        for label, jagged in (("smooth", 0.0), ("jagged", 2.0)):
            fine, coarse = island(1000, jagged), island(100, jagged)
            pairs = [(cost(name, fine), cost(name, coarse)) for _ in range(ROUNDS)]
            measure = f"`{name}`: a {label} island of 1,000 corners, against 100"
            yield Row.of(measure, "CPU µs a unit-turn", pairs)
