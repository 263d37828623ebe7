"""The tactician plays the objective, fairly, with what it has."""

from collections import Counter
from math import sqrt

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk
from tidewar import testing
from tidewar_aquazone import MissileLaunched
from tidewar_aquazone.events import RamFellShort

WEST = {"sides.west.captain": "tactician"}
WRECK = {"objectives.aquazone.warhead": {"side": "west", "at": [28, 24]}}


def test_it_fetches_a_warhead_24_inches_off_in_ten_turns_on_thrust_4():
    """Five turns to stop there, one to take it and turn about, and four to leave."""
    battle = duel(dsv(at=(4, 24), heading=90, thrust=4), hulk(layer="deep"), overrides=WEST | WRECK)
    result = battle.play()
    assert (result.winner, result.turns, result.units["Moray"].status) == ("west", 10, "escaped")


def test_its_escorts_keep_up_with_the_runner():
    fleet = [dsv(at=(4, 24), heading=90, thrust=4), dsv("Goby", (2, 34), 90)]
    boat = testing.unit("h2o.small_ship", "Skiff", at=(50, 24), heading=0, sp=500)
    battle = duel(fleet, boat, overrides=WEST | WRECK)
    battle.play_turns(5)
    assert battle["Goby"].at[0] > 20


def test_it_spares_a_protected_enemy():
    battle = duel(dsv(heading=90), hulk(at=(56, 24), tags=["protected"]), overrides=WEST)
    battle.play_turns(5)
    assert not battle.events(MissileLaunched)


def test_it_orders_no_ram_on_a_boat_that_its_move_cannot_reach():
    boat = testing.unit("h2o.small_ship", "Skiff", at=(50, 24), heading=90)
    battle = duel(dsv(heading=90, tubes=0, missiles=0), boat, overrides=WEST)
    battle.play_turns(4)
    assert not battle.events(RamFellShort)


def test_with_heat_seekers_alone_it_gets_them_to_a_target_that_lies_still():
    battle = duel(dsv(at=(4, 24), heading=90, carries="heat"), hulk(at=(60, 24)), overrides=WEST)
    battle.play_turns(12)
    assert battle.narration().count("reaches Hulk") >= 10


def test_it_makes_for_home_when_it_is_told_to_retreat():
    moray = dsv(heading=90, damage=9, tidewar={"retreat_at": 0.3})
    battle = duel(moray, overrides=WEST)
    assert battle.play().units["Moray"].status == "escaped"


@pytest.mark.slow
@pytest.mark.parametrize("sides", [3, 4])
def test_sides_placed_alike_round_a_circle_win_alike(sides):
    fleets = {
        f"s{number}": dsv(f"D{number}", tw.ahead((36, 24), bearing, 18), (bearing + 180) % 360)
        for number, bearing in enumerate(range(0, 360, 360 // sides))
    }
    scenario = testing.scenario(captain="tactician", **fleets)
    wins = Counter(tw.run(scenario, 1, number).winner for number in range(200))
    decided = wins.total() - wins[None]
    error = sqrt(decided * (sides - 1)) / sides
    assert decided >= 100
    assert all(abs(wins[side] - decided / sides) <= 3.5 * error for side in fleets), wins


@pytest.mark.parametrize("carries", ["guided", "heat"])
@pytest.mark.parametrize("x", [3, 30])
def test_it_opens_the_range_when_its_missiles_would_overshoot(carries, x):
    moray = dsv(at=(x, 24), heading=90, carries=carries, missile_speed=16, rams=False)
    battle = duel(moray, hulk(at=(x + 8, 24)), overrides=WEST | {"sea.edges": "withdraw"})
    battle.play_turns(11)
    assert battle["Hulk"].damage_taken


def test_it_tries_a_long_shot_at_a_boat_that_is_out_of_sure_range():
    boat = testing.unit("h2o.small_ship", "Skiff", at=(54, 24), heading=270)
    moray = dsv(at=(4, 24), heading=90, thrust=0, loaded=["guided", "guided"])
    battle = duel(moray, boat, overrides=WEST)
    battle.play_turn()
    assert len(battle.events(MissileLaunched)) == 2
