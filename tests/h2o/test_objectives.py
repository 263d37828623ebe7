import pytest

import tidewar as tw
from tests.h2o.harbour import LONG_SHOT, beast, duel, foe, play, refusals, ship
from tidewar_h2o.events import BuoyRounded


def race(*buoys, **fields):
    return {"objectives.h2o.race": {"buoys": list(buoys), "radius": 1, **fields}}


def test_the_first_round_the_buoys_in_order_wins():
    course = race((20, 26), (20, 38))
    battle = play(
        duel(ship("Us", "move 3", "move 3"), foe(at=(20, 38), heading=90), overrides=course)
    )
    assert [(each.unit, each.buoy) for each in battle.events(BuoyRounded)] == [("Us", 1)]
    assert play(battle).result.winner == "us"


def test_one_run_does_not_round_two_buoys_in_the_wrong_order():
    battle = play(duel(ship("Us", "move 3"), overrides=race((20, 30), (20, 23))))
    assert (len(battle.events(BuoyRounded)), battle.over) == (1, False)


def test_of_two_home_in_one_round_the_first_to_arrive_wins():
    rivals = ship("Us", "move 3"), foe("move 3", at=(14, 24), heading=90)
    assert play(duel(*rivals, overrides=race((20, 24)))).result.winner == "us"


@pytest.mark.parametrize(("guns", "dice"), [(False, ()), (True, (2,))])
def test_guns_are_optional(guns, dice):
    battle = play(duel(ship("Us", "fire Foe"), overrides=race((60, 40), guns=guns)), *dice)
    assert bool(refusals(battle)) != guns


def test_races_have_a_finisher():
    scenario = tw.load_scenario("rumble-race")
    assert sum(tw.run(scenario, 1, number).ended_by == "objective" for number in range(40)) >= 38


def test_a_hunt_goes_to_the_side_that_hurt_the_quarry_most():
    hunters = ship("Us", "fire Meg"), foe("fire Meg")
    hunt = {"objectives.h2o.hunt.quarry": "Meg"}
    battle = duel(*hunters, neutral=beast((25, 40), hp=20, leaves_at=0), overrides=hunt)
    assert play(battle, 10, 12, 1, 1, 10, 12, 1, 8).result.winner == "us"


@pytest.mark.parametrize(
    ("orders", "dice", "winner"), [("board Foe, attack Foe", (11, 6), "us"), ("", (), "them")]
)
def test_a_prize_must_be_captured_before_the_limit(orders, dice, winner):
    theirs = [foe(at=(22, 24), crew=1), ship("Escort", at=(60, 5))]
    prize = {"objectives.h2o.capture.ship": "Foe", "turns": 1}
    battle = duel(ship("Us", orders), theirs, overrides=prize, options=LONG_SHOT)
    assert play(battle, *dice).result.winner == winner


def test_a_racers_prospects_follow_its_lead():
    rivals = ship("Us", "move 3", at=(20, 4)), foe("move 1", at=(40, 4))
    battle = duel(*rivals, overrides=race((30, 45)))
    (course,) = battle.scenario.objectives
    assert course.prospects(battle, "us") == pytest.approx(0)
    assert course.prospects(play(battle), "us") == -course.prospects(battle, "them") > 0


def test_a_hunters_prospects_follow_the_damage_that_it_has_done():
    hunt = {"objectives.h2o.hunt.quarry": "Meg"}
    battle = play(
        duel(ship("Us", "fire Meg"), neutral=beast((25, 40), speed=0), overrides=hunt), 10, 9, 1, 1
    )
    (objective,) = battle.scenario.objectives
    assert objective.prospects(battle, "us") == -objective.prospects(battle, "them") > 0
