"""The environments for learning agents."""

import copy
import subprocess
import sys
from math import tanh
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import tidewar as tw
from tests.homebrew.workshop import RAFTS, example, example_scenario, raft_fight, write
from tidewar import testing
from tidewar.env.actions import SPARES, NextPage
from tidewar.env.sheets import Layout

# PettingZoo knows the dict of observation and mask only from a list of its own games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(params=["aquazone-duel", "h2o-skirmish", "mixed", "gyrocopters"])
def scenario(request):
    if request.param == "gyrocopters":
        return example_scenario(request.param, {"turns": 2})
    return tw.load_scenario(request.param, {"turns": 3})


def duel(**keywords):
    west = testing.unit("aquazone.medium_dsv", "Moray", at=(10, 24), heading=90, speed=4)
    east = testing.unit("aquazone.medium_dsv", "Borer", at=(58, 24), heading=270)
    return testing.scenario(west=west, east=east, **keywords)


def number(env, notation):
    return [str(order) for order in env.orders].index(notation)


@pytest.mark.slow
def test_pettingzoos_own_tests_pass(scenario):
    api_test(tw.env.aec(scenario), num_cycles=60)
    seed_test(lambda: tw.env.aec(scenario), num_cycles=30)


def test_gymnasiums_own_check_passes(scenario):
    for side in scenario.sides:
        check_env(tw.env.gym(scenario, side), skip_render_check=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["aquazone-duel", "h2o-skirmish", "sunken-submarine"])
def test_the_mask_is_what_the_game_allows_under_fixed_numbers(name):
    scenario = tw.load_scenario(name, {"turns": 4})
    env, chance = tw.env.aec(scenario), np.random.default_rng(1)
    env.reset(seed=5)
    with tw.Game(scenario, 5) as game:
        while request := game.request:
            mask = env.observe(request.side)["action_mask"]
            legal = [env.orders[action] for action in np.flatnonzero(mask)]
            assert env.agent_selection == request.side
            assert legal[0] is None
            assert all(order in legal for order in request.choices)
            assert not any(map(request.fault, legal[1:]))
            action = chance.choice(np.flatnonzero(mask)).astype(np.int32)
            env.step(action)
            game.give(env.orders[action]) if action else game.done()
        assert env._episodes.game.result.digest == game.result.digest
    assert all(env.terminations.values())
    assert not any(env.truncations.values())


def test_a_legal_aim_that_menus_leave_out_can_be_taken():
    west = testing.unit("h2o.small_ship", "Tern", at=(20, 24))
    east = testing.unit("h2o.small_ship", "Wren", at=(23, 24))
    env = tw.env.gym(testing.scenario(west=west, east=east), "west")
    env.reset(seed=1)
    *_, info = env.step(number(env, "move 1"))
    aim = number(env, "fire at punk 2 aboard Wren")
    assert env.orders[aim] not in env._episodes.game.request.choices
    assert info["action_mask"][aim]
    assert not env.step(aim)[4]["illegal_action"]


def test_an_observation_is_laid_out_as_its_labels_say():
    env = tw.env.gym(duel(), "west")
    seen = dict(zip(env.labels, env.reset(seed=1)[0], strict=True))
    assert seen["decision WriteOrders"] == seen["Moray: in command"] == seen["Borer: enemy"] == 1
    assert seen["Borer: range"] == pytest.approx(tanh(48 / 24))
    assert seen["Borer: bearing cosine"] == pytest.approx(1)
    assert seen["Borer: aspect cosine"] == pytest.approx(-1)
    assert seen["other 1: seen"] == 0


def test_a_hidden_unit_and_a_secret_order_do_not_show():
    env, views = tw.env.aec(duel(plugins=[example("sonar")])), []
    for secret in ("+1", "-2 P1"):
        env.reset(seed=1)
        while not env.observe("west")["action_mask"][number(env, secret)]:
            env.step(0)
        env.step(number(env, secret))
        while env.agent_selection == "west":
            env.step(0)
        views.append(env.observe("east")["observation"])
    assert (views[0] == views[1]).all()
    assert views[0][env.labels.index("Moray: seen")] == 0


@pytest.mark.parametrize("action", [-3, 10**6, "fire 1 speed 12"])
def test_an_illegal_action_only_ends_the_decision(action):
    env = tw.env.gym(duel(), "west")
    env.reset(seed=1)
    passed = env.step(0)
    env.reset(seed=1)
    tried = env.step(number(env, action) if isinstance(action, str) else action)
    assert (tried[0] == passed[0]).all()
    assert (tried[4]["illegal_action"], passed[4]["illegal_action"]) == (True, False)


def finish(env):
    env.reset(seed=1)
    while not any((step := env.step(0))[2:4]):
        assert step[1] == 0
    return step[1:4]


def test_the_turn_limit_terminates_as_any_result_does():
    assert finish(tw.env.gym(duel(overrides={"turns": 2}), "west")) == (0, True, False)
    # Moray holds its course, and so leaves the table.
    leaving = duel(overrides={"sea.edges": "withdraw", "sides.west.units.1.heading": 270})
    assert finish(tw.env.gym(leaving, "west")) == (-1, True, False)
    assert finish(tw.env.gym(leaving, "east")) == (1, True, False)


