"""A side's `tidewar.budget`, and what `h2o.budget` says of units that it cannot price."""

import pytest

import tidewar as tw

DSV_AND_BOATS = ["aquazone.medium_dsv", {"type": "h2o.small_ship", "count": 2, "value": 70}]


def mixed(**keys):
    side = {"units": DSV_AND_BOATS, **keys}
    return tw.load_scenario("mixed", {"sides.hydropunks": side})


def test_a_budget_counts_the_value_of_every_ruleset_s_units():
    assert not mixed(tidewar={"budget": 160 + 2 * 70}).warnings
    with pytest.raises(tw.ScenarioError, match="come to 300, and the budget is 299"):
        mixed(tidewar={"budget": 299})


def test_a_unit_has_no_budget():
    with pytest.raises(tw.ScenarioError, match="budget"):
        tw.load_scenario("mixed", {"sides.hydropunks.units.1.tidewar.budget": 999})


def test_a_budget_in_gizmos_says_what_it_leaves_out():
    (warning,) = mixed(h2o={"budget": 200}).warnings
    assert warning.place == "sides.hydropunks.h2o.budget"
    assert "tidewar.budget" in warning.message
