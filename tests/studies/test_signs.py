"""`sim`'s line about captains: it names what never happened, and is otherwise silent."""

import json
from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.studies.helpers import RAFTS, rafts

IDLE = {"sides.*.units": ["raft"], "sides.east.captain": "idle"}
DUEL = {"sides.*.units": ["aquazone.small_dsv"], "turns": 3}


def test_an_ordinary_fight_has_no_signs(cli):
    assert tw.simulate(rafts(), 20, 1).signs is None
    assert "tidewar audit" not in cli("sim", *RAFTS, "-n", 20, "--seed", 1).out


def test_an_idle_side_never_wins_fights_or_moves():
    scenario = rafts(IDLE)
    (raft,) = (unit.name for unit in scenario.units if unit.side == "east")
    signs = tw.simulate(scenario, 20, 1).signs
    assert signs.never_won == ("east",)
    assert signs.never_fought == signs.never_moved == (raft,)
    assert signs.never_ordered == ()


def test_a_few_battles_are_no_sign():
    assert tw.simulate(rafts(IDLE), 19, 1).signs is None


def test_an_unarmed_unit_is_not_expected_to_fight():
    assert not tw.simulate(rafts(IDLE | {"sides.east.units.*.throw": 0}), 20, 1).signs.never_fought


@pytest.mark.parametrize(
    ("change", "still"), [({}, True), ({"thrust": 0}, False), ({"orders": ["+0"]}, False)]
)
def test_a_unit_that_cannot_move_or_follows_a_script_is_not_its_captains_doing(change, still):
    buoy = {"type": "aquazone.small_dsv", "name": "Buoy", "speed": 0, **change}
    changes = DUEL | {"sides.dsec.units": [buoy], "sides.dsec.captain": "idle"}
    signs = tw.simulate(tw.load_scenario("aquazone-duel", changes), 20, 1).signs
    assert ("Buoy" in signs.never_moved) == still


@pytest.mark.parametrize("sounded_in", [None, 13])
def test_a_homebrew_order_is_named_unless_some_battle_has_it(sounded_in):
    @dataclass
    class Signal(tw.Decision):
        now: bool

    @dataclass
    class Horn(tw.Order):
        decision, pattern, example = Signal, "horn", "horn"

    def signal(battle):
        for unit in battle.units:
            battle.ask(unit, Signal(battle.number == sounded_in))

    class Horns:
        @staticmethod
        @tw.hookimpl
        def tidewar_orders():
            return [Horn]

        @staticmethod
        @tw.hookimpl
        def tidewar_systems():
            return [tw.System(signal, "start")]

        @staticmethod
        @tw.hookimpl
        def tidewar_captains():
            return [tw.Captain("tactician", {Signal: lambda _, __, it: [Horn()] * it.now})]

    study = tw.simulate(tw.load_scenario("aquazone-duel", DUEL, [Horns]), 20, 1)
    assert not study.failures
    signs = study.signs
    assert (signs.never_ordered if signs else ()) == (() if sounded_in else ("horn",))


def test_the_line_is_the_same_from_workers_and_from_a_stored_study(cli, tmp_path):
    sim = ["sim", *RAFTS, "--set", "sides.east.captain=idle", "-n", 20, "--seed", 1]
    played = cli(*sim, "--workers", 2, "--out", tmp_path / "s.db").out.splitlines()[2]
    assert played.startswith("The captains may have decided this: east never won; ")
    assert played.endswith(json.loads(cli(*sim, "--json").out)["signs"]["command"])
    assert "To find out: tidewar audit " in played
    assert cli("report", tmp_path / "s.db").out.splitlines()[2] == played
