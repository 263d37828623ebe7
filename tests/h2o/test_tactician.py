"""Set pieces in which one action is plainly the best, and the tactician's strength."""

import re
from math import dist
from pathlib import Path
from statistics import fmean

import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, beast, duel, foe, ship
from tidewar import testing
from tidewar.decisions import Permit
from tidewar_h2o import Guns, Hull, deal_ship_damage

PLAIN = Path(__file__).parents[2] / "benchmarks" / "plain_h2o.py"
OURS = {"sides.us.captain": "tactician", "sea.edges": "withdraw"}


def set_piece(ours, theirs=None, overrides=None, **keywords):
    return duel(ours, theirs, overrides=OURS | (overrides or {}), **keywords)


def race(*buoys):
    return {"objectives.h2o.race": {"buoys": list(buoys), "radius": 2}}


def orders(battle):
    """What the tactician orders for Us this turn. None of it may be illegal."""
    heard = battle.play_turn()
    assert not [each for each in heard if isinstance(each, tw.Refused) and each.unit == "Us"]
    decided = [each for each in heard if isinstance(each, tw.Decided) and each.unit == "Us"]
    return ", ".join(order for each in decided for order in each.orders)


def test_move_it_runs_flat_out_at_a_far_foe():
    assert "move 3" in orders(set_piece(ship("Us", at=(5, 24), heading=90), foe(at=(70, 24))))


def test_move_it_stays_out_of_reach_of_a_bigger_crew():
    barge = foe(size="big", at=(54, 24), heading=270)
    battle = set_piece(ship("Us", at=(23, 24), heading=90), barge)
    assert "fire Foe" in orders(battle)
    assert battle["Foe"].at[0] - battle["Us"].at[0] > 12


def test_move_a_second_time_under_per_action():
    us, options = ship("Us", at=(5, 24), heading=90), {"movement": "per_action"}
    assert "move 3, move" in orders(set_piece(us, overrides=race((70, 24)), options=options))


def test_turn_it_comes_round_to_a_foe_out_of_range():
    assert "turn S45" in orders(set_piece(ship("Us", at=(15, 10)), foe(at=(70, 10))))


def test_turn_it_gives_up_a_shot_to_stay_on_the_table():
    battle = set_piece(ship("Us", at=(30, 38)), foe(at=(44, 24), heading=180, weapons=0))
    assert re.search("turn [PS]", orders(battle))


def test_trick_it_turns_sharply_when_45_degrees_would_not_keep_it_on_the_table():
    assert re.search(r"trick [PS]\d", orders(set_piece(ship("Us", at=(30, 42.5)))))


def test_trick_it_surges_down_a_straight_leg():
    us = ship("Us", at=(5, 10), heading=90)
    assert "trick surge" in orders(set_piece(us, overrides=race((65, 10))))


def test_trick_it_dodges_when_it_can_be_shot_at_and_cannot_shoot_back():
    us, them = ship("Us", at=(20, 24), heading=90, weapons=0), foe(at=(50, 24), heading=90)
    assert "trick dodge" in orders(set_piece(us, them))


def test_fire_it_finishes_the_weaker_of_two_foes():
    battle = set_piece(ship("Us"), [foe(at=(36, 28)), ship("Hurt", at=(38, 22))])
    deal_ship_damage(battle, battle["Hurt"], 25)
    assert "fire Hurt" in orders(battle)


def test_repair_with_helpers_when_holed_and_out_of_range():
    battle = set_piece(ship("Us", at=(5, 24), heading=90), foe(at=(70, 24)))
    battle["Us"][Hull].sp = 0
    assert "repair with 3" in orders(battle)


def test_repair_its_only_gun():
    battle = set_piece(ship("Us"), foe(at=(42, 24)))
    guns = battle["Us"][Guns]
    guns.working, guns.broken = [], guns.working
    assert "repair gun with 3" in orders(battle)


def test_hard_turn_with_the_sail_worked_for_a_buoy_astern():
    assert re.search("3 sail, hard [PS]1", orders(set_piece(ship("Us"), overrides=race((21, 4)))))


def test_shred_and_man_the_guns_beyond_speargun_range():
    battle = set_piece(ship("Us", size="big", at=(20, 14)), foe(at=(40, 22)))
    assert "fire Foe, 3 shred, 3 gun Foe" in orders(battle)


def test_attack_with_every_spare_hand_in_speargun_range():
    assert "all attack Foe" in orders(set_piece(ship("Us", size="medium"), foe(at=(24, 32))))


@pytest.mark.parametrize(("crew", "boards"), [(2, True), (6, False)])
def test_board_a_faster_ship_only_with_the_numbers(crew, boards):
    us = ship("Us", size="big", at=(30, 14), crew=8, weapons=0)
    assert ("board Foe" in orders(set_piece(us, foe(at=(33, 22), crew=crew)))) == boards


