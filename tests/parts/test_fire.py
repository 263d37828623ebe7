"""PT-6: direct fire. Expected odds are worked out by hand from the dice."""

import pytest

import tidewar as tw
from tests.parts.yard import craft, duel, fault, gun, preview
from tidewar import parts, testing
from tidewar.decisions import ToHit

SHOT = parts.Fire("Gun", "Hulk")
TURRET = gun(range=[12, 24], shots=[2, 1], roll="2d6", needs=[6, 8], damage="2d6")


def odds(battle):
    ((_, chance, points),) = preview(battle, SHOT).odds
    return chance, points


def turns_fired(battle, turns):
    fired = []
    for turn in range(1, turns + 1):
        if any(isinstance(event, parts.SalvoFired) for event in battle.play_turn()):
            fired.append(turn)
    return fired


@pytest.mark.parametrize(
    ("inches", "shots", "in_36"), [(1, 2, 26), (12, 2, 26), (12.001, 1, 15), (24, 1, 15)]
)
def test_each_band_has_its_own_odds_up_to_its_very_edge(inches, shots, in_36):
    each = in_36 / 36
    expected = 1 - (1 - each) ** shots, shots * each * 7
    assert odds(duel(TURRET, (30, 20 + inches))) == pytest.approx(expected)


def test_nothing_is_in_range_past_the_last_band():
    assert 'beyond its range of 24"' in fault(duel(TURRET, (30, 44.001)), SHOT).why


def test_a_band_with_no_shots_is_a_least_range():
    mortar = gun(range=[6, 18], shots=[0, 1])
    assert "no shot at that range" in fault(duel(mortar, (30, 26)), SHOT).why
    assert fault(duel(mortar, (30, 26.1)), SHOT) is None


@pytest.mark.parametrize(
    ("off_the_bow", "bears"),
    [(0, False), (44.9, False), (45, True), (135, True), (135.1, False), (180, False), (-45, True)],
)
def test_a_broadside_bears_within_its_arc_of_either_beam(off_the_bow, bears):
    mark = tw.ahead((30, 20), 30 + off_the_bow, 8)
    battle = duel(gun(arc=45, bearings=[-90, 90]), mark, heading=30)
    assert (fault(battle, SHOT) is None) == bears


def test_each_shot_that_makes_its_roll_is_a_hit_with_its_own_damage():
    battle = duel(gun(shots=3, damage="d6"), target={"armour": 2}, orders=["fire gun at hulk"])
    with battle.dice_showing(3, 4, 6, 1, 5):
        battle.play_turn()
    (salvo,) = battle.events(parts.SalvoFired)
    assert salvo.tell().endswith("d6 [3, 4, 6] needs 4+; 2 hits for 1 + 5")
    assert battle["Hulk"].damage_taken == 0 + 3


def test_damage_below_nothing_counts_as_nothing():
    assert odds(duel(gun(damage="d6-3"))) == pytest.approx((1 / 2, 1 / 2 * 6 / 6))


@pytest.mark.parametrize(
    ("keys", "turns"),
    [
        ({}, [1, 2, 3, 4, 5, 6]),
        ({"reload": 1}, [1, 3, 5]),
        ({"reload": 2}, [1, 4]),
        ({"ammo": 2}, [1, 2]),
        ({"ammo": 2, "reload": 1, "shots": 5}, [1, 3]),
    ],
)
def test_reloading_and_ammunition_say_when_it_fires(keys, turns):
    assert turns_fired(duel(gun(**keys), orders=["fire Gun at Hulk"] * 6), 6) == turns


def test_a_weapon_fires_once_a_turn():
    battle = duel(orders=["fire Gun at Hulk, fire gun at Hulk"])
    battle.play_turn()
    assert len(battle.events(parts.SalvoFired)) == 1
    assert "has a target already" in battle.narration()


