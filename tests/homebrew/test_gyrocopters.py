from collections import Counter
from itertools import permutations

import pytest

import tidewar as tw
from tests.homebrew.workshop import example, example_scenario, orders_given
from tidewar import testing


def sortie(*orders, target="gyrocopters.hornet", **overrides):
    return testing.battle(
        plugins=[example("gyrocopters")],
        overrides=overrides,
        west=testing.unit("gyrocopters.gnat", "Gnat", at=(10, 10), heading=0, orders=orders),
        east=testing.unit(target, "Target", at=(20, 10)),
    )


@pytest.mark.parametrize(("scale", "x"), [(10, 18), (20, 14)])
def test_metres_become_table_inches(scale, x):
    battle = sortie("fly 80 bank 90", **{"gyrocopters.metres_per_inch": scale})
    battle.play_turn()
    assert battle["Gnat"].at == pytest.approx((x, 10))


@pytest.mark.parametrize("order", ["fly 141", "fly 10 bank -91"])
def test_an_impossible_flight_is_refused(order):
    battle = sortie(order)
    battle.play_turn()
    assert (battle["Gnat"].at, len(battle.events(tw.Refused))) == ((10, 10), 1)


@pytest.mark.parametrize(("dice", "damage"), [((60, 1, 2, 3, 70), 6), ((61,), 0)])
def test_a_shot_at_100_metres_needs_60_or_less(dice, damage):
    battle = sortie("shoot Target")
    with battle.dice_showing(*dice):
        battle.play_turn()
    assert battle["Target"].damage_taken == damage


def struck(battle, *scores):
    with battle.dice_showing(*scores):
        for _ in scores:
            battle.hit(tw.Hit(None, battle["Gnat"], 1))
    return battle


def test_the_second_rotor_hit_brings_it_down():
    assert struck(sortie(), 91)["Gnat"].active
    assert struck(sortie(), 91, 100)["Gnat"].status == "destroyed"


def test_engine_and_gun_hits_halve_its_speed_and_silence_it():
    battle = struck(sortie("fly 71, shoot Target", "fly 70"), 71, 86)
    battle.play_turns(2)
    assert [it.order for it in battle.events(tw.Refused)] == ["fly 71", "shoot Target"]
    assert battle["Gnat"].at == pytest.approx((10, 17))
    assert [len(battle.weapons(battle[it])) for it in ("Gnat", "Target")] == [0, 1]
    parts = tw.Checklist("Parts", (("engine", False), ("gun", False), ("rotor", True)))
    assert battle["Gnat"].sheet() == [tw.Gauge("Frame", 34, 36), parts]


def test_all_three_rulesets_hurt_each_other_in_one_battle():
    def note(battle, event):
        if isinstance(event, tw.HitLanded) and event.source and event.points:
            hits[battle[event.source].side, battle[event.target].side] += 1

    # Flyers that are there from the start come between the other two before those can meet.
    late = {"sides.flyers.tidewar.arrives": 6}
    scenario, met = example_scenario("gyrocopters").with_overrides(late), []
    for number in range(10):
        hits = Counter()
        tw.Battle(scenario, 1, number, observer=note).play()
        met.append(all(hits[pair] for pair in permutations(scenario.sides, 2)))
    assert any(met)


@pytest.mark.parametrize("captain", ["tactician", "random"])
def test_its_captains_fly_and_shoot_legally(captain):
    scenario = example_scenario("gyrocopters", {"sides.flyers.captain": captain})
    given, refused = orders_given(scenario, 4, "flyers")
    assert {order.split()[0] for order in given} == {"fly", "shoot"}
    assert [order for order in refused if order.startswith(("fly", "shoot"))] == []
