"""What `review` costs in plain battles, and how often it is right about a test ruleset."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from audits import plain_battle
from table import Row, seconds

import tidewar as tw

BRAWL = Path(__file__).parents[1] / "tests/studies/brawl"
PLANTED: dict[str, dict[str, object]] = {
    "idle": {"brawl.whistle": "given"},
    "dominant": {"brawl.smite": "given"},
    "settled_early": {"brawl.omen": True},
    "stalemate": {"brawl.damage": 0},
}


def review_cost(name: str) -> Iterator[Row]:
    scenario = tw.load_scenario(name)
    before = plain_battle(scenario)
    spent = seconds(partial(tw.review, scenario, seed=1, workers=1))
    plain = (before + plain_battle(scenario)) / 2
    yield Row.of(f"`review {name}`, against a plain battle", "CPU seconds", [(spent, plain)])


def review_hits(sound: int = 20, flawed: int = 5) -> Iterator[Row]:
    alarms = sum(bool(_kinds({}, seed)) for seed in range(sound))
    yield Row.of("Reviews of a sound game that report a flaw", "runs", [(alarms, sound)])
    for kind, changes in PLANTED.items():
        hits = sum(kind in _kinds(changes, seed) for seed in range(flawed))
        yield Row.of(f"Reviews that find a planted flaw: `{kind}`", "runs", [(hits, flawed)])


def _kinds(changes: dict[str, object], seed: int) -> set[str]:
    scenario = tw.load_scenario(BRAWL.with_suffix(".toml"), changes, [BRAWL.with_suffix(".py")])
    return {it.kind for it in tw.review(scenario, seed=seed, workers=1).findings}
