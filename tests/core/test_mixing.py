"""The table in docs/mixing.md, row by row, and every weapon against every kind of target."""

from pathlib import Path

import pytest

import tidewar as tw
from tests.aquazone.fleet import wound
from tidewar import testing
from tidewar_h2o import Hull

GYROCOPTERS = Path(__file__).parents[2] / "examples" / "gyrocopters"
CALM = {"h2o.weather": "fair", "h2o.wind": "calm", "aquazone.points_per_box": 3}
HOLD = {"movement": 1, "length": 5, "beam": 2}  # A boat that moves one inch a round.
STILL = {"speed": 0}  # A Megdapus that stays where it is put.
TWO_D8 = 10  # The Table G roll for 2d8 of extra damage.


def unit(kind, name, at, **fields):
    return testing.unit(kind, name, at=at, heading=0, **fields)


def meet(attacker, target, overrides=None, **keywords):
    """The attacker's side against a far-off raft of a side, with the target on no side."""
    bystander = unit("aquazone.small_dsv", "Far", (71, 47), layer="deep")
    return testing.battle(
        west=attacker,
        east=bystander,
        neutral=target,
        rulesets=["aquazone", "h2o"],
        overrides=CALM | (overrides or {}),
        **keywords,
    )


def dsv(order):
    return unit("aquazone.small_dsv", "Attacker", (10, 10), orders=[order], hull=500, rows=2)


def boat(order):
    return unit("h2o.small_ship", "Attacker", (10, 10), orders=[order], **HOLD)


def megdapus(at):
    return unit("h2o.megdapus", "Target", at, **STILL)


@pytest.mark.parametrize(("armour", "boxes"), [(0, 1 + 2 + 3 + 4), (1, 0 + 1 + 2 + 3)])
def test_a_missile_on_a_boat_is_boxes_for_its_armour_times_the_rate(armour, boxes):
    battle = meet(dsv("fire 1 speed 10"), unit("h2o.big_ship", "Target", (10, 22)))
    battle.attach(battle["Target"], tw.HullArmour(armour))
    with battle.dice_showing(3, 4, 5, 6):
        battle.play_turns(2)
    assert battle["Target"][Hull].sp == 75 - 3 * boxes


@pytest.mark.parametrize(
    ("kind", "thrust", "bulk"), [("small", 6, 2), ("medium", 4, 3), ("big", 2, 4)]
)
def test_a_ram_on_a_boat_meets_twice_its_movement_and_its_bulk(kind, thrust, bulk):
    battle = meet(dsv("ram Target"), unit(f"h2o.{kind}_ship", "Target", (10, 14)))
    with battle.dice_showing(6, 1, 6, 6, *[4] * bulk):
        battle.play_turn()
    assert f"D6 [1] + thrust {thrust}" in battle.narration()
    assert (battle["Target"].damage_taken, battle["Attacker"].damage_taken) == (2 * 4 * 3, bulk)


def test_one_missile_is_one_hit_and_so_one_fubar():
    battle = meet(dsv("fire 1 speed 10"), unit("h2o.big_ship", "Target", (10, 22), sp=1))
    wound(battle, "Target", 1)
    with battle.dice_showing(6, 6, 6, 6, 4):
        battle.play_turns(2)
    assert battle.narration().count("rolls FUBAR") == 1


@pytest.mark.parametrize("d20", [15, 20])
def test_a_cannon_on_a_dsv_is_missile_dice_with_thresholds_and_nothing_for_a_crit(d20):
    battle = meet(boat("move 1, fire Target"), unit("aquazone.small_dsv", "Target", (20, 10)))
    with battle.dice_showing(d20, 12, 6, 6, 6, 1, 1, 1, 1, 1, 1):
        battle.play_turn()
    assert (battle["Target"].damage_taken, battle["Target"].thrust) == (3 + 3, 3)


@pytest.mark.parametrize(("die", "dice"), [(1, 2), (1_000_000, 1)])
def test_a_fraction_of_a_damage_die_is_rounded_by_a_die(die, dice):
    battle = meet(boat("move 1, fire Target"), unit("aquazone.small_dsv", "Target", (20, 10)))
    with battle.dice_showing(15, 9, die, *[4] * dice):
        battle.play_turn()
    assert battle["Target"].damage_taken == dice


def test_a_cannon_on_an_animal_adds_table_g_first():
    battle = meet(boat("move 1, fire Target"), unit("aquazone.big_fish", "Target", (20, 10)))
    with battle.dice_showing(15, 6, TWO_D8, 6, 6, 4, 4, 4):
        battle.play_turn()
    assert battle["Target"].damage_taken == (6 + 12) // 6


