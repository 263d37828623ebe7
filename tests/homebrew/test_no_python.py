"""House rules in TOML alone: options, table rows, types and `include`."""

import pytest

import tidewar as tw
from tests.homebrew.workshop import EXAMPLES, example_scenario
from tidewar import testing
from tidewar_aquazone import AquaZone, Hull

FLEETS = '[sides.a]\nunits = ["hunter"]\n[sides.b]\nunits = ["small_ship"]\n'


def scenario_file(folder, text, rules=None):
    (folder / "rules").mkdir()
    shared = rules or (EXAMPLES / "house-rules.toml").read_text()
    (folder / "rules" / "house.toml").write_text(shared)
    (folder / "battle.toml").write_text(f'include = "rules/house.toml"\n{text}\n{FLEETS}')
    return folder / "battle.toml"


def test_the_shared_house_rules_change_an_option_a_table_and_types():
    rules = example_scenario("current").rules
    assert rules.options(AquaZone).damage_table == "printed"
    assert [rules.table("h2o.forecast")[n] for n in range(1, 7)] == ["fair"] * 4 + ["bad"] * 2
    assert rules.types["h2o.small_ship"].type.sp == 30
    hunter = rules.types["hunter"].type
    assert (hunter.tubes, hunter.armour, hunter.hull) == (3, 0, 12)


def test_a_scenario_wins_over_its_include_and_set_wins_over_both(tmp_path):
    path = scenario_file(tmp_path, "[types.h2o.small_ship]\nsp = 40\n[types.hunter]\nhull = 14")
    types = tw.load_scenario(path, {"types.hunter.hull": 16}).rules.types
    assert types["h2o.small_ship"].type.sp == 40
    assert (types["hunter"].type.hull, types["hunter"].type.tubes) == (16, 3)


def test_house_rules_stay_in_their_own_scenario():
    example_scenario("current")
    rules = tw.load_scenario("mixed").rules
    assert rules.types["h2o.small_ship"].type.sp == 25
    assert rules.table("h2o.forecast")[5] == "fair"


def test_a_changed_row_is_played():
    battle = testing.battle(
        overrides={"tables.aquazone.missile_printed.1": [5] * 6, "aquazone.points_per_box": 1}
        | {"aquazone.damage_table": "printed"},
        west=testing.unit("aquazone.small_dsv", "Moray"),
        east=testing.unit("aquazone.small_dsv"),
    )
    with battle.dice_showing(1):
        battle.hit(tw.Hit(None, battle["Moray"], 2))
    assert battle["Moray"][Hull].crossed == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[tables.h2o.fubar]\ndie = "d8"', "no row for 7-8, which a d8 can roll"),
        ('[tables.h2o.wind]\n1-3 = "N"\n3-4 = "S"', "rows 1-3 and 3-4 overlap"),
        ('[tables.h2o.fubar]\n1 = { effect = "wreck_hul" }', "Did you mean 'wreck_hull'?"),
        ("[tables.h2o.fubr]\n1 = 1", "Did you mean 'h2o.fubar'?"),
        ("[aquazone]\nblast_radios = 4", "Did you mean 'blast_radius'?"),
        ("[types.hunter]\nhul = 4", "Did you mean 'hull'?"),
        ("[types.whale]\nhull = 4", "a new type needs the name of a type"),
    ],
)
def test_a_mistake_in_house_rules_is_reported(tmp_path, cli, text, message):
    ran = cli("check", scenario_file(tmp_path, text))
    assert ran.status == 2
    assert message in ran.err


def test_a_mistake_in_an_include_names_that_file(tmp_path, cli):
    rules = (EXAMPLES / "house-rules.toml").read_text().replace("sp = 30", "sp = -1")
    assert "house.toml)" in cli("check", scenario_file(tmp_path, "", rules)).err


def test_includes_in_a_cycle_are_reported(tmp_path, cli):
    ran = cli("check", scenario_file(tmp_path, "", 'include = "../battle.toml"'))
    assert "battle.toml -> house.toml -> battle.toml" in ran.err
