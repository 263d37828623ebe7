"""What follows from the examples' declarations: offers, previews, odds and survivors' fields."""

from random import Random

import pytest

import tidewar as tw
from tests.homebrew.workshop import example, example_scenario
from tests.support.survivors import check_survivors
from tidewar import testing
from tidewar.decisions import IllegalOrderError

SHOT = "fire Harpoon at Target"
CLIFF = {"points": [[25, 10], [28, 10], [28, 30], [25, 30]], "layers": ["air"]}


def flight(apart=10, craft="gyrocopters.gnat", overrides=None, target=None, **fields):
    """A game in which we command `Ours`, which is `apart` inches west of `Target`."""
    scenario = testing.scenario(
        plugins=[example("gyrocopters")],
        overrides=overrides,
        west=testing.unit(craft, "Ours", at=(20, 20), heading=0, **fields),
        east=testing.unit("gyrocopters.hornet", "Target", at=(20 + apart, 20), **(target or {})),
    )
    return tw.Game(scenario, 1, sides=["west"])


def previewed(scenario, name, order):
    with tw.Battle(scenario, 1) as battle:
        return battle.rules.orders[type(order)].preview(battle, battle[name], order)


def read(scenario, side, text):
    with tw.Game(scenario, 1, sides=[side]) as game:
        return game.request.read(text)[0]


@pytest.mark.parametrize(
    ("craft", "lost", "most"),
    [("gnat", [], 14), ("hornet", [], 10), ("gnat", ["drive"], 7), ("gnat", ["drive"] * 2, 0)],
)
def test_a_gyrocopter_is_offered_all_its_speed_and_all_its_turn(craft, lost, most):
    with flight(craft=f"gyrocopters.{craft}", lost=lost) as game:
        offers = game.request.choices
        assert {f"move {most}", f"move {most} P90", "move 0 S90"} <= set(map(str, offers))
        assert max(it.inches for it in offers) == most
        with pytest.raises(IllegalOrderError, match="inches must be"):
            game.give(f"move {most + 1}")


@pytest.mark.parametrize(
    ("apart", "layer", "offers"),
    [(16, "air", [SHOT]), (16.1, "air", []), (5, "deep", [])],
)
def test_a_shot_is_offered_at_what_is_in_reach(apart, layer, offers):
    with flight(apart, target={"layer": layer}) as game:
        game.give("move 0")
        assert [str(it) for it in game.request.choices if "fire" in str(it)] == offers


def test_a_gyrocopter_flies_once_and_shoots_once_a_turn():
    battle = testing.battle(
        plugins=[example("gyrocopters")],
        west=testing.unit(
            "gyrocopters.gnat", at=(20, 20), orders=[f"move 1, move 2, {SHOT}, {SHOT}"]
        ),
        east=testing.unit("gyrocopters.hornet", "Target", at=(25, 20)),
    )
    battle.play_turn()
    assert [it.order for it in battle.events(tw.Refused)] == ["move 2", SHOT]


def sortie(order, heading=0, apart=10, **overrides):
    return testing.scenario(
        plugins=[example("gyrocopters")],
        overrides=overrides,
        west=testing.unit("gyrocopters.gnat", "Ours", at=(20, 20), heading=heading, orders=order),
        east=testing.unit("gyrocopters.hornet", "Target", at=(20 + apart, 20)),
    )


@pytest.mark.parametrize("scenery", [[], [CLIFF]], ids=["open sky", "cliff"])
def test_a_previewed_flight_ends_where_the_flight_does(scenery):
    chance, stopped, sea = Random(1), 0, {"sea.scenery": scenery}
    for _ in range(12):
        heading = chance.randrange(180)
        text = f"move {chance.randint(0, 140) / 10} {chance.randint(-90, 90)}"
        scenario = sortie([text], heading, **sea)
        shown = previewed(scenario, "Ours", read(sortie([]), "west", text))
        battle = testing.TestBattle(scenario, 1)
        battle.play_turn()
        ours = battle["Ours"]
        assert (shown.path[-1], shown.heading, shown.speed) == (ours.at, ours.heading, ours.speed)
        stopped += any(it.stopped_by for it in battle.events(tw.Moved))
    assert bool(stopped) == bool(scenery)


