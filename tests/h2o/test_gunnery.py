from dataclasses import replace

import pytest

import tidewar as tw
from tests.h2o.harbour import LONG_SHOT, beast, duel, foe, play, refusals, ship
from tidewar_h2o import Guns, Hull
from tidewar_h2o.components import Gun
from tidewar_h2o.events import MegdapusAttacked, RepairTried, ShotFired


@pytest.mark.parametrize("at", [(44, 24), (20, 0), (20, 48)])
def test_h2o_1_a_cannon_does_d12_all_round_to_120_feet(at):
    assert play(duel(ship("Us", "fire Foe"), foe(at=at)), 10, 12)["Foe"][Hull].sp == 13


def test_h2o_1_a_cannon_reaches_no_further():
    battle = play(duel(ship("Us", "fire Foe"), foe(at=(44.01, 24))))
    assert "out of range" in refusals(battle)[0]


def test_h2o_1_a_type_can_mount_another_weapon():
    mortar = {"name": "Junk Mortar", "damage": "2d20", "range": 200}
    us = ship("Us", "fire Foe, gun Foe", size="medium", mounts=[mortar])
    battle = play(duel(us, foe(at=(55, 25))), 10, 3, 17)
    assert battle["Foe"].damage_taken == 20
    assert "out of range" in refusals(battle)[0]


@pytest.mark.parametrize(
    ("die", "agility", "hit_on", "hits"),
    [(9, 0, 10, False), (10, 0, 10, True), (8, 2, 10, True), (10, 0, 11, False)],
)
def test_h2o_6_d20_plus_agility_hits_on_10(die, agility, hit_on, hits):
    battle = duel(ship("Us", "fire Foe", agility=agility), options={"hit_on": hit_on})
    assert play(battle, die, *[7] * hits)["Foe"].damage_taken == 7 * hits


def test_h2o_6_a_shot_ignores_armour_class():
    battle = duel(ship("Us", "fire Meg"), neutral=beast((20, 45), ac=30, speed=0))
    assert play(battle, 10, 4, 1, 1)["Meg"].damage_taken == 5


@pytest.mark.parametrize(
    ("extra_guns", "orders", "shots"),
    [
        ("crewed", "fire Foe", 1),
        ("crewed", "fire Foe, all guns Foe", 4),
        ("crewed", "fire Foe, 15 sail, all guns Foe", 2),
        ("crewed", "fire Foe, 3 gun Foe, gun Foe", 4),
        ("crewed", "gun Foe", 0),
        ("one", "fire Foe, gun Foe", 1),
        ("free", "fire Foe, 16 sail", 4),
    ],
)
def test_h2o_6_each_further_mount_fires_once_for_a_crew_action(extra_guns, orders, shots):
    battle = duel(ship("Us", orders, size="big"), options={"extra_guns": extra_guns})
    assert len(play(battle, *[5] * shots).events(ShotFired)) == shots


def test_the_best_punk_for_the_job_rolls_with_its_dcc_modifier():
    punks = [{"name": "Brain", "intelligence": 18, "agility": 3}, {"name": "Eye", "agility": 16}]
    battle = duel(ship("Us", "fire Foe", "repair", punks=punks), foe("fire Us"))
    play(play(battle, 8, 1, 10, 9), 12, 4)
    shot, repair = battle.events(ShotFired)[0], battle.events(RepairTried)[0]
    assert (shot.punk, shot.agility, repair.punk, repair.intelligence) == ("Eye", 2, "Brain", 3)


def test_h2o_7_a_natural_1_misses_and_breaks_the_weapon_until_it_is_mended():
    us = ship("Us", "fire Foe", "fire Foe", "repair gun", "fire Foe")
    battle = duel(us, options={"hit_on": -2})
    play(play(battle, 1))
    assert battle["Foe"].damage_taken == 0
    assert "no working weapon" in refusals(battle)[0]
    assert play(play(battle, 15), 2, 6)["Foe"].damage_taken == 6


def test_h2o_7_under_lost_a_broken_weapon_cannot_be_mended():
    battle = duel(ship("Us", "fire Foe", "repair gun"), options={"broken_weapons": "lost"})
    assert play(play(battle, 1))["Us"][Guns].working == []
    assert "no weapon that can be mended" in refusals(battle)[0]


def test_h2o_7_a_natural_20_hits_and_is_a_crit():
    hull = play(duel(ship("Us", "fire Foe"), options={"hit_on": 30}), 20, 5, 4)["Foe"][Hull]
    assert (hull.sp, hull.fubars) == (20, ("nav crystal damaged",))


def damaged(orders, damage=12):
    return play(duel(ship("Us", "", orders), foe("fire Us")), 10, damage)


@pytest.mark.parametrize(("helpers", "dc"), [(0, 15), (1, 13), (3, 9)])
def test_h2o_8_a_repair_is_dc_15_less_2_a_helper_for_d10_sp(helpers, dc):
    assert play(damaged(f"repair with {helpers}"), dc, 10)["Us"][Hull].sp == 23
    assert play(damaged(f"repair with {helpers}"), dc - 1)["Us"][Hull].sp == 13


