"""What the `tidewar` command costs, each time in a fresh process. Timed by the clock."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from table import Row

HERE = Path(__file__).parent
BENCH_3V3 = str(HERE / "bench-3v3.toml")
TIDEWAR = [sys.executable, "-m", "tidewar"]
ROUNDS = 3

PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A child's peak starts at its parent's, so a small process must be the one to start it."""


class Ran(NamedTuple):
    output: bytes
    seconds: float

    @property
    def json(self) -> Any:
        return json.loads(self.output)

    @property
    def rate(self) -> float:
        """Unit-turns a second, start-up apart."""
        return float(self.json["unit_turns"] / self.json["seconds"])


def run(*command: str) -> Ran:
    start = time.perf_counter()
    ran = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if ran.returncode:
        sys.exit(f"failed: {' '.join(command)}")
    return Ran(ran.stdout, time.perf_counter() - start)


def sim(scenario: str, battles: int, *more: str) -> Ran:
    return run(*_sim_command(scenario, battles), *more)


def megabytes(scenario: str, battles: int, *more: str) -> float:
    """The peak memory of a `sim` or any of its workers. Needs Linux or macOS."""
    peak = int(run(sys.executable, "-c", PEAK, *_sim_command(scenario, battles), *more).output)
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _sim_command(scenario: str, battles: int) -> list[str]:
    return [*TIDEWAR, "sim", scenario, "-n", str(battles), "--seed", "1", "--json"]


def against_floor() -> Iterator[Row]:
    floor = sys.executable, str(HERE / "floor.py")
    pairs = [(sim(BENCH_3V3, 300, "--workers", "1").rate, run(*floor).rate) for _ in range(ROUNDS)]
    yield Row.of("`sim bench-3v3` on one worker, against the floor", "unit-turns a second", pairs)


def workers() -> Iterator[Row]:
    """Each round plays one study three ways."""
    battles, speeds = 1_500, []
    for _ in range(ROUNDS):
        with TemporaryDirectory() as folder:
            ways = ["1"], ["2"], ["2", "--out", f"{folder}/study.db"]
            runs = [sim(BENCH_3V3, battles, "--workers", *way) for way in ways]
        speeds.append([battles / ran.seconds for ran in runs])
    unit = "battles a second"
    yield Row.of(
        "`sim bench-3v3` on two workers, against one", unit, [(it[1], it[0]) for it in speeds]
    )
    yield Row.of("The same with `--out`, against without", unit, [(it[2], it[1]) for it in speeds])


def memory(few: int) -> Iterator[Row]:
    """The first two turns of `mixed`, stored and written as CSV too."""

    def peak(battles: int) -> float:
        with TemporaryDirectory() as folder:
            files = ["--out", f"{folder}/study.db", "--csv", f"{folder}/study.csv"]
            return megabytes("mixed", battles, "--set", "turns=2", *files)

    measure = f"Peak memory in {10 * few:,} battles, against {few:,}"
    yield Row.of(measure, "MB", [(peak(10 * few), peak(few))])
