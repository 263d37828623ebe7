import pytest

import tidewar as tw
from tests.h2o.harbour import LONG_SHOT, beast, duel, foe, hit_points, play, refusals, ship
from tidewar_h2o import Deck, deal_ship_damage, hurt_punk
from tidewar_h2o.events import PunkAttacked, ShotFired

ALONGSIDE = (22.6, 24)
"""Each beam is 1.6", so this leaves exactly 5 feet of water."""


@pytest.mark.parametrize(("faces", "hp"), [((2, 10), 6), ((2, 11, 4), 2)])
def test_h2o_13_a_speargun_rolls_against_a_random_punks_ac_for_d4_to_30_feet(faces, hp):
    battle = play(duel(ship("Us", "attack Foe"), foe(at=(26, 24))), *faces)
    assert hit_points(battle["Foe"]) == [6, hp, 6, 6]
    assert "d4" in battle.events(PunkAttacked)[0].dice


def test_h2o_13_under_weakest_an_attack_falls_on_the_fewest_hit_points():
    them = foe(punks=[{"name": "Tank", "hp": 9}, {"name": "Zed", "hp": 5}])
    battle = play(duel(ship("Us", "attack Foe"), them, options=LONG_SHOT), 11, 4)
    assert hit_points(battle["Foe"]) == [9, 1, 6, 6]


def test_h2o_13_a_speargun_reaches_no_further():
    battle = play(duel(ship("Us", "attack Foe"), foe(at=(26.1, 24))))
    assert "out of speargun range" in refusals(battle)[0]


def test_h2o_13_a_punk_hits_a_megdapus_on_ac_12_with_no_crit():
    battle = duel(ship("Us", "2 attack Meg"), neutral=beast((10, 24), speed=0), options=LONG_SHOT)
    assert play(battle, 11, 12, 5)["Meg"].damage_taken == 5


@pytest.mark.parametrize(("x", "aboard"), [(22.6, 3), (22.7, 0)])
def test_h2o_13_boarding_needs_hulls_within_5_feet(x, aboard):
    battle = play(duel(ship("Us", "all board Foe"), foe(at=(x, 24))))
    assert (len(battle["Foe"][Deck].boarders), battle["Us"].crew) == (aboard, 4 - aboard)


def test_h2o_13_a_ship_with_no_defenders_is_captured_by_those_aboard():
    us = ship("Us", "3 board Foe", "3 attack Foe")
    battle = play(duel(us, foe("move 3", "move 3", at=ALONGSIDE, crew=2)))
    play(battle, 1, 11, 6, 11, 6)
    assert {attack.weapon for attack in battle.events(PunkAttacked)} == {"melee"}
    assert (battle["Foe"].status, battle["Foe"][Deck].captor) == ("captured", "us")
    assert battle.result.winner == "us"


def test_h2o_13_with_nobody_aboard_it_is_adrift_until_it_is_boarded():
    us = ship("Us", "all attack Foe", "board Foe")
    battle = duel(us, [foe(at=(22, 28), crew=1), ship("Other", at=(60, 5))], options=LONG_SHOT)
    assert play(battle, 11, 6)["Foe"].status == "disabled"
    assert (play(battle)["Foe"].status, battle["Foe"].at) == ("captured", (22, 28))


def test_defenders_fight_boarders_by_attacking_their_own_ship():
    battle = duel(ship("Us", "2 board Foe"), foe("all attack Foe", at=ALONGSIDE))
    play(battle, 1, 11, 6, 11, 6)
    assert "strikes at punk 1 of Us aboard Foe" in battle.narration()
    assert (battle["Foe"][Deck].boarders, hit_points(battle["Us"])) == ([], [0, 0, 6, 6])


def test_boarders_have_spent_their_action_and_can_return_next_round():
    us = ship("Us", "3 board Foe, 2 attack Foe", "all return")
    battle = play(duel(us, foe(at=ALONGSIDE)))
    assert "only 1 of the 2" in refusals(battle)[0]
    assert (play(battle)["Us"].crew, battle["Foe"][Deck].boarders) == (4, [])


def test_one_punk_must_stay_behind():
    battle = play(duel(ship("Us", "4 board Foe"), foe(at=ALONGSIDE)))
    assert "one punk must stay" in refusals(battle)[0]


@pytest.mark.parametrize("sunk", ["Us", "Foe"])
def test_boarders_are_lost_with_either_ship(sunk):
    battle = duel(ship("Us", "2 board Foe"), foe(at=ALONGSIDE), options={"fubar_limit": 1})
    with play(battle).dice_showing(4):
        deal_ship_damage(battle, battle[sunk], 1, crit=True)
    assert battle["Us"][Deck].away == battle["Foe"][Deck].boarders == []
    left = f"from Us aboard Foe (punk 1, punk 2) leave the battle, since {sunk} is out of it"
    assert left in battle.narration()


def test_boarders_sunk_by_their_own_cannon_take_no_crew_action():
    us = ship("Us", "2 board Foe", "fire Foe, all return")
    battle = play(duel(us, foe(at=(22.6, 24)), options={"fubar_limit": 1}))
    assert play(battle, 20, 1, 4)["Us"].crew == 2
    assert "no boarders on a ship alongside" in refusals(battle)[0]


def test_a_punk_who_goes_down_in_its_ships_activation_takes_no_crew_action():
    class Backfire:
        @staticmethod
        @tw.hookimpl
        def tidewar_listeners():
            def burn(battle, shot):
                hurt_punk(battle, battle[shot.ship][Deck].defenders[0], 6)

            return [tw.Listener(ShotFired, burn)]

    battle = play(duel(ship("Us", "fire Foe, 4 sail"), plugins=[Backfire]), 2)
    assert "only 3 of the 4" in refusals(battle)[0]
