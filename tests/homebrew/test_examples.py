"""What every example promises, and the two smallest: fire and the berserker."""

import ast

import pytest

import tidewar as tw
import tidewar_aquazone
import tidewar_h2o
from tests.homebrew.workshop import EXAMPLES, RAFTS, example, example_scenario, orders_given
from tidewar import testing
from tidewar_h2o import Hull

NAMES = sorted(file.stem for file in EXAMPLES.glob("*.toml") if file.stem != "house-rules")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_an_example_conforms(name):
    scenario = example_scenario(name)
    report = testing.check_conformance(scenario, battles=1)
    assert report.passed, str(report)
    assert {"against aquazone", "against h2o"} <= set(report.bouts)
    assert scenario.warnings == ()


@pytest.mark.parametrize("file", sorted(EXAMPLES.rglob("*.py")), ids=lambda file: file.name)
def test_an_example_uses_only_the_public_api(file):
    rulesets = {it.__name__: it.__all__ for it in (tidewar_aquazone, tidewar_h2o)}
    allowed = {} if {"gyrocopters", "fullthrust"} & {*file.parts} else rulesets
    public = (tw, tw.captains, tw.decisions, tw.handouts, tw.parts)
    allowed |= {it.__name__: it.__all__ for it in public}
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("tidewar"):
            assert {it.name for it in node.names} <= set(allowed[node.module])
        elif isinstance(node, ast.Import):
            assert not any(it.name.startswith(("tidewar.", "tidewar_")) for it in node.names)
        elif isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")


def boats():
    """A boat that has just rolled a 7 for a FUBAR, and two rafts."""
    battle = testing.battle(
        plugins=[example("fire"), RAFTS],
        overrides={"h2o.weather": "fair"},
        west=testing.unit("h2o.small_ship", "Torch", at=(20, 10), heading=0),
        east=[testing.unit("rafts.raft", "Near"), testing.unit("rafts.raft", "Far", at=(60, 40))],
    )
    with battle.dice_showing(7):
        battle.hit(tw.Hit(None, battle["Torch"], 1, crit=True))
    return battle


def test_a_7_on_the_d8_starts_a_fire_and_the_printed_rows_stay():
    battle = boats()
    assert battle["Torch"][Hull].fubars == ("fire",)
    assert "Torch catches fire from a FUBAR" in battle.narration()
    table, printed = battle.table("h2o.fubar"), tw.load_scenario("mixed").rules.table("h2o.fubar")
    assert (table.die, list(table)[:6]) == ("d8", list(printed))


def test_a_fire_burns_each_turn_until_it_is_put_out():
    battle = boats()
    with battle.dice_showing(3, 4, 4, 2, 2, stream="fire."):
        battle.play_turns(4)
    assert battle["Torch"].damage_taken == 1 + 4 + 2


def test_a_fire_spreads_to_a_stranger_in_reach_and_no_further():
    battle = boats()
    battle.move(battle["Near"], (26, 18))
    with battle.dice_showing(5, 1, stream="fire."):
        battle.play_turn()
    assert tw.within(battle["Torch"].at, battle["Near"].at, 8)
    with battle.dice_showing(1, 3, 4, stream="fire."):
        battle.play_turn()
    assert (battle["Near"].damage_taken, battle["Far"].damage_taken) == (4, 0)


def test_the_berserker_turns_to_its_enemy_and_rams():
    battle = testing.battle(
        plugins=[example("berserker")],
        overrides={"sides.west.captain": "berserker"},
        west=testing.unit("aquazone.small_dsv", "Wild", at=(20, 20), heading=60),
        east=testing.unit("aquazone.small_dsv", "Prey", at=(30, 20)),
    )
    battle.play_turn()
    assert "Wild orders: +5 S1, ram Prey" in battle.narration()


def test_the_berserker_steers_legally_and_leaves_the_guns_to_the_tactician():
    given, _ = orders_given(example_scenario("berserker"), 10, "wild")
    assert {"ram", "load", "fire"} <= {order.split()[0] for order in given}
    # With a drive that nothing can damage, no helm order can turn illegal once it is written.
    sturdy = example_scenario(
        "berserker", {"tables.aquazone.thresholds": {"1+": 7}, "aquazone.missile_dice": 1}
    )
    assert [order for order in orders_given(sturdy, 10, "wild")[1] if order[0] in "+-PS"] == []
