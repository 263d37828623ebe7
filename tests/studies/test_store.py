"""Study files."""

import json
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, HERE, coin, notes, python, started, wait_for
from tidewar.studies.storage import store
from tidewar.studies.workers import fingerprints as identity

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and limits")


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def saved(path):
    with suppress(sqlite3.OperationalError):
        return path.exists() and sql(path, "SELECT count(*) FROM battles")[0][0]


@pytest.fixture
def db(tmp_path):
    path = tmp_path / "a study?#%20.db"
    tw.simulate(coin(), 30, 7, out=path, workers=1)
    return path


def sim(cli, path, *more):
    return cli("sim", *COIN, "-n", 40, "--workers", 1, "--out", path, *more)


def test_a_file_gives_back_the_study_and_its_csv(tmp_path):
    path, first, second = tmp_path / "s.db", tmp_path / "1.csv", tmp_path / "2.csv"
    scenario = coin(calm=0.2, troubled=[4], tide=2)
    study = tw.simulate(scenario, 500, 7, swap_sides=True, out=path, csv=first, workers=1)
    assert tw.load_study(path, csv=second) == study
    assert first.read_bytes() == second.read_bytes()
    wins = sql(path, "SELECT count(*) FROM battles WHERE winner = 'heads'")
    assert wins == [(study.sides["heads"].wins,)]


def test_the_scenario_comes_back_only_with_the_same_rules(db, tmp_path):
    assert tw.load_study(db).scenario is None
    again = tw.load_study(db, plugins=[COIN[2]]).scenario
    assert tw.run(again, 7, 3).digest == tw.run(coin(), 7, 3).digest
    (tmp_path / "coin.py").write_text(COIN[2].read_text() + "# edited")
    assert tw.load_study(db, plugins=[tmp_path / "coin.py"]).scenario is None


def test_reading_a_study_runs_no_plugin_that_it_names(cli, tmp_path):
    plugin, ran = tmp_path / "coin.py", tmp_path / "ran"
    plugin.write_text(f"{COIN[2].read_text()}\nopen({str(ran)!r}, 'w').close()")
    cli("sim", COIN[0], "--plugin", plugin, "-n", 5, "--out", tmp_path / "s.db")
    ran.unlink()
    status, out, _ = python("-m", "tidewar", "report", "s.db", cwd=tmp_path)
    assert (status, ran.exists()) == (0, False)
    assert "Coin toss: 5 battles" in out


def test_a_larger_n_extends_and_a_smaller_one_reads_the_first_battles(db):
    assert tw.simulate(coin(), 80, out=db, workers=2) == tw.simulate(coin(), 80, 7, workers=1)
    before = db.read_bytes()
    assert tw.simulate(coin(), 10, out=db) == tw.simulate(coin(), 10, 7, workers=1)
    assert db.read_bytes() == before
    assert tw.load_study(db).battles == 80


def test_stored_battles_are_not_played_again(db):
    sql(db, "UPDATE battles SET turns = 9 WHERE battle = 2")
    assert tw.simulate(coin(), 40, out=db, workers=1).lengths == {1: 39, 9: 1}


def test_precision_resumes_to_the_same_stop(db):
    unbroken = tw.simulate(coin(), seed=7, precision=0.06, workers=1)
    for _ in range(2):
        assert tw.simulate(coin(), precision=0.06, out=db, workers=2) == unbroken
    assert tw.load_study(db) == unbroken


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, 9])
def test_the_same_command_resumes_to_the_unbroken_digest(cli, tmp_path, stop):
    path = tmp_path / "s.db"
    words = ["sim", *COIN, "-n", 400, "--set=coin.nap=0.01", "--out", path, "--json"]
    with started("-m", "tidewar", *words, "--workers", 2) as first:
        wait_for(lambda: saved(path))
        os.killpg(first.pid, stop)
        first.communicate()
    part = tw.load_study(path)
    assert 0 < part.battles < 400
    assert "incomplete" in notes(part)[0]
    resumed = json.loads(cli(*words, "--workers", 4).out)
    assert resumed["digest"] == tw.simulate(coin(), 400, part.seed, workers=1).digest


@pytest.mark.parametrize(
    ("more", "told"),
    [
        (["--set", "coin.bias=2"], "another scenario, which differs in coin"),
        (["--seed", 8], "its seed is 7, not 8"),
        (["--swap-sides"], "without --swap-sides"),
        (
            ["--set", "sides={tails={units=[{type='token'}]},heads={units=[{type='token'}]}}"],
            "sides",
        ),
    ],
)
def test_another_study_is_refused_and_the_file_untouched(cli, db, more, told):
    before = db.read_bytes()
    ran = sim(cli, db, *more)
    assert ran.status == 2
    assert told in ran.err
    assert db.read_bytes() == before