def test_repel_boarders():
    battle = set_piece(ship("Us", "move 1", crew=6), foe("3 board Us", at=(22.5, 20), crew=6))
    battle.play_turn()
    assert "all attack Us" in orders(battle)


@pytest.mark.parametrize(("wind", "dashes"), [("W", True), ("E", False)])
def test_all_hands_to_the_sail_before_the_wind(wind, dashes):
    us, options = ship("Us", at=(5, 10), heading=90), {"wind": wind}
    assert ("dash" in orders(set_piece(us, overrides=race((65, 10)), options=options))) == dashes


@pytest.mark.parametrize(("at", "target"), [((10, 30), "Meg"), ((38, 34), "Foe")])
def test_it_shoots_a_megdapus_that_is_after_it_and_leaves_one_that_is_after_the_enemy(at, target):
    battle = set_piece(ship("Us"), foe(at=(40, 28)), neutral=beast(at))
    assert f"fire {target}" in orders(battle)


def test_it_spares_the_protected_and_prefers_a_prize():
    others = [
        foe(at=(36, 28), tags=["protected"], sp=1),
        ship("Prize", at=(38, 22), tags=["prize"]),
    ]
    given = orders(set_piece(ship("Us"), others))
    assert "fire Prize" in given
    assert "Foe" not in given


@pytest.mark.parametrize("size", ["small", "medium", "big"])
def test_it_never_sails_off_the_table(size):
    fleet = [testing.unit(f"h2o.{size}_ship", count=2)]
    scenario = testing.scenario(us=fleet, them=fleet, captain="tactician", overrides=OURS)
    results = [tw.run(scenario, 1, number) for number in range(15)]
    assert "withdrawn" not in {unit.status for each in results for unit in each.units.values()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rival", "share", "battles"), [("random", 0.85, 15), ("plain_h2o", 0.6, 100)]
)
def test_it_beats_the_simpler_captains(rival, share, battles):
    wins = []
    for side in ("rust_rats", "neon_eels"):
        scenario = tw.load_scenario("h2o-skirmish", {f"sides.{side}.captain": rival}, [PLAIN])
        winners = [tw.run(scenario, 1, number).winner for number in range(battles)]
        wins += [winner != side for winner in winners if winner]
    assert len(wins) >= battles
    assert sum(wins) >= share * len(wins)


def test_the_random_captain_gives_only_legal_orders():
    sides = {f"sides.{side}.captain": "random" for side in ("rust_rats", "neon_eels")}
    scenario = tw.load_scenario("h2o-skirmish", sides | {"sea.width": 40})
    for number in range(15):
        battle = testing.TestBattle(scenario, 1, number)
        battle.play()
        assert battle.events(tw.Refused) == []


@pytest.mark.slow
def test_against_itself_it_favours_neither_side():
    scenario = tw.load_scenario("h2o-skirmish")
    winners = [tw.run(scenario, 2, number).winner for number in range(100)]
    west, east = winners.count("rust_rats"), winners.count("neon_eels")
    assert abs(west - east) < 4 * (west + east) ** 0.5


def test_it_chooses_evenly_between_two_foes_that_are_as_good():
    """One is a hair nearer, as typed coordinates leave it, and is listed first."""
    twins = [foe(at=(36.03, 24), heading=180), ship("Twin", at=(3.9, 24), heading=180)]
    given = [orders(set_piece(ship("Us", size="big"), twins, seed=seed)) for seed in range(60)]
    assert 15 <= sum("fire Foe" in each for each in given) <= 45
    assert all("fire" in each for each in given)


def test_it_does_not_give_up_an_attack_for_a_hard_turn():
    given = orders(
        set_piece(ship("Us", size="big"), foe(at=(23, 24), heading=180, crew=6, punk_hp=99))
    )
    assert ("all attack Foe" in given, "hard" in given) == (True, False)


def test_it_keeps_its_distance_with_a_mortar():
    mortar = [{"name": "Mortar", "damage": "2d8", "range": 200}]
    them = foe(size="big", at=(100, 100), sp=10**5, weapons=1, length=1)
    sea = {"sea.width": 200, "sea.height": 200}
    battle = set_piece(ship("Us", at=(40, 100), heading=90, mounts=mortar), them, sea)
    gaps = []
    for _ in range(15):
        battle.play_turn()
        gaps.append(dist(battle["Us"].at, battle["Foe"].at))
    assert 24 < min(gaps) < 40


@pytest.mark.parametrize("bearings", [[0], [-90, 90], [180]])
def test_it_brings_a_gun_with_an_arc_to_bear(bearings):
    gun = [{"name": "Hydro Cannon", "arc": 30, "bearings": bearings}]
    them = foe(at=(36, 24), sp=10**5, punk_hp=10**5, length=1)
    battle = set_piece(ship("Us", at=(20, 24), heading=45, mounts=gun), them)
    assert sum("fire Foe" in orders(battle) for _ in range(12)) >= 3


