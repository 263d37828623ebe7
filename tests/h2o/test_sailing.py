import pytest
import shapely
from hypothesis import given, strategies as st

import tidewar as tw
from tests.h2o.harbour import CALM, duel, foe, play, refusals, ship
from tidewar import testing
from tidewar.space import clear_run
from tidewar_h2o.events import HandlingTested, InitiativeRolled

TAILWIND = {"wind": "S"}


def test_ships_act_in_the_order_of_d20_plus_agility_rolled_once():
    fleets = {"us": ship("Us", agility=3), "them": foe()}
    battle = testing.battle(**fleets, overrides=CALM, setup_dice=[9, 11, *[1] * 6])
    play(play(battle))
    assert [each.unit for each in battle.events(tw.Moved)] == ["Us", "Foe", "Us", "Foe"]


@pytest.mark.parametrize(("roll_off", "first"), [(1, "Us"), (2, "Foe")])
def test_dice_break_a_tie_for_initiative(roll_off, first):
    dice = [9, 9, roll_off, *[1] * 6]
    battle = testing.battle(us=ship("Us"), them=foe(), overrides=CALM, setup_dice=dice)
    assert battle.events(InitiativeRolled)[0].ship == first


def test_a_ship_that_joins_late_rolls_initiative_and_acts():
    battle = duel(ship("Us"))
    late = battle.spawn("h2o.small_ship", (50, 10), side="us", name="Late")
    play(battle, 15)
    assert [each.unit for each in battle.events(tw.Moved)] == ["Us", "Late", "Foe"]
    assert late.at == pytest.approx((50, 14))


@pytest.mark.parametrize("orders", ["", "turn S45", "move 0.5", "move 4"])
def test_h2o_2_the_first_action_is_a_move_of_at_least_one_length(orders):
    assert play(duel(ship("Us", orders)))["Us"].at == pytest.approx((20, 24))


@pytest.mark.parametrize(("actions", "heading"), [(2, 45), (3, 90)])
def test_h2o_2_a_ship_has_as_many_actions_as_its_type_says(actions, heading):
    battle = play(duel(ship("Us", "move 1, turn S45, turn S45", actions=actions)))
    assert battle["Us"].heading == heading


@pytest.mark.parametrize(("size", "inches"), [("small", 12), ("medium", 10), ("big", 8)])
def test_h2o_3_movement_is_ship_lengths(size, inches):
    us = play(duel(ship("Us", "move", size=size)))["Us"]
    assert (us.at[1] - 20, us.speed) == pytest.approx((inches, inches))


@pytest.mark.parametrize(
    ("movement", "orders", "lengths"),
    [
        ("per_round", "move 2, move", 3),
        ("per_round", "move 2, move 2", 2),
        ("per_action", "move 3, move 3", 6),
    ],
)
def test_h2o_3_a_second_move_spends_what_is_left(movement, orders, lengths):
    battle = play(duel(ship("Us", orders), options={"movement": movement}))
    assert battle["Us"].at[1] == pytest.approx(20 + 4 * lengths)


@pytest.mark.parametrize(("turn", "heading"), [("P45", 315), ("s30", 30), ("S46", 0)])
def test_h2o_4_a_turn_is_45_degrees_or_less(turn, heading):
    assert play(duel(ship("Us", f"move 1, turn {turn}")))["Us"].heading == heading


@pytest.mark.parametrize(("die", "heading", "y"), [(14, 0, 24), (15, 270, 28)])
def test_h2o_5_a_trick_at_dc_15_turns_90_or_gains_a_length(die, heading, y):
    assert play(duel(ship("Us", "trick P90")), die)["Us"].heading == heading
    assert play(duel(ship("Us", "trick surge")), die)["Us"].at[1] == pytest.approx(y)


def test_h2o_5_a_dodge_takes_2_off_attacks_until_the_next_activation():
    battle = duel(ship("Us", "trick dodge"), foe("fire Us", "fire Us"))
    assert play(battle, 15, 11)["Us"].damage_taken == 0
    assert play(battle, 11, 5)["Us"].damage_taken == 5


def test_h2o_9_each_punk_has_one_crew_action_after_the_ships():
    battle = play(duel(ship("Us", "2 sail, 2 shred, shred", "sail, turn P45")))
    assert ["no punk has a crew action" in line for line in refusals(battle)] == [True]
    assert play(battle)["Us"].heading == 0


@pytest.mark.parametrize(("degrees", "dc"), [(60, 15), (90, 15), (91, 17), (135, 17), (180, 19)])
def test_h2o_10_a_hard_turn_is_dc_15_and_2_more_for_each_45_past_90(degrees, dc):
    assert play(duel(ship("Us", f"hard S{degrees}")), dc)["Us"].heading == degrees
    assert play(duel(ship("Us", f"hard S{degrees}")), dc - 1)["Us"].heading == 0


def test_h2o_10_a_ship_tries_one_hard_turn_a_round():
    battle = play(duel(ship("Us", "hard S90, hard S90")), 2)
    assert "one hard turn a round" in refusals(battle)[0]


