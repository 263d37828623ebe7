"""Scenario input, order notation, homebrew effects, statistics and record sheets."""

import json

import pytest

import tidewar as tw
from tests.h2o.harbour import LONG_SHOT, beast, duel, foe, play, ship
from tidewar import testing
from tidewar_h2o import Elements, Hull, deal_ship_damage
from tidewar_h2o.orders import ORDERS

NOTATION = (
    "move, move 1.5, turn P45, trick S90, trick surge, trick dodge, fire Foe, repair, "
    "repair with 3, repair gun with 2, hard P135, 2 gun Foe, all attack Foe, 3 board Foe, "
    "fire at ZED aboard Foe, all return, sail, 2 shred, dash, look"
)


def test_every_order_is_written_as_it_is_read():
    (script,) = testing.scenario(us=ship("Us", NOTATION.upper()), them=foe()).units[0].script
    assert ", ".join(map(str, script)) == NOTATION
    assert set(map(type, script)) == set(ORDERS)


@pytest.mark.parametrize(
    ("fields", "overrides", "message"),
    [
        ({"crew": 7}, {}, "has a crew of 7, and holds 6"),
        ({"punks": [{"name": f"P{n}"} for n in range(7)]}, {}, "has a crew of 7, and holds 6"),
        ({"punks": [{"name": "Dot"}, {"name": "Dot"}]}, {}, "two punks of the same name"),
        ({"punks": [{"name": "punk 2"}]}, {}, "two punks of the same name"),
        ({"punks": [{"name": "Dot", "agility": 19}]}, {}, "less than or equal to 18"),
        ({"punks": [{"name": "Dot", "agility": 2}]}, {}, "is a score.* for [+]2 write 16"),
        ({"punks": [{"name": "Dot", "strength": -1}]}, {}, "is a score.* for -1 write 6"),
        ({"agility": 16}, {}, "agility: is a modifier.* for a score of 16 write 2"),
        ({"intelligence": 8}, {}, "intelligence: is a modifier.* for a score of 8 write -1"),
        ({"punks": [{"name": "Dot", "damage": "d8+deed"}]}, {}, "has no deed die"),
        ({"punks": [{"name": "Dot", "attack": "dd"}]}, {}, "attack: 'dd' is not a dice"),
        ({"orders": ["0 sail"]}, {}, "at least one punk"),
        ({"orders": ["fire Fo"]}, {}, "Did you mean 'Foe'"),
        ({"size": "big"}, {"sides.us.h2o.budget": 399}, "cost 400 Gizmos, and the budget is 399"),
        ({}, {"h2o.weather": "dense_frog"}, "Did you mean 'dense_fog'"),
        ({}, {"h2o.wind": "up"}, "h2o.wind"),
        ({}, {"tables.h2o.fubar.1.effect": "fire"}, "unknown effect 'fire'"),
        ({}, {"objectives.h2o.race.buoys": [[1, 1], [99, 1]]}, "buoys.2: is off the table"),
        ({}, {"objectives.h2o.hunt.quarry": "Foe"}, "unknown H2O Megdapus 'Foe'"),
    ],
)
def test_a_mistake_is_named(fields, overrides, message):
    with pytest.raises(tw.ScenarioError, match=message):
        testing.scenario(us=ship("Us", **fields), them=foe(), overrides=overrides)


@pytest.mark.parametrize(
    ("size", "printed"),
    [("small", (25, 100, 3, 6, 1)), ("medium", (45, 200, 2, 12, 2)), ("big", (75, 400, 1, 24, 4))],
)
def test_the_ships_are_as_printed_and_fit_their_price_exactly(size, printed):
    us = duel(ship("Us", size=size), overrides={"sides.us.h2o.budget": printed[1]})["Us"].type
    assert (us.sp, us.price, us.movement, us.max_crew, us.weapons) == printed