@pytest.mark.parametrize(
    ("apart", "least", "needs"), [(10, 21, 41), (16, 21, 53), (0.4, 1, 1), (16, 69, 101)]
)
def test_a_shots_odds_are_exact(apart, least, needs):
    """It needs 1 more for each whole half inch, and 3d6 has a mean of 10.5."""
    scenario = sortie([SHOT], apart=apart, **{"gyrocopters.needs": least})
    (odds,) = previewed(scenario, "Ours", read(sortie([]), "west", SHOT)).odds
    chance = (101 - needs) / 100
    assert odds == ("Target", pytest.approx(chance), pytest.approx(chance * 10.5))
    for score in {needs - 1, needs} & set(range(1, 101)):
        battle, hits = testing.TestBattle(scenario), score >= needs
        with battle.dice_showing(score, *[1, 2, 3] * hits, stream="tidewar.fire"):
            battle.play_turn()
        assert [it.points for it in battle.events(tw.HitLanded)] == [6] * hits


@pytest.mark.parametrize(("damage", "points"), [("3d6", 10.5), ("d8+2", 6.5)])
def test_a_depth_charge_is_sure_to_hit(damage, points):
    scenario = testing.scenario(
        plugins=[example("diving")],
        overrides={"diving.damage": damage},
        west=testing.unit("aquazone.small_dsv", "Goby", at=(20, 20), layer="deep"),
        east=testing.unit("h2o.small_ship", "Skiff", at=(28, 20)),
    )
    shown = previewed(scenario, "Skiff", read(scenario, "east", "drop Goby"))
    assert list(shown.odds) == [("Goby", 1, points)]


@pytest.mark.parametrize(
    ("plugin", "craft", "order", "fields"),
    [
        ("mines", "aquazone.small_dsv", "lay mine", {"laid": 1}),
        ("decoys", "aquazone.small_dsv", "drop decoy", {"dropped": 1}),
        ("diving", "h2o.small_ship", "move 1, drop Goby", {"dropped": 1}),
    ],
)
def test_gear_states_what_it_has_spent(plugin, craft, order, fields):
    def meeting(**ours):
        return testing.battle(
            plugins=[example(plugin)],
            overrides={"h2o.weather": "fair"},
            rulesets=["h2o"],
            west=testing.unit(craft, "Ours", at=(20, 20), **ours),
            east=testing.unit("aquazone.medium_dsv", "Goby", at=(26, 20), layer="deep"),
        )

    battle = meeting(orders=[order])
    battle.play_turn()
    before, after = battle["Ours"], meeting(**{plugin: fields})["Ours"]
    assert [it.blueprint.equipment[0].as_fields(it) for it in (before, after)] == [fields, fields]
    assert after.sheet() == before.sheet()


def test_a_damaged_gyrocopter_is_made_again_from_its_state():
    battle = testing.TestBattle(sortie([]))
    with battle.dice_showing(1, 71, 91):
        for points in (2, 3, 4):
            battle.hit(tw.Hit(None, battle["Ours"], points))
    before, fields = battle["Ours"], {"damage": 9, "lost": ["drive", "rotor"]}
    assert before.type.as_fields(before).items() >= fields.items()
    with flight(**fields) as game:
        assert game.request.sheet() == before.sheet()
        assert game.request.view.find("Ours").strength == before.strength == 0.75


@pytest.mark.parametrize("fields", [{"damage": 36}, {"lost": ["rotor", "rotor"]}])
def test_a_wrecked_gyrocopter_cannot_set_out(fields):
    with pytest.raises(tw.ScenarioError, match=r"less than its hull|one rotor at most"):
        flight(**fields)


@pytest.mark.parametrize("name", ["decoys", "diving", "gyrocopters", "mines"])
def test_an_examples_survivors_have_the_same_sheets(name, tmp_path):
    with tw.Battle(example_scenario(name, {"turns": 5}), 1) as battle:
        battle.play()
        assert check_survivors(battle, tmp_path, [example(name)])


def test_a_lost_decoy_launcher_stays_lost():
    battle = testing.battle(
        plugins=[example("decoys")],
        west=testing.unit("aquazone.small_dsv", lost=["decoys"], orders=["drop decoy"]),
        east=testing.unit("aquazone.small_dsv"),
    )
    battle.play_turn()
    assert [it.order for it in battle.events(tw.Refused)] == ["drop decoy"]
