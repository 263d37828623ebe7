"""The admiral's scores, as docs/admiral.md gives them. A draw counts as half.

python benchmarks/scores.py [duels|effort|homebrew|bundled]... [--share 0.2]
"""

import re
from argparse import ArgumentParser
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tidewar as tw
from tidewar.studies.auditing.evidence import shifts
from tidewar.studies.stats.intervals import Pairs, Z

CHECKOUT = Path(__file__).resolve().parents[1]
GYROCOPTERS = CHECKOUT / "examples" / "gyrocopters"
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


def score(scenario: tw.Scenario, battles: float) -> str:
    study = tw.simulate(scenario, round(battles), SEED)
    wins, losses = (study.sides[side].rate for side in ("ours", "theirs"))
    mean = (1 + wins - losses) / 2
    margin = Z * sqrt((wins + (1 - wins - losses) / 4 - mean**2) / study.battles)
    return f"{study.battles} | {mean:.2f} ± {margin:.2f}"


def duels(share: float) -> Iterator[str]:
    for kind in (DSV, SHIP):
        yield f"One `{kind}` | {score(duel({'type': kind}, 'tactician'), 400 * share)}"


def effort(share: float) -> Iterator[str]:
    for turns, battles in ((25, 400), (600, 200)):
        scenario = duel({"type": DSV}, "tactician", tidewar={"effort": turns})
        yield f"One `{DSV}`, effort {turns} | {score(scenario, battles * share)}"


def homebrew(share: float) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        shielded, plugin = {"type": DSV, "shield": {"charges": 2}}, shield(Path(folder))
        scenario = duel(shielded, "tactician", plugin, tidewar={"search": "new"})
        yield f"One `{DSV}` with two shield charges | {score(scenario, 100 * share)}"
    flight = duel({"type": "gyrocopters.gnat"}, "tactician", GYROCOPTERS)
    yield f"One `gyrocopters.gnat`, with no tactic | {score(flight, 100 * share)}"


def bundled(share: float) -> Iterator[str]:
    """The change in the first side's score when the admiral takes it over, on paired dice."""
    for path in sorted((CHECKOUT / "configs").glob("*.toml")):
        yield f"`{path.stem}` | {handover(tw.load_scenario(path), round(100 * share))}"


def handover(scenario: tw.Scenario, pairs: int) -> str:
    side = next(iter(scenario.sides))
    both = tw.compare(scenario, {f"sides.{side}.captain": "admiral"}, pairs, SEED)
    usual, searched = (
        [name if name in scenario.sides else None for name in it.to_frame()["winner"]]
        for it in (both.base, both.variant)
    )
    change = shifts(Pairs(zip(usual, searched, strict=True)), list(scenario.sides), Z)[side]
    gain, low, high = (round(100 * it) for it in (change.value, change.low, change.high))
    return f"{side} | {pairs} | {gain:+} ({low:+} to {high:+})"


if __name__ == "__main__":
    tables = {each.__name__: each for each in (duels, effort, homebrew, bundled)}
    parser = ArgumentParser()
    parser.add_argument("tables", nargs="*", default=list(tables), help=", ".join(tables))
    parser.add_argument("--share", type=float, default=1.0, help="of the full number of battles")
    arguments = parser.parse_args()
    for name in arguments.tables:
        for row in tables[name](arguments.share):
            print(f"| {row} |", flush=True)
