"""What AquaZone tells a searching captain about an unfinished battle."""

import pytest

from tests.aquazone.fleet import dsv, duel, hulk
from tidewar import testing
from tidewar.captains import Outlook

WRECK = {"objectives.aquazone.warhead": {"side": "west", "at": [28, 24]}}
ESCORT = {"objectives.aquazone.escort": {"unit": "Moray", "edge": "east"}}


def missiles_worth(heading, side, orders="fire 1 speed 10"):
    battle = duel(dsv(heading=heading, orders=[orders]), dsv("Auger", (54, 24)))
    battle.play_turn()
    return battle.modify(Outlook(side, 0)).worth


def prospects(battle, side="west"):
    return battle.scenario.objectives[0].prospects(battle, side)


def test_a_missile_about_to_hit_counts_as_the_damage_that_it_should_do():
    """Nine times in ten it does a mean of 4 boxes of 12, which leaves 100 points against 70."""
    assert missiles_worth(90, "west") == pytest.approx(30 / 170)
    assert missiles_worth(90, "east") == pytest.approx(-30 / 170)


def test_a_seeker_counts_for_less_and_a_missile_going_the_wrong_way_for_nothing():
    assert 0 < missiles_worth(90, "west", "fire 2 speed 10") < missiles_worth(90, "west")
    assert missiles_worth(270, "west") == 0


@pytest.mark.parametrize("errand", [WRECK, ESCORT])
def test_an_errand_looks_better_with_less_way_to_go_less_damage_and_more_time(errand):
    def hope(x=10, damage=0, turns=20):
        battle = duel(dsv(at=(x, 24), damage=damage), overrides=errand | {"turns": turns})
        assert prospects(battle, "east") == -prospects(battle)
        return prospects(battle)

    assert hope(x=20) > hope() > max(hope(damage=5), hope(turns=3))


def test_to_carry_the_warhead_is_better_than_to_lie_beside_it():
    battle = duel(dsv(at=(28, 24)), overrides=WRECK)
    before = prospects(battle)
    battle.play_turns(2)
    assert prospects(battle) > before


def test_the_stingray_favours_the_side_whose_edge_is_nearer():
    ray = testing.unit("aquazone.stingray", "Ray", at=(18, 24))
    battle = duel(dsv(), hulk(), neutral=ray, overrides={"objectives.aquazone.herd": {}})
    assert prospects(battle) == -prospects(battle, "east") > 0