def test_scenery_blocks_the_line_of_fire():
    rock = {"name": "Rock", "points": [[28, 22], [32, 22], [32, 24], [28, 24]]}
    assert "scenery" in fault(duel(overrides={"sea.scenery": [rock]}), SHOT).why


def test_a_weapon_reaches_only_its_layers():
    assert "deep" in fault(duel(target={"layer": "deep"}), SHOT).why
    assert fault(duel(gun(layers=["deep"]), target={"layer": "deep"}), SHOT) is None


def test_all_fire_at_once_so_two_craft_can_sink_each_other():
    sure = {"hull": 3, "weapons": [gun(needs=1)]}
    one, other = craft("A", **sure), craft("B", (30, 26), **sure)
    assert testing.battle(one=one, other=other, captain="tactician").play().outcome == "draw"


def test_a_to_hit_modifier_changes_the_roll_and_its_preview_alike():
    class Smoke:
        @staticmethod
        @tw.hookimpl
        def tidewar_modifiers():
            return [tw.Modifier(ToHit, lambda _, roll: setattr(roll, "bonus", roll.bonus - 1))]

    battle = duel(gun(shots=2), plugins=[Smoke], orders=["fire Gun at Hulk"])
    assert odds(battle) == pytest.approx((5 / 9, 2 * 3 / 3))
    with battle.dice_showing(4, 5):
        battle.play_turn()
    assert battle["Hulk"].damage_taken == 3
    assert "d6-1 = [3, 4] needs 4+; 1 hit" in battle.narration()


def test_the_totals_of_several_dice_are_not_told_as_faces():
    battle = duel(gun(shots=2, roll="2d6", needs=8), orders=["fire Gun at Hulk"])
    with battle.dice_showing(1, 2, 3, 1):
        battle.play_turn()
    assert "2d6 = [3, 4] needs 8+; no hit" in battle.narration()


def test_one_changed_step_changes_the_roll_the_odds_the_rating_and_the_words():
    class RollsLow(parts.Gun):
        def damage_for(self, aim, score):
            return 6 if score <= 2 else 0

    class Oddities:
        @staticmethod
        @tw.hookimpl
        def tidewar_unit_types():
            return {"punt": parts.Craft(weapons=[RollsLow(name="Gun", range=12)])}

    punt = testing.unit("oddities.punt", "Petrel", at=(30, 20), orders=["fire Gun at Hulk"])
    battle = testing.battle(navy=punt, pirates=craft("Hulk", (30, 26)), plugins=[Oddities])
    assert odds(battle) == pytest.approx((1 / 3, 2))
    assert battle.weapons(battle["Petrel"])[0].points == pytest.approx(2)
    with battle.dice_showing(2):
        battle.play_turn()
    assert "d6 [2] needs 1-2; 1 hit for 6" in battle.narration()


@pytest.mark.parametrize(("inches", "points"), [(12, 2 * 26 / 36 * 7), (24, 15 / 36 * 7)])
def test_strangers_see_its_mean_points_a_turn_at_each_range(inches, points):
    battle = duel(TURRET | {"reload": 1})
    reach = [it.points for it in battle.weapons(battle["Petrel"]) if it.range >= inches]
    assert sum(reach) == pytest.approx(points / 2)


@pytest.mark.parametrize("state", [{"lost": ["Gun"]}, {"fired": {"gun": 2}}])
def test_a_lost_or_empty_weapon_cannot_fire_and_is_no_threat(state):
    battle = duel(TURRET | {"ammo": 2}, **state)
    assert fault(battle, SHOT)
    assert not battle.weapons(battle["Petrel"])


def test_weapons_of_one_name_are_numbered():
    orders = ["fire Gun 1 at Hulk, fire gun 2 at Hulk"]
    own = craft(weapons=[gun(), gun()], orders=orders)
    battle = testing.battle(navy=own, pirates=craft("Hulk", (30, 26)))
    battle.play_turn()
    assert [it.weapon for it in battle.events(parts.SalvoFired)] == ["Gun 1", "Gun 2"]
