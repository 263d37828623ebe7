import pytest

import tidewar as tw
from tests.aquazone.fleet import CENTRE, dsv, duel, hulk, refusals, wound

REEF = {"sea.scenery": [{"name": "Reef", "points": [[30, 30], [42, 30], [42, 34], [30, 34]]}]}


def after(order, options=None, **fields):
    battle = duel(dsv(orders=[order], **fields), options=options)
    battle.play_turn()
    return battle


@pytest.mark.parametrize(
    ("course", "speed", "order", "new_course", "new_speed", "dx", "dy"),
    [
        (3, 10, "P3", 12, 10, 4.330, 7.500),
        (3, 12, "S2", 5, 12, 8.196, -8.196),
        (7, 6, "S1 +5", 8, 11, -7.513, -7.513),
        (12, 8, "P2 +4", 10, 12, -8.196, 8.196),
    ],
)
def test_az3_the_movement_table(course, speed, order, new_course, new_speed, dx, dy):
    moray = after(order, heading=course * 30, speed=speed)["Moray"]
    assert (moray.heading, moray.speed) == (new_course * 30 % 360, new_speed)
    assert moray.at == pytest.approx((CENTRE[0] + dx, CENTRE[1] + dy), abs=5e-4)


@pytest.mark.parametrize(
    ("speed", "order", "ends_at"), [(10, "+2", 12), (10, "+3", 10), (2, "-2", 0), (2, "-3", 2)]
)
def test_az1_speed_runs_from_0_to_12(speed, order, ends_at):
    battle = after(order, speed=speed)
    assert battle["Moray"].speed == ends_at
    assert bool(refusals(battle)) == (ends_at == speed)


def test_az1_a_type_can_have_a_lower_top_speed():
    assert after("+3", speed=4, top_speed=6)["Moray"].speed == 4


@pytest.mark.parametrize(("speed", "fired"), [(0, False), (1, True), (16, True), (17, False)])
def test_az1_missiles_run_at_1_to_16(speed, fired):
    assert (after(f"fire 1 speed {speed}").find("Moray missile 1") is not None) == fired


def test_az1_a_unit_cannot_start_above_its_top_speed():
    with pytest.raises(tw.ScenarioError, match=r"Moray\.speed: should be at most .* 12, not 13"):
        duel(dsv(speed=13))


@pytest.mark.parametrize(
    ("thrust", "order", "rounding", "legal"),
    [
        (6, "+3 P3", "up", True),
        (6, "+4 P3", "up", False),
        (6, "P4", "up", False),
        (5, "S3", "up", True),
        (5, "S3", "down", False),
        (5, "S2 -3", "down", True),
    ],
)
def test_az2_thrust_limits_speed_change_and_turn(thrust, order, rounding, legal):
    battle = after(order, {"turn_rounding": rounding}, thrust=thrust, speed=4)
    assert (battle["Moray"].heading != 0) == legal
    assert (not refusals(battle)) == legal


def test_az2_speed_carries_over():
    battle = after("+4")
    battle.play_turn()
    assert battle["Moray"].at == pytest.approx((36, 32))


def test_az4_an_impossible_order_holds_course_and_speed_and_drops_no_other_clause():
    battle = after("+5, load 1 heat, S2", speed=4, loaded=[])
    assert battle["Moray"].at == pytest.approx((36, 28))
    assert refusals(battle) == [("+5 S2", "that takes 7 thrust, and it has 6")]
    assert "tube 1 holds a heat-seeker" in battle.narration()


@pytest.mark.parametrize(
    ("speed", "order", "free", "heading"),
    [(0, "S6", True, 180), (0, "S6", False, 0), (0, "S6 +1", True, 0), (1, "S6 -1", True, 0)],
)
def test_az4_only_a_unit_that_stays_still_pivots_freely(speed, order, free, heading):
    assert after(order, {"free_pivot": free}, speed=speed)["Moray"].heading == heading


def test_az20_a_vessel_with_no_crew_drifts_and_counts_as_lost():
    battle = duel([dsv(speed=3, orders=["+2"]), hulk("Mate", at=(2, 2))])
    with battle.dice_showing(1, 1, 1, 1, 1, 6, 6):
        wound(battle, "Moray", 6)
    battle.play_turn()
    assert (battle["Moray"].status, battle["Moray"].strength) == ("disabled", 0)
    assert battle["Moray"].at == pytest.approx((36, 27))


def test_az20_a_crew_lost_after_writing_its_order_does_not_carry_it_out():
    auger = hulk("Auger", (36, 44), heading=180, orders=["fire 1 speed 10"])
    battle = duel([dsv(speed=1, orders=["", "+2 S2"]), hulk("Mate", at=(2, 2))], auger)
    with battle.dice_showing(6, 6, 1, 1, 1, 1, 1, 1, 1, 6, 6):
        battle.play_turns(2)
    assert (battle["Moray"].status, battle["Moray"].heading) == ("disabled", 0)
    assert battle["Moray"].at == pytest.approx((36, 26))


def test_az20_animals_need_no_crew():
    battle = duel({"type": "aquazone.smart_fish", "name": "Fin", "at": CENTRE, "orders": ["+8"]})
    with battle.dice_showing(1):
        wound(battle, "Fin", 3)
    battle.play_turn()
    assert (battle["Fin"].status, battle["Fin"].crew, battle["Fin"].speed) == ("active", 0, 8)


def test_azh2_scenery_stops_a_vessel_short_and_it_can_move_away():
    battle = duel(dsv(speed=10, orders=["", "S6", "+2"]), overrides=REEF)
    battle.play_turn()
    assert battle["Moray"].at == pytest.approx((36, 29.99))
    assert battle["Moray"].speed == 0
    battle.play_turns(2)
    assert battle["Moray"].at == pytest.approx((36, 27.99))


@pytest.mark.parametrize(("tube", "speed"), [(1, 16), (1, 4), (2, 4)])
def test_azh2_scenery_destroys_a_missile_whose_path_meets_it(tube, speed):
    battle = duel(dsv(orders=[f"fire {tube} speed {speed}"]), hulk(at=(36, 37)), overrides=REEF)
    with battle.dice_showing():
        battle.play_turns(3)
    assert "Moray missile 1 is wrecked on the scenery" in battle.narration()
    assert battle["Hulk"].damage_taken == 0
