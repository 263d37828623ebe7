"""The share of battles that `compare` needs for the same interval, against shared dice.

An interval's width squared falls in proportion to the battles, so the ratio of the squares is that
of the battles needed. Each version plays the older one's scenario files under its own rules.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from release import CHECKOUT, importing, released
from table import Row

SHARED_DICE = "3d502b8"
"""The last release in which all units drew on the same streams of dice."""
DREDGER, RATS, PUNKS = "sides.dsec.units.Dredger", "sides.rust_rats.units", "sides.hydropunks.units"
CHANGES = {
    ("aquazone-duel", "hull"): [f"{DREDGER}.armour=2", f"{DREDGER}.hull=21"],
    ("h2o-skirmish", "hull"): [f"{RATS}.1.sp=55", f"{RATS}.2.sp=30"],
    ("mixed", "hull"): ["sides.aquanauts.units.Moray.hull=21", f"{PUNKS}.1.sp=55"],
    ("h2o-skirmish", "crew"): [f"{RATS}.1.crew=7", f"{RATS}.2.crew=5"],
    ("mixed", "crew"): [f"{PUNKS}.1.crew=7", f"{PUNKS}.2.crew=5"],
}
"""Small changes to one unit, such as a designer tries. One to a crew adds or drops rolls."""


def squared_width(tree: Path, scenario: Path, change: str, pairs: int) -> float:
    words = ["compare", str(scenario), "--vs", change, "-n", str(pairs), "--seed", "1", "--json"]
    command = [sys.executable, "-m", "tidewar", *words]
    found = json.loads(subprocess.check_output(command, env=importing(tree)))["difference"]
    return float(sum((each["high"] - each["low"]) ** 2 for each in found.values()))


def pairing(pairs: int = 1_000) -> Iterator[Row]:
    with released(SHARED_DICE) as tree:
        for (name, part), changes in CHANGES.items():
            scenario = tree / "configs" / f"{name}.toml"
            now, before = (
                100**2 * sum(squared_width(version, scenario, change, pairs) for change in changes)
                for version in (CHECKOUT, tree)
            )
            measure = f"`compare {name}` for a change of {part}, against shared dice"
            yield Row.of(measure, "points wide, squared", [(now, before)])
