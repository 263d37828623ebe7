"""Worker processes: starting, dying, and being left behind."""

import importlib.util
import json
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random
from time import monotonic

import psutil
import pytest

import tidewar as tw
from tests.studies.helpers import COIN, coin, python, started, wait_for
from tidewar.studies.jobs import Row
from tidewar.studies.workers import pool, process
from tidewar.studies.workers.executors import (
    BATCHES_AHEAD,
    MOST_IN_A_BATCH,
    ParallelExecutor,
    Played,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def players(folder):
    return [int(file.name) for file in folder.iterdir() if file.name.isdigit()]


@pytest.fixture(params=["fork", "spawn"])
def start_method(request, monkeypatch):
    """Spawn is how workers start on macOS and Windows, and in notebooks."""
    if request.param == "fork" and sys.platform != "linux":
        pytest.skip("workers are forked only on Linux")
    monkeypatch.setattr(process, "can_fork", lambda: request.param == "fork")
    return request.param


@pytest.mark.slow
def test_totals_are_the_same_to_the_last_bit_for_any_workers(tmp_path, start_method):
    scenario = coin(calm=0.1, register_in=str(tmp_path))
    assert tw.simulate(scenario, 700, 3, workers=1) == tw.simulate(scenario, 700, 3, workers=3)
    assert [pid for pid in players(tmp_path) if is_running(pid)] == [os.getpid()]
    assert len(players(tmp_path)) == 4


def test_a_dead_worker_loses_no_battle(tmp_path):
    scenario = coin(trouble="die", troubled=[150], once=str(tmp_path / "died"))
    study = tw.simulate(scenario, 300, 3, workers=2)
    assert (tmp_path / "died").exists()
    assert (study.failed, study.digest) == (0, tw.simulate(coin(), 300, 3, workers=1).digest)


def test_a_battle_that_kills_every_worker_fails_alone_after_three_tries(tmp_path):
    scenario = coin(trouble="die", troubled=[150], register_in=str(tmp_path))
    study = tw.simulate(scenario, 300, 3, workers=2)
    assert study.digest == tw.simulate(coin(troubled=[150]), 300, 3, workers=1).digest
    assert "worker process died" in study.failures[0].error
    assert len(list(tmp_path.glob("death*"))) == 3


@pytest.mark.slow
def test_the_built_in_rules_give_one_study_however_workers_start(start_method):
    assert tw.simulate("mixed", 6, 9, workers=2) == tw.simulate("mixed", 6, 9, workers=1)


@pytest.mark.parametrize("change", ["variable", "file"])
def test_a_module_is_played_as_it_stands_in_the_caller(tmp_path, start_method, change):
    file = tmp_path / "coin.py"
    file.write_text(COIN[2].read_text().replace("+= 3", "+= DAMAGE") + "\nDAMAGE = 3\n")
    spec = importlib.util.spec_from_file_location("coin", file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if change == "variable":
        module.DAMAGE = 40
    else:
        file.write_text(file.read_text().replace("DAMAGE = 3", "DAMAGE = 500"))
    scenario = tw.load_scenario(COIN[0], {"coin.register_in": str(tmp_path)}, [module])
    for cell in tw.sweep(scenario, {"coin.bias": [0, 1e-9]}, 10, workers=2).cells:
        assert cell.study.units["heads token 1"].damage_taken == module.DAMAGE
    assert (players(tmp_path) == [os.getpid()]) == (start_method == "spawn")


def test_a_submodule_edited_within_the_second_is_not_played_from_old_bytecode(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    package = tmp_path / "tidewar_coin"
    package.mkdir()
    (package / "__init__.py").write_text("from .rules import *")
    for damage in (4, 5):
        (package / "rules.py").write_text(COIN[2].read_text().replace("+= 3", f"+= {damage}"))
        os.utime(package / "rules.py", (1e9, 1e9))
        scenario = tw.load_scenario(COIN[0], {"coin.bias": 0}, [package])
        assert tw.run(scenario).units["heads token 1"].damage_taken == damage


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_a_looping_plugin_ends_the_study_and_is_named(cli, tmp_path, monkeypatch, workers):
    monkeypatch.setenv("TIDEWAR_TURN_SECONDS", "1")
    loop = ["--set=coin.trouble=loop", "--set=coin.troubled=[6]", "--out", tmp_path / "s.db"]
    ran = cli("sim", *COIN, *loop, "--seed", 3, "-n", 20, "--workers", workers)
    assert ran.status == 1
    assert "battle 6 of seed 3 spent over 1 s in one turn, in plugin coin (coin.py, line" in ran.err
    assert "--seed 3 --battle 6" in ran.err
    assert tw.load_study(tmp_path / "s.db").battles == 6


@pytest.mark.slow
def test_a_long_battle_of_short_turns_is_not_taken_for_a_loop(monkeypatch):
    monkeypatch.setenv("TIDEWAR_TURN_SECONDS", "1")
    study = tw.simulate(coin({"turns": 10, "stalemate_turns": 0}, calm=1, nap=0.2), 1, workers=1)
    assert study.lengths == {10: 1}


@pytest.mark.slow
def test_what_a_plugin_prints_in_a_worker_stays_out_of_the_json(tmp_path):
    (tmp_path / "coin.py").write_text(
        f"{COIN[2].read_text()}\nprint('loaded')".replace(
            "    if coin.nap:", "    print('toss')\n    if coin.nap:"
        )
    )
    script = (
        "import multiprocessing as m, tidewar.cli.main as c; m.set_start_method('spawn'); c.main()"
    )
    words = ["sim", COIN[0], "--plugin", tmp_path / "coin.py", "-n", 4, "--workers", 2, "--json"]
    _, out, err = python("-c", script, *words)
    assert (json.loads(out)["battles"], err.count("toss")) == (4, 4)


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert pool.Pool(128).capacity < 63


class Unruly(ParallelExecutor):
    """Returns batches in any order, loses some, and sits on the first for as long as it can."""

    capacity = 4
    load = close = None

    def __init__(self):
        self.out, self.sent, self.dice = [], [], Random(1)

    def send(self, batch):
        self.out.append(batch)
        self.sent.append(batch)
        assert len(self.out) <= self.capacity

    def receive(self):
        batch = self.dice.choice([each for each in self.out if each.start] or self.out)
        self.out.remove(batch)
        if len(batch) > 1 and self.dice.random() < 0.002:
            return Played(batch, None)
        return Played(batch, [Row(turns=place) for place in batch], len(batch) / 1000)


def test_rows_come_in_order_from_batches_of_a_sensible_size_and_few_wait():
    executor = Unruly()
    rows = executor.play(0, 50_000)
    assert next(rows).turns == 0
    assert max(batch.stop for batch in executor.sent) < (BATCHES_AHEAD + 2) * 4 * MOST_IN_A_BATCH
    assert [row.turns for row in rows] == list(range(1, 50_000))
    assert sorted(map(len, executor.sent))[len(executor.sent) // 2] in (99, 100)


@pytest.mark.slow
def test_a_script_with_no_main_guard_runs_once_under_spawn(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, sys, tidewar\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print('start')\n"
        "changes = {'coin.register_in': sys.argv[3]}\n"
        "scenario = tidewar.load_scenario(sys.argv[1], changes, [sys.argv[2]])\n"
        "print(tidewar.simulate(scenario, 40, 3, workers=2).digest)\n"
    )
    digest = tw.simulate(coin(), 40, 3, workers=1).digest
    assert python(script, COIN[0], COIN[2], tmp_path) == (0, f"start\n{digest}\n", "")
    assert len(players(tmp_path)) == 2


@pytest.mark.slow
def test_a_spawned_worker_does_not_take_a_file_in_the_folder_for_a_library(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.setattr(process, "can_fork", lambda: False)
    assert tw.simulate(coin(), 4, 3, workers=2) == tw.simulate(coin(), 4, 3, workers=1)
    assert "PYTHONSAFEPATH" not in os.environ


@pytest.mark.slow
@posix_only
def test_a_turn_that_sleeps_is_stopped_too(monkeypatch):
    monkeypatch.setenv("TIDEWAR_TURN_SECONDS", "1")
    began, handler = monotonic(), signal.getsignal(signal.SIGURG)
    with pytest.raises(tw.BattleError, match=r"in one turn, in plugin coin \(coin.py"):
        tw.simulate(coin(nap=40), 1, workers=1)
    assert monotonic() - began < 40
    assert signal.getsignal(signal.SIGURG) == handler


@pytest.mark.slow
def test_a_loop_is_stopped_in_a_study_that_a_thread_runs(monkeypatch):
    monkeypatch.setenv("TIDEWAR_TURN_SECONDS", "1")
    with ThreadPoolExecutor() as threads, pytest.raises(tw.BattleError, match="in one turn"):
        threads.submit(tw.simulate, coin(trouble="loop", troubled=[0]), 1, workers=1).result()


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_the_start_method_that_a_lock_sets_from_python_3_14_still_lets_workers_fork(monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    for method, forks in [("forkserver", True), ("spawn", False)]:
        monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none, it=method: it)
        assert process.can_fork() == forks


@pytest.mark.slow
def test_a_study_leaves_the_start_method_for_its_caller_to_choose():
    script = (
        "import multiprocessing, threading, tidewar\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "tidewar.simulate('aquazone-duel', 2, workers=2)\n"
        "multiprocessing.set_start_method('spawn')\n"
    )
    assert python("-c", script) == (0, "", "")


def test_a_study_can_be_run_from_a_thread():
    with ThreadPoolExecutor() as threads:
        study = threads.submit(tw.simulate, coin(), 40, 3, workers=2).result()
    assert study == tw.simulate(coin(), 40, 3, workers=1)


def test_a_plugin_given_as_a_class_is_played_in_this_process():
    seen = []

    class Lookout:
        @staticmethod
        @tw.hookimpl
        def tidewar_listeners():
            return [tw.Listener(tw.BattleEnded, lambda battle, _: seen.append(battle.number))]

    tw.simulate(tw.load_scenario(COIN[0], plugins=[COIN[2], Lookout]), 5, workers=2)
    assert seen == [0, 1, 2, 3, 4]


def test_a_plugin_keeps_the_name_that_its_project_gives_it(tmp_path):
    shutil.copy(COIN[2], tmp_path / "penny.py")
    (tmp_path / "pyproject.toml").write_text("[project.entry-points.tidewar]\ncoin = 'penny'")
    study = tw.simulate(tw.load_scenario(COIN[0], plugins=[tmp_path]), 10, 3, workers=2)
    assert study.digest == tw.simulate(coin(), 10, 3, workers=1).digest


def test_a_plugin_edited_after_loading_is_not_mixed_in(tmp_path):
    plugin = tmp_path / "coin.py"
    shutil.copy(COIN[2], plugin)
    scenario = tw.load_scenario(COIN[0], plugins=[plugin])
    plugin.write_text(plugin.read_text().replace("+= 3", "+= 4"))
    with pytest.raises(tw.InputError, match="plugin coin is different"):
        tw.simulate(scenario, 10, workers=2)
    unchanged = tw.compare(scenario, {"name": "Again"}, 10, seed=1, workers=1)
    edited = tw.simulate(tw.load_scenario(COIN[0], plugins=[plugin]), 10, seed=1, workers=1)
    assert unchanged.base.digest == unchanged.variant.digest != edited.digest


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    ("command", "stop"),
    [
        ("sim", "ctrl-c"),
        ("sim", "kill"),
        ("review", "ctrl-c"),
        ("balance coin.bias=1..9 coin.tide=1..9", "ctrl-c"),
        ("fleet --side heads", "ctrl-c"),
    ],
)
def test_no_worker_is_left_behind_even_in_the_middle_of_a_battle(tmp_path, command, stop):
    slow = ["--set", "coin.nap=100", "--set", f"coin.register_in={tmp_path}", "--workers", 2]
    name, *words = command.split()
    with started("-m", "tidewar", name, *COIN, *words, *slow) as study:
        wait_for(lambda: len(players(tmp_path)) == 2)
        if stop == "kill":
            study.kill()
        else:
            os.killpg(study.pid, signal.SIGINT)
            assert "Traceback" not in study.communicate(timeout=30)[1]
            assert study.returncode == 130
        wait_for(lambda: not any(map(is_running, players(tmp_path))), 20)
