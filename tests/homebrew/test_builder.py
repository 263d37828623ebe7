"""The battle builder and its scripted dice."""

import pytest

import tidewar as tw
from tests.homebrew.workshop import RAFTS
from tidewar import testing


@pytest.fixture
def battle():
    return testing.battle(
        plugins=[RAFTS],
        west=testing.unit("rafts.raft", "West", at=(10, 10), orders=["attack East"]),
        east=testing.unit("rafts.raft", "East", at=(20, 10)),
    )


def test_scripted_dice_are_rolled_in_order(battle):
    with battle.dice_showing(2, 5):
        battle.play_turn()
    assert "West throws a rock at East: 2d6 [2, 5]" in battle.narration()
    assert [hit.points for hit in battle.events(tw.HitLanded)] == [7]


def test_dice_left_over_fail(battle):
    with pytest.raises(AssertionError, match=r"left over: \[6\]"), battle.dice_showing(2, 5, 6):
        battle.play_turn()


@pytest.mark.parametrize(
    ("faces", "message"), [((2,), "no dice are left"), ((2, 7), "d6 cannot show 7")]
)
def test_a_roll_that_the_script_cannot_give_fails(battle, faces, message):
    with pytest.raises(tw.BattleError, match=message), battle.dice_showing(*faces):
        battle.play_turn()


def test_a_script_for_one_stream_leaves_the_others_alone(battle):
    with battle.dice_showing(20, stream="mine."):
        battle.play_turn()
        assert battle.dice("mine.luck").d(20) == 20
    assert battle["East"].damage_taken >= 2


def test_setup_dice_script_the_rolls_before_turn_one():
    def omen(battle):
        battle.say(f"omen {battle.dice('omens.first').d(100)}")

    hook = tw.hookimpl(lambda: [tw.System(omen, "setup")])
    plugins, raft = [RAFTS, type("Omens", (), {"tidewar_systems": hook})], testing.unit("raft")
    assert testing.battle(plugins=plugins, setup_dice=[42], a=raft, b=raft).narration() == "omen 42"
