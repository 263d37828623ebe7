"""The intervals against scipy, and against the truth."""

from math import log, sqrt
from random import Random

import pytest
from scipy import optimize, stats

import tidewar as tw
from tests.studies.helpers import coin
from tidewar.studies.jobs import Job, Row
from tidewar.studies.stats.intervals import Z, clustered, tango, wilson

REPEATS = 2_000


@pytest.mark.parametrize("trials", [1, 2, 17, 500, 100_000])
def test_wilson_agrees_with_scipy(trials):
    for hits in {0, 1, trials // 3, trials // 2, trials - 1, trials}:
        expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
        found = wilson(hits, trials)
        assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-12)


def score(change, gained, lost, pairs):
    """The score statistic, with the nuisance rate found numerically and not by formula."""

    def misfit(loss):
        chances = (loss + change, loss, 1 - 2 * loss - change)
        counts = (gained, lost, pairs - gained - lost)
        return -sum(n * log(max(p, 1e-300)) for n, p in zip(counts, chances, strict=True))

    bounds = (max(0, -change), (1 - change) / 2)
    loss = optimize.minimize_scalar(misfit, bounds=bounds, options={"xatol": 1e-13}).x
    return (gained - lost - pairs * change) / sqrt(pairs * (2 * loss + change * (1 - change)))


@pytest.mark.parametrize(
    "counts", [(30, 12, 200), (0, 0, 50), (5, 0, 40), (1, 9, 12), (400, 380, 1000)]
)
def test_tango_is_where_scipy_puts_the_score_at_the_normal_quantile(counts):
    found, z = tango(*counts), stats.norm.ppf(0.975)
    assert score(found.low, *counts) == pytest.approx(z, abs=1e-4)
    assert score(found.high, *counts) == pytest.approx(-z, abs=1e-4)


def test_tango_keeps_a_width_when_no_pair_differs_and_stays_within_bounds():
    same, all_gained = tango(0, 0, 100), tango(10, 0, 10)
    assert (same.value, same.high) == (0, pytest.approx(Z**2 / (100 + Z**2)))
    assert same.low == -same.high
    assert 0 < all_gained.low < all_gained.value == all_gained.high == 1


def test_twins_count_as_one_battle_and_strangers_as_two():
    twins = clustered({(2, 2): 500, (0, 2): 500})
    strangers = clustered({(2, 2): 250, (1, 2): 500, (0, 2): 250})
    assert twins.low == pytest.approx(wilson(500, 1000).low, abs=1e-4)
    assert strangers.low == pytest.approx(wilson(1000, 2000).low, abs=1e-4)


@pytest.fixture
def odds(monkeypatch):
    """Put known odds in the engine's place, so that thousands of studies take seconds.

    Each scenario of a job gets one chance for heads. They share a battle's toss 7 times in 10.
    """
    scenario, dice, shared = coin(), Random(0).random, [0.0]
    units = (("active", 0),) * len(scenario.units)
    heads, tails = (
        Row(side, "victory", "fight", 1, strength=(1, 0), units=units) for side in scenario.sides
    )

    def use(*chances):
        def play(job, place):
            which = place % len(chances)
            if not which or dice() > 0.7:
                shared[0] = dice()
            return heads if shared[0] < chances[which] else tails

        monkeypatch.setattr(Job, "play", play)
        monkeypatch.setattr(type(scenario), "command", lambda *_: "tidewar run coin")
        monkeypatch.setattr(type(scenario), "with_overrides", lambda *_: scenario)
        return scenario

    return use


def assert_covers(truth, estimate):
    covered = sum(estimate(seed).covers(truth) for seed in range(REPEATS))
    assert 0.93 <= covered / REPEATS <= 0.97


def heads_rate(scenario, **options):
    return lambda seed: (
        tw.simulate(scenario, seed=seed, workers=1, **options).sides["heads"].estimate
    )


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0.1, 0.45])
def test_sim_covers_the_truth(odds, chance):
    assert_covers(chance, heads_rate(odds(chance), battles=100))


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0.2, 0.45])
def test_precision_covers_the_truth(odds, chance):
    assert_covers(chance, heads_rate(odds(chance), precision=0.075))


@pytest.mark.slow
def test_swapped_pairs_cover_the_truth(odds):
    assert_covers(0.45, heads_rate(odds(0.5, 0.4), battles=120, swap_sides=True))


@pytest.mark.slow
@pytest.mark.parametrize("variant", [0.4, 0.55])
def test_compare_covers_the_truth(odds, variant):
    scenario = odds(0.4, variant)
    assert_covers(
        variant - 0.4,
        lambda seed: tw.compare(scenario, {}, 60, seed, workers=1).difference["heads"],
    )
