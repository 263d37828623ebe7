"""What every command shares: JSON, exit statuses, and output that is whole or absent."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tidewar import InputError, TidewarError
from tidewar.base.outputs import check_outputs, replacing

TIDEWAR = [sys.executable, "-m", "tidewar"]


def test_run_json_has_the_fixed_keys(cli):
    result = json.loads(cli("run", "mixed", "--seed", 7, "--json").out)
    assert {"winner", "outcome", "turns", "seed", "digest", "units"} <= set(result)
    assert set(result["units"]["Moray"]) == {
        "side",
        "type",
        "status",
        "x",
        "y",
        "heading",
        "damage_taken",
    }


def test_without_a_seed_one_is_drawn_and_shown(cli):
    first, second = (json.loads(cli("run", "mixed", "--json").out) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert json.loads(cli("run", "mixed", "--seed", first["seed"], "--json").out) == first


@pytest.mark.parametrize(
    ("what", "entry"),
    [
        ("scenarios", "h2o-skirmish"),
        ("rulesets", "aquazone"),
        ("types", "h2o.big_ship"),
        ("options", "aquazone.points_per_box"),
        ("tables", "h2o.fubar"),
        ("systems", "aquazone.move_vessels"),
        ("captains", "tactician"),
        ("orders", "fire 1 speed 12"),
        ("objectives", "aquazone.herd"),
    ],
)
def test_list(cli, what, entry):
    assert entry in cli("list", what).out
    assert any(entry in row.values() for row in json.loads(cli("list", what, "--json").out))


def test_list_shows_a_scenarios_own_values(cli):
    rows = json.loads(
        cli("list", "options", "mixed", "--set", "aquazone.repair_on=5", "--json").out
    )
    assert [row["value"] for row in rows if row["name"] == "aquazone.repair_on"] == [5]


def test_check_warns_on_stderr_and_succeeds(cli):
    ran = cli("check", "mixed", "--set", "tables.aquazone.ram_printed.0=[1,1,1,1,1,1]")
    assert (ran.status, ran.err.count("not played"), "not played" in ran.out) == (0, 1, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "mixd"], "Did you mean 'mixed'?"),
        (["run", "."], "is a folder"),
        (["run", "x" * 5000], "no such file"),
        (["run", "mixed", "--seed", "-1"], "seed should be a whole number"),
        (["run", "mixed", "--battle", "-1"], "battle should be a whole number"),
        (["run", "mixed", "--set", "turns"], "should be KEY=VALUE"),
        (["run", "mixed", "--plugin", "nowhere.py"], "does not exist"),
        (["run", "mixed", "--plugin", __file__.removesuffix(".py")], f"Did you mean {__file__}?"),
        (["list"], "say what to list: scenarios, rulesets"),
        (
            ["sim", "mixed", "--set", "turns=0"],
            "mixed: turns: should be greater than or equal to 1",
        ),
        (["check", "mixed", "--set", "\x1b[2J=1"], "\\x1b[2J"),
        (["list", "tipes"], "Did you mean 'types'?"),
        (["run"], "Missing argument"),
    ],
)
def test_bad_input_exits_2_with_a_message_and_no_traceback(cli, arguments, message):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert "Traceback" not in ran.err
    assert "\x1b" not in ran.err


def test_help_does_not_import_the_engine():
    code = "import sys; from tidewar.cli.main import main; main(['--help']); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"shapely", "pydantic", "esper", "rich"} & set(
        modules.stdout.split("\n")[-2].split()
    )


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run(
        [*TIDEWAR, "run", "mixed"], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_a_clear_end():
    with open("/dev/full", "w") as full:
        ran = subprocess.run(
            [*TIDEWAR, "run", "mixed"], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert (ran.returncode, ran.stderr) == (1, b"error: No space left on device\n")
    with pytest.raises(TidewarError, match="No space left"), replacing("/dev/full") as file:
        file.write("text")


def test_a_terminal_that_cannot_show_a_name_does_not_crash():
    arguments = [*TIDEWAR, "run", "mixed", "--set", "name=海", "--set", "turns=1"]
    ran = subprocess.run(
        arguments, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True
    )
    assert ran.stdout.startswith(b"\\u6d77")


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")

    def interrupted():
        with replacing(path) as file:
            file.write("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_outputs_are_checked_before_any_work(tmp_path):
    source, link, fresh = tmp_path / "in.toml", tmp_path / "link", tmp_path / "fresh"
    source.touch()
    link.symlink_to(source)
    for outputs, message in [
        ([link], "one of this command's inputs"),
        ([fresh, fresh], "given for two outputs"),
        ([tmp_path / "missing" / "a"], "No such file"),
        ([tmp_path], "cannot write"),
    ]:
        with pytest.raises(InputError, match=message):
            check_outputs(outputs, [source])
    assert sorted(tmp_path.iterdir()) == [source, link]


def test_no_command_has_its_summary_cut_short(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "..." not in cli("--help").out.partition("Commands:")[2]


def test_a_listed_type_shows_only_the_keys_that_a_scenario_could_write(cli):
    (packet,) = [it for it in cli("list", "types", "harbour-raid").out.splitlines() if "mail" in it]
    assert 'helm={"speed" = 10.0, "turn" = 60.0} ' in packet
