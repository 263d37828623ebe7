"""How long a user waits for each question, beside the release. By the clock, on all cores."""

import compileall
import shlex
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from commands import TIDEWAR, run
from release import CHECKOUT, importing, released
from table import Row

QUESTIONS = {
    "A win rate to two points": "sim mixed --precision 0.02",
    "A comparison": "compare mixed --vs aquazone.points_per_box=1.5 -n 500",
    "An audit": "audit aquazone-duel",
}
PRICE = "price examples/gyrocopters.toml gnat --against small_dsv --plugin examples/gyrocopters"


def first_battle(rounds: int = 15) -> Iterator[Row]:
    with released() as tree:
        _compile(tree)
        pairs = [
            (_wait(CHECKOUT, tree, "run mixed", seed), _wait(tree, tree, "run mixed", seed))
            for seed in range(rounds)
        ]
    yield Row.of("`run mixed`, start-up included, against the release", "seconds", pairs)


def questions() -> Iterator[Row]:
    with released() as tree:
        _compile(tree)
        for name, command in QUESTIONS.items():
            pair = _wait(CHECKOUT, tree, command), _wait(tree, tree, command)
            yield Row.of(f"{name}, against the release", "seconds", [pair])
        # The release gives no true price without a tactic, so its gyrocopters have one.
        pair = _wait(CHECKOUT, CHECKOUT, PRICE), _wait(tree, tree, PRICE)
        yield Row.of("A price with no tactic, against the release with one", "seconds", [pair])


def _compile(tree: Path) -> None:
    """As pip would, so that neither version is timed compiling itself."""
    for root in (CHECKOUT, tree):
        for folder in ("core", "plugins"):
            compileall.compile_dir(root / folder, quiet=1)


def _wait(version: Path, folder: Path, command: str, seed: int = 1) -> float:
    path = f"PYTHONPATH={importing(version)['PYTHONPATH']}"
    with chdir(folder):
        return run("env", path, *TIDEWAR, *shlex.split(command), "--seed", str(seed)).seconds
