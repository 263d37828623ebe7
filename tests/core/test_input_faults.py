"""Slips in a scenario or on the command line get a hint that is right."""

import pytest

import tidewar as tw
from tidewar import testing

DUEL = """
rulesets = ["aquazone", "h2o"]
[sides.west]
units = [{ type = "small_dsv", name = "St. Elmo" }]
[sides.east]
units = ["small_ship"]
"""


def load(folder, text, overrides=None):
    (folder / "duel.toml").write_text(text, "utf-8")
    return tw.load_scenario(folder / "duel.toml", overrides)


def test_a_unit_may_be_wrapped_over_lines_and_end_in_a_comma(tmp_path):
    wrapped = DUEL.replace('", name = "St. Elmo" }', '",\n  name = "St. Elmo",\n}')
    assert load(tmp_path, wrapped).document == load(tmp_path, DUEL).document


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('range = 6"', '"'),
        ("range = 120 ft", "ft"),
        ("heading = 090", "90"),
        ("damage = 2d6", "d6"),
        ("[sides.The Aquanauts]", "Aquanauts]"),
    ],
)
def test_bad_toml_is_shown_in_its_place_with_how_values_are_written(tmp_path, line, fault):
    with pytest.raises(tw.ScenarioError) as refusal:
        load(tmp_path, f"{DUEL}{line}\n")
    _, shown, caret, how = str(refusal.value).splitlines()
    assert shown.strip() == line
    assert shown[caret.index("^") :] == fault
    assert all(words in how for words in ("no unit", "no leading zero", '"2d6"', "with a space"))


@pytest.mark.parametrize(
    ("old", "new", "meant"),
    [
        ("[sides.east]", "[sides.east]\nbudget = 5", "h2o.budget"),
        ('rulesets = ["aquazone", "h2o"]', 'rulesets = ["aquazone", "h2o"]\nwind = 0', "h2o.wind"),
    ],
)
def test_a_plugins_key_without_its_plugin_is_pointed_there(tmp_path, old, new, meant):
    with pytest.raises(tw.ScenarioError, match=f"Did you mean '{meant}'"):
        load(tmp_path, DUEL.replace(old, new))


@pytest.mark.parametrize("text", ["+2; ram B; fire 1 speed 12", "+2;ram B; fire 1 speed 12;"])
def test_semicolons_part_orders_as_commas_do(text):
    def script(orders):
        west = testing.unit("aquazone.small_dsv", "A", orders=[orders])
        east = testing.unit("aquazone.small_dsv", "B")
        return testing.scenario(west=west, east=east).units[0].script

    assert script(text) == script("+2, ram B, fire 1 speed 12")


@pytest.mark.parametrize("name", ["St. Elmo", '"St. Elmo"', "st.elmo"])
def test_set_finds_a_name_with_a_dot_in_it(tmp_path, name):
    scenario = load(tmp_path, DUEL, {f"sides.west.units.{name}.heading": 45})
    assert scenario.units[0].heading == 45


def test_a_linked_scenario_finds_the_includes_beside_its_real_file(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "house.toml").write_text("turns = 7")
    (tmp_path / "club" / "duel.toml").write_text(f'include = "house.toml"{DUEL}')
    (tmp_path / "house.toml").write_text("turns = 99")
    (tmp_path / "tonight.toml").symlink_to(tmp_path / "club" / "duel.toml")
    assert tw.load_scenario(tmp_path / "tonight.toml").turns == 7


def test_tags_forgive_case(tmp_path):
    scenario = load(tmp_path, DUEL, {"sides.west.units.1.tags": ["Protected"]})
    with tw.Battle(scenario, 1) as battle:
        assert "protected" in battle["St. Elmo"].tags
    assert not scenario.warnings


def test_a_near_miss_of_a_known_tag_draws_a_warning(tmp_path):
    scenario = load(tmp_path, DUEL, {"sides.west.units.1.tags": ["hostle", "flagship"]})
    assert [str(each) for each in scenario.warnings] == [
        "sides.west.units.St. Elmo.tags: no rule here knows 'hostle'. Did you mean 'hostile'?"
    ]
