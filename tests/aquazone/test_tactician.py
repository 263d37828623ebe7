"""Set pieces for the tactician, and quick versions of its measured record."""

from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk, wound
from tidewar import testing
from tidewar_aquazone import MissileLaunched, RamTried, RepairTried

PLAIN = Path(__file__).parents[2] / "benchmarks" / "plain_aquazone.py"
GUIDED = {"loaded": ["guided", "guided"], "missiles": 2}


def commanded(west, east=None, options=None, **overrides):
    return duel(west, east, options, overrides={"sides.west.captain": "tactician"} | overrides)


def play(name, count, overrides=None, plugins=()):
    scenario = tw.load_scenario(name, overrides, plugins)
    return [tw.run(scenario, 1, number) for number in range(count)]


@pytest.mark.parametrize("at", [(12, 24), (20, 32), (30, 15), (40, 24), (6, 40)])
def test_it_picks_a_speed_and_steers_so_that_both_missiles_hit(at):
    battle = commanded(dsv(at=(4, 24), heading=90, rams=False, **GUIDED), hulk(at=at))
    with battle.dice_showing(*[1] * 8):
        battle.play_turns(2)
    assert (battle["Hulk"].damage_taken, battle["Moray"].damage_taken) == (8, 0)


def test_it_leads_a_moving_target():
    moray = dsv(at=(4, 10), heading=90, thrust=0, **GUIDED)
    battle = commanded(moray, hulk(at=(50, 1), speed=9))
    battle.play_turns(3)
    assert battle["Hulk"].damage_taken >= 8


def test_it_holds_fire_when_a_friend_would_be_caught():
    fleet = [dsv(at=(4, 24), heading=90, thrust=0), hulk("Goby", (30, 24), orders=[""] * 3)]
    battle = commanded(fleet, hulk(at=(30.5, 24)))
    battle.play_turns(3)
    assert not battle.events(MissileLaunched)


@pytest.mark.parametrize(
    ("reading", "thrust", "warhead"),
    [("at_once", 8, "guided"), ("after_moves", 8, "heat"), ("after_moves", 2, "guided")],
)
def test_it_loads_heat_seekers_for_a_target_that_can_slip_a_blast(reading, thrust, warhead):
    battle = commanded(dsv(loaded=[]), hulk(thrust=thrust), {"guided_blast": reading})
    battle.play_turn()
    assert f"load 1 {warhead}" in battle.narration()


def test_it_dodges_a_heat_seeker_that_would_hit_it_if_it_held_still():
    def reached(captain):
        moray = dsv(at=(36, 24), heading=90, loaded=[], orders=[""])
        auger = hulk("Auger", (36, 44), heading=180, orders=["fire 2 speed 16"])
        battle = duel(moray, auger, overrides={"sides.west.captain": captain})
        battle.play_turns(2)
        return "reaches Moray" in battle.narration()

    assert (reached("idle"), reached("tactician")) == (True, False)


@pytest.mark.parametrize(
    ("target", "rams"), [({"hull": 2, "rows": 1}, True), ({"hull": 400, "rows": 8}, False)]
)
def test_it_rams_only_when_the_odds_favour_it(target, rams):
    battle = commanded(dsv(), hulk(at=(36, 27), **target))
    battle.play_turn()
    assert bool(battle.events(RamTried)) == rams


@pytest.mark.parametrize(("missiles", "first"), [(10, "rack"), (2, "armour")])
def test_it_repairs_what_matters_most(missiles, first):
    battle = commanded(dsv(missiles=missiles))
    with battle.dice_showing(6, 6, 1, 1, 6, 1, 1):
        wound(battle, "Moray", 6)
    battle.play_turn()
    assert [each.system for each in battle.events(RepairTried)] == [first]


@pytest.mark.parametrize("heading", [0, 45, 90, 180, 270])
def test_it_stays_on_the_table_from_full_speed(heading):
    moray = dsv(heading=heading, speed=12, thrust=4)
    battle = commanded(moray, hulk(at=(71, 47)), **{"sea.edges": "withdraw"})
    battle.play_turns(12)
    assert battle["Moray"].active


