import pytest

import tidewar as tw
from tests.aquazone.fleet import BEARINGS, CENTRE, dsv, duel, hulk, refusals
from tidewar_aquazone import MissileSpent, Tubes

ONES = [1] * 4  # Four boxes on armour 0.
BIG_SEA = {"sea.width": 200, "sea.height": 200}
START = (100.0, 100.0)


def firing(orders, others, heading=0, options=None, friends=(), **fields):
    """Moray, at START with a guided missile in tube 1 and a heat-seeker in tube 2."""
    moray = hulk("Moray", START, heading=heading, orders=orders, **fields)
    return duel([moray, *friends], others, options, overrides=BIG_SEA)


def along(heading, inches, bearing=0, further=0):
    return tw.ahead(tw.ahead(START, heading, inches), heading + bearing, further)


def test_az12_a_tube_loaded_this_turn_fires_next_turn():
    battle = duel(dsv(loaded=[], orders=["load 1 heat, fire 1 speed 9", "fire 1 speed 9"]))
    battle.play_turn()
    assert refusals(battle) == [("fire 1 speed 9", "tube 1 is busy loading or unloading this turn")]
    battle.play_turn()
    assert tw.Seeker in battle["Moray missile 1"]


def test_az12_unloading_takes_the_turn_and_returns_the_missile():
    battle = duel(dsv(orders=["unload 1, load 1 heat, fire 1 speed 9"]))
    battle.play_turn()
    assert len(refusals(battle)) == 2
    assert battle["Moray"][Tubes] == Tubes({1: None, 2: "heat"}, rack=9)


@pytest.mark.parametrize(("lost", "why"), [("tube 1", "tube 1"), ("rack", "the missile rack")])
def test_az7_nothing_is_unloaded_from_a_lost_tube_or_into_a_lost_rack(lost, why):
    battle = duel(dsv(orders=["unload 1"], lost=[lost]))
    battle.play_turn()
    assert refusals(battle) == [("unload 1", f"{why} is lost")]
    assert battle["Moray"][Tubes].loaded[1] == "guided"


def test_az12_stock_is_limited_and_includes_loaded_rounds():
    orders = ["fire 1 speed 16, fire 2 speed 16", "load 1 heat, load 2 heat"]
    battle = duel(dsv(missiles=3, orders=orders))
    battle.play_turns(2)
    assert refusals(battle) == [("load 2 heat", "no missiles are left in the rack")]


@pytest.mark.parametrize(
    ("fields", "loaded"),
    [
        ({"tubes": 3}, ["guided", "heat", "guided"]),
        ({"missiles": 1}, ["guided", None]),
        ({"loaded": ["empty", "guided"]}, [None, "guided"]),
        ({"carries": "heat"}, ["heat", "heat"]),
    ],
)
def test_az12_how_tubes_start(fields, loaded):
    assert list(duel(dsv(**fields))["Moray"][Tubes].loaded.values()) == loaded


@pytest.mark.parametrize("tube", [1, 2])
def test_az13_a_missile_runs_straight_ahead_at_once_and_is_harmless(tube):
    battle = firing([f"+2, fire {tube} speed 9"], hulk(at=(111, 100)), heading=90)
    with battle.dice_showing():
        battle.play_turn()
    missile = battle["Moray missile 1"]
    assert (missile.at, missile.speed) == (pytest.approx((111, 100)), 9)


@pytest.mark.parametrize(("tube", "dice"), [(1, ONES), (2, [3, *ONES])])
@pytest.mark.parametrize("reached", [True, False])
def test_az14_a_missile_is_active_for_three_turns_after_launch(tube, dice, reached):
    last_reach = 4 * 16 + (6 if tube == 1 else 0)
    target = hulk(at=along(0, last_reach + (0 if reached else 0.01)))
    battle = firing([f"fire {tube} speed 16"], target)
    with battle.dice_showing():
        battle.play_turns(3)
    with battle.dice_showing(*dice * reached):
        battle.play_turn()
    assert [each.fate for each in battle.events(MissileSpent)] == [
        "enemy hit" if reached else "expired"
    ]


@pytest.mark.parametrize("heading", BEARINGS)
@pytest.mark.parametrize(
    ("order", "turn"), [("P60", -60), ("S60", 60), ("S60.1", 0), ("P12.5", -12.5)]
)
def test_az15_a_guided_missile_turns_up_to_60_degrees_at_its_mid_point(heading, order, turn):
    battle = firing(["fire 1 speed 10", f"steer 1 {order}"], hulk(), heading)
    battle.play_turns(2)
    assert battle["Moray missile 1"].at == pytest.approx(along(heading, 15, turn, 5))
    assert bool(refusals(battle)) == (turn == 0)


def test_az15_a_missile_turns_once_and_only_for_its_launcher():
    mate = dsv("Goby", (5, 5), orders=["", "steer Moray missile 1 S10"])
    orders = ["fire 1 speed 10", "steer moray missile 1 P10, steer 1 P10, steer 2 P10"]
    battle = firing(orders, hulk(), friends=[mate])
    battle.play_turns(2)
    assert battle["Moray missile 1"].heading == 350
    assert len(refusals(battle)) == 3


@pytest.mark.parametrize("bearing", BEARINGS)
@pytest.mark.parametrize(("apart", "boxes"), [(6, 4), (6.000001, 0)])
def test_az16_it_explodes_within_exactly_6_inches(bearing, apart, boxes):
    battle = firing(
        ["fire 1 speed 10"], hulk(at=along(bearing / 3, 20, bearing, apart)), bearing / 3
    )
    with battle.dice_showing(*[1] * boxes):
        battle.play_turns(2)
    assert battle["Hulk"].damage_taken == boxes


