"""A club's own designs, and positions copied from a real table."""

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk, wound
from tidewar import testing
from tidewar_aquazone import DamageRolled, Hull, Systems, ThresholdChecked


def test_az5_listed_rows_set_the_thresholds_and_the_dice_of_a_ram():
    battle = duel(dsv(hull=[2, 7, 3], armour=0, crew=1, tubes=0, thrust=0))
    assert (battle["Moray"][Hull].boxes, battle["Moray"].bulk) == (12, 3)
    with battle.dice_showing(1, 1):
        for boxes in (1, 1, 6, 1):
            wound(battle, "Moray", boxes)
    assert [(it.row, it.lost_on) for it in battle.events(ThresholdChecked)] == [(1, 6), (2, 5)]


def test_a_design_rolls_its_own_missile_dice():
    moray = dsv(heading=90, missile_dice=5, orders=["fire 1 speed 10"])
    battle = duel(moray, hulk(at=(56, 24)))
    with battle.dice_showing(1, 1, 1, 1, 6):
        battle.play_turns(2)
    assert battle["Hulk"].damage_taken == 8


def test_a_damaged_start_rolls_no_threshold_that_it_has_passed():
    battle = duel(dsv(hull=18, rows=3, damage=7, crew=1, tubes=0, thrust=0, armour=0))
    assert battle["Moray"].strength == pytest.approx(11 / 18)
    with battle.dice_showing():
        wound(battle, "Moray", 4)
    with battle.dice_showing(4):
        wound(battle, "Moray", 1)
    assert [(it.row, it.lost_on) for it in battle.events(ThresholdChecked)] == [(2, 5)]


def test_what_was_lost_before_play_is_repaired_to_the_true_maximum():
    lost = ["Drive", "drive", "Hull Armour", "tube1", "crew"]
    orders = ["repair drive with 2, repair armour"]
    battle = duel(dsv(crew=4, lost=lost, orders=orders))
    moray = battle["Moray"]
    assert (moray.thrust, moray.armour, moray.crew) == (0, 0, 3)
    with battle.dice_showing(6, 6, 6):
        battle.play_turn()
    assert (moray.thrust, moray.armour, moray.crew, moray[Systems].lost) == (6, 1, 3, ["tube 1"])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"damage": 12}, r"Moray\.damage: should be at most 11"),
        ({"lost": ["tube 3"]}, r"Moray\.lost: .*'tube 3'. It has: drive, armour, tube 1, tube 2"),
        ({"lost": ["drive"] * 3}, "'drive' at most 2 times, not 3"),
        ({"lost": ["crew"] * 2}, "'crew' at most once, not 2, since a DSV with no crew"),
        ({"hull": [4, 0]}, r"Moray\.hull\.2: should be greater than or equal to 1"),
        ({"hull": []}, r"Moray\.hull: .*at least 1"),
    ],
)
def test_an_impossible_design_or_position_is_refused_with_its_place(fields, message):
    with pytest.raises(tw.ScenarioError, match=message):
        duel(dsv(**fields))


def test_a_hit_of_more_dice_than_one_roll_holds_sinks_it():
    battle = duel(dsv())
    battle.hit(tw.Hit(None, battle["Moray"], 1e9))
    assert battle["Moray"].status == "destroyed"


def test_the_narration_shows_boxes_becoming_points_for_a_boat():
    boat = testing.unit("h2o.big_ship", "Barge", at=(56, 24), armour=0)
    battle = duel(dsv(heading=90, orders=["fire 1 speed 10"]), boat)
    battle.play_turn()
    battle.attach(battle["Barge"], tw.Position((56, 24)))
    with battle.dice_showing(1, 1, 4, 5, stream="aquazone.damage"):
        battle.play_turn()
    assert (
        battle.events(DamageRolled)[0]
        .tell()
        .endswith("= 7 boxes, which at 1.3 points a box is 9.1 points")
    )


def test_the_narration_says_what_a_unit_begins_with():
    battle = duel(dsv(damage=7, speed=4, lost=["tube 1", "drive", "armour", "crew"]))
    battle.play_turn()
    assert [
        line.split("  ")[-1] for line in battle.narration().splitlines() if "begins" in line
    ] == [
        "Moray begins with 5 of 12 boxes left, 1 of 2 crew, tube 1 lost, drive halved, "
        "armour down to 0, speed 4"
    ]
