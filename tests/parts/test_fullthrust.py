"""The Full Thrust example. Expected figures are from the game's tables."""

import pytest

import tidewar as tw
from tests.homebrew.workshop import example, example_scenario
from tests.parts.yard import craft, fault, preview
from tidewar import parts, testing

BOX = 1.3


def ship(name, at, design="cruiser", **fields):
    return testing.unit(f"fullthrust.{design}", name, at=at, **{"heading": 0} | fields)


def engage(mark=(30, 20), target=None, others=(), **fields):
    """Petrel, facing north from (30, 10) with one A battery, and a ship to shoot at."""
    own = ship("Petrel", (30, 10), **{"batteries": [{"size": "A"}]} | fields)
    hulk = ship("Hulk", mark, **{"screens": 0} | (target or {}))
    return testing.battle(plugins=[example("fullthrust")], navy=own, pirates=[hulk, *others])


def boxes(battle, weapon):
    return preview(battle, parts.Fire(weapon, "Hulk")).odds[0].points / BOX


@pytest.mark.parametrize(("screens", "mean"), [(0, 2 / 3), (1, 1 / 2), (2, 1 / 3), (3, 1 / 6)])
def test_each_level_of_screens_has_its_mean_in_the_preview_and_in_play(screens, mean):
    orders = ["fire Beam A at Hulk"] * 2
    battle = engage(target={"screens": screens}, orders=orders)
    assert boxes(battle, "Beam A") == pytest.approx(3 * mean)
    with battle.dice_showing(1, 2, 3, 4, 5, 6):
        battle.play_turns(2)
    assert battle["Hulk"].damage_taken == pytest.approx(6 * mean)


def test_a_lost_screen_no_longer_counts():
    battle = engage(target={"screens": 2, "lost": ["screen"]})
    assert boxes(battle, "Beam A") == pytest.approx(3 / 2)


@pytest.mark.parametrize(("size", "dice"), [("A", (3, 2, 1)), ("B", (2, 1, 0)), ("C", (1, 0, 0))])
def test_a_battery_loses_a_die_for_each_12_inches(size, dice):
    for inches, count in zip((12, 24, 36), dice, strict=True):
        battle = engage((30, 10 + inches), batteries=[{"size": size}])
        if count:
            assert boxes(battle, f"Beam {size}") == pytest.approx(count * 2 / 3)
        else:
            assert "range" in fault(battle, parts.Fire(f"Beam {size}", "Hulk")).why


def test_nothing_fires_astern():
    assert "arcs" in fault(engage((30, 2)), parts.Fire("Beam A", "Hulk")).why
    assert fault(engage((22, 10)), parts.Fire("Beam A", "Hulk")) is None


@pytest.mark.parametrize(("inches", "needs"), [(6, 2), (6.1, 3), (18, 4), (24, 5), (30, 6)])
def test_a_pulse_torpedo_ignores_screens_and_is_one_worse_for_each_6_inches(inches, needs):
    battle = engage((30, 10 + inches), {"screens": 3}, torpedoes=1)
    assert boxes(battle, "Torpedo") == pytest.approx((7 - needs) / 6 * 3.5)


@pytest.mark.parametrize(("lost", "targets"), [(0, 2), (1, 1), (2, 0)])
def test_each_working_fire_control_allows_one_target(lost, targets):
    orders = ["fire Beam C 1 at Hulk, fire Beam C 2 at Tern, fire Beam C 3 at Skua"]
    battle = engage(
        others=[ship("Tern", (34, 18)), ship("Skua", (26, 18))],
        batteries=[{"size": "C"}] * 3,
        lost=["fire control"] * lost,
        orders=orders,
    )
    battle.play_turn()
    assert len(battle.events(parts.SalvoFired)) == targets


def raid(*orders, **target):
    group = ship("Flight", (30, 10), "fighters", orders=orders)
    hulk = ship("Hulk", (30, 26), **{"screens": 0, "hull": [50, 50, 50]} | target)
    return testing.battle(plugins=[example("fullthrust")], navy=group, pirates=hulk)


def test_point_defence_fires_first_and_each_fighter_left_rolls_a_beam_die():
    battle = raid("move 12, fire Guns at Hulk", point_defence=3)
    with battle.dice_showing(3, 5, 6, 1, 4, 6):
        battle.play_turn()
    assert (battle["Flight"].damage_taken, battle["Hulk"].damage_taken) == (0 + 1 + 2, 0 + 1 + 2)


def test_fighters_go_home_after_three_attacks_and_batteries_cannot_aim_at_them():
    battle = raid(
        "move 12, fire Guns at Hulk", *["fire Guns at Hulk"] * 2, point_defence=0, heading=180
    )
    assert "point defence" in fault(battle, parts.Fire("Beam A 1", "Flight"), "Hulk").why
    battle.play_turns(3)
    assert battle["Flight"].status == "withdrawn"


def test_the_tactician_launches_fighters_and_they_attack():
    hulk = craft("Hulk", (30, 45))
    fleets = {"navy": ship("Petrel", (30, 5), "carrier"), "pirates": hulk}
    battle = testing.battle(plugins=[example("fullthrust")], captain="tactician", **fleets)
    battle.play_turns(5)
    assert len(battle.events(tw.Spawned)) == 2
    assert "Guns" in {salvo.weapon for salvo in battle.events(parts.SalvoFired)}


@pytest.mark.parametrize(("faces", "hurt"), [((5, 6), False), ((6,), False), ((5, 5), True)])
def test_point_defence_kills_a_dsvs_missile_on_a_six(faces, hurt):
    orders = ["fire 1 speed 10", ""]
    goby = testing.unit("aquazone.small_dsv", "Goby", at=(30, 5), heading=0, orders=orders)
    hulk = ship("Hulk", (30, 25), hull=[50, 50])
    battle = testing.battle(plugins=[example("fullthrust")], navy=goby, pirates=hulk)
    with battle.dice_showing(*faces, stream="fullthrust.defence"):
        battle.play_turns(2)
    assert bool(battle.events(tw.HitLanded)) == hurt


def test_a_ship_has_its_cost_by_the_games_formula():
    cruiser = example_scenario("fullthrust").rules.types["fullthrust.cruiser"].type
    hull, drive, batteries = 2 * 30, 30 * 4 / 2, 2 * (4 + 3 * 3) + 2 * (3 + 2 * 2)
    assert cruiser.points == hull + drive + batteries + 25 + 2 * 3


def test_no_design_carries_more_systems_than_half_its_mass():
    types = example_scenario("fullthrust").rules.types
    for name in ("picket", "lancer", "cruiser", "carrier"):
        it = types[f"fullthrust.{name}"].type
        rows, half = len(it.hull), sum(it.hull)
        guns = sum({"A": 3, "B": 2, "C": 1}[each.size] for each in it.batteries)
        extras = 3 * (it.screens + it.fire_controls - (rows - 1)) + it.point_defence
        assert guns + extras + 5 * it.torpedoes + 6 * it.groups <= half
        assert rows == (2 if half <= 9 else 3 if half <= 18 else 4)
