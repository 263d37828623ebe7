"""Slips that a newcomer makes, none of which may quietly give a different rule."""

import importlib
import sys
from pathlib import Path

import pytest

import tidewar as tw
from tests.support import rafts
from tidewar import testing

SUPPORT = Path(rafts.__file__).parent
FLEETS = {"west": testing.unit("rafts.raft", "A"), "east": testing.unit("rafts.raft", "B")}


def load(tmp_path, source):
    (tmp_path / "slip.py").write_text(f"import tidewar as tw\n{source}")
    return testing.scenario(plugins=[rafts, tmp_path / "slip.py"], **FLEETS)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda battle: battle.retire(battle["A"], "spent"), "unknown status 'spent'"),
        (lambda battle: battle.units_within((0, 0), 6, ["Shallow"]), "Did you mean 'shallow'"),
        (lambda battle: battle.emit(tw.Told("hello")), r"emit\(Class"),
        (lambda battle: tw.Weapon("charge", 3, ("underwater",)), "unknown layer 'underwater'"),
        (lambda battle: battle.view("west").friends[0][rafts.Paddles], r"view\.read"),
    ],
)
def test_a_misused_call_says_what_to_write(slip, message):
    with pytest.raises((TypeError, ValueError), match=message):
        slip(testing.battle(plugins=[rafts], **FLEETS))


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("def suits(self, unit_type): return True", "put @classmethod above Gear.suits"),
        ("def armament(self, rules): return 1 / 0", r"in plugin slip \(slip.py, line 3\): Zero"),
    ],
)
def test_a_fault_in_equipment_names_the_plugin(tmp_path, method, message):
    hook = "@tw.hookimpl\ndef tidewar_equipment(): return Gear"
    with pytest.raises(tw.PluginError, match=message):
        load(tmp_path, f"class Gear(tw.Equipment):\n    {method}\n{hook}")


def test_tactics_for_a_misspelt_captain_draw_a_warning(tmp_path):
    scenario = load(
        tmp_path, "@tw.hookimpl\ndef tidewar_captains(): return [tw.Captain('tactican')]"
    )
    assert "Did it mean 'tactician'?" in str(scenario.warnings[0])


@pytest.mark.parametrize("imported_first", [True, False])
def test_a_test_that_imports_its_plugin_gets_the_classes_in_play(
    tmp_path, monkeypatch, imported_first
):
    (tmp_path / "logs.py").write_bytes((SUPPORT / "rafts.py").read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    try:
        if imported_first:
            importlib.import_module("logs")
        fleets = {side: testing.unit("logs.raft", side) for side in FLEETS}
        battle = testing.battle(plugins=[tmp_path / "logs.py"], **fleets)
        assert importlib.import_module("logs").Paddles in battle["west"]
    finally:
        sys.modules.pop("logs", None)


def test_a_second_unit_of_one_name_is_number_2():
    battle = testing.battle(plugins=[rafts], **FLEETS)
    assert [battle.spawn("rafts.raft", (1, 1), name="C").name for _ in range(2)] == ["C", "C 2"]


def test_compare_says_which_way_round_a_plugin_was_measured(cli):
    current = Path(__file__).parents[2] / "examples" / "current.py"
    compare = ["compare", "mixed", "--plugin", current, "-n", 4, "--workers", 1, "--vs"]
    assert "without current, the win rate" in cli(*compare, "rulesets=[aquazone, h2o]").out
    assert "both have the same rulesets" in cli(*compare, "rulesets=[aquazone, h2o, current]").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sim", "mixed", "--out", "results.csv"], "use --csv"),
        (["sweep", "mixed", "turns=2-5"], "write 2..5"),
        (["run", "mine"], "Did you mean mine.toml?"),
        (["replay", Path(__file__).parents[1] / "fixtures" / "study-1.db"], "tidewar report"),
    ],
)
def test_a_near_miss_on_the_command_line_is_put_right(
    cli, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").touch()
    ran = cli(*arguments)
    assert (ran.status, message in ran.err) == (2, True)


@pytest.mark.parametrize("what", ["options", "types", "tables", "systems", "orders", "scenarios"])
def test_list_takes_a_rulesets_name(cli, what):
    whole, part = (cli("list", what, *more).out.splitlines() for more in ([], ["h2o"]))
    assert 1 < len(part) < len(whole)