def test_it_comes_round_an_island_to_fire():
    isle = {"sea.scenery": [{"points": [[34, 10], [38, 10], [38, 38], [34, 38]]}]}
    battle = set_piece(ship("Us", at=(27, 24)), foe(at=(46, 24), sp=999, length=1), isle)
    assert any("fire Foe" in orders(battle) for _ in range(5))


def test_it_aims_at_the_last_punk_of_a_sound_ship():
    assert "fire at crew aboard Foe" in orders(set_piece(ship("Us"), foe(at=(38, 28), crew=1)))


def test_it_shoots_a_prize_before_a_nearer_foe_that_is_sinking():
    others = [
        foe(at=(30, 28), damage=25, fubars=["punk hit"] * 2),
        ship("Prize", size="big", at=(38, 22), tags=["prize"]),
    ]
    assert "fire Prize" in orders(set_piece(ship("Us"), others))


def test_it_works_round_another_plugins_ban():
    class Truce:
        @staticmethod
        @tw.hookimpl
        def tidewar_modifiers():
            def spare(battle, permit):
                if getattr(permit.order, "target", None) == "Foe":
                    permit.forbid("it is spared")

            return [tw.Modifier(Permit, spare)]

    others = [foe(at=(26, 28), damage=25), ship("Other", at=(34, 26))]
    assert "fire Other" in orders(set_piece(ship("Us"), others, plugins=[Truce]))


def test_it_makes_for_home_when_it_is_beaten():
    us = ship("Us", at=(40, 24), heading=90, damage=25, tidewar={"retreat_at": 0.5})
    battle = set_piece(us, foe(at=(70, 2), length=1), {"sides.us.edge": "west"})
    assert battle.play().units["Us"].status == "escaped"


def test_most_lost_ships_are_sunk():
    scenario = tw.load_scenario("h2o-skirmish")
    ends = [unit.status for n in range(40) for unit in tw.run(scenario, 1, n).units.values()]
    assert ends.count("destroyed") > (len(ends) - ends.count("active")) / 2


@pytest.mark.parametrize("heading", [0, 20, 340, 160, 200])
def test_in_retreat_it_leaves_by_no_edge_but_its_own(heading):
    at = (40, 38 if abs(heading - 180) > 90 else 10)
    us = ship("Us", at=at, heading=heading, damage=25, tidewar={"retreat_at": 0.5})
    battle = set_piece(us, foe(at=(70, 24), length=1, weapons=0), {"sides.us.edge": "west"})
    for _ in range(12):
        if not battle.over:
            orders(battle)
    assert battle["Us"].status == "escaped"


def rounds_fired(us, at, rounds, overrides=None):
    """The share of rounds in which it fires on a foe that barely moves, and cannot be sunk."""
    them = foe(at=at, heading=90, sp=10**5, punk_hp=10**5, crew=6, length=1, weapons=0)
    rules = {"h2o.break_on": 0, "h2o.crit_on": 21, "h2o.speargun_range": 0} | (overrides or {})
    battles = [set_piece(us, them, rules, seed=seed) for seed in range(8)]
    return fmean("fire Foe" in orders(battle) for battle in battles for _ in range(rounds))


def test_it_fights_by_an_edge_without_spending_its_actions_on_turns():
    assert (
        rounds_fired(ship("Us", size="big", at=(20, 20), heading=130, crew=8), (36, 1), 20) > 0.75
    )


@pytest.mark.parametrize(("actions", "share"), [(2, 0.2), (3, 0.5)])
def test_it_lays_a_broadside_for_where_it_will_be_when_it_fires(actions, share):
    """Its arcs cover a sixth of the compass. With a third action it can turn and then fire."""
    gun = [{"name": "Hydro Cannon", "arc": 15, "bearings": [90, 270]}]
    us = ship("Us", size="big", at=(100, 100), weapons=1, mounts=gun, actions=actions, crew=8)
    assert rounds_fired(us, (116, 118), 12, {"sea.width": 200, "sea.height": 200}) > share


def test_its_hard_turn_goes_the_short_way_after_an_edge_has_turned_it_the_other():
    us = ship("Us", size="medium", at=(12.7, 38), heading=270)
    assert re.search(r"turn P\d+, 3 sail, hard P1", orders(set_piece(us, overrides=race((60, 44)))))


def test_it_chooses_between_foes_whose_dice_average_below_nothing():
    others = [foe(at=(36, 28)), ship("Other", at=(38, 22), damage=20)]
    battle = set_piece(ship("Us"), others, options={"cannon_damage": "d4-20"})
    assert "fire Other" in orders(battle)


def test_it_finds_the_best_foe_beyond_a_crowd_of_friends():
    friends = [ship(f"Friend {n}", at=(12 + n / 3, 14), length=1, beam=1) for n in range(20)]
    others = [foe(at=(38, 24)), ship("Hurt", at=(40, 26), damage=25)]
    fleets = {"us": [ship("Us", initiative=99), *friends], "them": others}
    assert "fire Hurt" in orders(testing.battle(**fleets, overrides=OURS | CALM))
