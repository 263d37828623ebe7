"""`--set include=F.toml` and `--vs include=F.toml`."""

import json

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, arguments, coin


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/long.toml").write_text('include = "calm.toml"\nturns = 7\n')
    (tmp_path / "rules/calm.toml").write_text("[coin]\ncalm = 0.5\n")
    (tmp_path / "biased.toml").write_text("[coin]\nbias = 9\n")


def test_the_file_wins_over_the_scenario_and_brings_its_own_includes(tmp_path):
    scenario = coin({"include": tmp_path / "rules/long.toml"})
    assert (scenario.turns, scenario.document["coin"]) == (7, {"calm": 0.5})
    assert tmp_path / "rules/calm.toml" in scenario.origin.files


def test_the_later_of_a_file_and_a_key_wins():
    assert coin({"include": "rules/long.toml", "turns": 3}).turns == 3
    assert coin({"turns": 3, "include": "rules/long.toml"}).turns == 7


def test_several_files_add_up_and_the_printed_command_repeats_them(cli):
    sets = ["--set", "include=rules/long.toml", "--set", "turns=2", "--set", "include=biased.toml"]
    study = json.loads(cli("sim", *COIN, *sets, "-n", 40, "--seed", 1, "--json").out)
    assert study["digest"] == tw.simulate(coin({"turns": 2}, calm=0.5, bias=9), 40, 1).digest
    assert json.loads(cli(*arguments(study["command"]), "--json").out)["digest"] == study["digest"]


def test_compare_lays_the_file_over_the_variant_alone(cli):
    ran = cli("compare", *COIN, "--vs", "include=biased.toml", "-n", 40, "--seed", 1, "--json")
    found = json.loads(ran.out)
    assert found["base"]["digest"] == tw.simulate(coin(), 40, 1).digest
    assert found["variant"]["digest"] == tw.simulate(coin(bias=9), 40, 1).digest


def test_a_missing_file_and_a_mistake_in_one_are_named(tmp_path):
    with pytest.raises(tw.ScenarioError, match=r"no file 'nope\.toml'.*current folder"):
        coin({"include": "nope.toml"})
    (tmp_path / "bad.toml").write_text("[coin]\nbias = -1\n")
    with pytest.raises(tw.ScenarioError, match=r"coin\.bias.*\(in bad\.toml\)"):
        coin().with_overrides({"include": "bad.toml"})
