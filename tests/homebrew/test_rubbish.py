"""What a plugin gets wrong is refused, and in that plugin's name."""

import json

import pytest

import tidewar as tw
from tests.homebrew.workshop import raft_fight, write


def mixed_with(plugin):
    return tw.load_scenario("mixed", plugins=[plugin])


def test_a_verdict_must_name_a_side(tmp_path):
    code = """
        class Whim(tw.Objective):
            def judge(self, battle):
                return tw.Verdict("wets", "it says so")
    """
    plugin = write(tmp_path, "whim", code, objectives="{'whim': Whim}")
    with pytest.raises(tw.BattleError, match=r"plugin whim.*unknown side 'wets'.*'west'"):
        tw.run(raft_fight(plugin, objectives={"whim": {"whim": {}}}), 1)


@pytest.mark.parametrize(
    "act",
    [
        "battle.move(battle.units[0], (nan, 0))",
        "battle.move(battle.units[0], (1, inf), (1, 1))",
        "battle.move(battle.units[0], heading=nan)",
        "battle.spawn('rafts.raft', (nan, 1))",
    ],
)
def test_a_place_must_be_a_number(tmp_path, act):
    code = f"from math import inf, nan\ndef drift(battle):\n    {act}"
    plugin = write(tmp_path, "drift", code, systems="[tw.System(drift, 'move')]")
    with pytest.raises(tw.BattleError, match=r"plugin drift.*finite"):
        tw.run(raft_fight(plugin), 1)


def test_a_plugin_cannot_end_the_program_as_if_all_were_well(tmp_path, cli):
    code = "import sys\ndef leave(battle):\n    sys.exit(0)"
    ran = cli(
        "run",
        "mixed",
        "--plugin",
        write(tmp_path, "leaver", code, systems="[tw.System(leave, 'end')]"),
    )
    assert (ran.status, "plugin leaver" in ran.err, "SystemExit" in ran.err) == (1, True, True)


def test_a_default_must_be_within_its_own_bounds(tmp_path):
    code = "class Tide(tw.Settings):\n    speed: int = tw.setting(9, 'Inches', le=6)"
    with pytest.raises(tw.PluginError, match=r"tide: the default of Tide\.speed .* 6, not 9"):
        mixed_with(write(tmp_path, "tide", code, options="Tide"))


@pytest.mark.parametrize("slip", ["points = None", "points = float('nan')", "target = 'Moray'"])
def test_a_spoilt_hit_is_blamed_on_the_modifier(tmp_path, slip):
    code = f"def spoil(battle, hit):\n    hit.{slip}"
    plugin = write(tmp_path, "spoiler", code, modifiers="[tw.Modifier(tw.Hit, spoil)]")
    with pytest.raises(tw.BattleError, match="a modifier of plugin spoiler set Hit") as failure:
        tw.run(mixed_with(plugin), 1)
    assert "h2o" not in failure.value.reason
    assert "aquazone" not in failure.value.reason


@pytest.mark.parametrize("command", [("run",), ("sim", "-n", 4, "--workers", 1)])
def test_what_a_plugin_prints_stays_out_of_json(tmp_path, cli, command):
    code = "print('loaded')\ndef chat(battle):\n    print('ahoy')"
    plugin = write(tmp_path, "chatty", code, systems="[tw.System(chat, 'end')]")
    ran = cli(command[0], "aquazone-duel", *command[1:], "--plugin", plugin, "--json")
    assert json.loads(ran.out)["digest"]
    assert "ahoy" in ran.err


@pytest.mark.parametrize(
    "option", ["wrapper=True", "hookwrapper=True", "specname='tidewar_systems'"]
)
def test_pluggys_other_options_are_refused(tmp_path, option):
    code = f"@tw.hookimpl({option})\ndef tidewar_listeners():\n    yield"
    with pytest.raises(tw.PluginError, match=f"pluggy's `{option.partition('=')[0]}`"):
        mixed_with(write(tmp_path, "fancy", code))


def test_an_instance_is_no_plugin():
    class Tide:
        @tw.hookimpl
        def tidewar_systems(self):
            return []

    with pytest.raises(tw.PluginError, match="not an instance of Tide"):
        mixed_with(Tide())
