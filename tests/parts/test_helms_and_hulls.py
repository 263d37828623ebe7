"""PT-1 to PT-5: the two helms, hulls, thresholds and mending."""

import pytest

import tidewar as tw
from tests.parts.yard import craft, duel, fault, preview
from tidewar import parts, testing
from tidewar.decisions import Movement

FREE, THRUST = {"speed": 8, "turn": 45}, {"thrust": 4, "top_speed": 10}
ROWS = {"hull": [10, 10, 10, 10], "helm": THRUST}


def hit(battle, points, **keys):
    with battle.entered():
        battle.hit(tw.Hit(None, battle["Petrel"], points, **keys))


def test_a_free_helm_turns_and_then_goes_and_keeps_no_momentum():
    battle = duel(helm=FREE, orders=["move 8 S30", ""])
    battle.play_turns(2)
    petrel = battle["Petrel"]
    assert (*petrel.at, petrel.heading, petrel.speed) == pytest.approx((34, 20 + 48**0.5, 30, 0))


@pytest.mark.parametrize(
    ("lost", "order", "legal"),
    [
        (0, parts.Move(8, -45), True),
        (0, parts.Move(8.1), False),
        (0, parts.Move(1, 46), False),
        (1, parts.Move(4), True),
        (1, parts.Move(4.1), False),
        (2, parts.Move(0.1), False),
    ],
)
def test_a_free_helm_has_limits_which_a_damaged_drive_lowers(lost, order, legal):
    assert (fault(duel(helm=FREE, lost=["drive"] * lost), order) is None) == legal


def test_a_thrust_helm_splits_its_turn_and_keeps_its_speed():
    battle = duel(helm=THRUST, speed=6, orders=["+2 S2", ""])
    battle.play_turn()
    run = 2 + 12**0.5  # 4" on 30 degrees, then 4" on 60.
    assert battle["Petrel"].at == pytest.approx((30 + run, 20 + run))
    battle.play_turn()
    assert battle["Petrel"].at == pytest.approx((30 + run + 48**0.5, 20 + run + 4))


@pytest.mark.parametrize("order", ["+3 P2", "P3", "+4", "-4 S1"])
def test_an_impossible_helm_order_leaves_course_and_speed_as_they_were(order):
    battle = duel(helm=THRUST, speed=7, orders=[order])
    battle.play_turn()
    assert battle["Petrel"].at == pytest.approx((30, 27))
    assert [it.rule for it in battle.events(tw.Refused)] == ["PT-1"]


@pytest.mark.parametrize(("helm", "order"), [(FREE, parts.Move(4)), (THRUST, parts.Helm(4))])
def test_a_preview_ends_where_the_move_does_under_a_movement_modifier(helm, order):
    class Weed:
        @staticmethod
        @tw.hookimpl
        def tidewar_modifiers():
            return [tw.Modifier(Movement, lambda _, it: setattr(it, "distance", it.distance - 1))]

    battle = duel(helm=helm, plugins=[Weed], orders=[str(order)])
    assert preview(battle, order).path[-1] == pytest.approx((30, 23))
    assert "becomes" not in battle.narration()
    battle.play_turn()
    assert battle["Petrel"].at == pytest.approx((30, 23))


def test_a_written_helm_order_is_secret():
    seen = []

    class Spy:
        @staticmethod
        @tw.hookimpl
        def tidewar_systems():
            def look(battle):
                for side in ("navy", "pirates"):
                    view = battle.view(side)
                    written = view.read(view.find("Petrel"), parts.WrittenHelm)
                    seen.append(str(written.helm) if written and written.helm else None)

            return [tw.System(look, "pre_move")]

    duel(helm=THRUST, plugins=[Spy], orders=["+2"]).play_turn()
    assert seen == ["+2", None]


def test_armour_comes_off_a_hit_unless_the_attacker_counted_it():
    battle = duel(armour=2)
    hit(battle, 5)
    hit(battle, 1)
    hit(battle, 5, armour_counted=True)
    assert battle["Petrel"].damage_taken == 3 + 0 + 5


def test_a_hull_of_points_makes_no_checks_and_its_last_point_sinks_it():
    battle = duel(hull=20)
    hit(battle, 19)
    assert battle["Petrel"].strength == pytest.approx(1 / 20)
    hit(battle, 1)
    assert battle["Petrel"].status == "destroyed"
    assert not battle.events(parts.ThresholdChecked)


@pytest.mark.parametrize(
    ("before", "points", "lost_on"), [(0, 10, 6), (15, 5, 5), (29, 1, 4), (0, 20, 4), (0, 30, 2)]
)
def test_a_threshold_is_worse_for_each_row_and_each_extra_row(before, points, lost_on):
    battle = duel(damage=before, **ROWS)
    with battle.dice_showing(lost_on - 1, lost_on):
        hit(battle, points)
    assert battle["Petrel"][parts.Systems] == parts.Systems(["drive"], ["gun"])


def test_a_drive_is_halved_and_then_dead():
    battle, thrusts = duel(**ROWS), []
    for _ in range(2):
        with battle.dice_showing(6, 1):
            hit(battle, 10)
        thrusts.append(battle["Petrel"].thrust)
    assert thrusts == [2, 0]


def test_the_crew_mend_a_system_on_a_six():
    battle = duel(crew=2, lost=["gun"], orders=["repair Gun"] * 2)
    assert preview(battle, parts.Repair("gun")).chance == pytest.approx(11 / 36)
    with battle.dice_showing(5, 5, 1, 6):
        battle.play_turns(2)
    assert [it.repaired for it in battle.events(parts.RepairTried)] == [0, 1]
    assert not battle["Petrel"][parts.Systems].lost


def test_the_tactician_sets_the_crew_to_work():
    own = craft(crew=3, helm=THRUST, lost=["drive"])
    battle = testing.battle(navy=own, pirates=craft("Hulk", (60, 40)), captain="tactician")
    battle.play_turn()
    assert [len(it.faces) for it in battle.events(parts.RepairTried)] == [3]