def test_h2o_8_a_repair_stops_at_the_maximum_and_leaves_damage_taken():
    us = play(damaged("repair", damage=3), 15, 10)["Us"]
    assert (us[Hull].sp, us.damage_taken, us.strength) == (25, 3, 1)


def test_h2o_8_the_roller_is_no_helper_and_helpers_spend_their_crew_actions():
    assert "only 3 of the 4" in refusals(play(damaged("repair with 4")))[0]
    assert "only 1 of the 2" in refusals(play(damaged("repair with 3, 2 sail"), 1))[0]


def popgun(**fields):
    return [{"name": "Popgun", "damage": "1d4-1", "range": 120, **fields}]


@pytest.mark.parametrize(("faces", "fubars"), [((10, 1), 0), ((20, 1, 4), 1)])
def test_h2o_24_a_hit_does_at_least_1_and_a_crit_always_counts(faces, fubars):
    hull = play(duel(ship("Us", "fire Foe", mounts=popgun())), *faces)["Foe"][Hull]
    assert (hull.sp, len(hull.fubars)) == (24, fubars)


def test_h2o_24_a_crit_counts_though_something_has_soaked_up_its_damage():
    battle = duel(ship("Us"))
    with battle.dice_showing(4):
        battle.hit(tw.Hit(None, battle["Us"], 0, crit=True))
    assert (battle["Us"][Hull].sp, len(battle["Us"][Hull].fubars)) == (25, 1)


@pytest.mark.parametrize(
    ("damage", "faces", "told"), [(5, (), "a hit for 5"), ("2d8 + 1d4", (1, 2, 2), "[1, 2, 2] = 5")]
)
def test_damage_may_be_a_flat_number_or_a_sum(damage, faces, told):
    battle = play(duel(ship("Us", "fire Foe", mounts=popgun(damage=damage))), 10, *faces)
    assert (battle["Foe"].damage_taken, told in battle.narration()) == (5, True)


def test_every_shot_spends_ammunition_and_a_repair_gives_none_back():
    us = ship("Us", "fire Foe", "fire Foe", "repair gun", "fire Foe", mounts=popgun(ammo=2))
    battle = play(play(play(play(duel(us), 2), 1), 15))
    assert [shot.ammo for shot in battle.events(ShotFired)] == [1, 0]
    assert "Popgun is out of ammunition" in refusals(battle)[0]
    assert tw.Checklist("Guns", (("Popgun (0 left)", False),)) in battle["Us"].sheet()


def test_the_strongest_mount_fires_until_it_runs_dry():
    us = ship("Us", *["fire Foe"] * 2, size="medium", mounts=popgun(damage="3d8", ammo=1))
    battle = play(play(duel(us), 2), 2)
    assert [shot.weapon for shot in battle.events(ShotFired)] == ["Popgun", "Hydro Cannon"]


def test_a_mount_called_hydro_cannon_is_the_standard_one_unless_it_says_otherwise():
    us = ship(
        "Us", size="medium", mounts=[{"name": "hydro cannon"}, {"name": "Hydro Cannon", "arc": 45}]
    )
    plain, bow = duel(us, options={"cannon_damage": "d20"})["Us"][Guns].working
    assert plain == Gun("Hydro Cannon", "d20", 24, ("air", "surface", "shallow"))
    assert bow == replace(plain, arc=45)


@pytest.mark.parametrize(("low", "dice"), [(False, ()), (True, (2, 2))])
def test_scenery_stops_cannon_and_spearguns_unless_it_is_low(low, dice):
    isle = {"sea.scenery": [{"name": "Isle", "centre": [25, 24], "radius": 2, "low": low}]}
    battle = play(
        duel(ship("Us", "fire Foe, attack Foe"), options=LONG_SHOT, overrides=isle), *dice
    )
    assert ["Isle is in the way" in line for line in refusals(battle)] == [True] * (2 - len(dice))


def test_a_megdapus_does_not_bite_through_a_wall_and_comes_round_it():
    wall = {"sea.scenery": [{"points": [[21, 0], [22, 0], [22, 36], [21, 36]]}]}
    anchored = ship("Us", at=(20, 20), length=1, beam=1)
    battle = play(duel(anchored, foe(at=(70, 1)), neutral=beast((23, 20)), overrides=wall))
    battle.play()
    assert battle.events(MegdapusAttacked)[0].target == "Us"


def test_the_standard_cannon_may_be_only_named_and_port_may_be_270():
    mounts = ["hydro cannon", {"name": "Hydro Cannon", "arc": 10, "bearings": [270]}]
    us = ship("Us", "fire Foe, gun Foe", size="medium", mounts=mounts)
    battle = play(duel(us, foe(at=(10, 25))), 2, 2)
    assert len(battle.events(ShotFired)) == 2


def test_a_sheet_has_boxes_for_ammunition_and_for_a_characters_hit_points():
    zed = [{"name": "Zed", "hp": 9, "wounds": 2}]
    sheet = play(duel(ship("Us", "fire Foe", mounts=popgun(ammo=3), punks=zed)), 2)["Us"].sheet()
    assert tw.Gauge("Popgun shots", 2, 3) in sheet
    assert tw.Gauge("Zed hp", 7, 9) in sheet
