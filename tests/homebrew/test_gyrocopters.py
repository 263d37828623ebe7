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


@pytest.mark.parametrize("order", ["move 14.1", "move 1 P91"])
def test_an_impossible_flight_is_refused(order):
    battle = sortie(order)
    battle.play_turn()
    assert (battle["Gnat"].at, len(battle.events(tw.Refused))) == ((10, 10), 1)


@pytest.mark.parametrize(("dice", "damage"), [((41, 1, 2, 3, 70), 6), ((40,), 0)])
def test_a_shot_at_10_inches_needs_41_or_more(dice, damage):
    battle = sortie("fire Harpoon at Target")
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


def test_drive_and_harpoon_hits_halve_its_speed_and_silence_it():
    battle = struck(sortie("move 7.1, fire Harpoon at Target", "move 7"), 71, 86)
    battle.play_turns(2)
    assert [it.order for it in battle.events(tw.Refused)] == ["move 7.1", "fire Harpoon at Target"]
    assert battle["Gnat"].at == pytest.approx((10, 17))
    assert [len(battle.weapons(battle[it])) for it in ("Gnat", "Target")] == [0, 1]
    lost = ("drive (halved)", False), ("harpoon", False)
    parts = tw.Checklist("Systems", (*lost, ("rotor", True), ("rotor", True)))
    assert battle["Gnat"].sheet() == [tw.Gauge("Hull", 34, 36), parts]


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
    assert {order.split()[0] for order in given} == {"move", "fire"}
    assert [order for order in refused if order.startswith(("move", "fire"))] == []
