"""The environments for learning agents."""

import subprocess
import sys
from math import tanh

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import tidewar as tw
from tests.homebrew.workshop import example, example_scenario
from tidewar import testing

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


def test_the_mask_is_the_games_choices_under_fixed_numbers():
    scenario = tw.load_scenario("aquazone-duel", {"turns": 6})
    env, chance = tw.env.aec(scenario), np.random.default_rng(1)
    env.reset(seed=5)
    with tw.Game(scenario, 5) as game:
        while request := game.request:
            mask = env.observe(request.side)["action_mask"]
            legal = [env.orders[action] for action in np.flatnonzero(mask)]
            assert env.agent_selection == request.side
            assert legal[0] is None
            assert {type(order) for order in legal[1:]} == set(map(type, request.choices))
            assert all(order in request.choices for order in legal[1:])
            action = chance.choice(np.flatnonzero(mask)).astype(np.int32)
            env.step(action)
            game.give(env.orders[action]) if action else game.done()
    assert all(env.truncations.values()) or all(env.terminations.values())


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


def test_the_turn_limit_truncates_and_a_result_terminates():
    assert finish(tw.env.gym(duel(overrides={"turns": 2}), "west")) == (0, False, True)
    # Moray holds its course, and so leaves the table.
    leaving = duel(overrides={"sea.edges": "withdraw", "sides.west.units.1.heading": 270})
    assert finish(tw.env.gym(leaving, "west")) == (-1, True, False)
    assert finish(tw.env.gym(leaving, "east")) == (1, True, False)


@pytest.mark.slow
def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None\nfrom tidewar import *\nimport tidewar.env"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "pip install 'tidewar[learn]'" in ran.stderr.splitlines()[-1]
    assert "line 3" in ran.stderr
