"""Named punks: how they fight, and how they die."""

from math import sqrt

import pytest

import tidewar as tw
from tests.h2o.harbour import CALM, LONG_SHOT, duel, foe, hit_points, play, refusals, ship
from tidewar import testing
from tidewar_h2o import Deck, Hull, deal_ship_damage, hurt_punk
from tidewar_h2o.events import PunkAttacked

GROG = {"name": "Grog", "level": 3, "hp": 26, "strength": 16, "attack": 3, "agility": 13}
ALONGSIDE = (22.6, 24)


def zed(**scores):
    return [{"name": "Zed", "hp": 9, **scores}]


def fell(battle):
    hurt_punk(battle, battle["Us"][Deck].roster[0], 99)
    return battle


def fates(battle):
    return battle["Us"].type.members(battle["Us"])


@pytest.mark.parametrize(
    ("own", "faces", "damage"), [({}, (5,), 0), ({}, (6, 4), 6), ({"damage": "d10+2"}, (6, 10), 12)]
)
def test_hand_to_hand_a_character_adds_strength_and_its_attack_bonus(own, faces, damage):
    """+2 and +3 hit AC 11 on a 6. Strength adds to the plain d6, and is already in its own dice."""
    us = ship("Us", "board Foe", "attack Foe", punks=[GROG | own])
    battle = play(play(duel(us, foe(at=ALONGSIDE, crew=1, punk_hp=20))), *faces)
    assert hit_points(battle["Foe"]) == [20 - damage]


def test_with_a_speargun_a_character_adds_agility_and_its_attack_bonus():
    battle = play(duel(ship("Us", "attack Foe", punks=[GROG]), options=LONG_SHOT), 7, 3)
    assert hit_points(battle["Foe"]) == [6, 6, 6, 3]
    assert "d20 [7] +1 Agility +3 attack = 11" in battle.events(PunkAttacked)[0].tell()


@pytest.mark.parametrize(
    ("own", "faces", "damage"),
    [
        ({"damage": "1d8+deed"}, (7, 1), 0),
        ({"damage": "1d8+deed"}, (7, 2, 5), 7),
        ({"damage": "1d8 + Deed + 2"}, (6, 3, 5), 10),
        ({}, (6, 3, 4), 9),
    ],
)
def test_one_roll_of_a_deed_die_adds_to_the_attack_and_to_its_damage(own, faces, damage):
    """Grog has +2 for Strength, against AC 11. The dice are the d20, the deed and the damage."""
    us = ship("Us", "board Foe", "attack Foe", punks=[GROG | {"attack": "d3"} | own])
    battle = play(play(duel(us, foe(at=ALONGSIDE, crew=1, punk_hp=20))), *faces)
    assert hit_points(battle["Foe"]) == [20 - damage]
    assert f"+2 Strength +{faces[1]} deed" in battle.events(PunkAttacked)[0].tell()


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"punks": zed(agility=3)}, "read as a score, which gives -3. For +3 write 18"),
        ({"agility": 3}, "read as a modifier of +3. For a score of 3 write -3"),
        ({"punks": zed(attack="d3", damage="d8")}, "leaves out the deed die. Write d8+deed"),
    ],
)
def test_a_figure_that_may_be_a_slip_is_pointed_out(fields, warning):
    (found,) = duel(ship("Us", **fields)).scenario.warnings
    assert warning in found.message


@pytest.mark.parametrize(("die", "fate"), [(12, "down"), (13, "dead")])
def test_h2o_22_on_the_other_reading_a_level_0_body_is_rolled_over(die, fate):
    keywords = {"options": {"level_0": "rolled_over"}, "overrides": {"turns": 1}}
    battle = play(fell(duel(ship("Us", punks=zed(luck=12)), **keywords)), die)
    assert battle.result.units["Us"].members == {"Zed": fate}


def test_h2o_24_a_punks_hit_does_at_least_1():
    us = ship("Us", "attack Foe", punks=zed(damage="d4-3"))
    assert hit_points(play(duel(us, options=LONG_SHOT), 11, 1)["Foe"]) == [6, 6, 6, 5]


def test_h2o_22_level_0_dies_at_0_hit_points_with_no_roll():
    battle = play(fell(duel(ship("Us", punks=zed(luck=20)), overrides={"turns": 1})))
    assert battle.result.units["Us"].members == {"Zed": "dead"}


