"""H2O's half of mixing, against a ruleset that it has never heard of."""

from pathlib import Path

import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, beast, duel, play, refusals, ship
from tidewar import testing
from tidewar_h2o import Hull
from tidewar_h2o.captains.lookout import Foe

RAFTS = Path(__file__).parents[1] / "support" / "rafts.py"


class Sub(tw.UnitType):
    def take_hit(self, battle, unit, hit):
        battle.state(list).append(hit)


class Whale(Sub):
    kind = "creature"


class Mine(tw.UnitType):
    kind = "ordnance"

    def armament(self, rules):
        return [tw.Weapon("blast", 3, points=20)]


class Strangers:
    @staticmethod
    @tw.hookimpl
    def tidewar_unit_types():
        return {"sub": Sub(layer="shallow"), "whale": Whale(layer="shallow")}


def meeting(orders, kind="sub", at=(20, 30), neutral=(), **fields):
    stranger = testing.unit(f"strangers.{kind}", "It", at=at, **fields)
    return duel(ship("Us", orders), stranger, plugins=[Strangers], neutral=neutral)


def hits(battle):
    return [(hit.points, hit.scale, hit.crit, hit.armour_counted) for hit in battle.state(list)]


def test_a_cannon_hit_on_a_foreign_vessel_is_its_damage_in_points_with_armour_yet_to_count():
    assert hits(play(meeting("fire It"), 20, 7)) == [(7, "ship", True, False)]


def test_a_cannon_hit_on_a_foreign_creature_has_table_g_added():
    assert hits(play(meeting("fire It", "whale"), 10, 7, 1, 5)) == [(12, "ship", False, False)]


def test_a_speargun_hurts_a_foreign_creature_and_not_a_vessel():
    assert hits(play(meeting("attack It", "whale"), 11, 4)) == [(4, "personal", False, True)]
    assert "only Ship Damage harms a hull" in refusals(play(meeting("attack It")))[0]


def test_a_megdapus_bites_a_foreign_vessel_as_a_cannon_would():
    battle = meeting("", at=(60, 30), neutral=beast((60, 40)))
    assert hits(play(battle, 6, 9)) == [(9, "ship", False, False)]


@pytest.mark.parametrize(("die", "sp"), [(499_000, 17), (501_000, 18)])
def test_a_foreign_hit_is_ship_damage_with_fractions_rounded_by_a_die(die, sp):
    battle = meeting("")
    with battle.dice_showing(die):
        battle.hit(tw.Hit(battle["It"], battle["Us"], 7.5, armour_counted=True))
    assert battle["Us"][Hull].sp == sp


def test_a_foreign_hit_on_a_megdapus_has_table_g_added():
    battle = meeting("", neutral=beast((60, 40)))
    with battle.dice_showing(1, 5):
        battle.hit(tw.Hit(battle["It"], battle["Meg"], 12, armour_counted=True))
    assert battle["Meg"].damage_taken == 17


@pytest.mark.parametrize(("layer", "dice"), [("air", (2, 2)), ("shallow", (2, 2)), ("deep", ())])
def test_cannon_and_spearguns_reach_all_but_the_deep(layer, dice):
    battle = play(meeting("fire It, attack It", "whale", layer=layer), *dice)
    assert len(refusals(battle)) == 2 - len(dice)


@pytest.mark.parametrize(("layer", "stopped"), [("shallow", False), ("surface", True)])
def test_a_boat_stops_only_for_surface_hulls(layer, stopped):
    assert (play(meeting("move 3", layer=layer))["Us"].speed < 11) == stopped


def test_boarding_needs_the_same_layer():
    assert "another layer" in refusals(play(meeting("board It", at=(21, 24))))[0]


@pytest.mark.parametrize(
    ("size", "traits"),
    [("small", (4, 6, 2, 4, 0)), ("medium", (5, 4, 3, 8, 0)), ("big", (8, 2, 4, 16, 0))],
)
def test_a_boat_shows_the_neutral_traits(size, traits):
    us = duel(ship("Us", size=size))["Us"]
    assert (us.length, us.thrust, us.bulk, us.crew, us.armour) == traits
    assert us.blueprint.weapons[0].range == 24
    assert us.blueprint.weapons[0].points == pytest.approx(3.575)


def test_h2o_changes_nothing_in_a_battle_without_its_units():
    rafts = [testing.unit("rafts.raft", count=2)]
    alone, joined = (
        testing.scenario(us=rafts, them=rafts, rulesets=also, plugins=[RAFTS], captain="tactician")
        for also in ([], ["h2o"])
    )
    for number in range(12):
        battle = testing.TestBattle(joined, 1, number)
        assert battle.play().digest == tw.run(alone, 1, number).digest
        assert {each.rule for each in battle.log if "H2O" in each.rule} == {"H2O-18", "H2O-19"}


def test_the_tactician_fights_a_stranger_from_its_traits_alone():
    fleets = {"us": testing.unit("h2o.small_ship"), "them": testing.unit("rafts.raft")}
    scenario = testing.scenario(**fleets, plugins=[RAFTS], captain="tactician", overrides=CALM)
    assert sum(tw.run(scenario, 1, number).winner == "us" for number in range(20)) > 10


@pytest.mark.parametrize("mined", [False, True])
def test_the_tactician_ends_its_move_clear_of_ordnance(mined):
    far_off = testing.unit("strangers.sub", "It", at=(20, 47))
    ours = {"sides.us.captain": "tactician"}
    battle = duel(ship("Us", at=(20, 2)), far_off, plugins=[Strangers], overrides=ours)
    if mined:
        battle.spawn(Mine(), (20, 15))
    battle.play_turn()
    first_move = next(each for each in battle.events(tw.Moved) if each.unit == "Us")
    assert tw.within(first_move.path[-1], (20, 15), 3) != mined


def test_the_tactician_notices_that_a_stranger_has_stopped():
    battle = testing.battle(
        west=testing.unit("h2o.small_ship"),
        east=testing.unit("aquazone.small_dsv", at=(40, 24), heading=90, speed=6),
    )
    foe = Foe(battle.view("west"), battle.view("west").enemies[0], "surface")
    assert foe.next_at == pytest.approx((46, 24))
    battle.units[1].position.speed = 0
    foe.refresh()
    assert foe.next_at == (40, 24)


def test_a_9_on_table_g_costs_a_foreign_creature_its_next_action():
    battle = play(meeting("fire It", "whale"), 10, 7, 9, 5)
    assert battle.misses_action(battle["It"])


def test_the_rounding_of_a_foreign_hit_is_told():
    battle = meeting("")
    with battle.dice_showing(999_999):
        battle.hit(tw.Hit(battle["It"], battle["Us"], 7 * 1.2))
    assert "takes 8 Ship Damage (8.4 points, rounded by a die)" in battle.narration()
