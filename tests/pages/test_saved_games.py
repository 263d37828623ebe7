"""A saved game is a record, and any record can be played on."""

import gc
import json
import pickle
import threading
from dataclasses import dataclass
from enum import Enum
from random import Random

import esper
import pytest

import tidewar as tw
from tests.core.games import delegated, game_of, seen, wander
from tests.pages.samples import FORMAT_1, PLUGIN, each_turn, lines, rafts, rewrite
from tidewar.records.replaying import scenario_at

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.jsonl"


def sinks_ark_on(turn):
    def act(battle):
        if battle.turn == turn:
            battle.retire(battle["Ark"], "destroyed")

    return each_turn(act)


@pytest.mark.slow
def test_a_game_played_by_hand_and_saved_at_every_step_verifies(cli, file):
    chance = Random(1)
    with game_of("mixed", sides="hydropunks", turns=3) as game:
        for step in range(12):
            wander(game, chance, 1)
            if step == 6:
                game.undo()
            game.save(file)
            with tw.load_game(file) as loaded:
                assert (seen(loaded.request), loaded.sides) == (seen(game.request), game.sides)
                assert loaded.request.given == game.request.given
    ran = cli("replay", file, "--verify")
    assert (ran.status, ran.err) == (0, "")
    assert f"To play it again: tidewar replay {file.name} --verify" in cli("replay", file).out


def test_fresh_dice_are_saved_with_the_game(file):
    with game_of("aquazone-duel") as game:
        wander(game, Random(2), 9)
        stray = game.fork(seed=5)
        for _ in range(2):
            stray.save(file)
            assert (
                delegated(tw.load_game(file)) == delegated(stray.fork()) != delegated(game.fork())
            )
            wander(stray, Random(3), 9)


@pytest.mark.slow
@pytest.mark.parametrize("turn", [None, 1, 4])
def test_a_log_resumes_at_any_turn_and_its_captains_play_the_same_battle(file, turn):
    scenario = tw.load_scenario("mixed", {"turns": 6})
    tw.record(scenario, 3).save(file)
    game = tw.load_game(file, turn)
    assert (game.turn, game.sides) == (turn or 6, ("aquanauts", "hydropunks"))
    assert delegated(game) == tw.run(scenario, 3)


def test_a_turn_past_the_end_and_a_missing_plugin_are_refused(file):
    tw.record(rafts(turns=3), 1).save(file)
    with pytest.raises(tw.InputError, match=r"has no turn 4\. It holds turns 1 to 3"):
        tw.load_game(file, 4, plugins=[PLUGIN])
    with pytest.raises(tw.InputError, match=r"unknown ruleset 'rafts'.*--plugin"):
        tw.load_game(file)


def test_a_record_verifies_whatever_its_captain_would_do_today(log, tmp_path):
    edited = tmp_path / "rafts.py"
    source, hook = PLUGIN.read_text(), "def tidewar_captains():\n"
    assert hook in source
    edited.write_text(source.replace(hook, f"{hook}    return []\n"))
    recorded = json.loads(log.read_text("utf-8").splitlines()[-1])["result"]["digest"]
    today = tw.run(tw.load_scenario(PLUGIN.with_suffix(".toml"), plugins=[edited]), 1)
    assert today.digest != recorded
    (change,) = tw.load_record(log).verify([edited])
    assert change.startswith("plugin rafts was")


def test_after_a_rule_changes_play_goes_on_from_the_last_turn_that_matches(file):
    tw.record(rafts(sinks_ark_on(5)), 1).save(file)
    today = [PLUGIN, sinks_ark_on(3)]
    assert tw.load_record(file).complete
    with pytest.raises(tw.TidewarError, match="Play can go on from turn 3"):
        tw.load_record(file).verify(today)
    with pytest.warns(UserWarning, match="no longer plays as recorded.*goes on from turn 3"):
        assert tw.load_game(file, plugins=today).turn == 3
    assert tw.load_game(file, 2, plugins=today).turn == 2
    with pytest.raises(tw.InputError, match="Choose turn 3 or an earlier one"):
        tw.load_game(file, 4, plugins=today)


