"""Battles that begin part way through, and ships that come late."""

import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, beast, duel, foe, hit_points, play, ship
from tidewar import testing
from tidewar_h2o import Guns, Hull, Rig, deal_ship_damage


def test_a_damaged_ship_repairs_up_to_its_true_maximum():
    battle = duel(ship("Us", "repair", "repair", damage=12))
    assert battle["Us"].strength == pytest.approx((13 + 19.5) / 44.5)
    assert [play(battle, 15, 10)["Us"][Hull].sp for _ in range(2)] == [23, 25]


def test_a_ship_at_0_sp_fights_on_and_its_fubars_count():
    battle = duel(ship("Us", "fire Foe", damage=25, fubars=["punk hit", "Megdapus summoned"]))
    assert (hit_points(battle["Us"]), len(battle.units)) == ([6] * 4, 2)
    assert play(battle, 10, 3)["Foe"].damage_taken == 3
    with battle.dice_showing(4):
        deal_ship_damage(battle, battle["Us"], 1)
    assert battle["Us"].status == "destroyed"


def test_lasting_fubars_have_their_effects():
    us = duel(ship("Us", damage=5, fubars=["Hull Wrecked", "damage_sail"]))["Us"]
    assert (us[Hull].sp, us[Hull].max_sp, us[Rig].movement, us.thrust) == (10, 15, 2, 4)


def test_a_broken_gun_can_be_mended_and_a_busted_one_is_another():
    us = ship("Us", "repair gun", size="medium", broken=["hydro cannon"], fubars=["cannon busted"])
    battle = duel(us)
    guns = battle["Us"][Guns]
    assert list(map(len, (guns.working, guns.broken, guns.busted))) == [0, 1, 1]
    assert len(play(battle, 15)["Us"][Guns].working) == 1


def test_wounds_come_off_hit_points_and_a_punk_may_begin_down():
    punks = [{"name": "Zed", "hp": 9, "wounds": 7}, {"name": "Pip", "wounds": 6, "level": 2}]
    battle = duel(ship("Us", punks=punks), overrides={"tidewar.turn": 5})
    assert (hit_points(battle["Us"]), battle["Us"].crew) == ([2, 0, 6, 6], 3)
    assert "Pip of Us is down, and will bleed out after round 6" in battle.narration()


@pytest.mark.parametrize(("die", "first"), [(16, "Us"), (18, "Foe")])
def test_a_given_initiative_is_not_rolled(die, first):
    fleets = {"us": ship("Us", initiative=17, agility=5), "them": foe()}
    battle = play(testing.battle(**fleets, overrides=CALM, setup_dice=[die, *[1] * 6]))
    assert battle.events(tw.Moved)[0].unit == first


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"damage": 26}, "Us.damage: is 26, and it has 25 SP. Write 0 to 25"),
        ({"fubars": ["punk hit"] * 3}, "Us.fubars: lists 3.*at most 2"),
        ({"fubars": ["sail damage"]}, "Us.fubars: unknown FUBAR.*'sail damaged'"),
        ({"broken": ["Hydro Canon"]}, "Us.broken: unknown mount.*'Hydro Cannon'"),
        ({"broken": ["Hydro Cannon"] * 2}, "2 times, and it has 1"),
        ({"punks": [{"name": "Zed", "wounds": 7}]}, "punks.1.wounds: is 7.*0 to 6"),
        ({"crew": 1, "punks": [{"name": "Zed", "wounds": 6}]}, "At least one must be standing"),
        ({"mounts": [{"name": "Harpoon", "range": 9}]}, "needs its damage"),
    ],
)
def test_an_impossible_position_is_refused_with_its_place(fields, message):
    with pytest.raises(tw.ScenarioError, match=message):
        testing.scenario(us=ship("Us", **fields), them=foe())


def test_the_total_crew_has_a_limit():
    fleet = testing.unit("h2o.small_ship", count=201, crew=1000, max_crew=1000)
    with pytest.raises(tw.ScenarioError, match="201,004 punks, and the limit is 200,000"):
        testing.scenario(us=fleet, them=foe(), overrides={"sea.width": 900, "sea.height": 900})


def test_a_late_ship_acts_once_a_round_from_its_arrival():
    battle = duel([ship("Us"), ship("Late", at=(50, 10), tidewar={"arrives": 2})])
    play(play(play(battle)))
    assert [each.unit for each in battle.events(tw.Moved)].count("Late") == 2


@pytest.mark.parametrize(
    ("fields", "overrides", "last"),
    [({"tidewar": {"arrives": 3}}, {}, 4), ({}, {"tidewar.turn": 8}, 9)],
)
def test_a_megdapus_counts_its_rounds_from_its_first(fields, overrides, last):
    hunt = {"objectives.h2o.hunt.quarry": "Meg", **overrides}
    battle = duel(ship("Us"), neutral=beast((70, 1), speed=0, rounds=2, **fields), overrides=hunt)
    assert battle.play().turns == last


def test_starting_damage_shows_from_deployment_and_counts_in_the_result():
    seen = []

    def note(battle, event):
        if isinstance(event, tw.BattleBegan):
            seen.append((battle["Us"][Hull].sp, battle["Us"].strength))

    us = ship("Us", damage=12, fubars=["punk hit"])
    scenario = testing.scenario(us=us, them=foe(), overrides=CALM | {"turns": 1})
    assert tw.Battle(scenario, 1, observer=note).play().units["Us"].damage_taken == 12
    assert seen == [(13, pytest.approx((13 + 13) / 44.5))]


def test_the_narration_says_how_many_of_its_guns_are_out():
    battle = duel(ship("Us", size="medium", broken=["Hydro Cannon"]))
    assert "Us begins with 1 of its 2 Hydro Cannon mounts out of action" in battle.narration()


def test_a_ship_that_a_plugin_brings_on_acts_though_a_late_one_arrives_after_it():
    battle = play(duel([ship("Us"), ship("Late", at=(50, 10), tidewar={"arrives": 2})]))
    battle.spawn("h2o.small_ship", (60, 10), side="us", name="New")
    battle.play_turn()
    assert "New" in [each.unit for each in battle.events(tw.Moved)]
