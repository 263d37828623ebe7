"""Seeded batches against exact odds."""

from fractions import Fraction

import pytest
from icepool import Die, d6

import tidewar as tw
from tests.aquazone.fleet import agrees, dsv, hulk, wound
from tidewar import testing
from tidewar_aquazone import RepairTried, ThresholdChecked

ROWS = {
    "printed": [[1, 1, 1, 2, 3, 4], [0, 0, 0, 1, 2, 3], [1, 1, 1, 1, 1, 2], [1, 1, 1, 1, 1, 1]],
    "corrected": [[1, 1, 1, 2, 3, 4], [0, 0, 0, 1, 2, 3], [0, 0, 0, 0, 1, 2], [0, 0, 0, 0, 0, 1]],
}
WAYS_IN_1296 = [81, 108, 162, 228, 199, 184, 148, 88, 55, 28, 10, 4, 1]


def batch(count, west, east, turns, **options):
    overrides = {f"aquazone.{key}": value for key, value in options.items()} | {"turns": turns}
    scenario = testing.scenario(west=west, east=east, overrides=overrides)
    return [tw.run(scenario, 1, number) for number in range(count)]


@pytest.mark.parametrize(("armour", "least"), [(0, 4), (1, 0)])
def test_the_tables_give_the_stated_ways_in_1296(armour, least):
    table = testing.scenario(west=dsv(), east=hulk()).rules.table("aquazone.missile_printed")
    damage = 4 @ Die(list(table[armour]))
    assert [damage.probability(least + more) * 1296 for more in range(13)] == WAYS_IN_1296


@pytest.mark.slow
@pytest.mark.parametrize("table", ROWS)
@pytest.mark.parametrize("armour", range(4))
def test_missile_and_ram_damage(table, armour):
    targets = [hulk(f"T{each}", (36, 44), armour=armour) for each in range(10)]
    results = batch(150, dsv(orders=["fire 1 speed 10"]), targets, 2, damage_table=table)
    taken = [
        unit.damage_taken for each in results for unit in each.units.values() if unit.side == "east"
    ]
    assert agrees(taken, 4 @ Die(ROWS[table][armour]))

    rammer = hulk("Moray", (36, 44), rows=3, thrust=20, orders=["ram T0"])
    results = batch(500, rammer, targets[0], 1, damage_table=table)
    assert agrees([each.units["T0"].damage_taken for each in results], 3 @ Die(ROWS[table][armour]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lead", "in_36"), list(zip(range(-4, 5), [1, 3, 6, 10, 15, 21, 26, 30, 33], strict=True))
)
def test_ram_success(lead, in_36):
    lands = (d6 + lead > d6).if_else(1, 0)
    assert lands.probability(1) == Fraction(in_36, 36)
    rammer = hulk("Moray", (70, 3), thrust=6 + lead, hull=9999, orders=["ram Hulk"] * 50)
    results = batch(30, rammer, hulk(hull=9999), 50)
    landed = sum(each.statistics["aquazone.rams"]["landed"] for each in results)
    assert agrees([1] * landed + [0] * (1500 - landed), lands)


def test_heat_seeker_detonation():
    results = batch(1500, dsv(orders=["fire 2 speed 10"]), hulk(at=(36, 40)), 2)
    damage = (d6 >= 3).if_else(4 @ Die(ROWS["printed"][0]), 0)
    assert agrees([each.units["Hulk"].damage_taken for each in results], damage)


@pytest.mark.parametrize(("hits", "lost_on"), [([3], 6), ([3, 3], 5), ([7], 4), ([9], 2)])
def test_thresholds(hits, lost_on):
    scenario = testing.scenario(west=dsv(rows=4, crew=8), east=hulk())
    faces = []
    for number in range(250):
        with testing.TestBattle(scenario, 1, number) as battle:
            for boxes in hits:
                wound(battle, "Moray", boxes)
            check = battle.events(ThresholdChecked)[-1]
            faces += [1] * len(check.lost) + [0] * (len(check.systems) - len(check.lost))
    assert agrees(faces, (d6 >= lost_on).if_else(1, 0))


def test_four_crew_repair_a_system_671_times_in_1296():
    mended = (4 @ (d6 == 6).if_else(1, 0) >= 1).if_else(1, 0)
    assert mended.probability(1) == Fraction(671, 1296)
    scenario = testing.scenario(west=dsv(crew=4, orders=["repair rack"]), east=hulk())
    repaired = []
    for number in range(1200):
        with testing.TestBattle(scenario, 1, number) as battle:
            with battle.dice_showing(1, 1, 1, 1, 6, 1, 1, 1, 1):
                wound(battle, "Moray", 6)
            battle.play_turn()
            repaired.append(battle.events(RepairTried)[0].repaired)
    assert agrees(repaired, mended)
