"""What `balance` and `fleet` cost in plain battles, and how often they are right on known odds."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

from audits import plain_battle
from table import Row, seconds

import tidewar as tw

RULESETS = Path(__file__).parents[1] / "tests/studies"
RUNS = 20

SCENARIOS = ["aquazone-duel", "mixed"]
KEYS = {
    "aquazone.points_per_box": "0.5..3",
    "aquazone.missile_dice": "2..6",
    "types.aquazone.small_dsv.hull": "6..20",
}
AIMS = {
    "mixed:sides.aquanauts.decided": (0.6, 0.7),
    "aquazone-duel:mean_turns": (8, 9),
    "aquazone-duel:sides.aquanauts.decided": (0.45, 0.55),
}


def search_costs() -> Iterator[Row]:
    balance = partial(tw.balance, SCENARIOS, KEYS, aims=AIMS)
    yield _cost("`balance`, three keys over two scenarios", balance, SCENARIOS)
    yield _cost("`fleet mixed`", partial(tw.fleet, "mixed", "aquanauts"), ["mixed"])


def search_hits() -> Iterator[Row]:
    for name, is_right in (("`balance`", _meets_two_aims), ("`fleet`", _finds_the_best)):
        hits = sum(map(is_right, range(RUNS)))
        yield Row.of(f"{name} on known odds, against its runs", "right answers", [(hits, RUNS)])


def _cost(name: str, search: Callable[..., object], scenarios: list[str]) -> Row:
    loaded = [tw.load_scenario(each) for each in scenarios]
    before = fmean(map(plain_battle, loaded))
    spent = seconds(partial(search, seed=1, workers=1))
    plain = (before + fmean(map(plain_battle, loaded))) / 2
    return Row.of(f"{name}, against a plain battle", "CPU seconds", [(spent, plain)])


def _meets_two_aims(seed: int) -> bool:
    """In two turns of the coin, both aims depend on `calm`, and one on all three keys."""
    coin = tw.load_scenario(RULESETS / "coin.toml", {"turns": 2}, [RULESETS / "coin.py"])
    keys = {"coin.bias": "0.2..8", "coin.calm": "0..0.9", "sides.tails.units.1.count": "1..6"}
    aims = {"sides.heads.rate": (0.55, 0.65), "mean_turns": (1.35, 1.5)}
    found = tw.balance(coin, keys, aims=aims, seed=seed, workers=1)
    bias, calm, tails = found.values.values()
    truly = 0.55 <= (1 - calm**2) * bias / (bias + tails) <= 0.65 and 1.35 <= 1 + calm <= 1.5
    return truly and found.verdict == "even"


def _finds_the_best(seed: int) -> bool:
    """Two bricks and a stone weigh 7.1 and win 52%. No other fleet weighs over 6.7, or wins 45%."""
    weights = {"stone": (1.5, 140), "brick": (2.8, 230), "anvil": (3.9, 370), "cork": (0.3, 50)}
    types = {
        name: {"base": "pound", "weight": weight, "value": value}
        for name, (weight, value) in weights.items()
    }
    changes = {"types": types, "sides.right.units.1.count": 7}
    scales = tw.load_scenario(RULESETS / "scales.toml", changes, [RULESETS / "scales.py"])
    found = tw.fleet(scales, "left", budget=600, seed=seed, workers=1)
    return found.fleets[0].units == {"stone": 1, "brick": 2}
