"""Each of an author's mistakes names the plugin and the fix."""

import os
import shlex

import pytest

import tidewar as tw
from tests.homebrew.workshop import RAFTS, install, raft_fight, write

STEPS = "def one(battle): pass\ndef two(battle): pass"
MISTAKES = {
    "misspelt hook": ("", {"sistems": "[]"}, "is no hook. Did you mean 'tidewar_systems'?"),
    "unmarked hook": ("def tidewar_systems(): return []", {}, "put @tidewar.hookimpl above"),
    "no hooks": ("", {}, "has no hooks, so it would do nothing. Add one"),
    "hook with arguments": (
        "@tw.hookimpl\ndef tidewar_systems(battle): pass",
        {},
        "hooks take no arguments",
    ),
    "no return": ("", {"systems": "None"}, "returned None. Return a list"),
    "bare function": (STEPS, {"systems": "[one]"}, "Return a System"),
    "failing hook": ("", {"systems": "1 / 0"}, "tidewar_systems failed: ZeroDivisionError"),
    "swapped arguments": (
        STEPS,
        {"listeners": "[tw.Listener(one, tw.Moved)]"},
        "in Listener(event, react), `event` should be a subclass of Event",
    ),
    "swapped tactics": (
        STEPS,
        {"captains": "[tw.Captain('rash', {one: tw.Decision})]"},
        "each key of `tactics` should be a subclass of Decision",
    ),
    "duplicate system": (
        STEPS,
        {"systems": "[tw.System(one, 'end'), tw.System(one, 'start')]"},
        "two systems called one. Rename one",
    ),
    "duplicate table": (
        "",
        {"tables": "[tw.Table('luck', int, {'1': 1})] * 2"},
        "two tables called luck. Rename one",
    ),
    "cycle": (
        STEPS,
        {"systems": "[tw.System(one, 'end', after='two'), tw.System(two, 'end', after='one')]"},
        "cycle: mine.one -> mine.two -> mine.one. Drop one before or after",
    ),
    "order against the phases": (
        STEPS,
        {"systems": "[tw.System(one, 'start', after='two'), tw.System(two, 'end')]"},
        "Change the phase of one",
    ),
    "misspelt phase": (STEPS, {"systems": "[tw.System(one, 'moove')]"}, "Did you mean 'move'?"),
    "misspelt neighbour": (
        STEPS,
        {"systems": "[tw.System(one, 'end', after='rafts.padle_and_throw')]"},
        "Did you mean 'rafts.paddle_and_throw'?",
    ),
    "missing requirement": ("", {"about": "tw.About(requires=['h2o'])"}, "add 'h2o' to `rulesets`"),
    "newer API": (
        "",
        {"about": "tw.About(api=2)", "hook_of_the_future": "[]"},
        "API version 2, and this Tidewar has version 1. Upgrade Tidewar",
    ),
    "older API": ("", {"about": "tw.About(api=0)"}, "Set api=1"),
    "missing import": ("import no_such_library", {}, "no_such_library'. Install what it needs"),
    "failing import": ("1 / 0", {}, "at mine.py, line 2: ZeroDivisionError"),
    "syntax error": ("def (", {}, "(mine.py, line 2). Mend it"),
    "exit at import": ("raise SystemExit(0)", {}, "failed to import"),
    "gap in a table": (
        "",
        {"tables": "[tw.Table('luck', int, {'die': 'd6', '1-4': 1})]"},
        "no row for 5-6",
    ),
}