def regatta():
    plugins = [RAFTS, Path(__file__).with_name("regatta.py")]
    west = testing.unit("rafts.raft", "Log", at=(10, 24), heading=90)
    east = testing.unit("rafts.raft", "Plank", at=(60, 24))
    overrides = {"turns": 3, "objectives.regatta.laps": {}}
    return testing.scenario(plugins=plugins, overrides=overrides, west=west, east=east)


def until(env, unit, decision, turn):
    env.reset(seed=1)
    wanted = unit, decision, turn
    while (it := env._episodes.game.request) and (it.unit, it.decision, it.turn) != wanted:
        env.step(0)
    return it


def test_late_units_targets_and_choices_all_have_numbers():
    env = tw.env.gym(regatta(), "west")
    request = until(env, "Dinghy", "Signal", 2)
    reached, pages = [], 0
    while True:
        legal = env.legal_orders()
        assert sorted(legal) == list(np.flatnonzero(env.action_masks()))
        reached += [order for order in legal.values() if isinstance(order, tw.Order)]
        if NextPage() not in legal.values():
            break
        seen, *_, info = env.step(env.orders.index(NextPage()))
        pages += 1
        assert seen[env.labels.index("page")] == pytest.approx(tanh(pages / 4))
        assert not info["illegal_action"]
    # Twenty flags a turn, to each of three other units.
    assert len(reached) == 40 * 3
    assert pages == 120 // SPARES
    assert sorted(map(str, reached)) == sorted(map(str, request.choices))
    assert list(dict.fromkeys(it.target for it in reached)) == ["Log", "Float", "Plank"]
    env.step(max(legal))
    assert env._episodes.game.request.given == (reached[-1],)


def test_an_order_that_cannot_be_numbered_is_named(tmp_path):
    code = """
    from dataclasses import dataclass
    class Ask(tw.Decision): pass
    @dataclass
    class Bid(tw.Order):
        decision = Ask
        coins: int
    """
    with pytest.warns(UserWarning, match="cannot give the order Bid, .* hold: coins"):
        tw.env.aec(raft_fight(write(tmp_path, "bids", code, orders="[Bid]")))


def test_a_homebrews_sheets_objective_and_conditions_are_observed():
    env = tw.env.gym(regatta(), "west")
    until(env, "Log", "ChooseFoe", 2)
    seen = dict(zip(env.labels, env._episodes.observe("west"), strict=True))
    expected = {
        "Plank: sheet Biscuits 9": 8 / 10,
        "Plank: sheet Oars": 1 / 2,
        "Plank: sheet Oars 1": 1,
        "Plank: sheet Oars 2": -1,
        "Plank: sheet Cargo figure": tanh(2 / 10),
        "Plank: badge figure": tanh(2 / 10),
        "Plank: waypoint set": 0,
        "Log: waypoint range": tanh(12 / 24),
        "Log: waypoint bearing cosine": 1,
        "other 1: sheet line 1": 8 / 10,
        "prospects 1": 2 / 4,
        "conditions: swell figure": tanh(2 / 10),
    }
    assert {label: seen[label] for label in expected} == pytest.approx(expected)


def test_sheets_that_differ_only_in_words_or_late_lines_are_told_apart():
    first = [tw.Checklist("Tubes", (("1: empty", True),)), tw.Note("Mood", "calm")]
    sheets = [
        first,
        [tw.Checklist("Tubes", (("1: homing", True),)), first[1]],
        [tw.Checklist("Tubes", (("1: guided", True),)), first[1]],
        [tw.Checklist("Tubes", (("1: empty", True), ("2: empty", True))), first[1]],
        [first[0], tw.Note("Mood", "cross")],
        [*first, tw.Note("Boarders", "Grog")],
        first[:1],
    ]
    layout = Layout(first)
    vectors = {tuple(layout.values(sheet)) for sheet in sheets}
    assert len(vectors) == len(sheets)
    assert set(map(len, vectors)) == {len(layout.labels)}


BOTH = pytest.mark.parametrize("make", [tw.env.aec, lambda scenario: tw.env.gym(scenario, "west")])


def battle_of(env):
    history = env._episodes.game.history
    return history.seed, history.number


@BOTH
def test_a_copy_of_a_started_environment_plays_on_alone_and_alike(make):
    def ending(env):
        while env._episodes.game.request:
            env.step(max(env.legal_orders()))
        digest = env._episodes.game.result.digest
        env.reset()
        return digest, battle_of(env)

    env = make(duel(overrides={"turns": 2}))
    env.reset(seed=3)
    env.step(max(env.legal_orders()))
    twin = copy.deepcopy(env)
    assert (first := ending(twin)) == ending(env)
    assert first[1] == (3, 1)


@BOTH
def test_copies_of_an_unseeded_environment_play_different_battles(make):
    env = make(duel())
    twins = [copy.deepcopy(env) for _ in range(3)]
    for twin in twins:
        twin.reset()
    assert len(set(map(battle_of, twins))) == 3


@BOTH
def test_np_random_chooses_the_battles(make):
    env, battles = make(duel()), []
    for seed in (1, 1, 2):
        env.reset(seed=len(battles))
        env.np_random = np.random.default_rng(seed)
        env.reset()
        battles.append(battle_of(env))
    assert battles[0] == battles[1] != battles[2]


@BOTH
def test_there_is_no_render_mode(make):
    env = make(duel())
    assert env.render_mode is env.render() is None


@pytest.mark.slow
def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None\nfrom tidewar import *\nimport tidewar.env"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "pip install 'tidewar[learn]'" in ran.stderr.splitlines()[-1]
    assert "line 3" in ran.stderr