@pytest.mark.parametrize(
    ("order", "at", "turns", "dice", "boxes"),
    [("fire 1 speed 10", (10, 30), 2, [1] * 4, 4), ("ram Target", (10, 14), 1, [6, 1, 1, 1], 2)],
)
def test_a_missile_or_ram_on_a_megdapus_comes_off_its_hit_points_with_table_g(
    order, at, turns, dice, boxes
):
    battle = meet(dsv(order), megdapus(at) | {"reach": 0}, {"aquazone.ram_damage": "rammer_rows"})
    with battle.dice_showing(*dice, TWO_D8, 2, 3):
        battle.play_turns(turns)
    assert battle["Target"].damage_taken == 3 * boxes + 5


def test_a_megdapus_on_a_dsv_is_as_a_cannon():
    battle = meet(dsv(""), megdapus((10, 13)))
    with battle.dice_showing(15, 12, 5, 6):
        battle.play_turn()
    assert battle["Attacker"].damage_taken == 2 + 3


def test_boats_draw_heat_seekers_and_herd_the_stingray():
    others = [
        unit("h2o.small_ship", "Target", (10, 30), **HOLD),
        unit("aquazone.stingray", "Ray", (15, 30)),
    ]
    battle = meet(dsv("fire 2 speed 5"), others)
    with battle.dice_showing(6, 6):
        battle.play_turn()
    assert battle["Ray"].at == pytest.approx((27, 30))
    battle.play_turn()
    assert battle["Attacker missile 1"][tw.Seeker].target == "Target"


def test_missiles_meet_boats_before_they_move_and_cannon_meet_dsvs_after():
    names = [step.name for step in meet(dsv(""), []).rules.steps]
    assert names.index("aquazone.resolve_rams") < names.index("aquazone.launch_missiles")
    assert (
        names.index("aquazone.launch_missiles")
        < names.index("tidewar.launches_done")
        < names.index("h2o.activate_ships")
    )


@pytest.mark.parametrize("rate", [0.07, 1, 2.5, 999])
def test_within_one_ruleset_the_exchange_rate_changes_nothing(rate):
    duel = tw.load_scenario("aquazone-duel")
    changed = duel.with_overrides({"aquazone.points_per_box": rate})
    assert [tw.run(duel, 1, each).units for each in range(4)] == [
        tw.run(changed, 1, each).units for each in range(4)
    ]


TARGETS = {
    "dsv": ("aquazone.small_dsv", {}),
    "deep dsv": ("aquazone.small_dsv", {"layer": "deep"}),
    "fish": ("aquazone.big_fish", {}),
    "boat": ("h2o.big_ship", {"length": 5, "beam": 2}),
    "megdapus": ("h2o.megdapus", STILL | {"reach": 0}),
    "gyrocopter": ("gyrocopters.gnat", {}),
}
AFLOAT = {"dsv", "fish", "boat", "megdapus"}
WEAPONS = {
    "guided missile": (dsv("fire 1 speed 4"), AFLOAT),
    "heat-seeker": (dsv("fire 2 speed 3"), AFLOAT),
    "ram": (dsv("ram Target"), AFLOAT),
    "Hydro Cannon": (boat("move 1, fire Target"), AFLOAT | {"gyrocopter"}),
    "speargun": (boat("move 1, all attack Target"), {"fish", "megdapus"}),
    "bite": (unit("h2o.megdapus", "Attacker", (10, 10), **STILL), {"dsv", "boat"}),
    "harpoon": (
        unit("gyrocopters.gnat", "Attacker", (10, 10), orders=["fire Harpoon at Target"]),
        AFLOAT | {"gyrocopter"},
    ),
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon_against_every_kind_of_target(weapon, target):
    (attacker, hurts), (kind, fields) = WEAPONS[weapon], TARGETS[target]
    victim = unit(kind, "Target", (10, 12.5 if weapon != "heat-seeker" else 14.5), **fields)
    overrides = {"turns": 2, "sea.captain": "idle"}
    scenario = meet(attacker, victim, overrides, plugins=[GYROCOPTERS]).scenario
    results = [tw.run(scenario, 1, number) for number in range(25)]
    assert any(each.units["Target"].damage_taken for each in results) == (target in hurts)


def test_a_side_fields_several_rulesets_together():
    hitters = set()

    def note(battle, event):
        if isinstance(event, tw.HitLanded) and event.source:
            hitters.add(
                (battle[event.source].side, battle[event.source].blueprint.name.partition(".")[0])
            )

    for number in range(3):
        tw.Battle(tw.load_scenario("combined-arms"), 1, number, observer=note).play()
    assert hitters >= {
        (side, rules) for side in ("outer_folk", "spires") for rules in ("aquazone", "h2o")
    }


@pytest.mark.slow
def test_the_default_exchange_rate_makes_mixed_an_even_and_decisive_fight():
    study = tw.simulate("mixed", battles=600, seed=1, workers=1)
    assert 0.4 <= study.sides["aquanauts"].decided.value <= 0.6
    assert study.outcomes["victory"] >= 0.7 * study.battles
