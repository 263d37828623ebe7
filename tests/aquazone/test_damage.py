import pytest

import tidewar as tw
from tests.aquazone.fleet import dsv, duel, hulk, refusals, wound
from tidewar_aquazone import Hull, RepairTried, Systems, ThresholdChecked, Tubes

# A small DSV rolls for: drive, armour, tube 1, tube 2, rack, crew, crew.
SAFE = [1] * 7


def losing(*systems):
    order = ["drive", "armour", "tube 1", "tube 2", "rack", "crew", "second crew"]
    return [6 if system in systems else 1 for system in order]


def damaged(*systems, **fields):
    battle = duel(dsv(hull=40, rows=4, **fields))
    with battle.dice_showing(*losing(*systems)):
        wound(battle, "Moray", 10)
    return battle


@pytest.mark.parametrize(("hull", "rows"), [(12, (4, 4, 4)), (13, (4, 4, 5)), (14, (4, 5, 5))])
def test_az5_spare_boxes_lie_in_the_lower_rows(hull, rows):
    assert duel(dsv(hull=hull, rows=3))["Moray"][Hull].rows == rows


def test_az5_the_last_box_destroys_the_unit_with_no_threshold():
    battle = duel(dsv(rows=1))
    with battle.dice_showing():
        wound(battle, "Moray", 11)
        assert battle["Moray"].active
        wound(battle, "Moray", 1)
    assert battle["Moray"].status == "destroyed"


def test_az6_systems_are_lost_on_6_then_5_then_4():
    battle = duel(dsv(hull=12, rows=4, armour=0, tubes=0, crew=5))
    with battle.dice_showing():
        wound(battle, "Moray", 2)
    for boxes, faces, crew in [
        (1, [5, 6, 5, 5, 5, 5], 4),
        (3, [4, 5, 4, 4, 4], 3),
        (3, [3, 4, 3, 3], 2),
    ]:
        with battle.dice_showing(*faces):
            wound(battle, "Moray", boxes)
        assert (battle["Moray"].crew, battle["Moray"].thrust) == (crew, 6)


def test_az6_seven_damage_on_12_boxes_in_4_rows_is_one_check_lost_on_4():
    battle = duel(dsv(hull=12, rows=4))
    with battle.dice_showing(3, 4, 3, 3, 3, 3, 3):
        wound(battle, "Moray", 7)
    (check,) = battle.events(ThresholdChecked)
    assert (check.lost_on, check.lost) == (4, ["armour"])


def test_az6_the_thresholds_are_a_table():
    battle = duel(dsv(), overrides={"tables.aquazone.thresholds.1": 2})
    with battle.dice_showing(2, *SAFE[1:]):
        wound(battle, "Moray", 6)
    assert battle["Moray"].thrust == 3


def test_az7_the_drive_is_halved_rounding_down_and_then_dead():
    battle = damaged("drive", thrust=5)
    assert battle["Moray"].thrust == 2
    with battle.dice_showing(*losing("drive")):
        wound(battle, "Moray", 10)
    assert battle["Moray"].thrust == 0
    with battle.dice_showing(*SAFE[1:]):
        wound(battle, "Moray", 10)


def test_az7_each_level_of_armour_is_a_system():
    battle = duel(dsv(armour=3))
    with battle.dice_showing(1, 6, 1, 6, 1, 1, 1, 1, 1):
        wound(battle, "Moray", 6)
    assert battle["Moray"].armour == 1


def test_az7_a_lost_tube_cannot_fire_or_load():
    battle = damaged("tube 1", "tube 2", loaded=["guided"], orders=["fire 1 speed 5, load 2 heat"])
    battle.play_turn()
    assert [why for _, why in refusals(battle)] == ["tube 2 is lost", "tube 1 is lost"]


def test_az7_a_lost_rack_stops_loading_but_not_firing():
    battle = damaged("rack", loaded=["guided"], orders=["fire 1 speed 5, load 2 heat"])
    battle.play_turn()
    assert refusals(battle) == [("load 2 heat", "the missile rack is lost")]
    assert battle["Moray"][Tubes].fired == 1