def test_other_rules_are_refused_but_a_moved_plugin_is_not(db, tmp_path, monkeypatch):
    plugin = tmp_path / "coin.py"
    shutil.copy(COIN[2], plugin)
    assert tw.simulate(tw.load_scenario(COIN[0], plugins=[plugin]), 35, out=db).seed == 7
    before = db.read_bytes()
    plugin.write_text(plugin.read_text().replace("+= 3", "+= 4"))
    with pytest.raises(tw.InputError, match="plugin coin has changed"):
        tw.simulate(tw.load_scenario(COIN[0], plugins=[plugin]), 40, out=db)
    monkeypatch.setattr(identity, "engine_fingerprint", lambda: "later")
    with pytest.raises(tw.InputError, match="engine has changed"):
        tw.simulate(coin(), 40, out=db)
    assert db.read_bytes() == before


def test_an_edit_to_the_parts_changes_the_engines_fingerprint(tmp_path, monkeypatch):
    package = tmp_path / "tidewar"
    shutil.copytree(Path(tw.__file__).parent / "parts", package / "parts")
    monkeypatch.setattr(identity, "__file__", package / "studies" / "workers" / "fingerprints.py")
    before = identity.engine_fingerprint.__wrapped__()
    (package / "parts" / "hull.py").write_text("# Another rule.")
    assert identity.engine_fingerprint.__wrapped__() != before