def test_az16_four_dice_are_rolled_for_each_unit_caught_friend_and_launcher_included():
    battle = firing(["fire 1 speed 2"], hulk(at=along(0, 9)), friends=[hulk("Goby", along(0, 5))])
    with battle.dice_showing(*ONES, *[4] * 4, *[6] * 4):
        battle.play_turns(2)
    assert [battle[name].damage_taken for name in ("Moray", "Goby", "Hulk")] == [4, 8, 16]
    assert battle.events(MissileSpent)[0].fate == "enemy and friend hit"


def test_az16_passing_a_unit_on_the_way_does_not_set_it_off():
    battle = firing(["fire 1 speed 16"], hulk(at=along(0, 24)))
    with battle.dice_showing():
        battle.play_turns(4)
    assert battle["Hulk"].damage_taken == 0


@pytest.mark.parametrize(
    ("reading", "starts", "boxes"),
    [("at_once", 20, 4), ("at_once", 10, 0), ("after_moves", 20, 0), ("after_moves", 10, 4)],
)
def test_az16_the_blast_comes_before_or_after_vessels_move(reading, starts, boxes):
    target = hulk(at=along(0, starts), thrust=10, orders=["", "+10"])
    battle = firing(["fire 1 speed 10"], target, options={"guided_blast": reading})
    with battle.dice_showing(*[1] * boxes):
        battle.play_turns(2)
    assert battle["Hulk"].damage_taken == boxes


def test_az16_two_missiles_that_kill_one_target_together_destroy_it_once():
    target = hulk(at=along(0, 20), hull=2)
    battle = firing(["fire 1 speed 10, fire 2 speed 10"], target, loaded=["guided"] * 2)
    with battle.dice_showing(*ONES):
        battle.play_turns(2)
    assert [each.unit for each in battle.events(tw.Retired)].count("Hulk") == 1
    assert (len(battle.events(MissileSpent)), battle.result.winner) == (2, "west")


@pytest.mark.parametrize("heading", BEARINGS)
@pytest.mark.parametrize(("off", "turns"), [(45, 45), (-45, -45), (45.001, 0), (-45.001, 0)])
def test_az17_a_heat_seeker_turns_to_a_target_within_exactly_45_degrees(heading, off, turns):
    battle = firing(["fire 2 speed 10"], hulk(at=along(heading, 10, off, 80)), heading)
    battle.play_turns(2)
    assert battle["Moray missile 1"].at == pytest.approx(along(heading, 10, turns, 10))


@pytest.mark.parametrize(("reading", "target"), [("any", "Goby"), ("enemies", "Near")])
def test_az17_it_takes_the_nearest_in_its_arc(reading, target):
    enemies = [
        hulk("Far", along(0, 60)),
        hulk("Near", along(0, 50)),
        hulk("Abeam", along(0, 10, 90, 2)),
    ]
    friends = [hulk("Goby", along(0, 10, 30, 30))]
    battle = firing(
        ["fire 2 speed 10"], enemies, options={"seeker_targets": reading}, friends=friends
    )
    battle.play_turns(2)
    assert battle["Moray missile 1"][tw.Seeker].target == target


@pytest.mark.parametrize(("face", "target"), [(1, "Port"), (2, "Starboard")])
def test_az17_dice_break_a_tie_for_nearest(face, target):
    enemies = [hulk("Port", (90, 140)), hulk("Starboard", (110, 140))]
    battle = firing(["fire 2 speed 10"], enemies)
    with battle.dice_showing(face):
        battle.play_turns(2)
    assert battle["Moray missile 1"][tw.Seeker].target == target


def test_az17_it_flies_after_vessels_have_moved():
    battle = firing(["fire 2 speed 10"], hulk(at=along(0, 18), orders=["", "+3"]))
    with battle.dice_showing():
        battle.play_turns(2)
    assert battle["Moray missile 1"].on_table


@pytest.mark.parametrize("bearing", [-45, -20, 0, 33, 45])
def test_az18_at_exactly_its_reach_it_detonates_on_a_3_and_hurts_one_unit(bearing):
    enemies = [hulk(at=along(0, 10, bearing, 10)), hulk("Mate", along(0, 10, bearing, 11))]
    battle = firing(["fire 2 speed 10"], enemies)
    with battle.dice_showing(3, 1, 4, 5, 6):
        battle.play_turns(2)
    assert (battle["Hulk"].damage_taken, battle["Mate"].damage_taken) == (1 + 2 + 3 + 4, 0)


def test_az18_on_a_2_it_finishes_its_move_and_seeks_again():
    battle = firing(["fire 2 speed 10"], [hulk(at=along(0, 14)), hulk("Next", along(0, 25))])
    with battle.dice_showing(2):
        battle.play_turns(2)
    assert battle["Moray missile 1"].at == pytest.approx(along(0, 20))
    with battle.dice_showing(6, *ONES):
        battle.play_turn()
    assert (battle["Hulk"].damage_taken, battle["Next"].damage_taken) == (0, 4)


def test_missiles_in_flight_are_played_out_after_their_side_is_gone():
    moray = dsv(at=CENTRE, hull=1, rows=1, armour=0, orders=["fire 1 speed 5"])
    auger = dsv("Auger", (36, 44), 180, hull=1, rows=1, armour=0, orders=["fire 1 speed 10"])
    battle = duel(moray, auger)
    battle.play_turns(2)
    assert (battle["Moray"].status, battle.over) == ("destroyed", False)
    battle.play_turn()
    assert battle.result.outcome == "draw"
