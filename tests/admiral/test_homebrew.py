"""The admiral plays orders, and whole rulesets, for which nobody has written a tactic."""

import pytest

import tidewar as tw
from benchmarks.scores import DSV, GYROCOPTERS, duel, shield
from tests.support.duels import fleets
from tidewar import testing


@pytest.fixture
def shield_duel(tmp_path):
    shielded = {"type": DSV, "shield": {"charges": 1}}
    return duel(shielded, "tactician", shield(tmp_path), tidewar={"search": "new"})


def test_it_keeps_its_one_charge_for_a_turn_in_which_it_is_hit(shield_duel):
    """Nothing can hit it on the first turns, and its rival never raises its own shield."""
    useful = 0
    for number in range(10):
        with testing.TestBattle(shield_duel, 1, number) as battle:
            battle.play()
        useful += "The shield of" in battle.narration()
        assert [it.orders for it in battle.overrulings] in ([], [("raise shield",)])
    assert useful >= 7


@pytest.mark.slow
def test_it_flies_gyrocopters_that_have_no_tactic_and_beats_random():
    flight = duel({"type": "gyrocopters.gnat"}, "random", GYROCOPTERS)
    assert tw.simulate(flight, 10, 1, workers=1).sides["ours"].wins >= 8


@pytest.mark.parametrize("ruleset", ["cruisers", "frigates"])
def test_with_no_effort_it_is_the_default_captain(ruleset):
    usual = fleets(ruleset, 2, turns=8)
    idle = fleets(ruleset, 2, "admiral", turns=8, tidewar={"effort": 0})
    assert tw.run(idle, 1).digest == tw.run(usual, 1).digest
