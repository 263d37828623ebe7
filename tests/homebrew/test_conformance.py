"""Each faulty plugin fails the conformance check, and is told why."""

import builtins
import json
import shlex

import pytest

import tidewar as tw
from tests.homebrew.workshop import RAFTS, install, raft_fight, write
from tidewar import testing
from tidewar.rulebook import discovery
from tidewar.testing.variants import arrange

RULE = "[tw.System(rule, 'end')]"
FAULTY = {
    "global random": (
        "import random\ndef rule(battle): random.choice('ab')",
        "global random",
        "was used: see random in plugin faulty (faulty.py). Roll with battle.dice",
    ),
    "a function of global random": (
        "from random import shuffle\ndef rule(battle): shuffle([1, 2])",
        "global random",
        "was used: see shuffle in plugin faulty (faulty.py).",
    ),
    "a leak that shows only once": (
        """
        SURPRISED = set()
        def rule(battle):
            if "west" not in SURPRISED:
                SURPRISED.add("west")
                battle.hit(tw.Hit(None, battle.units[0], 1))
        """,
        "leaked state",
        "These changed during play: SURPRISED in plugin faulty",
    ),
    "state that is reset for each battle": (
        """
        class Tide:
            height = 0
        def rule(battle):
            Tide.height = 0 if battle.turn == 1 else Tide.height + 1
            battle.say(f"tide {Tide.height}")
        """,
        "leaked state",
        "turn about with another: they part on turn 3, in system faulty.rule of plugin faulty",
    ),
    "a roll at import": (
        "import random\nLUCK = random.random()\ndef rule(battle): battle.say(str(LUCK))",
        "repeatability",
        "Roll nothing at import",
    ),
    "set order": (
        "def rule(battle): battle.say(''.join(set('abcdefghijklmnop')))",
        "hash order",
        "Sort a set",
    ),
    "harm only when watched": (
        """
        def rule(battle):
            if battle.observes(tw.Told):
                battle.hit(tw.Hit(None, battle.units[0], 1))
        """,
        "observers",
        "went differently when watched",
    ),
    "state that cannot be copied": (
        """
        class Tide:
            def __init__(self): self.heights = (n for n in range(99))
        def rule(battle): next(battle.state(Tide).heights)
        """,
        "fork",
        "Tide.heights",
    ),
    "state that a fork leaves behind": (
        """
        import weakref
        TIDES = weakref.WeakKeyDictionary()
        def rule(battle):
            TIDES[battle] = TIDES.get(battle, 0) + 1
            battle.say(f"tide {TIDES[battle]}")
        """,
        "fork",
        "when forked: they part on turn 2, in system faulty.rule of plugin faulty: 'tide 2'",
    ),
    "a loop": (
        "def rule(battle):\n    while True: pass",
        "endless",
        "in system faulty.rule of plugin faulty, in plugin faulty (faulty.py, line 3)",
    ),
    "a missile that is never spent": (
        """
        class Dud(tw.UnitType):
            kind = "ordnance"
        def rule(battle):
            if battle.turn == 1:
                battle.spawn(Dud(), (5, 5)).position.speed = 1
                battle.retire(battle.units[0], "destroyed")
        """,
        "endless",
        "still waiting for dud 1",
    ),
    "false progress": (
        "def rule(battle): battle.progress()",
        "endless",
        "Call battle.progress() only for a real advance",
    ),
    "an exit": ("import os\ndef rule(battle): os._exit(3)", "crash", "stopped with status 3"),
}


@pytest.fixture
def alone(monkeypatch):
    """No other ruleset is installed, which makes the check much quicker."""
    monkeypatch.setattr(discovery, "installed", dict)


def only_fault(scenario, **limits):
    report = testing.check_conformance(scenario, battles=1, **limits)
    assert not report.passed
    (fault,) = report.faults
    return fault


@pytest.mark.slow
@pytest.mark.parametrize(("code", "check", "message"), FAULTY.values(), ids=FAULTY)
def test_a_faulty_plugin_fails(tmp_path, alone, code, check, message):
    scenario = raft_fight(write(tmp_path, "faulty", code, systems=RULE))
    fault = only_fault(scenario, turn_seconds=0.3 if "while" in code else 20)
    assert fault.check == check
    assert message in fault.message


