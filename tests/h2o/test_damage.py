from math import dist

import pytest

import tidewar as tw
from tests.h2o.harbour import LONG_SHOT, beast, duel, foe, hit_points, play, refusals, ship
from tidewar import testing
from tidewar.house import Stunned
from tidewar_h2o import Guns, Hull, deal_ship_damage
from tidewar_h2o.events import CritRolled, HandlingTested, MegdapusSurfaced


def strike(battle, name, points, *faces, crit=False):
    with battle.dice_showing(*faces):
        deal_ship_damage(battle, battle[name], points, crit=crit)
    return battle[name]


def test_h2o_14_only_ship_damage_harms_a_hull():
    battle = play(duel(ship("Us", "attack Foe"), options=LONG_SHOT), 19, 6)
    battle.hit(tw.Hit(battle["Us"], battle["Foe"], 10, scale="personal"))
    assert (battle["Foe"][Hull].sp, hit_points(battle["Foe"])) == (25, [6, 6, 6, 0])


@pytest.mark.parametrize(
    ("faces", "extra"),
    [
        ((1, 8), 8),
        ((3, 10), 10),
        ((5, 12), 12),
        ((7, 6, 6), 12),
        ((10, 8, 8), 16),
        ((11, 8, 2, 8, 3), 5),
        ((30, 1, 1, 11, 1, 2, 1, 3, 1, 4), 10),
    ],
)
def test_h2o_15_ship_damage_to_a_creature_adds_a_crit_on_table_g(faces, extra):
    battle = duel(ship("Us"), neutral=beast((60, 40)))
    assert strike(battle, "Meg", 4, *faces).damage_taken == 4 + extra


def test_h2o_15_a_9_costs_the_victim_its_next_action():
    battle = duel(ship("Us", "4 sail", "4 sail", punk_hp=30), neutral=beast((70, 48)))
    meg = strike(battle, "Meg", 1, 9, 1)
    strike(battle, "Us", 1, 6, 1, 9, 1, crit=True)
    assert play(battle)["Meg"].at == (70, 48)
    play(battle)
    assert meg.speed == pytest.approx(10)
    assert ["only 3 of the 4" in line for line in refusals(battle)] == [True]


TWO_NINES = (11, 9, 1, 9, 1)


@pytest.mark.parametrize("kind", ["h2o.megdapus", "aquazone.big_fish"])
def test_h2o_15_each_9_in_a_chain_costs_a_creature_one_action(kind):
    battle = duel(ship("Us"), neutral=testing.unit(kind, "Prey", at=(70, 48)))
    boxes = (1,) * 2 if kind == "aquazone.big_fish" else ()
    prey = strike(battle, "Prey", 3.2 if boxes else 1, *TWO_NINES, *boxes)
    assert prey[Stunned].actions == 2
    assert "its next 2 actions are lost" in battle.events(CritRolled)[0].tell()


def test_h2o_15_each_9_costs_a_punk_one_action_in_one_chain_or_several():
    battle = duel(ship("Us", *["4 sail"] * 4, punk_hp=30))
    strike(battle, "Us", 1, 6, 1, *TWO_NINES, crit=True)
    strike(battle, "Us", 1, 6, 1, 9, 1, crit=True)
    battle.play_turns(4)
    assert ["only 3 of the 4" in line for line in refusals(battle)] == [True] * 3


def test_h2o_15_a_6_hurts_a_bystander_too():
    us = strike(duel(ship("Us", punk_hp=30)), "Us", 2, 6, 1, 6, 10, 3, 7, crit=True)
    assert hit_points(us) == [18, 30, 30, 23]


def test_a_table_g_chain_ends_even_if_every_row_rolls_again():
    forever = {"tables.h2o.crit_g": {"1-10": {"more_rolls": 3}}}
    battle = duel(ship("Us"), neutral=beast((60, 40)), overrides=forever)
    deal_ship_damage(battle, battle["Meg"], 1)
    assert len(battle.events(CritRolled)[0].scores) == 100


def test_h2o_16_the_hit_that_reaches_0_rolls_no_fubar_and_the_next_does():
    battle = duel(ship("Us", "fire Foe"))
    assert strike(battle, "Us", 40)[Hull].fubars == ()
    assert play(battle, 10, 3)["Foe"].damage_taken == 3
    assert strike(battle, "Us", 0)[Hull].fubars == ()
    assert len(strike(battle, "Us", 1, 4)[Hull].fubars) == 1
    assert len(strike(battle, "Us", 1, 4, crit=True)[Hull].fubars) == 2


@pytest.mark.parametrize("limit", [1, 3, 4])
def test_h2o_17_the_third_fubar_destroys_the_ship(limit):
    battle = duel(ship("Us"), options={"fubar_limit": limit})
    statuses = [strike(battle, "Us", 1, 4, crit=True).status for _ in range(limit)]
    assert statuses == ["active"] * (limit - 1) + ["destroyed"]