def assert_refused(cli, path, told):
    before = path.read_bytes()
    for ran in (sim(cli, path), cli("report", path)):
        assert (ran.status, ran.out) == (2, "")
        assert told in ran.err
        assert "secret" not in ran.err
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("PRAGMA user_version = 3", "is format 3, and this Tidewar reads up to format 2"),
        ("PRAGMA application_id = 0", "not a Tidewar study"),
        ("DROP TABLE battles", "altered"),
        ("CREATE TRIGGER t AFTER INSERT ON battles BEGIN SELECT 1; END", "altered"),
        ("CREATE TRIGGER t AFTER INSERT ON BATTLES BEGIN SELECT 1; END", "altered"),
        ("DELETE FROM battles WHERE place = 4", "row 4 of its battles is missing"),
        ("UPDATE battles SET winner = 'secret'", "impossible result"),
        ("UPDATE battles SET outcome = 'secret'", "damaged"),
        ("UPDATE battles SET turns = NULL", "damaged"),
        ("UPDATE battles SET units = '[1]'", "damaged"),
        ("UPDATE battles SET statistics = x'80049500'", "damaged"),
        ('UPDATE battles SET strength = \'{"heads": NaN, "tails": 0}\'', "damaged"),
        ("UPDATE study SET value = 'secret' WHERE key = 'scenario'", "damaged"),
        ("UPDATE study SET value = json_set(value, '$.captains', json('{}'))", "damaged"),
        ("DELETE FROM study WHERE key = 'edition'", "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(cli, db, statement, told):
    sql(db, statement)
    assert_refused(cli, db, told)


def test_files_that_are_no_study_are_refused(cli, db, tmp_path):
    db.write_bytes(db.read_bytes()[:9000])
    assert_refused(cli, db, "damaged")
    for text in ("secret " * 100, "x"):
        db.write_text(text)
        assert_refused(cli, db, "not a Tidewar study")
    assert "does not exist" in cli("report", tmp_path / "none.db").err
    assert not (tmp_path / "none.db").exists()


def test_a_study_being_written_can_be_read_but_not_written(cli, db, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        ran = sim(cli, db)
        assert ran.status == 1
        assert "is locked" in ran.err
        assert cli("report", db).status == 0


def test_a_finished_study_is_one_file_with_no_log(db):
    for battles in (30, 40):
        tw.simulate(coin(), battles, out=db, workers=1)
        assert list(db.parent.iterdir()) == [db]
        assert sql(db, "PRAGMA journal_mode") == [("delete",)]


def test_a_cursor_left_open_on_a_finished_study_is_told_of_before_any_battle(db, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0)
    before = db.read_bytes()
    with closing(sqlite3.connect(db)) as notebook:
        cursor = notebook.execute("SELECT place FROM battles")
        assert cursor.fetchone() == (0,)
        with pytest.raises(tw.TidewarError, match="is locked"):
            tw.simulate(coin(), 40, out=db, workers=1)
    assert db.read_bytes() == before


def test_a_reader_holds_up_no_study_in_play_and_a_short_file_is_told_of(cli, db, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0)
    sql(db, "PRAGMA journal_mode = WAL")  # As it is during play.
    with closing(sqlite3.connect(db)) as notebook:
        cursor = notebook.execute("SELECT place FROM battles")
        assert cursor.fetchone() == (0,)
        with pytest.warns(UserWarning, match="newest battles .* are still in .*-wal"):
            study = tw.simulate(coin(), 40, out=db, workers=1)
        assert tw.load_study(db) == study == tw.simulate(coin(), 40, 7, workers=1)
        assert len(cursor.fetchall()) == 29
        assert cli("report", db).status == 0
    assert tw.load_study(shutil.copy(db, db.with_name("copy.db"))) == study


def test_a_read_only_study_is_read_without_leaving_files(db, monkeypatch):
    sql(db, "PRAGMA journal_mode = WAL")  # As earlier releases left it.
    monkeypatch.setattr(os, "access", lambda path, _: path != db)
    with store.Store(db) as opened:
        assert len(list(opened.rows())) == 30
        assert list(db.parent.iterdir()) == [db]


@posix_only
def test_a_windows_network_path_reaches_sqlite_as_a_file_name(db, monkeypatch):
    shared = PureWindowsPath("//server/share/s.db")
    monkeypatch.chdir(db.parent)
    shutil.copy(db, str(shared))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "resolve", lambda _: shared)
        with store.Store(db) as opened:
            assert len(list(opened.rows())) == 30


def test_the_users_own_tables_triggers_and_indexes_are_no_damage(db):
    sql(db, "CREATE TABLE notes (text)")
    sql(db, "CREATE TRIGGER mine AFTER INSERT ON notes BEGIN SELECT 1; END")
    sql(db, "CREATE INDEX winners ON battles (winner)")
    assert tw.simulate(coin(), 40, out=db, workers=1) == tw.load_study(db)


@pytest.mark.parametrize("output", ["out", "csv"])
def test_checking_an_output_keeps_this_process_s_lock(db, output):
    grab = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(db, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(tw.TidewarError):
            tw.simulate(coin(), 40, **{output: db})
        assert "database is locked" in python("-c", grab, db)[2]


def test_a_study_in_a_folder_that_cannot_be_written_opens(db, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with store.Store(db) as opened:
        assert len(list(opened.rows())) == 30
        assert list(db.parent.iterdir()) == [db]


@pytest.mark.parametrize("victim", ["study", "scenario.toml", "scenario", "plugin.py", "game"])
def test_no_output_replaces_work_of_another_kind(cli, db, tmp_path, victim):
    source = {
        "study": db,
        "plugin.py": COIN[2],
        "game": HERE.parent / "fixtures/record-format-1.jsonl",
    }
    path = shutil.copy(source.get(victim, COIN[0]), tmp_path / victim)
    before = path.read_bytes()
    commands = [
        ("sim", "--csv"),
        ("sim", "--html"),
        ("sim", "--out"),
        ("run", "--html"),
        ("run", "--log"),
    ]
    for command, option in commands:
        if (victim, option) not in [("study", "--out"), ("game", "--log")]:
            ran = cli(command, *COIN, option, path)
            assert (ran.status, path.read_bytes()) == (2, before)
            assert ("not a Tidewar study" if option == "--out" else "would be lost") in ran.err


def test_an_output_replaces_its_own_kind(cli, tmp_path):
    for seed in (1, 2):
        assert cli("sim", *COIN, "-n", seed, "--csv", tmp_path / "rows").status == 0
        files = ["--log", tmp_path / "log", "--html", tmp_path / "page"]
        assert cli("run", *COIN, "--seed", seed, *files).status == 0
    assert len((tmp_path / "rows").read_text().splitlines()) == 3


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("option", ["--out", "--csv"])
def test_a_full_disk_ends_clearly_and_spoils_nothing(db, option):
    limited = (
        "import resource, sys; from tidewar.cli.main import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)); sys.exit(main(sys.argv[1:]))"
    )
    rows = db.with_name("rows.csv")
    rows.write_text("old rows")
    path = db if option == "--out" else rows
    status, _, err = python("-B", "-c", limited, "sim", *COIN, "-n", 600, option, path)
    assert rows.read_text() == "old rows"
    assert status == 1
    assert err.startswith(f"error: cannot write {path}")
    assert "Traceback" not in err
    assert tw.load_study(db).battles >= 30
    assert tw.simulate(coin(), 600, out=db) == tw.simulate(coin(), 600, 7, workers=1)


def test_the_format_1_sample_opens(cli, tmp_path):
    """Every later release must pass this. Never write the sample again."""
    path = shutil.copy(HERE.parent / "fixtures/study-1.db", tmp_path)
    ran = cli("report", path, "--json", "--csv", tmp_path / "rows.csv")
    study = json.loads(ran.out)
    assert (ran.status, study["battles"], study["failed"], study["seed"]) == (1, 20, 2, 1)
    wins = sql(path, "SELECT winner, count(*) FROM battles WHERE winner NOT NULL GROUP BY 1")
    assert {name: side["wins"] for name, side in study["sides"].items()} == dict(wins)
    assert [unit["members"] for unit in study["units"].values() if unit["members"]] == []
    assert study["digest"] == "f67aa3251c1c762efebe09816fad0eb7"
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 21
