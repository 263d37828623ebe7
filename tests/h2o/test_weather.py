import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, LONG_SHOT, duel, foe, hit_points, play, refusals, ship
from tidewar import testing


def under(sky, *dice, orders=""):
    """A battle whose weather or wind is rolled."""
    overrides = CALM | {f"h2o.{sky}": "roll"}
    dice = [*dice, 20, 10, *[1] * 6]
    return testing.battle(us=ship("Us", orders), them=foe(), overrides=overrides, setup_dice=dice)


@pytest.mark.parametrize(
    ("dice", "weather"),
    [
        ((5,), "fair"),
        ((6, 1), "huge swells"),
        ((6, 2), "dense fog"),
        ((6, 3), "crazy winds"),
        ((6, 4), "acid rain"),
    ],
)
def test_h2o_18_the_weather_is_a_d6_and_on_a_6_a_d4(dice, weather):
    assert under("weather", *dice).conditions["h2o.weather"].text == f"Weather: {weather}"


def test_weather_1_huge_swells_add_2_to_handling_and_take_2_off_attacks():
    battle = play(under("weather", 6, 1, orders="fire Foe, hard S90"), 11, 16)
    assert (battle["Foe"].damage_taken, battle["Us"].heading) == (0, 0)
    battle = play(under("weather", 6, 1, orders="fire Foe, hard S90"), 12, 5, 17)
    assert (battle["Foe"].damage_taken, battle["Us"].heading) == (5, 90)


def test_huge_swells_take_2_off_a_punks_attack_too():
    battle = duel(ship("Us", "attack Foe"), options=LONG_SHOT | {"weather": "huge_swells"})
    assert hit_points(play(battle, 12)["Foe"]) == [6] * 4


def test_weather_2_dense_fog_hides_everything_beyond_60_feet():
    fog = {"weather": "Dense fog"}
    assert play(duel(ship("Us", "fire Foe"), foe(at=(32, 24)), options=fog), 10, 5)[
        "Foe"
    ].damage_taken
    battle = play(duel(ship("Us", "fire Foe"), foe(at=(33, 24)), options=fog))
    assert "lost in the fog" in refusals(battle)[0]


def test_weather_3_crazy_winds_are_rolled_again_each_round():
    battle = under("weather", 6, 3)
    assert [play(battle, die).conditions["h2o.wind"].towards for die in (1, 5)] == [180, 90]


def test_weather_4_acid_rain_burns_one_punk_a_ship_each_round():
    battle = play(play(under("weather", 6, 4), 1, 4), 1, 2)
    assert (hit_points(battle["Us"]), hit_points(battle["Foe"])) == ([4, 6, 6, 6], [6, 5, 6, 5])


@pytest.mark.parametrize(
    ("dice", "point", "towards"),
    [
        ((1,), "N", 180),
        ((2, 2, 3), "NW", 135),
        ((4,), "NE", 225),
        ((5,), "W", 90),
        ((6,), "E", 270),
        ((7,), "S", 0),
        ((8,), "SW", 45),
        ((9,), "SE", 315),
    ],
)
def test_h2o_19_the_wind_is_a_d9_and_a_2_is_rolled_again(dice, point, towards):
    wind = under("wind", *dice).conditions["h2o.wind"]
    assert wind == tw.Condition(f"Wind: from the {point}", towards)


def test_h2o_21_a_flag_is_two_d7_and_a_d6():
    dice = [20, 10, 5, 7, 2, 1, 1, 1]
    battle = testing.battle(us=ship("Us"), them=foe(), overrides=CALM, setup_dice=dice)
    assert tw.Note("Flag", "shark with pizza, on neon") in battle["Us"].sheet()
