"""How many times fewer battles `compare` needs than the release does, for the same interval.

python benchmarks/pairing.py [PAIRS]

An interval's width squared falls in proportion to the battles, so the ratio of the squares is that
of the battles needed. Each version plays the release's scenario files under its own rules.
"""

import json
import subprocess
import sys
from pathlib import Path

from release import CHECKOUT, importing, released

CHANGES = {
    "aquazone-duel": ["sides.dsec.units.Dredger.armour=2", "sides.dsec.units.Dredger.hull=21"],
    "h2o-skirmish": ["sides.rust_rats.units.1.sp=55", "sides.rust_rats.units.2.sp=30"],
    "mixed": ["sides.aquanauts.units.Moray.hull=21", "sides.hydropunks.units.1.sp=55"],
}
"""Small changes to one unit, such as a designer tries."""


def squared_width(tree: Path, scenario: Path, change: str, pairs: int) -> float:
    words = ["compare", str(scenario), "--vs", change, "-n", str(pairs), "--seed", "1", "--json"]
    command = [sys.executable, "-m", "tidewar", *words]
    found = json.loads(subprocess.check_output(command, env=importing(tree)))["difference"]
    return float(sum((each["high"] - each["low"]) ** 2 for each in found.values()))


def pairing(pairs: int = 1_000) -> None:
    with released() as tree:
        for name, changes in CHANGES.items():
            scenario = tree / "configs" / f"{name}.toml"
            before, now = (
                [squared_width(version, scenario, change, pairs) for change in changes]
                for version in (tree, CHECKOUT)
            )
            each = " and ".join(
                f"{one / other:.2f}" for one, other in zip(before, now, strict=True)
            )
            ratio = sum(before) / sum(now)
            print(f"{name}: the release needs {ratio:.2f} times the battles ({each})", flush=True)


if __name__ == "__main__":
    pairing(*map(int, sys.argv[1:]))
