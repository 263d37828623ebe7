"""`fleet`. On the scales, a fleet's odds are its weight over its enemy's, to the fifth power."""

import json

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, SCALES, answer, arguments, coin, notes, scales

POUND = "scales.pound"


def against(pounds, types, **changes):
    return scales(types).with_overrides({"sides.right.units.1.count": pounds, **changes})


def true_rate(found, weights, pounds):
    odds = (sum(weights.get(name, 1) * count for name, count in found.units.items()) / pounds) ** 5
    return odds / (1 + odds)


@pytest.mark.slow
def test_the_strongest_fleet_is_found_though_it_is_a_mix():
    """For 500, a brick and two stones weigh 6. Two bricks weigh 5, as do five pounds."""
    types = {"stone": {"weight": 1.75, "value": 140}, "brick": {"weight": 2.5, "value": 220}}
    found = tw.fleet(against(6, types), "left", budget=500, battles=60, seed=1)
    best = found.fleets[0]
    assert (best.units, best.total) == ({"stone": 2, "brick": 1}, 500)
    assert best.rate.covers(0.5)
    assert all(it.total <= 500 for it in (*found.fleets, *found.explored))


@pytest.mark.slow
def test_equal_fleets_are_a_group_and_none_is_too_cheap():
    types = {"twin": {}, "cork": {"weight": 0.1}}
    found = tw.fleet(against(2, types), "left", budget=200, battles=40, seed=1)
    level = [it.units for it in found.fleets if it.leading]
    assert sorted(map(sorted, level)) == [[POUND], [POUND, "twin"], ["twin"]]
    assert answer(found).startswith("3 fleets are too close to call")
    assert found.too_cheap == ()


def test_a_type_that_is_too_cheap_is_flagged_with_a_command_to_price_it(cli):
    ran = cli("fleet", *SCALES, "--side", "left", "-n", 40, "--seed", 1)
    assert "Too cheap at 100, against this enemy: stone." in ran.out
    (command,) = (line for line in ran.out.splitlines() if "tidewar price" in line)
    assert "stone is worth" in cli(*arguments(command), "-n", 40).out


def test_a_unit_s_own_build_can_be_too_cheap():
    build = {"sides.left.units": [{"type": "pound", "name": "Lead", "weight": 2, "at": [9, 9]}]}
    found = tw.fleet(against(1, {"plain": {}}, **build), "left", battles=40, seed=1)
    assert [it.type for it in found.too_cheap] == ["like Lead"]


def test_a_type_that_only_uses_more_of_the_budget_is_not_too_cheap():
    scenario = against(1, {"stone": {"weight": 1.9, "value": 190}})
    found = tw.fleet(scenario, "left", budget=190, battles=40, seed=1)
    assert (found.fleets[0].units, found.too_cheap) == ({"stone": 1}, ())


@pytest.mark.slow
def test_an_even_opponent_is_found_by_play_whatever_the_values_say():
    scenario = against(6, {"stone": {"weight": 2, "value": 100}})
    found = tw.fleet(scenario, "left", battles=100, seed=1, even=True)
    assert found.fleets[0].leading
    assert {true_rate(it, {"stone": 2}, 6) for it in found.fleets if it.leading} == {0.5}


@pytest.mark.slow
def test_an_encounter_meets_the_party_s_aims_and_is_written_to_include(cli, tmp_path):
    """The party wins 9 / (9 + raiders), and loses someone otherwise."""
    party = ["--set=coin.bias=9", "--set=sides.heads.units.1.passengers=[Ann]"]
    aims = ["--aim", "sides.heads.rate=0.7..0.8", "--aim", "sides.heads.loses_anyone=..0.3"]
    words = ["fleet", *COIN, *party, "--side", "tails", "token", "--budget", 900, *aims]
    file = tmp_path / "raiders.toml"
    found = json.loads(cli(*words, "-n", 60, "--seed", 1, "--json", "--write", file).out)
    assert found["fleets"][0]["units"] == {"coin.token": 3}
    assert [it["met"] for it in found["aims"]] == [True, True]
    assert [unit.side for unit in coin({"include": file}).units] == ["heads", *["tails"] * 3]
    again = json.loads(cli(*arguments(found["command"]), "--json", "--workers", 2).out)
    assert again == {**found, "written": []}


def test_an_aim_that_the_budget_cannot_reach_is_named():
    found = tw.fleet(against(9, {}), "left", "pound", 300, 10, 1, aims={"sides.left.rate": "0.5.."})
    assert answer(found).startswith("No fleet was confirmed")
    assert "Out of reach of these fleets, even alone: sides.left.rate" in " ".join(notes(found))


def test_the_usual_types_and_budget_are_the_side_s_own():
    quick = {"turns": 1, "sides.hydropunks.h2o.budget": 500}
    found = tw.fleet(tw.load_scenario("mixed", quick), "hydropunks", battles=1, seed=1)
    assert (found.budget, set(found.types)) == (
        500,
        {"h2o.small_ship", "h2o.medium_ship", "h2o.big_ship"},
    )


def test_a_budget_that_is_given_overrules_the_side_s():
    scenario = against(3, {}, **{"sides.left.tidewar.budget": 100})
    found = tw.fleet(scenario, "left", "pound", 300, 2, 1)
    assert found.fleets[0].units == {POUND: 3}
    assert "budget = 300" in found.toml


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--budget", 99], "buys nothing: coin.token costs 100"),
        (["--budget", "nan"], "should be a number"),
        (["--budget", 4_100], "limited to 40 units"),
        (["tokn"], "Did you mean"),
        (["--side", "tail"], "Did you mean 'tails'"),
        (["--aim", "sides.heads.wins=1.."], "unknown measure"),
        ([f"--set=types.t{it}.base=token" for it in range(12)], "past the limit of 12"),
        (
            ["--set=objectives.tidewar.destroy.unit=Al", "--set=sides.tails.units.1.name=Al"],
            "give way",
        ),
        (["--write", SCALES[0]], "would be lost"),
    ],
)
def test_bad_input_is_refused_before_any_battle(cli, tmp_path, words, told):
    ran = cli("fleet", *COIN, "--side", "tails", *words, "--set", f"coin.register_in={tmp_path}")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert told in ran.err
