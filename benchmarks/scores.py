"""The admiral's scores, as docs/admiral.md gives them. A draw counts as half.

python benchmarks/scores.py [duels|effort|homebrew|bundled]...
"""

import re
import shutil
import sys
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tidewar as tw

CHECKOUT = Path(__file__).resolve().parents[1]
SEED = 11
DSV, SHIP = "aquazone.medium_dsv", "h2o.small_ship"


def duel(unit: dict[str, Any], rival: str, *plugins: Path, **keys: Any) -> tw.Scenario:
    """The admiral's side, `ours`, against the same units under another captain."""
    sides = {
        "ours": {"captain": "admiral", "units": [unit]},
        "theirs": {"captain": rival, "units": [unit]},
    }
    document = {"rulesets": [unit["type"].partition(".")[0]], "sides": sides}
    return tw.load_scenario(document, keys, plugins)


def shield(folder: Path) -> Path:
    """The tutorial's shield, for which it writes no tactic."""
    page = (CHECKOUT / "docs" / "homebrew.md").read_text("utf-8")
    (code,) = re.findall(r'title="shield.py"\n(.*?)^```', page, re.DOTALL | re.MULTILINE)
    (path := folder / "shield.py").write_text(code, "utf-8")
    return path


def pilotless(folder: Path) -> Path:
    """The gyrocopters without any tactics, so that `random` is the core's own."""
    package = shutil.copytree(CHECKOUT / "examples" / "gyrocopters", folder / "gyrocopters")
    wiring = (package / "__init__.py").read_text("utf-8")
    (package / "__init__.py").write_text(f"{wiring}\ndel tidewar_captains\n", "utf-8")
    return package


def score(scenario: tw.Scenario, battles: int) -> str:
    study = tw.simulate(scenario, battles, SEED)
    wins, losses = (study.sides[side].rate for side in ("ours", "theirs"))
    mean = (1 + wins - losses) / 2
    margin = 1.96 * sqrt((wins + (1 - wins - losses) / 4 - mean**2) / battles)
    return f"{battles} | {mean:.2f} ± {margin:.2f}"


def duels() -> Iterator[str]:
    for kind in (DSV, SHIP):
        yield f"One `{kind}` | `tactician` | {score(duel({'type': kind}, 'tactician'), 400)}"


def effort() -> Iterator[str]:
    for turns, battles in ((25, 400), (600, 200)):
        scenario = duel({"type": DSV}, "tactician", tidewar={"effort": turns})
        yield f"One `{DSV}`, effort {turns} | `tactician` | {score(scenario, battles)}"


def homebrew() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        shielded, plugin = {"type": DSV, "shield": {"charges": 2}}, shield(Path(folder))
        for rival in ("random", "tactician"):
            scenario = duel(shielded, rival, plugin, tidewar={"search": "new"})
            yield f"One `{DSV}` with two shield charges | `{rival}` | {score(scenario, 100)}"
        flight = duel({"type": "gyrocopters.gnat", "count": 2}, "random", pilotless(Path(folder)))
        yield f"Two `gyrocopters.gnat`, with no tactic | `random` | {score(flight, 100)}"


def bundled() -> Iterator[str]:
    """The change in the first side's win rate when the admiral takes it over, on paired dice."""
    for path in sorted((CHECKOUT / "configs").glob("*.toml")):
        side = next(iter(tw.load_scenario(path).sides))
        change = tw.compare(path, {f"sides.{side}.captain": "admiral"}, 20, SEED).difference[side]
        gain, low, high = (round(100 * it) for it in (change.value, change.low, change.high))
        yield f"`{path.stem}` | {side} | {gain:+} ({low:+} to {high:+})"


if __name__ == "__main__":
    tables = {each.__name__: each for each in (duels, effort, homebrew, bundled)}
    for name in sys.argv[1:] or tables:
        for row in tables[name]():
            print(f"| {row} |", flush=True)