@pytest.mark.parametrize(("fields", "value"), [({}, 100), ({"price": 150}, 150), ({"value": 7}, 7)])
def test_a_ships_value_is_its_price_unless_given(fields, value):
    assert duel(ship("Us", **fields))["Us"].type.value == value


class Perils:
    @staticmethod
    @tw.hookimpl
    def tidewar_tables():
        def magazine(battle, fubar):
            deal_ship_damage(battle, fubar.ship, 30, "explosion")

        def doldrums(battle):
            battle.state(Elements).to_hit = 5

        return [
            tw.Effect("h2o.fubar", "magazine", magazine),
            tw.Effect("h2o.weather", "doldrums", doldrums),
        ]


def test_a_homebrew_adds_a_fubar_on_another_die_and_cannot_pass_the_limit():
    table = {"tables.h2o.fubar": {"die": "d8", "7-8": {"effect": "magazine"}}}
    battle = duel(ship("Us", "fire Foe"), plugins=[Perils], overrides=table)
    play(battle, 20, 1, 8)
    assert (battle["Foe"][Hull].sp, battle["Foe"][Hull].fubars) == (0, ("magazine",))
    with battle.dice_showing(7, 7):
        deal_ship_damage(battle, battle["Foe"], 1)
    assert (battle["Foe"].status, len(battle["Foe"][Hull].fubars)) == ("destroyed", 3)


def test_a_homebrew_adds_a_weather():
    battle = duel(ship("Us", "fire Foe"), plugins=[Perils], options={"weather": "doldrums"})
    assert play(battle, 5, 3)["Foe"].damage_taken == 3


def test_the_statistics_count_what_happened():
    us = ship("Us", "fire Foe, 3 gun Foe, board Foe, attack Foe", size="big")
    battle = duel(
        us,
        [foe(at=(23, 28), crew=1), ship("Other", "repair", at=(60, 5))],
        overrides={"turns": 1},
        options=LONG_SHOT,
    )
    deal_ship_damage(battle, battle["Other"], 3)
    play(battle, 1, 5, 10, 2, 20, 2, 5, 1, 11, 6, 15, 9)
    assert battle.result.statistics == {
        "h2o.weather": {"fair": 1},
        "h2o.gunnery": {"shots": 4, "hits": 2, "crits": 1, "broken guns": 1},
        "h2o.fubars": {"Megdapus summoned": 1},
        "h2o.megdapus": {"summons": 1},
        "h2o.boarding": {"captures": 1},
        "h2o.repairs": {"tried": 1, "SP repaired": 3, "guns mended": 0},
    }


def test_sim_reports_the_statistics(cli):
    ran = cli("sim", "h2o-skirmish", "-n", 4, "--seed", 1, "--workers", 1, "--json")
    assert "SP repaired" in json.dumps(json.loads(ran.out)["statistics"])


def test_a_shot_is_told_so_that_a_player_can_check_it():
    battle = duel(ship("Us", "2 shred", "fire Foe", agility=1), options={"weather": "huge_swells"})
    assert (
        "Us fires its Hydro Cannon at Foe (punk 1): "
        "d20 [9] +1 Agility +2 Shred -2 weather = 10 against 10, a hit for d12 [7]"
    ) in play(play(battle), 9, 7).narration()


def test_the_record_sheets_show_the_damage():
    battle = duel(
        ship("Us", "fire Foe, attack Foe"), neutral=beast((70, 1), speed=0), options=LONG_SHOT
    )
    sheet = play(battle, 20, 5, 2, 11, 6)["Foe"].sheet()
    assert tw.Gauge("SP", 20, 25) in sheet
    assert tw.Boxes("FUBARs", (3,), 1) in sheet
    assert tw.Checklist("Guns", (("Hydro Cannon (busted)", False),)) in sheet
    (punks,) = [part for part in sheet if part.label == "Punks"]
    assert [standing for _, standing in punks.items] == [True, True, True, False]
    assert tw.Gauge("Hit points", 60, 60) in battle["Meg"].sheet()
