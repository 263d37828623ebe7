"""What scenery does to blasts, rams, the stingray and the tactician."""

from itertools import pairwise
from math import dist

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk, refusals
from tidewar import testing
from tidewar_aquazone import MissileLaunched, MissileSpent

HARBOUR = [[10, 12], [30, 12], [30, 36], [10, 36], [10, 34], [28, 34], [28, 14], [10, 14]]


def wall(west, east, south=6, north=42, **fields):
    points = [[west, south], [east, south], [east, north], [west, north]]
    return {"sea.scenery": [{"name": "Wall", "points": points, **fields}]}


@pytest.mark.parametrize(("low", "hurt"), [(False, False), (True, True)])
def test_tw1_a_blast_does_not_pass_through_an_island(low, hurt):
    moray = dsv(at=(10, 24), heading=90, orders=["fire 1 speed 10"])
    battle = duel(moray, hulk(at=(34, 24)), overrides=wall(31, 33, low=low))
    battle.play_turns(2)
    assert bool(battle["Hulk"].damage_taken) == hurt


def test_az16_a_screened_vessel_sets_off_a_missile_and_is_not_hurt():
    moray = dsv(at=(12, 24), heading=90, orders=["fire 1 speed 8"])
    battle = duel(moray, hulk(at=(32, 24)), overrides=wall(30, 31))
    with battle.dice_showing():
        battle.play_turns(2)
    assert [it.fate for it in battle.events(MissileSpent)] == ["screened"]
    assert (battle["Moray missile 1"].at, battle["Hulk"].damage_taken) == ((28, 24), 0)


def test_tw1_a_ram_does_not_pass_through_an_island():
    battle = duel(dsv(at=(30, 24), orders=["ram Hulk"]), hulk(at=(34, 24)), overrides=wall(31, 33))
    with battle.dice_showing():
        battle.play_turn()
    assert refusals(battle) == [("ram Hulk", "Wall is in the way")]


def test_az21_the_stingray_slips_along_a_reef():
    ray = testing.unit("aquazone.stingray", "Ray", at=(30, 24))
    battle = duel(dsv(at=(27, 23)), neutral=ray, overrides=wall(31, 33))
    with battle.dice_showing(4, 4):
        battle.play_turn()
    (move,) = (it for it in battle.events(tw.Moved) if it.unit == "Ray")
    assert sum(dist(*leg) for leg in pairwise(move.path)) == pytest.approx(8, abs=0.05)
    assert battle["Ray"].at == pytest.approx((31, 31.2), abs=0.3)


def test_slow_ground_shortens_a_move_and_leaves_the_speed():
    battle = duel(dsv(at=(28, 24), heading=90, speed=8), overrides=wall(30, 50, layers=[], slows=2))
    battle.play_turn()
    assert (battle["Moray"].at, battle["Moray"].speed) == (pytest.approx((33, 24)), 8)


@pytest.mark.parametrize("kind", ["small_dsv", "medium_dsv", "nuclear_sub"])
def test_the_tactician_backs_out_of_a_harbour_and_that_counts_as_progress(kind):
    scenario = testing.scenario(
        a=testing.unit(f"aquazone.{kind}", "Runner", at=(20, 24), heading=90),
        b=hulk(at=(2, 2), layer="deep"),
        overrides={
            "sea.scenery": [{"points": HARBOUR}],
            "objectives.aquazone.escort": {"unit": "Runner", "edge": "east"},
            "sides.a.captain": "tactician",
            "stalemate_turns": 5,
        },
    )
    result = tw.run(scenario, 1)
    assert (result.winner, result.units["Runner"].status) == ("a", "escaped")
    assert result.strength["a"] == 1


def test_the_tactician_goes_round_an_island_to_fight():
    overrides = wall(34, 38) | {"sides.west.captain": "tactician"}
    battle = duel(dsv(at=(27, 24), heading=90), hulk(at=(46, 24)), overrides=overrides)
    battle.play_turns(10)
    assert battle["Hulk"].damage_taken


def test_the_tactician_moves_off_a_spot_from_which_it_has_no_shot():
    moray = dsv(heading=90, rams=False, loaded=["guided", "guided"])
    battle = duel(moray, hulk(at=(36.5, 24)), overrides={"sides.west.captain": "tactician"})
    battle.play_turns(6)
    assert battle.events(MissileLaunched)


def test_two_that_start_on_opposite_sides_of_an_island_do_not_circle_it_for_ever():
    scenario = testing.scenario(
        captain="tactician",
        a=testing.unit("aquazone.big_fish", at=(27, 24), heading=90),
        b=testing.unit("aquazone.big_fish", at=(45, 24), heading=270),
        overrides=wall(34, 38) | {"turns": 25, "stalemate_turns": 0},
    )
    rams = [tw.run(scenario, 1, number).statistics["aquazone.rams"] for number in range(10)]
    assert all(rams)
