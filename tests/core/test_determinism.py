"""A battle depends on its scenario, seed and number, and on nothing else."""

import csv
import gc
import json
import os
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from math import sqrt

import esper
import pytest

import tidewar as tw
from tidewar import testing
from tidewar.engine.dice import OwnDice


@pytest.fixture(scope="module")
def mixed():
    return tw.load_scenario("mixed")


def command(*arguments, hash_seed):
    ran = subprocess.run(
        [sys.executable, "-m", "tidewar", *arguments, "--json"],
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        check=True,
    )
    return json.loads(ran.stdout)


@pytest.mark.slow
def test_one_digest_for_any_workers_hash_seed_and_order_of_rulesets():
    sim = ["sim", "mixed", "-n", "40", "--seed", "5"]
    digests = {
        command(*sim, "--workers", str(workers), "--set", rulesets, hash_seed=workers)["digest"]
        for workers, rulesets in [
            (1, "rulesets=[aquazone, h2o]"),
            (2, "rulesets=[h2o, aquazone]"),
            (3, "rulesets=[aquazone, h2o]"),
        ]
    }
    assert len(digests) == 1


@pytest.mark.slow
def test_run_replays_one_battle_of_a_batch(cli, tmp_path):
    assert (
        cli(
            "sim", "mixed", "-n", 20, "--seed", 5, "--workers", 1, "--csv", tmp_path / "a.csv"
        ).status
        == 0
    )
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        digests = {row["battle"]: row["digest"] for row in csv.DictReader(file)}
    assert (
        command("run", "mixed", "--seed", "5", "--battle", "17", hash_seed=9)["digest"]
        == digests["17"]
    )


def test_two_battles_stepped_in_turn_equal_their_solo_runs(mixed):
    with tw.Battle(mixed, 1) as one, tw.Battle(mixed, 2) as other:
        while not (one.over and other.over):
            for battle in (one, other):
                if not battle.over:
                    battle.play_turn()
    assert [one.result, other.result] == [tw.run(mixed, 1), tw.run(mixed, 2)]


def test_battles_in_threads_equal_their_solo_runs(mixed):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            threaded = list(pool.map(lambda seed: tw.run(mixed, seed), range(12)))
    finally:
        sys.setswitchinterval(interval)
    assert threaded == [tw.run(mixed, seed) for seed in range(12)]


def test_a_battle_played_inside_another_disturbs_neither(mixed):
    inner = []

    def look_ahead(battle, event):
        if isinstance(event, tw.Spawned) and not inner:
            inner.append(tw.run(mixed, 2))

    assert tw.Battle(mixed, 1, observer=look_ahead).play() == tw.run(mixed, 1)
    assert inner == [tw.run(mixed, 2)]


def test_a_host_programs_esper_world_and_global_random_are_left_alone(mixed):
    before = esper.current_world
    esper.switch_world("host")
    try:
        entity, state = esper.create_entity("a component"), random.getstate()
        with tw.Battle(mixed, 1) as battle:
            battle.play_turn()
            assert esper.current_world == "host"
            battle.spawn("aquazone.small_dsv", (1, 1))
        assert esper.get_component(str) == [(entity, "a component")]
        assert (list(esper.get_entities()), random.getstate()) == ([entity], state)
    finally:
        esper.switch_world(before)
        esper.delete_world("host")


class Bomb:
    @tw.hookimpl
    def tidewar_systems():
        return [tw.System(lambda battle: 1 / (battle.turn - 2), "end", name="explode")]


@pytest.mark.slow
def test_no_world_or_memory_is_left_by_finished_failed_or_dropped_battles(mixed):
    failing = tw.load_scenario("mixed", {"turns": 3}, [Bomb])
    short = mixed.with_overrides({"turns": 3})

    def churn():
        for _ in range(15):
            tw.run(short, 1)
            tw.Battle(short, 1).play_turn()
            with pytest.raises(tw.BattleError, match="explode of plugin bomb failed on turn 2"):
                tw.run(failing, 1)
        gc.collect()
        return set(esper.list_worlds()), tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        (worlds, memory), (worlds_later, memory_later) = churn(), churn()
    finally:
        tracemalloc.stop()
    assert worlds_later == worlds
    assert memory_later - memory < 20_000  # One leaked battle is more than this.


def test_scenario_a_then_b_then_a_again(mixed):
    first = tw.run(tw.load_scenario("mixed"), 3)
    changed = {
        "types.aquazone.small_dsv.hull": 3,
        "tables.aquazone.thresholds.1": 1,
        "h2o.hit_on": 2,
    }
    assert tw.run(tw.load_scenario("mixed", changed), 3).digest != first.digest
    assert tw.run(tw.load_scenario("mixed"), 3) == tw.run(mixed, 3) == first


def test_neighbouring_seeds_share_no_battles(mixed):
    short = mixed.with_overrides({"turns": 1})
    seeds = [0, 1, 2, 11, 12]
    assert (
        len({tw.run(short, seed, battle).digest for seed in seeds for battle in range(25)}) == 125
    )


def test_the_digest_does_not_depend_on_who_is_watching(mixed):
    assert testing.TestBattle(mixed, 4).play() == tw.run(mixed, 4)


@pytest.mark.parametrize("name", ["aquazone-duel", "h2o-skirmish"])
def test_a_ruleset_with_no_units_in_play_changes_nothing(name):
    alone, both = tw.load_scenario(name), tw.load_scenario(name, {"rulesets": ["h2o", "aquazone"]})
    assert [tw.run(alone, 1, each).digest for each in range(8)] == [
        tw.run(both, 1, each).digest for each in range(8)
    ]


def test_a_captains_dice_move_nobody_elses():
    def first_rolls(rolls):
        battle = testing.battle(
            west=testing.unit("aquazone.small_dsv"), east=testing.unit("aquazone.small_dsv")
        )
        battle.view("west").dice.pool(rolls, 6)
        battle.dice("homebrew.rule").pool(rolls, 6)
        return battle.dice("aquazone.damage").pool(20, 6), battle.view("east").dice.pool(20, 6)

    assert first_rolls(0) == first_rolls(7)


@pytest.mark.slow
@pytest.mark.parametrize(
    "types", [("aquazone.medium_dsv", "aquazone.small_dsv"), ("h2o.medium_ship", "h2o.small_ship")]
)
@pytest.mark.parametrize("sides", [("aaa", "zzz"), ("zzz", "aaa")])
def test_the_order_and_names_of_sides_and_units_give_no_edge(types, sides):
    fleets = {
        sides[0]: [testing.unit(kind) for kind in types],
        sides[1]: [testing.unit(kind) for kind in reversed(types)],
    }
    overrides = {"sea.edges": "withdraw", "at_limit": "points", "turns": 12}
    scenario = testing.scenario(captain="tactician", overrides=overrides, **fleets)
    wins = Counter(tw.run(scenario, 1, number).winner for number in range(150))
    decided = wins["aaa"] + wins["zzz"]
    assert decided > 75
    assert abs(wins["aaa"] - decided / 2) <= 4 * sqrt(decided) / 2


def test_a_units_pools_show_what_its_dice_would_one_by_one_even_from_a_copy():
    singly, pooled = OwnDice("key"), OwnDice("key")
    for count in (3, 0, 1, 7, 20, 2):
        assert pooled.pool(count, 20) == [singly.d(20) for _ in range(count)]
        pooled = copy(pooled) if count % 2 else pooled