@pytest.mark.parametrize("edge", ["west", "east"])
def test_unopposed_it_herds_the_stingray_home(edge):
    other = {"west": "dsec", "east": "aquanauts"}[edge]
    idle = {
        f"sides.{other}.captain": "idle",
        "types.herder.missiles": 0,
        "types.herder.rams": False,
    }
    results = play("stingray", 20, idle)
    assert (
        sum(each.winner not in (other, None) and each.ended_by == "objective" for each in results)
        >= 16
    )


def test_unopposed_it_runs_the_warhead_home():
    results = play(
        "sunken-submarine", 10, {"sides.dsec.captain": "idle", "types.salvor.rams": False}
    )
    assert {(each.winner, each.ended_by) for each in results} == {("aquanauts", "objective")}


def test_it_hunts_the_carrier_before_a_nearer_enemy():
    objective = {"objectives.aquazone.warhead": {"side": "east", "at": [36, 44]}}
    moray = dsv(heading=90, orders=["", ""], **GUIDED)
    battle = commanded(moray, [hulk(at=(36, 44)), hulk("Decoy", (46, 24))], **objective)
    battle.play_turns(4)
    assert battle["Hulk"].damage_taken > 0 == battle["Decoy"].damage_taken


def test_its_choices_do_not_change_with_the_enemys_unrevealed_orders():
    def choices(order):
        auger = dsv("Auger", (56, 24), 270, speed=3, orders=["", order])
        battle = testing.battle(west=dsv(at=(4, 24), heading=90), east=auger, captain="tactician")
        battle.play_turn()
        return [
            (event.decision, event.orders)
            for event in battle.play_turn()
            if isinstance(event, tw.Decided)
            and event.unit == "Moray"
            and "Launch" not in event.decision
        ]

    assert {decision for decision, _ in choices("")} == {"WriteOrders", "SteerMissiles"}
    assert choices("+3 P3") == choices("-3 S3, ram Moray") == choices("")


@pytest.mark.slow
@pytest.mark.parametrize(("rival", "share"), [("random", 0.9), ("plain_aquazone", 0.65)])
@pytest.mark.parametrize("side", ["aquanauts", "dsec"])
def test_it_beats_lesser_captains_from_either_side(rival, share, side):
    results = play("aquazone-duel", 80, {f"sides.{side}.captain": rival}, [PLAIN])
    winners = [each.winner for each in results if each.winner]
    assert len(winners) >= 40
    assert 1 - winners.count(side) / len(winners) >= share


@pytest.mark.slow
def test_against_itself_it_is_even_decisive_and_careful_of_its_friends():
    results = play("aquazone-duel", 300)
    wins, damage = Counter(each.winner for each in results), Counter()
    for each in results:
        damage.update(each.statistics["aquazone.missile_damage"])
    decided = wins["aquanauts"] + wins["dsec"]
    assert decided >= 0.7 * len(results)
    assert abs(wins["aquanauts"] - decided / 2) <= 4 * sqrt(decided) / 2
    assert damage["friend"] < 0.1 * damage.total()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stingray", "sunken-submarine"])
def test_each_side_can_win_the_published_scenarios_mostly_by_the_objective(name):
    results = play(name, 120)
    for side in ("aquanauts", "dsec"):
        endings = [each.ended_by for each in results if each.winner == side]
        assert len(endings) >= 0.25 * len(results)
        assert endings.count("fight") < len(endings) / 2


def test_in_a_crowd_each_turns_to_its_own_nearest_foe():
    fleet = [dsv(f"W{each}", (10, 100 * each + 5)) for each in range(40)]
    foes = [hulk(f"E{each}", (30, 100 * each + 5)) for each in range(40)]
    battle = commanded(fleet, foes, **{"sea.height": 4000})
    battle.play_turns(2)
    assert {unit.heading for unit in battle.units if unit.side == "west"} == {90}
    assert all(unit.damage_taken for unit in battle.units if unit.side == "east")


def test_in_a_crowd_it_makes_for_a_far_foe_and_not_for_a_friend():
    fleet = [dsv(f"W{each}", (10, 100 * each + 5)) for each in range(30)]
    battle = commanded(fleet, hulk(at=(9000, 1500)), **{"sea.height": 3000, "sea.width": 9001})
    battle.play_turn()
    assert {unit.heading for unit in battle.units if unit.side == "west"} == {90}
