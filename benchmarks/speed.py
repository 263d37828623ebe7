"""Measures each speed figure beside its baseline, interleaved, and prints medians and ratios.

python benchmarks/speed.py [MEASURE]...     The names are in MEASURES. All of them by default.
"""

import compileall
import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import FrameType
from typing import Any, NamedTuple

from agents import agents
from audits import audits
from coasts import coasts
from games import games
from pairing import pairing
from release import against_release

import tidewar as tw

HERE = Path(__file__).parent
BENCH_3V3 = str(HERE / "bench-3v3.toml")
TIDEWAR = [sys.executable, "-m", "tidewar"]


class Ran(NamedTuple):
    output: bytes
    seconds: float
    megabytes: float

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def run(*command: str) -> Ran:
    """Run a command in a fresh process. `megabytes` is the peak of it or any child."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Ran(output, time.perf_counter() - start, peak)


def sim(scenario: str, battles: int, *more: str) -> Ran:
    return run(*TIDEWAR, "sim", scenario, "-n", str(battles), "--seed", "1", "--json", *more)


def rate(ran: Ran) -> float:
    return float(ran.json["unit_turns"] / ran.json["seconds"])


def compare(label: str, rounds: int, ours: Callable[[], float], base: Callable[[], float]) -> None:
    pairs = [(ours(), base()) for _ in range(rounds)]
    figure, baseline = (median(column) for column in zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"{label}: {figure:,.5g} against {baseline:,.5g}; ratio {ratio:.3f}")


def floor() -> float:
    return rate(run(sys.executable, str(HERE / "floor.py")))


def throughput() -> None:
    for scenario in (BENCH_3V3, "mixed"):
        runs: list[Ran] = []

        def ours(scenario: str = scenario, runs: list[Ran] = runs) -> float:
            runs.append(sim(scenario, 300, "--workers", "1"))
            return rate(runs[-1])

        label = f"{Path(scenario).stem}, unit-turns a second, against the floor"
        compare(label, 5, ours, floor)
        battles = median(each.json["battles"] / each.json["seconds"] for each in runs)
        peak = max(each.megabytes for each in runs)
        print(f"  {battles:.0f} battles a second; peak memory {peak:.0f} MB")


def captains() -> None:
    def speed(captain: str) -> float:
        plain = ["--plugin", str(HERE / "plain_aquazone.py")]
        change = ["--set", f"sides.*.captain={captain}"]
        return rate(sim(BENCH_3V3, 300, "--workers", "1", *plain, *change))

    for captain in ("idle", "random", "plain_aquazone"):
        label = f"bench-3v3 with {captain}, unit-turns a second, against the floor"
        compare(label, 5, partial(speed, captain), floor)


def workers() -> None:
    def speed(count: str) -> Callable[[], float]:
        return lambda: 5000 / sim(BENCH_3V3, 5000, "--workers", count).seconds

    compare("battles a second, two workers against one", 3, speed("2"), speed("1"))


def crowd(scenario: str, kind: str, layout: str, units: int) -> Ran:
    """Six turns, with a unit for every 12" of front in `lines`, or 300 square inches in `ranks`."""
    width = 72 if layout == "lines" else round(sqrt(450 * units))
    height = 6 * units if layout == "lines" else round(width * 2 / 3)
    fleet = f'sides.*.units=[{{type="{kind}", count={units // 2}}}]'
    changes = [fleet, f"sea.width={width}", f"sea.height={height}", "turns=6"]
    changes += ["sides.*.h2o.budget=1000000"] if "h2o" in scenario else []
    sets = [word for change in changes for word in ("--set", change)]
    return sim(scenario, 2000 // units, "--workers", "1", *sets)


def crowds() -> None:
    fleets = (("aquazone-duel", "small_dsv"), ("h2o-skirmish", "small_ship"))
    for layout, (scenario, kind) in product(("lines", "ranks"), fleets):
        play, runs = partial(crowd, scenario, kind, layout), list[Ran]()

        def cost(units: int, play: Callable[[int], Ran] = play, runs: list[Ran] = runs) -> float:
            runs.append(play(units))
            return 1e6 / rate(runs[-1])

        label = f"{kind} in {layout}, microseconds a unit-turn, 2,000 units against 200"
        compare(label, 5, partial(cost, 2000), partial(cost, 200))
        print(f"  peak memory {max(each.megabytes for each in runs):.0f} MB")


def start_up() -> None:
    def timed(*command: str) -> Callable[[], float]:
        return lambda: run(*command).seconds

    # pip compiles shapely as it installs it. An editable Tidewar needs the same start.
    for folder in ("core", "plugins"):
        compileall.compile_dir(HERE.parent / folder, quiet=1)
    shapely = timed(sys.executable, "-c", "import shapely")
    for words in (["--help"], ["run", "mixed"]):
        label = f"tidewar {' '.join(words)}, seconds, against importing shapely"
        compare(label, 11, timed(*TIDEWAR, *words), shapely)


def storing() -> None:
    def stored() -> float:
        with TemporaryDirectory() as folder:
            return sim(BENCH_3V3, 1500, "--out", f"{folder}/study.db").seconds

    label = "sim, seconds, with --out against without"
    compare(label, 5, stored, lambda: sim(BENCH_3V3, 1500).seconds)


def shares() -> None:
    """Where the time goes, by sampling. Library time counts for whoever called the library."""
    samples: Counter[str] = Counter()

    def sample(_: int, frame: FrameType | None) -> None:
        modules = []
        while frame:
            modules.append(frame.f_globals.get("__name__", ""))
            frame = frame.f_back
        owner = next((each for each in modules if each.startswith("tidewar")), "tidewar.")
        if any(each.startswith("tidewar_") and ".captains" in each for each in modules):
            samples["captains"] += 1
        else:
            samples["engine" if owner.startswith("tidewar.") else "rules"] += 1

    signal.signal(signal.SIGPROF, sample)
    for name in (BENCH_3V3, "mixed"):
        scenario = tw.load_scenario(name)
        samples.clear()
        signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
        for battle in range(400):
            tw.run(scenario, 1, battle)
        signal.setitimer(signal.ITIMER_PROF, 0)
        parts = (f"{part} {count / samples.total():.0%}" for part, count in sorted(samples.items()))
        print(f"{Path(name).stem}, share of the time: {', '.join(parts)}")


MEASURES: dict[str, Callable[[], None]] = {
    "release": partial(against_release, 60),
    "games": partial(games, BENCH_3V3, "mixed"),
    "agents": partial(agents, "aquazone-duel", "h2o-skirmish", "mixed"),
    "audit": partial(audits, "mixed"),
    "coasts": partial(coasts, "aquazone-duel", "h2o-skirmish", "mixed"),
    "pairing": pairing,
    "throughput": throughput,
    "captains": captains,
    "workers": workers,
    "crowds": crowds,
    "start-up": start_up,
    "storing": storing,
    "shares": shares,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or MEASURES:
        MEASURES[name]()
        sys.stdout.flush()