def test_strength_counts_the_fubars_that_a_ship_can_still_take():
    assert strike(duel(ship("Us")), "Us", 25).strength == pytest.approx(19.5 / 44.5)


def test_fubar_1_takes_10_sp_for_good():
    battle = duel(ship("Us", "repair"))
    assert strike(battle, "Us", 2, 1, crit=True)[Hull].sp == 13
    assert play(battle, 15, 10)["Us"][Hull].sp == 15


def test_fubar_2_busts_one_cannon_beyond_repair():
    battle = duel(ship("Us", "repair gun", size="medium"))
    assert len(strike(battle, "Us", 1, 2, crit=True)[Guns].working) == 1
    assert "no weapon that can be mended" in refusals(play(battle))[0]


@pytest.mark.parametrize(("size", "inches", "thrust"), [("small", 8, 4), ("big", 8, 2)])
def test_fubar_3_costs_movement_and_all_gain_from_sail_and_wind(size, inches, thrust):
    battle = duel(ship("Us", "move, 3 sail, hard S90", "dash", size=size), options={"wind": "S"})
    us = strike(battle, "Us", 1, 3, crit=True)
    play(battle, 1)
    assert (us.speed, us.thrust) == pytest.approx((inches, thrust))
    assert battle.events(HandlingTested)[0].dc == 15
    assert "sail is damaged" in refusals(play(battle))[0]


def test_fubar_4_adds_2_to_handling_dcs():
    battle = duel(ship("Us", "trick S90, hard S90"))
    strike(battle, "Us", 1, 4, crit=True)
    assert play(battle, 16, 17)["Us"].heading == 90


def test_fubar_5_summons_one_megdapus_60_feet_away_that_acts_from_the_next_round():
    battle = play(duel(ship("Us", "fire Foe")), 20, 1, 5, 3)
    meg = battle["Megdapus"]
    assert meg.at == pytest.approx((42, 24))
    assert (meg.side, meg.tags) == (None, {"hostile"})
    strike(battle, "Foe", 1, 5, crit=True)
    assert len(battle.events(MegdapusSurfaced)) == 1
    assert dist(play(battle)["Megdapus"].at, (42, 24)) == pytest.approx(10)


def test_a_megdapus_surfaces_on_the_table():
    battle = duel(ship("Us", at=(1, 1)))
    strike(battle, "Us", 1, 5, 5, crit=True)
    assert battle["Megdapus"].at == pytest.approx((1, 13))


def test_fubar_6_puts_the_damage_and_a_crit_on_a_random_punk_instead():
    us = strike(duel(ship("Us", punk_hp=20)), "Us", 7, 6, 3, 1, 5, crit=True)
    assert (us[Hull].sp, us.damage_taken, hit_points(us)) == (25, 0, [20, 20, 8, 20])


def test_a_megdapus_goes_for_the_nearest_vessel_with_bite_and_tentacle():
    battle = duel(ship("Us"), foe(at=(60, 5)), neutral=beast((20, 38)))
    us = play(battle, 6, 9, 2, 7, 4)["Us"]
    assert battle["Meg"].at == pytest.approx((20, 28))
    assert (us[Hull].sp, hit_points(us)) == (16, [6, 2, 6, 6])


def test_a_megdapus_misses_below_10_and_below_armour_class():
    us = play(duel(ship("Us"), foe(at=(60, 5)), neutral=beast((20, 38))), 5, 2, 6)["Us"]
    assert (us[Hull].sp, hit_points(us)) == (25, [6] * 4)


@pytest.mark.parametrize(
    ("points", "status"), [(43, "active"), (44, "withdrawn"), (59, "destroyed")]
)
def test_a_megdapus_leaves_at_15_hit_points(points, status):
    battle = duel(ship("Us"), neutral=beast((60, 40)))
    assert strike(battle, "Meg", points, 1, 1).status == status


def test_a_megdapus_leaves_after_6_rounds():
    battle = duel(ship("Us"), neutral=beast((70, 1), speed=0))
    statuses = [play(battle)["Meg"].status for _ in range(6)]
    assert statuses == ["active"] * 5 + ["withdrawn"]


@pytest.mark.parametrize(
    ("score", "told"),
    [
        (1, "Us loses 10 SP for good: 15 of 15 SP left"),
        (2, "Us loses a Hydro Cannon for good"),
        (3, "Us has Movement 2 now"),
        (4, "Us finds its turns and tricks 2 harder"),
    ],
)
def test_what_a_fubar_does_is_told(score, told):
    battle = play(duel(ship("Us")))
    with battle.dice_showing(score):
        deal_ship_damage(battle, battle["Us"], 1, crit=True)
    assert told in battle.narration()
