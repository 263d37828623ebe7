import pytest

import tidewar as tw
from tests.aquazone.fleet import BEARINGS, CENTRE, dsv, duel, hulk, refusals, wound
from tidewar_aquazone import RamTried


def ramming(apart=4, bearing=0, options=None, target=None, **rammer):
    moray = hulk("Moray", CENTRE, **({"orders": ["ram Hulk"]} | rammer))
    return duel(moray, hulk(at=tw.ahead(CENTRE, bearing, apart), **(target or {})), options)


@pytest.mark.parametrize("bearing", BEARINGS)
@pytest.mark.parametrize(("apart", "dice"), [(4, (1, 1)), (4.000001, ())])
def test_az8_the_rammer_must_end_within_4_inches(bearing, apart, dice):
    battle = ramming(apart, bearing)
    with battle.dice_showing(*dice):
        battle.play_turn()
    assert len(battle.events(RamTried)) == bool(dice)


def test_az8_range_is_measured_after_both_have_moved():
    battle = ramming(3, target={"speed": 2})
    with battle.dice_showing():
        battle.play_turn()
    assert 'ends 5.00" from Hulk' in battle.narration()


def test_az8_a_ram_must_be_written():
    battle = ramming(1, orders=[""])
    with battle.dice_showing():
        battle.play_turn()
    assert battle["Hulk"].damage_taken == 0


@pytest.mark.parametrize(
    ("rammer", "target", "why"),
    [
        ({"orders": ["ram Moray"]}, {}, "only another vessel or creature can be rammed"),
        ({}, {"layer": "deep"}, "a ram does not reach the deep layer"),
        ({"rams": False}, {}, "it does not ram"),
    ],
)
def test_az8_an_illegal_ram_is_refused(rammer, target, why):
    battle = ramming(target=target, **rammer)
    battle.play_turn()
    assert [each for _, each in refusals(battle)] == [why]


@pytest.mark.parametrize(
    ("thrusts", "faces", "lands"),
    [
        ((4, 4), (3, 3), False),
        ((4, 4), (4, 3), True),
        ((6, 4), (1, 3), False),
        ((6, 4), (2, 3), True),
    ],
)
def test_az9_the_rammer_must_beat_the_defender(thrusts, faces, lands):
    battle = ramming(thrust=thrusts[0], target={"thrust": thrusts[1]})
    with battle.dice_showing(*faces, *[1, 1] * lands):
        battle.play_turn()
    assert battle["Hulk"].damage_taken == lands


def test_az9_it_is_current_thrust_that_counts():
    battle = ramming(rows=2, tubes=0, crew=1)
    with battle.dice_showing(6, 1, 6, 3):
        wound(battle, "Moray", 250)
        battle.play_turn()
    assert tuple(battle.events(RamTried)[0].thrusts) == (3, 6)


@pytest.mark.parametrize(
    ("reading", "dice", "dealt", "taken"),
    [("mutual", 5, 2 * 3, 3 * 4), ("rammer_rows", 2, 2 * 3, 0), ("target_rows", 3, 3 * 3, 0)],
)
def test_az10_damage_is_a_die_a_row_through_the_sufferers_armour(reading, dice, dealt, taken):
    battle = ramming(rows=2, target={"rows": 3, "armour": 1}, options={"ram_damage": reading})
    with battle.dice_showing(6, 1, *[6] * dice):
        battle.play_turn()
    assert (battle["Hulk"].damage_taken, battle["Moray"].damage_taken) == (dealt, taken)


def test_az10_units_that_ram_each_other_can_both_be_destroyed():
    frail = {"hull": 1, "rows": 1, "armour": 0}
    battle = duel(
        dsv(orders=["ram Auger"], **frail),
        dsv("Auger", (36, 26), orders=["ram Moray"], **frail),
        {"ram_damage": "rammer_rows"},
    )
    with battle.dice_showing(6, 1, 6, 1, 1, 1):
        battle.play_turn()
    assert (battle.result.winner, battle.result.outcome) == (None, "draw")
