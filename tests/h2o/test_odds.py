"""Seeded batches against the exact odds, to within 4 standard errors."""

from collections import Counter
from math import prod
from statistics import fmean, stdev

import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, duel, foe, ship
from tidewar import testing
from tidewar_h2o import Guns, Hull, deal_ship_damage
from tidewar_h2o.events import RepairTried, ShotFired
from tidewar_h2o.rules.damage import CritRolled, roll_crit


def assert_mean(samples, exact):
    samples = list(samples)
    assert abs(fmean(samples) - exact) < 4 * stdev(samples) / len(samples) ** 0.5


@pytest.fixture(scope="module")
def shots():
    us = ship("Us", *["fire Foe"] * 100, weapons=100)
    options = {"extra_guns": "free", "fubar_limit": 40, "megdapus_most": 0}
    battle = duel(us, foe(sp=10**6, punk_hp=10**6), options=options, overrides={"turns": 100})
    guns = battle["Us"][Guns]
    for _ in range(60):
        battle.play_turn()
        guns.working, guns.broken = guns.working + guns.broken, []
        battle["Foe"][Hull].fubars = ()
        if battle.over:
            break
    return battle.events(ShotFired)


def test_shots_at_agility_0(shots):
    assert len(shots) > 3000
    assert_mean((shot.outcome in ("hit", "crit") for shot in shots), 11 / 20)
    assert_mean((shot.outcome == "crit" for shot in shots), 1 / 20)
    assert_mean((shot.outcome == "break" for shot in shots), 1 / 20)
    assert_mean((shot.damage for shot in shots), 3.575)


@pytest.mark.parametrize(("size", "hits"), [("small", 4.416), ("medium", 7.487), ("big", 12.103)])
def test_hits_to_reach_0_sp(size, hits):
    battle = duel(ship("Us", size=size))
    us, dice, counts = battle["Us"], battle.dice("test"), []
    for _ in range(600):
        us[Hull].sp, count = us[Hull].max_sp, 0
        while us[Hull].sp:
            deal_ship_damage(battle, us, dice.d(12))
            count += 1
        counts.append(count)
    assert_mean(counts, hits)


@pytest.mark.parametrize("helpers", range(7))
def test_repair_odds(helpers):
    us = ship("Us", *[f"repair with {helpers}"] * 700, size="medium", sp=10**5)
    battle = duel(us, overrides={"turns": 700}, seed=helpers)
    deal_ship_damage(battle, battle["Us"], 10**4)
    battle.play()
    assert_mean((each.passed for each in battle.events(RepairTried)), 0.3 + helpers / 10)


def test_table_g_adds_18_and_a_half_and_its_chains_end_by_themselves():
    battle = duel(ship("Us"))
    assert_mean((roll_crit(battle, "Meg").damage for _ in range(8000)), 18.5)
    assert max(len(chain.scores) for chain in battle.events(CritRolled)) < 100


def test_weather_and_wind_odds():
    scenario, seen = testing.scenario(us=ship("Us"), them=foe()), Counter()
    for number in range(3000):
        with tw.Battle(scenario, 1, number) as battle:
            seen.update(condition.text for condition in battle.conditions.values())
    odds = {
        f"Wind: from the {point}": 1 / 8 for point in ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
    }
    for kind in ("huge swells", "dense fog", "crazy winds", "acid rain"):
        odds[f"Weather: {kind}"] = 1 / 24
    for text, exact in odds.items():
        assert_mean([1] * seen[text] + [0] * (3000 - seen[text]), exact)


def test_there_are_294_flags():
    tables = testing.scenario(us=ship("Us"), them=foe(), overrides=CALM).rules.tables
    assert (
        prod(len(set(tables[f"h2o.flag_{part}"])) for part in ("design", "extra", "colour")) == 294
    )
