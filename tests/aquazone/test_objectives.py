import pytest

import tidewar as tw
from tests.aquazone.fleet import BEARINGS, CENTRE, dsv, duel, hulk, wound

TABLE = {"sea.edges": "withdraw"}
HERD = TABLE | {"objectives.aquazone.herd": {}}
WARHEAD = TABLE | {"objectives.aquazone.warhead": {"side": "west", "at": [10, 24]}}
ESCORT = TABLE | {"objectives.aquazone.escort": {"unit": "Moray", "edge": "east"}}


def herding(west, ray_at=CENTRE, east=None):
    ray = {"type": "aquazone.stingray", "name": "Ray", "at": ray_at}
    return duel(west, east, neutral=ray, overrides=HERD)


@pytest.mark.parametrize("bearing", BEARINGS)
def test_az21_at_exactly_6_inches_it_flees_2d6_directly_away(bearing):
    battle = herding(dsv(at=tw.ahead(CENTRE, bearing, 6)))
    with battle.dice_showing(3, 4):
        battle.play_turn()
    assert battle["Ray"].at == pytest.approx(tw.ahead(CENTRE, bearing, -7))


def test_az21_with_nobody_near_it_takes_a_random_course():
    battle = herding(dsv(at=(36, 30.001)))
    with battle.dice_showing(3, 2, 3):
        battle.play_turn()
    assert battle["Ray"].at == pytest.approx((41, 24))


def test_az21_it_flees_the_nearest_once_vessels_have_moved():
    battle = herding(dsv(at=(36, 14), orders=["+6"]), east=hulk(at=(41, 24)))
    with battle.dice_showing(1, 1):
        battle.play_turn()
    assert battle["Ray"].at == pytest.approx((36, 26))


@pytest.mark.parametrize(("ray", "herder", "winner"), [(3, 7, "west"), (69, 65, "east")])
def test_az21_the_side_whose_edge_it_crosses_wins(ray, herder, winner):
    battle = herding(dsv(at=(herder, 24)), (ray, 24))
    with battle.dice_showing(2, 2):
        battle.play_turn()
    assert (battle.result.winner, battle.result.ended_by) == (winner, "objective")


def test_az21_it_stays_inside_the_other_edges():
    battle = herding(dsv(at=(36, 42)), (36, 46))
    with battle.dice_showing(6, 6):
        battle.play_turn()
    assert (battle["Ray"].at, battle.over) == (pytest.approx((36, 48)), False)


def test_az21_a_side_that_kills_it_loses():
    battle = herding(dsv(at=(36, 4), orders=["fire 1 speed 10"]))
    with battle.dice_showing(3, 1, 1, 6, 6, 6, 6):
        battle.play_turns(2)
    assert battle.result.winner == "east"


@pytest.mark.parametrize(("apart", "taken"), [(2, True), (2.001, False)])
def test_az22_a_second_turn_within_2_inches_takes_the_warhead(apart, taken):
    battle = duel(dsv(at=(10 + apart, 24)), overrides=WARHEAD)
    battle.play_turn()
    assert "prize" not in battle["Moray"].tags
    battle.play_turn()
    assert ("prize" in battle["Moray"].tags) == taken


@pytest.mark.parametrize(("speed", "taken"), [(2, True), (3, False)])
def test_az22_it_must_work_at_speed_2_or_less(speed, taken):
    battle = duel(dsv(at=(10, 24 - 1.5 * speed), speed=speed), overrides=WARHEAD)
    battle.play_turns(2)
    assert ("prize" in battle["Moray"].tags) == taken


def test_az22_only_the_salvaging_side_can_take_it():
    battle = duel(dsv(), hulk(at=(10, 24)), overrides=WARHEAD)
    battle.play_turns(3)
    assert battle.find("warhead") is not None


@pytest.mark.parametrize(("heading", "winner"), [(270, "west"), (0, "east")])
def test_az22_it_must_leave_by_the_home_edge(heading, winner):
    battle = duel(dsv(at=(10, 24), heading=heading, orders=["", "", "+6"]), overrides=WARHEAD)
    assert battle.play().winner == winner


def test_az22_a_lost_carrier_drops_it_for_another_to_take():
    fleet = [dsv(at=(10, 24), orders=["", "", "+6"]), dsv("Goby", (11, 30))]
    battle = duel(fleet, overrides=WARHEAD)
    battle.play_turns(3)
    wound(battle, "Moray", 12)
    battle.play_turns(3)
    assert "prize" in battle["Goby"].tags


def test_az22_the_defender_wins_at_the_turn_limit():
    result = duel(dsv(), overrides=WARHEAD | {"turns": 2}).play()
    assert (result.winner, result.outcome, result.ended_by) == ("east", "victory", "turn_limit")


@pytest.mark.parametrize(
    ("heading", "speed", "winner"), [(90, 6, "west"), (0, 6, "east"), (90, 0, "east")]
)
def test_azh4_the_escorted_unit_must_leave_by_its_edge_in_time(heading, speed, winner):
    fleet = [dsv(heading=heading, speed=speed), dsv("Goby", (2, 2))]
    assert duel(fleet, overrides=ESCORT).play().winner == winner


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (HERD, "needs exactly one aquazone.stingray"),
        (WARHEAD | {"objectives.aquazone.warhead.side": "wets"}, "Did you mean 'west'"),
        (WARHEAD | {"objectives.aquazone.warhead.at": [99, 1]}, "should be on the table"),
        (ESCORT | {"objectives.aquazone.escort.unit": "Murray"}, "Did you mean 'Moray'"),
    ],
)
def test_an_objective_that_cannot_be_played_is_an_error(overrides, message):
    with pytest.raises(tw.ScenarioError, match=message):
        duel(dsv(), overrides=overrides)
