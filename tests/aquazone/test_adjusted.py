"""AquaZone, adjusted: the bundled house rules, and a small seeded check of each of their aims."""

import pytest

import tidewar as tw
from tidewar.scenario.loading import gather

ADJUSTED = {"include": "aquazone-adjusted"}


def played(name, battles, changes=None):
    scenario = tw.load_scenario(name, ADJUSTED | (changes or {}))
    return tw.simulate(scenario, battles=battles, seed=1, workers=1)


@pytest.mark.parametrize("name", ["aquazone-adjusted", "AquaZone adjusted"])
def test_they_are_included_by_name_from_any_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tw.load_scenario("stingray", {"include": name}).document["aquazone"]["ram_range"] == 7
    (tmp_path / "a.toml").write_text(f'include = "{name}"\naquazone.ram_range = 5')
    document, _, _ = gather("a.toml", within=tmp_path)
    assert (document["aquazone"]["ram_range"], document["aquazone"]["blast_radius"]) == (5, 4)


@pytest.mark.parametrize("typed", ["aquazone-ajusted", "house-rules/aquazone-adjusted.toml"])
def test_a_near_miss_is_told_the_name(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(tw.ScenarioError, match="'aquazone-adjusted'"):
        tw.load_scenario("stingray", {"include": typed})


@pytest.mark.slow
def test_the_stingray_is_mostly_herded_and_seldom_killed():
    endings = played("stingray", 60).endings
    assert endings["stingray herded"] > 0.5
    assert endings.get("stingray killed", 0) < 0.15


@pytest.mark.slow
def test_the_sunken_submarine_is_even_and_turns_on_the_warhead():
    study = played("sunken-submarine", 100)
    assert study.sides["aquanauts"].low < 0.5 < study.sides["aquanauts"].high
    assert study.endings["warhead recovered"] + study.endings["warhead not recovered"] > 0.6


@pytest.mark.slow
def test_heat_seekers_hold_their_own_against_guided_missiles():
    arms = {"sides.aquanauts.units.*.carries": "guided", "sides.dsec.units.*.carries": "heat"}
    assert 0.25 < played("aquazone-duel", 60, arms).sides["dsec"].rate < 0.75


@pytest.mark.slow
def test_a_side_that_may_not_ram_is_surely_behind():
    study = played("aquazone-duel", 60, {"sides.dsec.tidewar.forbid": ["ram"]})
    assert study.sides["dsec"].decided.high < 0.5
