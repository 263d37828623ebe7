"""The cost of forking a battle, and of playing one through `Game`. Timed by CPU, interleaved."""

from collections.abc import Iterator
from pathlib import Path

from table import Row, seconds

import tidewar as tw

BATTLES = 20


def fork_and_turn(scenario: tw.Scenario, number: int) -> tuple[float, float]:
    """The mean time to fork one battle between turns, and to play one of its turns."""
    battle, forks, turns = tw.Battle(scenario, 1, number), 0.0, 0
    played = seconds(lambda: tw.run(scenario, 1, number))  # With no events kept, as in a search.
    while not battle.over:
        forks, turns = forks + seconds(battle.fork), turns + 1
        battle.play_turn()
    set_up = seconds(lambda: tw.Battle(scenario, 1, number))
    return forks / turns, (played - set_up) / turns


def game_and_run(scenario: tw.Scenario, number: int) -> tuple[float, float]:
    """The time for one battle in which every side's every request is delegated, and by `run`."""

    def delegated() -> None:
        with tw.Game(scenario, 1, battle=number) as game:
            while game.request:
                game.delegate()

    return seconds(delegated), seconds(lambda: tw.run(scenario, 1, number))


def games(*names: str) -> Iterator[Row]:
    measures = {
        "a fork, against a turn": fork_and_turn,
        "a delegated `Game`, against `run`": game_and_run,
    }
    for label, measure in measures.items():
        for name in names:
            scenario = tw.load_scenario(name)
            timed = [measure(scenario, number) for number in range(BATTLES + 1)][1:]
            pairs = [(1000 * ours, 1000 * base) for ours, base in timed]
            yield Row.of(f"`{Path(name).stem}`: {label}", "CPU ms", pairs)