@pytest.mark.parametrize("name", ["record-released.jsonl", FORMAT_1.name])
def test_a_record_from_the_first_release_opens_whole_and_plays_on_from_its_start(file, name):
    stored = FORMAT_1.with_name(name)
    assert tw.load_record(stored).complete
    with pytest.warns(UserWarning, match="only in notation.* goes on from the start"):
        game = tw.load_game(stored)
    assert game.turn == 1
    result = delegated(game)
    game.save(file)
    assert tw.load_game(file).result == result


def test_orders_keep_what_their_notation_loses_even_if_they_were_never_declared(file):
    class Flag(Enum):
        RED = 1

    class Ask(tw.Decision):
        pass

    @dataclass
    class Signal(tw.Order):
        decision = Ask
        flag: Flag
        at: tuple[float, float]
        angle: float

        def __str__(self):
            return "signal"

    heard, signal = [], Signal(Flag.RED, (1.0, 2.5), 1 / 3)

    class Signals:
        @tw.hookimpl
        def tidewar_captains():
            return [tw.Captain("tactician", {Ask: lambda *_: [signal]})]

    plugins = [Signals, each_turn(lambda battle: heard.extend(battle.ask(battle["Ark"], Ask())))]
    tw.record(rafts(*plugins, turns=1), 1).save(file)
    assert tw.load_record(file).verify([PLUGIN, *plugins]) == []
    assert heard == [signal, signal]
    assert heard[1] is not signal


@pytest.mark.parametrize("order", [{"kind": "os.system"}, {"fields": {"x": 1}}])
def test_an_order_that_cannot_be_made_ends_the_replay_there(log, order):
    data = lines(log)
    entry = next(it for it in data if it.get("turn") == 3 and it.get("answer", {}).get("orders"))
    entry["answer"]["orders"][0] |= order
    rewrite(log, data)
    with pytest.warns(UserWarning, match="the order .* goes on from turn 3"):
        assert tw.load_game(log, plugins=[PLUGIN]).turn == 3


def test_saving_works_from_any_thread_and_leaks_no_world(file):
    gc.collect()
    worlds, game = len(esper.list_worlds()), game_of("aquazone-duel")
    game.save(file)
    game.delegate()
    thread = threading.Thread(target=game.save, args=[file])
    thread.start()
    thread.join()
    assert seen(tw.load_game(file).request) == seen(game.request)
    game.delegate()
    game.save(file)
    del game
    gc.collect()
    assert len(esper.list_worlds()) == worlds


@pytest.mark.slow
def test_battles_from_a_position_start_there_in_any_process_and_are_records_too(file, tmp_path):
    scenario = tw.load_scenario("mixed", {"turns": 7})
    tw.record(scenario, 3).save(file)
    position = scenario_at(file, 4)
    with tw.Battle(scenario, 3) as played, tw.Battle(position, 1) as resumed:
        for _ in range(3):
            played.play_turn()
        assert resumed.turn == 3
        assert [it.at for it in resumed.units] == [it.at for it in played.units]
    assert tw.run(pickle.loads(pickle.dumps(position)), 1) == tw.run(position, 1)
    assert tw.run(position, 1).digest != tw.run(position, 2).digest
    assert position.replay_command(1, 0) == f"tidewar run {file} --turn 4 --seed 1 --battle 0"

    shorter, second = position.with_overrides({"turns": 6}), tmp_path / "second.jsonl"
    tw.record(shorter, 1).save(second)
    assert tw.load_record(second).verify() == []
    assert delegated(tw.load_game(second, 5)) == tw.run(shorter, 1)
    assert tw.Battle(scenario_at(second, 6), 1).turn == 5
    with pytest.raises(tw.InputError, match="cannot be changed"):
        position.with_overrides({"sea.width": 80})
