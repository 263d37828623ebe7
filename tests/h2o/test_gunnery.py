import pytest

from tests.h2o.harbour import beast, duel, foe, play, refusals, ship
from tidewar_h2o import Guns, Hull
from tidewar_h2o.events import RepairTried, ShotFired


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
    battle = duel(ship("Us", "fire Foe", "fire Foe", "repair gun", "fire Foe", agility=12))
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
