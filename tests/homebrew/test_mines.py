import pytest

import tidewar as tw
from tests.homebrew.workshop import RAFTS, example, example_scenario, orders_given
from tidewar import testing


def minefield(victim="aquazone.small_dsv", orders=("lay mine",), **fields):
    """After turn 1 there is a mine at (30, 20): 4" astern of the layer."""
    battle = testing.battle(
        plugins=[example("mines"), RAFTS, example("gyrocopters")],
        west=testing.unit("aquazone.small_dsv", "Layer", at=(30, 24), heading=0, orders=orders),
        east=testing.unit(victim, "Victim", at=(5, 5), heading=0, **fields),
    )
    battle.play_turn()
    return battle


def cross(battle, y=20):
    """Both ends of this move are 10" from the mine."""
    battle.move(battle["Victim"], (20, y))
    battle.move(battle["Victim"], (40, y))
    return [hit.points for hit in battle.events(tw.HitLanded)]


@pytest.mark.parametrize(
    "victim", ["aquazone.big_fish", "aquazone.small_dsv", "h2o.big_ship", "raft"]
)
def test_an_armed_mine_hurts_whoever_sweeps_past_it_once(victim):
    battle = minefield(victim, **({"armour": 0} if "aquazone" in victim else {}))
    battle.play_turns(2)
    with battle.dice_showing(3, 3, 4, stream="mines."):
        assert cross(battle) == [10]
        assert cross(battle) == [10]
    assert battle["Victim"].damage_taken > 0


def test_a_mine_is_harmless_until_it_has_armed():
    battle = minefield()
    battle.play_turn()
    assert cross(battle) == []


@pytest.mark.parametrize(("y", "hits"), [(17, 1), (16.9, 0)])
def test_the_trigger_reaches_three_inches(y, hits):
    battle = minefield()
    battle.play_turns(2)
    assert len(cross(battle, y)) == hits


def test_what_flies_passes_over():
    battle = minefield("gyrocopters.gnat")
    battle.play_turns(2)
    assert cross(battle) == []


def test_a_vessel_lays_no_more_than_its_stock():
    battle = minefield(orders=["lay mine"] * 3)
    battle.play_turns(2)
    assert [it.why for it in battle.events(tw.Refused)] == ["it has no mines left"]
    assert tw.Gauge("Mines", 0, 2) in battle["Layer"].sheet()


@pytest.mark.parametrize("captain", ["tactician", "random"])
@pytest.mark.parametrize("side", ["aquanauts", "hydropunks"])
def test_captains_of_both_rulesets_lay_mines(captain, side):
    given, refused = orders_given(
        example_scenario("mines", {f"sides.{side}.captain": captain}), 5, side
    )
    assert given.count("lay mine") >= 5
    assert "lay mine" not in refused


def test_mines_go_off_in_ordinary_battles():
    results = [tw.run(example_scenario("mines"), 1, number) for number in range(5)]
    assert sum(it.statistics.get("mines.exploded", {}).get("mines", 0) for it in results) >= 5
