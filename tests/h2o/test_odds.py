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


def test_the_odds_of_hitting_with_two_shots_of_ammunition():
    """Each hits on 11 faces, and a 1 on the first loses the second. Four are ordered."""
    gun = [{"name": "Harpoon", "damage": 1, "range": 120, "ammo": 2}]
    us, rules = ship("Us", *["fire Foe"] * 4, mounts=gun), {"turns": 4, "h2o.crit_on": 21}
    scenario = testing.scenario(us=us, them=foe(), overrides=CALM | rules)
    hits = [tw.run(scenario, 1, number).units["Foe"].damage_taken for number in range(600)]
    assert max(hits) == 2
    for number, exact in enumerate([(20 + 8 * 9) / 400, (8 * 11 + 11 * 9) / 400, 11 * 11 / 400]):
        assert_mean((each == number for each in hits), exact)


def test_the_odds_that_a_bow_gun_bears_after_a_trick_turn():
    """The foe is abeam, so the gun bears only after the 6 in 20 trick. It then hits on 11 faces."""
    gun = [{"name": "Harpoon", "damage": 1, "range": 120, "arc": 45}]
    us = ship("Us", "move 1, trick S90, fire Foe", mounts=gun, actions=3)
    rules = CALM | {"turns": 1, "h2o.crit_on": 21}
    scenario = testing.scenario(us=us, them=foe(at=(35, 22)), overrides=rules)
    hits = [tw.run(scenario, 1, number).units["Foe"].damage_taken for number in range(800)]
    assert_mean(hits, 6 / 20 * 11 / 20)


@pytest.mark.parametrize("damage", ["100d100", "d4-20"])
@pytest.mark.parametrize("target", ["h2o.small_ship", "aquazone.small_dsv"])
def test_any_cannon_damage_that_loads_can_be_played(damage, target):
    them = testing.unit(target, "Foe", at=(30, 24))
    rules = CALM | {"h2o.cannon_damage": damage, "h2o.hit_on": 2, "h2o.break_on": 0, "turns": 1}
    battle = testing.battle(us=ship("Us", "fire Foe", agility=1), them=them, overrides=rules)
    battle.play()
    assert battle.events(tw.HitLanded)[0].points >= (100 if damage == "100d100" else 1)
