"""Dice as players write them."""

import pytest

import tidewar as tw
from tests.support.skirmish import two_rafts


class Gun(tw.Settings):
    damage: tw.DiceText


@pytest.mark.parametrize(
    ("written", "kept", "mean", "faces", "total"),
    [
        ("2d6 + 1d4", "2d6+d4", 9.5, (6, 5, 4), 15),
        ("2+1D6", "d6+2", 5.5, (3,), 5),
        ("1d6+1+1", "d6+2", 5.5, (3,), 5),
        ("d%", "d100", 50.5, (100,), 100),
        ("3", "3", 3, (), 3),
        (3, "3", 3, (), 3),
        ("1d4 \u2212 1", "d4-1", 1.5, (1,), 0),
        ("1d4\u20131", "d4-1", 1.5, (1,), 0),
        ("10 - 2d4", "-2d4+10", 5, (4, 3), 3),
    ],
)
def test_an_expression_is_read_averaged_and_rolled(written, kept, mean, faces, total):
    assert Gun(damage=written).damage == kept
    assert tw.mean_roll(kept) == mean
    battle = two_rafts()
    with battle.dice_showing(*faces):
        assert battle.dice("gun").roll(kept) == (total, faces)


@pytest.mark.parametrize(
    "written", ["", "d", "2d6+", "2d6 1", "2d6++1", "0d6", "d0", "600d6+600d4", "2d6*2", 2.5, True]
)
def test_anything_else_is_refused(written):
    with pytest.raises(ValueError, match=r"dice|faces|string"):
        Gun(damage=written)
