"""`sim` in this checkout against the released commit: unit-turns a second of CPU time.

python benchmarks/release.py [ROUNDS]

The two take turns to play short batches of the same battles, so that a busy machine slows both.
"""

import io
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from table import Row, show

RELEASE = "c4c86ea"
CHECKOUT = Path(__file__).resolve().parents[1]
QUICK_ROUNDS = 16
BATCHES = {"benchmarks/bench-3v3.toml": 20, "configs/mixed.toml": 10}
"""Battles in a batch, by scenario. Both versions play the release's copy of the file."""

PLAYER = """
import sys, time, tidewar
assert tidewar.__file__.startswith(sys.argv[1]), f"imported {tidewar.__file__}"
for line in sys.stdin:
    battles, seed, path = line.rstrip().split(maxsplit=2)
    scenario = tidewar.load_scenario(path)
    began = time.process_time()
    study = tidewar.simulate(scenario, int(battles), int(seed), workers=1)
    seconds = time.process_time() - began
    assert not study.failed, study.failures
    print(study.unit_turns / seconds, flush=True)
"""


@contextmanager
def released() -> Iterator[Path]:
    """The released commit's files, in a temporary folder."""
    command = ["git", "-C", str(CHECKOUT), "archive", "--format=zip", RELEASE]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"Cannot compare with the release: that needs git, and commit {RELEASE} in the "
            "history. Use a full clone, or run: git fetch --unshallow"
        )
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        yield Path(folder).resolve()


def importing(tree: Path) -> dict[str, str]:
    """The environment in which Python imports Tidewar and its rulesets from this tree."""
    folders = (tree / each for each in ("core", "plugins/aquazone", "plugins/h2o"))
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}


def player(tree: Path) -> subprocess.Popen[str]:
    command, pipe = [sys.executable, "-c", PLAYER, str(tree)], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=importing(tree))


def speed(process: subprocess.Popen[str], scenario: Path, battles: int, seed: int) -> float:
    assert process.stdout
    print(battles, seed, scenario, file=process.stdin, flush=True)
    return float(process.stdout.readline() or sys.exit(f"{scenario.name} could not be played"))


def against_release(rounds: int) -> Iterator[Row]:
    with released() as tree, player(CHECKOUT) as ours, player(tree) as theirs:
        for name, battles in BATCHES.items():
            path = tree / name
            pairs = [
                (speed(ours, path, battles, seed), speed(theirs, path, battles, seed))
                for seed in range(rounds + 1)
            ][1:]  # The first round pays for imports and caches.
            measure = f"`sim {path.stem}`, against the release"
            yield Row.of(measure, "unit-turns a CPU second", pairs)


if __name__ == "__main__":
    show(against_release(int(sys.argv[1]) if len(sys.argv) > 1 else QUICK_ROUNDS))