@pytest.mark.parametrize(("code", "hooks", "fix"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_names_the_plugin_and_the_fix(tmp_path, cli, code, hooks, fix):
    plugin = write(tmp_path, "mine", code, **hooks)
    ran = cli("check", RAFTS.with_suffix(".toml"), "--plugin", RAFTS, "--plugin", plugin)
    assert (ran.status, ran.out) == (2, "")
    assert "mine" in ran.err
    assert fix in ran.err


@pytest.mark.parametrize(
    "hooks",
    [
        {"systems": "[tw.System(one, 'action', replaces='rafts.paddle_and_throw')]"},
        {"tables": "[tw.Table('forecast', str, {'1': 'bad'}, replaces='h2o.forecast')]"},
    ],
)
def test_two_replacements_of_one_thing_name_both_plugins(tmp_path, hooks):
    rivals = [write(tmp_path, name, STEPS, **hooks) for name in ("beta", "alpha")]
    with pytest.raises(tw.PluginError, match=r"alpha and beta both replace .* Take one of them"):
        raft_fight(*rivals, rulesets=["h2o"])


def test_two_plugins_of_one_name_are_refused(tmp_path):
    with pytest.raises(tw.PluginError, match=r"two different plugins are called 'rafts'.*Rename"):
        raft_fight(write(tmp_path, "rafts", systems="[]"))


def test_a_plugin_cannot_take_a_scenario_key_for_its_name(tmp_path):
    with pytest.raises(tw.PluginError, match="cannot be called 'sea'"):
        raft_fight(write(tmp_path, "sea", systems="[]"))


def test_an_exception_in_a_system_gives_a_command_that_replays_it(tmp_path, cli):
    code = """
    def capsize(battle):
        if battle.turn == 2:
            raise ValueError(f"rolled {battle.dice('leaky.luck').d(1000)}")
    """
    plugin = write(tmp_path, "leaky", code, systems="[tw.System(capsize, 'end')]")
    ran = cli("run", "mixed", "--plugin", plugin, "--set", "turns=9", "--battle", 4)
    assert ran.status == 1
    assert "system leaky.capsize of plugin leaky failed on turn 2" in ran.err
    assert "(leaky.py, line 5): ValueError: rolled" in ran.err
    command = shlex.split(ran.err.partition("To replay it: ")[2])
    assert "turns=9" in command
    again = cli(*command[1:])
    assert again.err[again.err.index("error:") :] == ran.err[ran.err.index("error:") :]


def test_an_exception_in_a_listener_names_the_listeners_plugin(tmp_path):
    plugin = write(tmp_path, "nosy", listeners="[tw.Listener(tw.Moved, lambda *_: 1 / 0)]")
    with pytest.raises(tw.BattleError, match=r"on turn 1, in plugin nosy \(nosy.py, line 5\)"):
        tw.run(raft_fight(plugin), seed=1)


def test_an_installed_plugin_that_is_not_in_play_changes_no_digest(tmp_path, monkeypatch, cli):
    def digests(**overrides):
        scenario = tw.load_scenario("mixed", overrides)
        return [tw.run(scenario, 7, number).digest for number in range(3)]

    before = digests()
    armour = "[tw.Modifier(tw.Hit, lambda battle, hit: setattr(hit, 'cancelled', True))]"
    install(monkeypatch, write(tmp_path, "benched_armour", modifiers=armour))
    install(monkeypatch, write(tmp_path, "benched_wreck", "1 / 0"))
    assert digests() == before
    assert digests(rulesets=["aquazone", "h2o", "benched_armour"]) != before

    listed = cli("list", "rulesets")
    assert listed.status == 0
    assert "benched_armour" in listed.out
    assert "warning: plugin benched_wreck failed to import" in listed.err
    with pytest.raises(tw.PluginError, match="benched_wreck failed to import"):
        digests(rulesets=["aquazone", "h2o", "benched_wreck"])


def test_a_plugin_installed_while_python_runs_is_found(tmp_path, monkeypatch):
    plugin = write(tmp_path, "latecomer", systems="[]")
    os.utime(tmp_path, (0, 0))
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(tw.ScenarioError, match="unknown ruleset 'latecomer'"):
        raft_fight(rulesets=["latecomer"])
    install(monkeypatch, plugin)
    assert "latecomer" in raft_fight(rulesets=["latecomer"]).document["rulesets"]


def test_a_plugin_that_only_rolls_its_own_dice_moves_no_one_elses(tmp_path):
    idle = write(tmp_path, "idle", systems="[tw.System(lambda b: b.dice('idle.x').d(6), 'start')]")
    with_it, without = (tw.load_scenario("mixed", plugins=each) for each in ([idle], []))
    assert tw.run(with_it, 7).digest == tw.run(without, 7).digest
