"""The diving example reaches into both built-in games."""

import pytest

import tidewar as tw
from tests.homebrew.workshop import example, example_scenario
from tidewar import testing
from tidewar.decisions import IllegalOrderError

DIVING = [example("diving")]


def meeting(dsv=(), boat=(), **fields):
    return testing.battle(
        plugins=DIVING,
        overrides={"h2o.weather": "fair"},
        west=testing.unit(
            "aquazone.small_dsv", "Goby", at=(20, 20), heading=0, orders=dsv, **fields
        ),
        east=testing.unit("h2o.small_ship", "Skiff", at=(28, 16), heading=0, orders=boat),
    )


def refusals(battle):
    return [(event.order, event.rule) for event in battle.events(tw.Refused)]


def test_a_dsv_dives_before_it_moves_and_goes_half_as_far_down_there():
    battle = meeting(["+6, dive", "rise"])
    battle.play_turn()
    assert (battle["Goby"].layer, battle["Goby"].at) == ("deep", pytest.approx((20, 23)))
    assert 'Goby\'s move of 6" becomes 3"' in battle.narration()
    battle.play_turn()
    assert (battle["Goby"].layer, battle["Goby"].at) == ("shallow", pytest.approx((20, 29)))


def test_the_ban_on_firing_binds_a_script():
    battle = meeting(["dive, fire 1 speed 9"])
    battle.play_turn()
    assert refusals(battle) == [("fire 1 speed 9", "DIVE-2")]
    assert battle.find("Goby missile 1") is None


def test_a_depth_charge_costs_a_ship_action():
    battle = meeting(["dive"], ["move 1, drop Goby, drop Goby, drop Goby"], hull=100)
    battle.play_turn()
    charges = [hit for hit in battle.events(tw.HitLanded) if hit.weapon == "depth charge"]
    assert len(charges) == 1  # A small ship has two actions, and its move is one.
    assert {rule for _, rule in refusals(battle)} == {"H2O-2"}


def test_a_depth_charge_needs_a_deep_target():
    battle = meeting(boat=["move 1, drop Goby"])
    battle.play_turn()
    assert refusals(battle) == [("drop Goby", "DIVE-3")]


@pytest.mark.parametrize(("rises", "detonates"), [(2, True), (1, False)])
def test_a_dsv_that_has_just_risen_is_easier_to_hit(rises, detonates):
    orders = ["rise" if turn == rises else "" for turn in (1, 2)]
    battle = testing.battle(
        plugins=DIVING,
        overrides={"rulesets": ["aquazone", "h2o", "diving"]},
        west=testing.unit("aquazone.small_dsv", "Goby", at=(20, 20), orders=orders, layer="deep"),
        east=testing.unit(
            "aquazone.small_dsv", at=(35, 20), heading=270, orders=["fire 2 speed 10"]
        ),
    )
    with battle.dice_showing(1, stream="aquazone.seekers"):
        battle.play_turns(2)
    assert ("D6 [1] +2 needs 3+; it detonates" in battle.narration()) == detonates
    assert ("D6 [1] needs 3+; it passes by" in battle.narration()) != detonates


def test_a_person_is_offered_the_new_order_and_told_of_the_ban():
    with tw.Game(example_scenario("diving"), 1, sides=["aquanauts"]) as game:
        diver = game.request.unit
        assert {"dive", "rise"} & set(map(str, game.request.choices)) == {"dive"}
        game.give("dive")
        while not (game.request.unit == diver and game.request.view.turn == 2):
            game.done()
        assert {"dive", "rise"} & set(map(str, game.request.choices)) == {"rise"}
        with pytest.raises(IllegalOrderError, match=r"cannot fire or ram.*DIVE-2"):
            game.give("ram Skiff")


def test_the_captains_use_it_and_give_no_forbidden_order():
    told = []
    for seed in range(6):
        tw.Battle(example_scenario("diving"), seed, observer=lambda _, it: told.append(it)).play()
    rules = {(type(event).__name__, event.rule) for event in told}
    assert {("Told", "DIVE-1"), ("ChargeDropped", "DIVE-3")} <= rules
    assert ("Refused", "DIVE-2") not in rules
