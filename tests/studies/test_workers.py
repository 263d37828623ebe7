"""Worker processes: starting, dying, and being left behind."""

import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest

import tidewar as tw
from tests.studies.helpers import COIN, coin, python, started, wait_for
from tidewar.studies.jobs import Row
from tidewar.studies.workers.runners import BATCHES_AHEAD, MOST_IN_A_BATCH, ParallelRunner, Played

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def players(folder):
    return [int(file.name) for file in folder.iterdir() if file.name.isdigit()]


def test_totals_are_the_same_to_the_last_bit_for_any_workers(tmp_path):
    scenario = coin(calm=0.1, register_in=str(tmp_path))
    assert tw.simulate(scenario, 700, 3, workers=1) == tw.simulate(scenario, 700, 3, workers=3)
    assert [pid for pid in players(tmp_path) if is_running(pid)] == [os.getpid()]
    assert len(players(tmp_path)) == 4


def test_a_dead_worker_loses_no_battle(tmp_path):
    scenario = coin(trouble="die", troubled=[150], once=str(tmp_path / "died"))
    study = tw.simulate(scenario, 300, 3, workers=2)
    assert (tmp_path / "died").exists()
    assert (study.failed, study.digest) == (0, tw.simulate(coin(), 300, 3, workers=1).digest)


def test_a_battle_that_kills_every_worker_fails_alone():
    study = tw.simulate(coin(trouble="die", troubled=[3]), 8, 3, workers=2)
    assert study.digest == tw.simulate(coin(troubled=[3]), 8, 3, workers=1).digest
    assert "worker process died" in study.failures[0].error


class Unruly(ParallelRunner):
    """Returns batches in any order, loses some, and sits on the first for as long as it can."""

    capacity = 4

    def __init__(self):
        self.out, self.sent, self.dice = [], [], Random(1)

    def send(self, batch):
        self.out.append(batch)
        self.sent.append(batch)
        assert len(self.out) <= self.capacity

    def receive(self):
        batch = self.dice.choice([each for each in self.out if each.start] or self.out)
        self.out.remove(batch)
        if len(batch) > 1 and self.dice.random() < 0.02:
            return Played(batch, None)
        return Played(batch, [Row(turns=place) for place in batch], len(batch) / 1000)


def test_rows_come_in_order_from_batches_of_a_sensible_size_and_few_wait():
    runner = Unruly()
    rows = runner.play(0, 50_000)
    assert next(rows).turns == 0
    assert max(batch.stop for batch in runner.sent) < (BATCHES_AHEAD + 2) * 4 * MOST_IN_A_BATCH
    assert [row.turns for row in rows] == list(range(1, 50_000))
    assert sorted(map(len, runner.sent))[len(runner.sent) // 2] in (99, 100)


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


@posix_only
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_no_worker_is_left_behind_even_in_the_middle_of_a_battle(tmp_path, stop):
    slow = ["--set", "coin.nap=100", "--set", f"coin.register_in={tmp_path}", "--workers", 2]
    with started("-m", "tidewar", "sim", *COIN, *slow) as study:
        wait_for(lambda: len(players(tmp_path)) == 2)
        if stop == "kill":
            study.kill()
        else:
            os.killpg(study.pid, signal.SIGINT)
            assert "Traceback" not in study.communicate(timeout=30)[1]
            assert study.returncode == 130
        wait_for(lambda: not any(map(is_running, players(tmp_path))), 20)
