"""The cost of forking a battle, and of playing one through `Game`. Timed by CPU, interleaved."""

from collections.abc import Callable
from statistics import median
from time import process_time

import tidewar as tw

BATTLES = 20


def seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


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


def games(*names: str) -> None:
    measures = {
        "a fork against a turn": fork_and_turn,
        "a delegated Game against run": game_and_run,
    }
    for scenario in map(tw.load_scenario, names):
        for label, measure in measures.items():
            pairs = [measure(scenario, number) for number in range(BATTLES + 1)][1:]
            ours, base = (1000 * median(column) for column in zip(*pairs, strict=True))
            ratio = median(one / other for one, other in pairs)
            print(f"{scenario.name}, {label}: {ours:.3g} ms against {base:.3g}; ratio {ratio:.2f}")