@pytest.mark.parametrize(
    ("rounds", "luck_die", "fate"), [(1, (), "down"), (2, (12,), "down"), (2, (13,), "dead")]
)
def test_h2o_22_others_bleed_for_their_level_in_rounds_and_then_need_luck(rounds, luck_die, fate):
    """Zed falls in round 1, and so has until the end of round 3."""
    battle = fell(
        play(duel(ship("Us", punks=zed(level=2, luck=12)), overrides={"turns": 1 + rounds}))
    )
    for _ in range(rounds - 1):
        play(battle)
    assert play(battle, *luck_die).result.units["Us"].members == {"Zed": fate}
    assert ("Zed of Us bleeds out" in battle.narration()) == bool(luck_die)


@pytest.mark.parametrize(
    ("overboard", "down", "dice", "fate"),
    [
        ("swim", False, (), "standing"),
        ("swim", True, (), "dead"),
        ("luck", False, (12,), "standing"),
        ("luck", False, (13,), "dead"),
        ("drown", False, (), "dead"),
    ],
)
def test_h2o_23_those_aboard_a_ship_that_sinks(overboard, down, dice, fate):
    options = {"overboard": overboard, "fubar_limit": 1}
    battle = duel(ship("Us", punks=zed(level=5, luck=12)), options=options)
    with (fell(battle) if down else battle).dice_showing(4, *dice):
        deal_ship_damage(battle, battle["Us"], 1, crit=True)
    assert play(battle).result.units["Us"].members == {"Zed": fate}


@pytest.mark.parametrize(("sunk", "fate"), [("Foe", "dead"), ("Us", "standing")])
def test_h2o_23_a_boarder_shares_the_fate_of_the_deck_under_it(sunk, fate):
    options = {"overboard": "drown", "fubar_limit": 1}
    battle = play(duel(ship("Us", "board Foe", punks=zed()), foe(at=ALONGSIDE), options=options))
    with battle.dice_showing(4):
        deal_ship_damage(battle, battle[sunk], 1, crit=True)
    assert fates(battle) == {"Zed": fate}


def test_the_odds_of_each_fate_are_exact():
    """One attack at +0 hits AC 11 half the time, and Luck 14 then fails 6 times in 20."""
    us = ship("Us", punks=zed(hp=1, ac=11, level=1, luck=14), crew=2)
    options = CALM | {f"h2o.{key}": value for key, value in LONG_SHOT.items()} | {"turns": 2}
    scenario = testing.scenario(us=us, them=foe("attack Us", at=(25, 20)), overrides=options)
    seen = [tw.run(scenario, 1, number).units["Us"].members["Zed"] for number in range(1000)]
    for fate, exact in {"standing": 0.5, "down": 0.35, "dead": 0.15}.items():
        assert abs(seen.count(fate) / 1000 - exact) < 4 * sqrt(exact * (1 - exact) / 1000)


@pytest.mark.parametrize(("faces", "hp"), [((17,), 30), ((18, 4, 1, 5), 21), ((20, 4, 1, 5), 21)])
def test_h2o_15_a_cannon_aimed_at_a_punk_is_at_minus_8_and_adds_table_g(faces, hp):
    battle = duel(ship("Us", "fire at o'zed aboard Foe"), foe(punks=zed(name="O\u2019Zed", hp=30)))
    them = play(battle, *faces)["Foe"]
    assert (hit_points(them), them[Hull].sp, them[Hull].fubars) == ([hp, 6, 6, 6], 25, ())


def test_h2o_15_a_shot_at_the_crew_falls_on_any_of_them():
    us = ship("Us", "fire Foe, gun at crew aboard Foe", size="medium")
    assert hit_points(play(duel(us), 2, 3, 18, 1, 1, 1)["Foe"]) == [6, 6, 4, 6]


def test_a_shot_cannot_be_aimed_at_somebody_who_is_not_there():
    battle = play(duel(ship("Us", "fire at Zed aboard Foe")))
    assert "no enemy called Zed is standing aboard Foe" in refusals(battle)[0]


def test_a_fork_keeps_its_own_casualties():
    battle = fell(play(duel(ship("Us", punks=zed(level=1, luck=0)), overrides={"turns": 3})))
    assert battle.fork().play().units["Us"].members == {"Zed": "dead"}
    assert fates(battle) == {"Zed": "down"}
