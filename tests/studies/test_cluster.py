"""A real Dask scheduler and workers, on loopback."""

import json
import logging
import os
import pickle
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, RAFTS, coin, rafts, scales, started, wait_for
from tidewar.studies.jobs import Job
from tidewar.studies.workers import cluster
from tidewar.studies.workers.dask_tasks import RemoteJob

distributed = pytest.importorskip("distributed")
QUIET = {"stdout": DEVNULL, "stderr": DEVNULL}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def scheduler(folder):
    file = folder / "scheduler.json"
    words = ["-m", "dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file]
    with started(*words, **QUIET) as process:
        wait_for(lambda: file.exists() and file.read_text().strip().endswith("}"))
        yield process, json.loads(file.read_text())["address"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with scheduler(tmp_path_factory.mktemp("dask")) as (_, address):
        yield address


@contextmanager
def workers(address, number, folder, **env):
    words = ["-m", "dask", "worker", address, *LOOPBACK, "--no-nanny", "--nthreads", 1]
    options = {"cwd": folder, "env": {**os.environ, **env}, **QUIET}
    with ExitStack() as stack:
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        wait_for(lambda: not client.nthreads())
        processes = [
            stack.enter_context(started(*words, "--local-directory", folder, **options))
            for _ in range(number)
        ]
        wait_for(lambda: len(client.nthreads()) == number)
        yield processes


def test_a_cluster_that_loses_a_worker_gives_the_local_digest(address, tmp_path):
    plugin, out, register = tmp_path / "mine/coin.py", tmp_path / "s.db", tmp_path / "register"
    plugin.parent.mkdir()
    register.mkdir()
    shutil.copy(COIN[2], plugin)
    words = ["sim", COIN[0], "--plugin", plugin, "-n", 500, "--seed", 3, "--out", out, "--json"]
    words += ["--set=coin.nap=0.01", f"--set=coin.register_in={register}", "--cluster", address]
    with workers(address, 2, tmp_path) as (victim, _), started("-m", "tidewar", *words) as study:
        wait_for(lambda: len(list(register.iterdir())) == 2 and tw.load_study(out).battles)
        victim.kill()
        assert tw.load_study(out).battles < 500
        printed, errors = study.communicate(timeout=120)
        assert (study.returncode, errors) == (0, "")
        assert json.loads(printed)["digest"] == tw.simulate(coin(), 500, 3, workers=1).digest
        assert_plays_shipped_code(address, tmp_path)


def test_each_search_gives_the_local_answer(address, tmp_path):
    searches = [
        partial(tw.price, scales(), "stone", "pound", 30),
        partial(tw.balance, coin(bias=4), "coin.bias", 0.5, 4, battles=4),
        partial(tw.balance, coin(bias=4), {"coin.bias": "1..4", "coin.tide": [1, 2]}, battles=4),
        partial(tw.fleet, scales(), "left", budget=200, battles=4),
    ]
    with workers(address, 2, tmp_path):
        for search in searches:
            assert search(seed=1, cluster=address) == search(seed=1, workers=1)


def assert_plays_shipped_code(address, folder):
    """A package that imports itself reaches the worker, and so does an edit to it."""
    package = folder / "mine/tidewar_coin"
    package.mkdir()
    (package / "__init__.py").write_text(
        "from tidewar_coin.rules import *\n"
        "@tw.hookimpl\n"
        "def tidewar_statistics():\n"
        "    return [tw.Statistic('home', Tossed, lambda _: {__file__: 1})]\n"
    )
    for damage in (4, 55):
        (package / "rules.py").write_text(COIN[2].read_text().replace("+= 3", f"+= {damage}"))
        scenario = tw.load_scenario(COIN[0], plugins=[package])
        (cell,) = tw.sweep(scenario, {"coin.bias": [0]}, 10, cluster=address).cells
        assert cell.study.units["heads token 1"].damage_taken == damage
        (home,) = cell.study.statistics["coin.home"].means
        assert not Path(home).is_relative_to(package)


def test_a_position_and_its_audit_and_review_reach_a_cluster_without_its_record(address, tmp_path):
    tw.record(rafts(), 1).save(tmp_path / "battle.jsonl")
    position = tw.scenario_at(tmp_path / "battle.jsonl", 2, [RAFTS[2]])
    (tmp_path / "battle.jsonl").unlink()
    with workers(address, 1, tmp_path):
        assert tw.simulate(position, 9, 3, cluster=address) == tw.simulate(
            position, 9, 3, workers=1
        )
        there, here = (tw.audit(position, 2, 3, effort=9, cluster=it) for it in (address, None))
        assert there == here
        assert tw.review(position, 3, 3, cluster=address) == tw.review(position, 3, 3, workers=1)


def test_studies_share_a_cluster_and_a_deadly_battle_spares_it(address, tmp_path):
    """Two plugins have one name, and each imports its own damage in mid-battle."""
    scenarios = []
    for damage in (4, 55):
        package = tmp_path / str(damage) / "tidewar_coin"
        package.mkdir(parents=True)
        late = "from .late import DAMAGE; unit.damage_taken += DAMAGE"
        (package / "__init__.py").write_text(
            COIN[2].read_text().replace("unit.damage_taken += 3", late)
        )
        (package / "late.py").write_text(f"DAMAGE = {damage}")
        scenarios.append(tw.load_scenario(COIN[0], {"coin.bias": 0, "coin.nap": 0.02}, [package]))
    deadly = coin(trouble="die", troubled=[50], register_in=str(tmp_path))
    with workers(address, 1, tmp_path) as (worker,), ThreadPoolExecutor() as threads:
        both = threads.map(lambda it: tw.simulate(it, 40, cluster=address), scenarios)
        assert [study.units["heads token 1"].damage_taken for study in both] == [4, 55]
        study = tw.simulate(deadly, 80, 3, cluster=address)
        assert worker.poll() is None
    assert (study.failed, study.failures[0].battle) == (1, 50)
    assert len(list(tmp_path.glob("death*"))) == 3


def test_a_job_travels_with_no_path_objects():
    remote = RemoteJob.of(Job((coin(),), 1))
    assert type(COIN[0]).__name__.encode() not in pickle.dumps(remote)
    assert remote.packed.unpack().play(0) == Job((coin(),), 1).play(0)


def test_a_worker_with_other_rules_is_refused(cli, address, tmp_path):
    import tidewar_aquazone

    edited = tmp_path / "edited/tidewar_aquazone"
    shutil.copytree(Path(tidewar_aquazone.__file__).parent, edited)
    with open(edited / "__init__.py", "a") as file:
        file.write("# edited\n")
    with workers(address, 1, tmp_path, PYTHONPATH=str(edited.parent)):
        ran = cli("sim", "aquazone-duel", "--cluster", address, "--out", tmp_path / "s.db")
    assert ran.status == 2
    assert "its copy of plugin aquazone is different" in ran.err
    assert not (tmp_path / "s.db").exists()


def test_a_lost_scheduler_ends_the_study_with_its_battles_saved(tmp_path):
    out, register = tmp_path / "s.db", tmp_path / "register"
    register.mkdir()
    words = ["sim", *COIN, "--set=coin.nap=0.1", f"--set=coin.register_in={register}", "--out", out]
    with (
        scheduler(tmp_path) as (victim, address),
        workers(address, 1, tmp_path),
        started("-m", "tidewar", *words, "--cluster", address) as study,
    ):
        wait_for(lambda: any(register.iterdir()) and tw.load_study(out).battles)
        victim.kill()
        assert study.communicate(timeout=120)[1] == f"error: lost the scheduler at {address}.\n"
    assert study.returncode == 1
    assert tw.load_study(out).battles


def test_a_scheduler_with_no_workers_does_not_hang(cli, address, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with workers(address, 0, tmp_path):
        ran = cli("sim", *COIN, "--cluster", address)
    assert ran.status == 1
    assert f"dask worker {address}" in ran.err


def test_no_scheduler_there(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        ran = cli("sim", *COIN, "--cluster", f"tcp://127.0.0.1:{held.getsockname()[1]}")
    assert ran.status == 2
    assert "no Dask scheduler answers" in ran.err
    assert "HOST:PORT" in cli("sim", *COIN, "--cluster", "").err


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("sim", *COIN, "--cluster", "127.0.0.1:1")
    assert ran.status == 2
    assert "[cluster]" in ran.err


def test_dasks_own_warnings_are_held_back_only_during_a_study(address, caplog):
    log = logging.getLogger("distributed.client")
    log.addHandler(caplog.handler)
    try:
        with closing(cluster.Cluster(address)):
            log.warning("during")
        log.warning("after")
    finally:
        log.removeHandler(caplog.handler)
    assert {"during", "after"} & set(caplog.messages) == {"after"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "told"), [("python", "Python 3.1"), ("distributed", "Dask 3.1")]
)
def test_another_python_or_dask_is_named(cli, address, tmp_path, monkeypatch, package, told):
    def ours(*_, real=distributed.versions.get_versions, **__):
        found = real()
        return {**found, "packages": {**found["packages"], package: "3.1"}}

    with workers(address, 1, tmp_path):
        monkeypatch.setattr(distributed.versions, "get_versions", ours)
        ran = cli("sim", *COIN, "-n", 2, "--cluster", address)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert ran.err.startswith("error: the scheduler has Python 3.")
    assert told in ran.err.partition("this machine has")[2]
