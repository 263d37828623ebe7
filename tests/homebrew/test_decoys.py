import pytest

import tidewar as tw
from tests.homebrew.workshop import example, example_scenario, orders_given
from tidewar import testing
from tidewar_aquazone import AquaZone, Systems


def hunted(*orders, captain="idle", **fields):
    """A seeker is launched on turn 1 from 22" away, and can reach its prey on turn 3."""
    hunter = {"at": (10, 20), "heading": 90, "loaded": ["heat"], "orders": ["fire 1 speed 9"]}
    return testing.battle(
        plugins=[example("decoys")],
        overrides={"sides.east.captain": captain},
        west=testing.unit("aquazone.small_dsv", "Hunter", **hunter),
        east=testing.unit("aquazone.small_dsv", "Prey", at=(32, 20), orders=orders, **fields),
    )


def targets(battle):
    return [it.target for it in battle.events(tw.HitLanded)]


@pytest.mark.parametrize(("face", "target"), [(3, "decoy 1"), (2, "Prey")])
def test_a_seeker_takes_a_decoy_on_a_3(face, target):
    battle = hunted("+0", "drop decoy")
    battle.play_turn()
    (seeker,) = battle.units_with(tw.Seeker)
    with battle.dice_showing(face, stream="decoys."):
        battle.play_turn()
    assert seeker[tw.Seeker].target == target


def test_a_lured_seeker_spends_itself_on_the_decoy():
    battle = hunted("+0", "drop decoy")
    with (
        battle.dice_showing(6, 6, stream="decoys."),
        battle.dice_showing(6, stream="aquazone.seek"),
    ):
        battle.play_turns(3)
    assert targets(battle) == ["decoy 1"]
    assert not battle["decoy 1"].on_table


def test_the_launcher_is_lost_at_a_threshold_and_can_be_repaired():
    battle = hunted("drop decoy, repair decoys with 1", "drop decoy")
    prey, row = battle["Prey"], 6 * battle.options(AquaZone).points_per_box
    faces = [6 if system == "decoys" else 1 for system in prey[Systems].working] + [1, 1]
    with battle.dice_showing(*faces):
        battle.hit(tw.Hit(None, prey, row, armour_counted=True))
    assert prey[Systems].lost == ["decoys"]
    with battle.dice_showing(6, stream="aquazone.repairs"):
        battle.play_turns(2)
    assert [it.order for it in battle.events(tw.Refused)] == ["drop decoy"]
    assert battle.narration().count("Prey drops decoy") == 1


def test_the_tactician_is_advised_to_mend_the_launcher_too():
    battle = hunted(captain="tactician")
    for system in ("decoys", "tube 1"):
        battle["Prey"][Systems].working.remove(system)
        battle["Prey"][Systems].lost.append(system)
    battle.play_turn()
    assert "Prey orders: repair tube 1, repair decoys" in battle.narration()


def test_a_decoy_never_counts_for_victory():
    battle = testing.battle(
        plugins=[example("decoys")],
        overrides={"decoys.turns": 9},
        west=testing.unit("aquazone.small_dsv"),
        east=testing.unit("aquazone.small_dsv", "Prey", orders=["drop decoy"]),
    )
    battle.play_turn()
    battle.retire(battle["Prey"], "destroyed")
    battle.play_turn()
    assert battle["decoy 1"].on_table
    assert (battle.result.winner, battle.result.strength["east"]) == ("west", 0)


@pytest.mark.parametrize("captain", ["tactician", "random"])
def test_captains_drop_decoys_if_they_have_them(captain):
    scenario = example_scenario("decoys", {"sides.equipped.captain": captain})
    given, refused = orders_given(scenario, 10, "equipped")
    assert given.count("drop decoy") >= 5
    assert "drop decoy" not in refused
