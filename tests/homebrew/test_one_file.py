"""`--plugin`, and `tidewar list systems`."""

import json
import os

import pytest

import tidewar as tw
from tests.homebrew.workshop import example, raft_fight, write
from tidewar import testing


def test_the_first_rule_carries_boats_and_not_dsvs():
    battle = testing.battle(
        plugins=[example("current")],
        west=testing.unit("aquazone.small_dsv", "Deep", at=(10, 10)),
        east=testing.unit("aquazone.small_dsv", "Afloat", at=(30, 10), layer="surface"),
    )
    battle.play_turns(2)
    assert battle["Deep"].at == (10, 10)
    assert tw.within(battle["Afloat"].at, (34, 10), 0)


@pytest.mark.slow
def test_a_plugin_is_in_play_in_worker_processes(tmp_path, cli):
    counted = "[tw.Statistic('pids', tw.BattleBegan, lambda _: {str(os.getpid()): 1})]"
    witness = write(tmp_path, "witness", "import os", statistics=counted)
    plugins = "--plugin", example("current"), "--plugin", example("gyrocopters")

    def sim(workers, *more):
        ran = cli("sim", "mixed", "-n", 60, "--seed", 3, "--workers", workers, "--json", *more)
        return json.loads(ran.out)

    shared = sim(2, *plugins, "--plugin", witness)
    assert shared["failed"] == 0
    assert shared["digest"] == sim(1, *plugins)["digest"] != sim(1)["digest"]
    assert set(shared["statistics"]["witness.pids"]) - {str(os.getpid())}


def test_an_edited_plugin_is_loaded_afresh(tmp_path):
    for inches in (1, 2):
        code = f"class Tide(tw.Settings):\n    inches: int = {inches}\n"
        said = "[tw.System(lambda b: b.say(str(b.options(Tide).inches)), 'start')]"
        scenario = raft_fight(write(tmp_path, "tide", code, options="Tide", systems=said))
        assert tw.Told(str(inches)) in testing.TestBattle(scenario).play_turn()


def test_list_systems_shows_the_order_that_is_played_and_each_owner(tmp_path, cli):
    code = """
    def zulu(battle): battle.say("zulu")
    def alpha(battle): battle.say("alpha")
    def becalm(battle): battle.say("becalm")
    """
    systems = """[
        tw.System(alpha, 'action', after='zulu'),
        tw.System(zulu, 'action', after=['h2o.activate_ships', 'absent.system']),
        tw.System(becalm, 'action', replaces='h2o.activate_ships'),
    ]"""
    plugin = write(tmp_path, "extra", code, systems=systems)
    rows = json.loads(cli("list", "systems", "mixed", "--plugin", plugin, "--json").out)
    action = [(row["name"], row["owner"]) for row in rows if row["phase"] == "action"]
    assert action[:5] == [
        ("aquazone.launch_missiles", "aquazone"),
        ("tidewar.launches_done", "tidewar"),
        ("h2o.activate_ships", "extra"),
        ("extra.zulu", "extra"),
        ("extra.alpha", "extra"),
    ]
    played = testing.TestBattle(tw.load_scenario("mixed", plugins=[plugin])).play_turn()
    told = [event.text for event in played if isinstance(event, tw.Told)]
    assert told[-3:] == ["becalm", "zulu", "alpha"]
    assert "h2o." not in cli("list", "systems", "aquazone-duel").out