@pytest.mark.parametrize(
    ("table", "armour", "boxes"),
    [
        ("printed", 0, [1, 1, 1, 2, 3, 4]),
        ("printed", 1, [0, 0, 0, 1, 2, 3]),
        ("printed", 2, [1, 1, 1, 1, 1, 2]),
        ("printed", 3, [1, 1, 1, 1, 1, 1]),
        ("printed", 5, [1, 1, 1, 1, 1, 1]),
        ("corrected", 0, [1, 1, 1, 2, 3, 4]),
        ("corrected", 1, [0, 0, 0, 1, 2, 3]),
        ("corrected", 2, [0, 0, 0, 0, 1, 2]),
        ("corrected", 3, [0, 0, 0, 0, 0, 1]),
    ],
)
def test_az11_each_die_is_read_by_the_armour_of_whoever_is_hit(table, armour, boxes):
    for face, expected in enumerate(boxes, 1):
        attacker = hulk("Moray", at=(36, 24), orders=["ram Hulk, fire 1 speed 1"])
        battle = duel(
            attacker,
            hulk(at=(36, 27), armour=armour),
            {"damage_table": table, "ram_damage": "rammer_rows"},
        )
        with battle.dice_showing(6, 1, face):
            battle.play_turn()
        assert battle["Hulk"].damage_taken == expected
        with battle.dice_showing(1, 1, 1, 1, *[face] * 4):
            battle.play_turn()
        assert battle["Hulk"].damage_taken == 5 * expected


def test_az11_ram_and_missile_tables_are_separate():
    attacker = hulk("Moray", at=(36, 24), orders=["ram Hulk"])
    overrides = {"tables.aquazone.missile_corrected.0": [9] * 6}
    battle = duel(attacker, hulk(at=(36, 27)), overrides=overrides)
    with battle.dice_showing(6, 1, 1, 1):
        battle.play_turn()
    assert battle["Hulk"].damage_taken == 1


@pytest.mark.parametrize(("armour", "boxes"), [(1, 3), (2, 1), (3, 0)])
def test_az11_by_default_each_level_of_armour_protects_better(armour, boxes):
    moray = dsv(heading=90, orders=["fire 1 speed 8"], missile_dice=2)
    battle = duel(moray, hulk(at=(52, 24), armour=armour))
    with battle.dice_showing(4, 5):
        battle.play_turns(2)
    assert (battle["Hulk"].damage_taken, list(battle.scenario.warnings)) == (boxes, [])


@pytest.mark.parametrize(("options", "warnings"), [({}, 1), ({"damage_table": "printed"}, 0)])
def test_az11_a_change_to_a_printed_table_that_is_not_played_is_pointed_out(options, warnings):
    battle = duel(dsv(), None, options, overrides={"tables.aquazone.ram_printed.0": [9] * 6})
    places = [warning.place for warning in battle.scenario.warnings]
    assert places == ["tables.aquazone.ram_printed"] * warnings


@pytest.mark.parametrize(("faces", "mended"), [((5, 5), False), ((5, 6), True), ((6, 6), True)])
def test_az19_any_six_among_the_crew_repairs_a_system(faces, mended):
    battle = damaged("tube 1", orders=["repair tube 1"])
    with battle.dice_showing(*faces):
        battle.play_turn()
    assert battle["Moray"][Systems].working.count("tube 1") == mended


def test_az19_a_repair_restores_half_a_drive():
    battle = damaged("drive", orders=["repair drive"] * 2)
    with battle.dice_showing(*losing("drive")):
        wound(battle, "Moray", 10)
    for thrust in (3, 6):
        with battle.dice_showing(6, 1):
            battle.play_turn()
        assert battle["Moray"].thrust == thrust
    assert battle["Moray"][Systems].working.count("drive") == 1


def test_az19_each_crew_member_tries_one_system():
    orders = ["repair rack, repair armour, repair drive", "repair rack with 3"]
    battle = damaged("drive", "armour", "rack", orders=orders)
    with battle.dice_showing(1, 6):
        battle.play_turns(2)
    assert [(each.system, each.repaired) for each in battle.events(RepairTried)] == [
        ("rack", 0),
        ("armour", 1),
    ]
    assert [order for order, _ in refusals(battle)] == ["repair drive", "repair rack with 3"]
    assert battle["Moray"].armour == 1


def test_az19_crew_and_hull_are_never_repaired():
    battle = damaged("crew", orders=["repair crew, repair hull"])
    with battle.dice_showing():
        battle.play_turn()
    assert (len(refusals(battle)), battle["Moray"].crew) == (2, 1)


def test_azh1_foreign_points_become_missile_dice():
    battle = duel(dsv(), options={"points_per_box": 3})
    with battle.dice_showing(4, 6):
        battle.hit(tw.Hit(None, battle["Moray"], 12, "cannon"))
    assert battle["Moray"].damage_taken == 1 + 3


def test_azh3_a_wandering_fish_on_no_side_turns_hostile_when_hurt():
    fish = {"type": "aquazone.big_fish", "name": "Grey", "at": (36, 27), "heading": 0}
    battle = duel(hulk("Moray", at=(36, 24)), neutral=fish, overrides={"sea.captain": "tactician"})
    battle.play_turns(3)
    assert battle.events(tw.Moved)
    assert "ram" not in battle.narration()
    wound(battle, "Grey", 1)
    battle.play_turns(10)
    assert "Grey rams" in battle.narration()