@pytest.mark.slow
def test_dependence_on_load_order_fails(tmp_path, alone):
    code = """
    import builtins
    vars(builtins).setdefault("first_aboard", "{}")
    def rule(battle): battle.say(first_aboard)
    """
    plugins = [write(tmp_path, it, code.format(it), systems=RULE) for it in ("ant", "bee")]
    try:
        fault = only_fault(raft_fight(*plugins))
    finally:
        del builtins.first_aboard
    assert fault.check == "load order"
    assert "in system ant.rule of plugin ant: 'ant' against 'bee'" in fault.message


@pytest.mark.slow
def test_a_plugin_that_fails_only_on_strangers_is_caught_and_replayed(tmp_path, cli):
    code = "def rule(battle): [unit.type.logs for unit in battle.units]"
    plugins = "--plugin", RAFTS, "--plugin", write(tmp_path, "insular", code, systems=RULE)
    ran = cli("check", RAFTS.with_suffix(".toml"), *plugins, "--conformance", "--seed", 5, "--json")
    assert ran.status == 1
    report = json.loads(ran.out)["conformance"]
    (fault,) = report["faults"]
    assert (report["seed"], fault["check"], fault["bout"]) == (5, "crash", "against aquazone")
    again = cli(*shlex.split(fault["message"].partition("To replay it: tidewar ")[2]))
    assert "'Dsv' object has no attribute 'logs'" in again.err


@pytest.mark.slow
def test_other_peoples_faults_do_not_fail_a_correct_plugin(tmp_path, monkeypatch, cli):
    code = "import random\ndef rule(battle): random.random()"
    types = "{'punt': tw.UnitType()}"
    install(monkeypatch, write(tmp_path, "guest_gambler", code, systems=RULE, unit_types=types))
    install(monkeypatch, write(tmp_path, "guest_wreck", "1 / 0"))
    guests = {name: it for name, it in discovery.installed().items() if name.startswith("guest_")}
    monkeypatch.setattr(discovery, "installed", lambda: guests)
    ran = cli("check", RAFTS.with_suffix(".toml"), "--plugin", RAFTS, "--conformance")
    assert ran.status == 0
    assert "Conformance passed" in ran.out
    assert "against guest_gambler is left out: that ruleset fails the check alone" in ran.out
    assert "against guest_wreck is left out: plugin guest_wreck failed to import" in ran.out


@pytest.mark.slow
def test_a_cache_and_an_objective_that_scores_every_turn_are_no_faults(tmp_path, alone):
    code = """
    SQUARES = {}
    def rule(battle):
        print("chatter")
        battle.say(str(SQUARES.setdefault(battle.turn, battle.turn**2)))
    class Hill(tw.Objective):
        def judge(self, battle): battle.progress()
    """
    plugin = write(tmp_path, "fair", code, systems=RULE, objectives="{'hill': Hill}")
    report = testing.check_conformance(raft_fight(plugin, objectives={"fair": {"hill": {}}}))
    assert report.faults == ()


@pytest.mark.slow
def test_orders_that_were_never_given_are_named(tmp_path, alone):
    code = """
    from dataclasses import dataclass
    class Asked(tw.Decision): pass
    class Unasked(tw.Decision): pass
    @dataclass
    class Wave(tw.Order):
        decision, pattern, example = Asked, "wave", "wave"
    @dataclass
    class Wink(tw.Order):
        decision, pattern, example = Unasked, "wink", "wink"
    def rule(battle): [battle.ask(unit, Asked()) for unit in battle.units]
    """
    plugin = write(tmp_path, "signals", code, systems=RULE, orders="[Wave, Wink]")
    report = testing.check_conformance(raft_fight(plugin), battles=1)
    assert report.passed
    assert "orders of signals that were never given, so not checked: 'wink'" in report.notes


def test_guests_join_a_scenario_whose_objective_is_for_two_sides():
    bouts, _, notes = arrange(tw.load_scenario("escort"))
    assert (len(bouts["against h2o"].sides), notes) == (3, [])
    assert bouts["as written"].objectives


def test_a_plugin_with_no_file_is_refused():
    scenario = raft_fight(type("Loose", (), {"tidewar_about": tw.hookimpl(lambda: tw.About("?"))}))
    with pytest.raises(tw.InputError, match="Put it in a file"):
        testing.check_conformance(scenario)


def test_a_seed_without_conformance_is_refused(cli):
    assert cli("check", "mixed", "--seed", 1).status == 2
