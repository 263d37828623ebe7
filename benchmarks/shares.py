"""The captains' share of a battle, by sampling. It includes what they ask of the engine."""

import signal
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

from table import Row, seconds

import tidewar as tw

BATTLES = 300


def shares(*names: str) -> Iterator[Row]:
    for name in names:
        scenario, samples = tw.load_scenario(name), Counter[bool]()
        whole = 1000 * _sampled(scenario, samples) / BATTLES
        pair = whole * samples[True] / samples.total(), whole
        yield Row.of(f"`{Path(name).stem}`: the captains, against the whole", "CPU ms", [pair])


def _sampled(scenario: tw.Scenario, samples: Counter[bool]) -> float:
    def sample(_: int, frame: FrameType | None) -> None:
        while frame and ".captains" not in frame.f_globals.get("__name__", ""):
            frame = frame.f_back
        samples[frame is not None] += 1

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    spent = seconds(lambda: [tw.run(scenario, 1, number).turns for number in range(BATTLES)])
    signal.setitimer(signal.ITIMER_PROF, 0)
    return spent