@pytest.mark.parametrize(("punks", "dc"), [(1, 13), (3, 9), (4, 9)])
def test_h2o_11_the_sail_lowers_dcs_until_the_end_of_the_next_activation(punks, dc):
    battle = duel(ship("Us", f"{punks} sail, hard S90", "hard S90", "hard S90", crew=5))
    play(play(play(battle, 1), 1), 1)
    assert [test.dc for test in battle.events(HandlingTested)] == [dc, dc, 15]


@pytest.mark.parametrize(("punks", "bonus"), [(2, 2), (4, 3)])
def test_h2o_12_shredding_adds_to_the_next_d20_only(punks, bonus):
    battle = play(duel(ship("Us", f"{punks} shred", "trick S90, hard S90")))
    assert play(battle, 15 - bonus, 14)["Us"].heading == 90


@pytest.mark.parametrize(("heading", "dc"), [(0, 13), (337.5, 13), (23, 15), (180, 15)])
def test_h2o_20_wind_at_its_back_takes_2_off_handling(heading, dc):
    battle = play(duel(ship("Us", "trick dodge", heading=heading), options=TAILWIND), 1)
    assert battle.events(HandlingTested)[0].dc == dc


def test_h2o_20_all_hands_on_the_sail_give_one_extra_move_a_battle():
    battle = duel(ship("Us", "move 1, all sail, dash", "move 1, dash"), options=TAILWIND)
    assert play(battle)["Us"].at[1] == pytest.approx(20 + 4 + 12)
    assert play(battle)["Us"].at[1] == pytest.approx(36 + 4)


@pytest.mark.parametrize(
    ("orders", "wind"), [("dash", "N"), ("dash", "calm"), ("shred, dash", "S")]
)
def test_h2o_20_the_extra_move_needs_the_wind_and_every_punk(orders, wind):
    battle = play(duel(ship("Us", orders), options={"wind": wind}))
    assert battle["Us"].at[1] == pytest.approx(24)
    assert len(refusals(battle)) == 1


def test_a_boat_stops_short_of_another_hull():
    battle = play(duel(ship("Us", "move 3"), foe(at=(20, 30), heading=90)))
    # Half its own length, and half the other's beam.
    assert battle["Us"].at[1] == pytest.approx(30 - 2 - 0.8, abs=0.1)


def test_a_boat_stops_short_of_scenery():
    reef = {"sea.scenery": [{"points": [[10, 25], [25, 25], [20, 30]]}]}
    battle = play(duel(ship("Us", "move 3"), overrides=reef))
    assert battle["Us"].at[1] == pytest.approx(25, abs=0.1)


@pytest.mark.parametrize(("at", "heading"), [((20, 20), 0), ((20, 21), 180), ((20.5, 22), 90)])
def test_boats_that_start_overlapping_can_move_apart(at, heading):
    battle = play(duel(ship("Us", "move 3"), foe(at=at, heading=heading)))
    assert (battle["Us"].speed, battle["Foe"].speed) == pytest.approx((12, 4))


class Outline:
    length, beam = 6, 2

    def __init__(self, at, heading):
        self.at, self.heading = at, heading

    def keel(self, back=0):
        ends = tw.ahead(self.at, self.heading, -2 - back), tw.ahead(self.at, self.heading, 2)
        return shapely.LineString(ends)


@given(st.floats(-8, 8), st.floats(-8, 16), st.floats(0, 360), st.floats(0, 360))
def test_a_run_ends_where_shapely_says_that_the_hulls_meet(aside, ahead, heading, theirs):
    us = Outline((0, 0), heading)
    other = Outline(tw.ahead(tw.ahead((0, 0), heading, ahead), heading + 90, aside), theirs)
    run, blocker = clear_run(us, 12, [other])
    swept = Outline(tw.ahead((0, 0), heading, run), heading).keel(back=run)
    if us.keel().distance(other.keel()) > 2.001:
        assert swept.distance(other.keel()) > 1.999
        assert swept.distance(other.keel()) < 2.051 if blocker else run == 12


@pytest.mark.parametrize("turn", ["S45", "P10", "S0"])
def test_h2o_10_a_hard_turn_is_more_than_45_degrees(turn):
    assert "more than 45°" in refusals(play(duel(ship("Us", f"hard {turn}"))))[0]


def test_slow_ground_takes_from_a_run():
    """4" of open water, and then 8" of movement at half pace."""
    kelp = {"points": [[10, 24], [25, 24], [25, 40], [10, 40]], "layers": [], "slows": 2}
    battle = play(duel(ship("Us", "move 3"), overrides={"sea.scenery": [kelp]}))
    assert battle["Us"].at == pytest.approx((20, 28))


def test_a_stunned_ship_only_drifts_one_length():
    battle = duel(ship("Us", "move 3, turn S45"))
    battle.stun(battle["Us"])
    assert (play(battle)["Us"].at[1], battle["Us"].heading) == (pytest.approx(24), 0)


def test_the_sail_line_says_when_last_rounds_work_is_what_counts():
    told = play(play(duel(ship("Us", "3 sail", "sail")))).narration()
    assert "3 punks on the sail: its turns and tricks are 6 easier, this round and next" in told
    assert "still 6 easier from last round, and will be 2 easier next round" in told
