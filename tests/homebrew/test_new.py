"""`tidewar new`."""

import os
import subprocess
import sys

import pytest

from tests.homebrew.workshop import ROOT


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def python(*arguments, site=""):
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-m", *map(str, arguments)]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("options", "unit"), [((), "lifeboat"), (("--ruleset",), "trireme")])
def test_the_package_installs_and_passes_its_tests_untouched(cli, tmp_path, options, unit):
    assert cli("new", "Rogue-Waves", *options).status == 0
    project, site = tmp_path / "Rogue-Waves", tmp_path / "site"
    # With no index, pip would fail if the package asked for anything to be fetched.
    python("pip", "install", "--no-index", "--no-build-isolation", "--target", site, project)
    assert "4 passed" in python("pytest", project, site=site)
    assert f"rogue_waves.{unit}" in python("tidewar", "check", project / "scenario.toml", site=site)


@pytest.mark.parametrize("name", ["x", "a_name_of_just_thirty_letters0"])
def test_the_package_is_tidy_and_plays_without_being_installed(cli, name):
    cli("new", name)
    python("ruff", "check", "--config", ROOT / "pyproject.toml", "--ignore", "I", name)
    python("ruff", "check", "--select", "I", name)
    python("ruff", "format", "--check", name)
    ran = cli("run", f"{name}/scenario.toml", "--plugin", name, "--set", f"{name}.wave_on=1")
    assert "A rogue wave strikes raiders" in ran.out


@pytest.mark.slow
def test_a_new_ruleset_is_tidy_and_its_captains_use_every_order(cli):
    cli("new", "galleys", "--ruleset")
    python("ruff", "check", "--config", ROOT / "pyproject.toml", "--ignore", "I", "galleys")
    python("ruff", "format", "--check", "galleys")
    told = cli("run", "galleys/scenario.toml", "--plugin", "galleys", "--seed", 1).out
    assert all(f"orders: {order}" in told for order in ("move", "fire", "hang hides"))


@pytest.mark.slow
def test_a_new_rulesets_survivors_begin_as_they_stand(cli):
    cli("new", "galleys", "--ruleset")
    cli("run", "galleys/scenario.toml", "--plugin", "galleys", "--seed", 1, "--log", "a.jsonl")
    ran = [
        cli("survivors", "a.jsonl", "--plugin", "galleys", "--side", side)
        for side in ("islanders", "empire")
    ]
    assert any("hides = " in it.out for it in ran)
    assert not any("will not begin as it stands" in it.out for it in ran)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sea", "which scenarios use"),
        ("tidewar", "which scenarios use"),
        ("H2O", "'h2o' is already installed"),
        ("tidewar-aquazone", "'aquazone' is already installed"),
        ("tidewar_3d", "starting with a letter"),
        *((name, "letters (a to z)") for name in ("", "3d", "../up", "a b", "été", "a-", "x" * 31)),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(cli, tmp_path, name, message):
    ran = cli("new", name)
    assert ran.status == 2
    assert message in ran.err
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_overwritten(cli, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "README.md").write_text("my notes")
    ran = cli("new", "mine")
    assert (ran.status, "already here" in ran.err) == (2, True)
    assert [file.read_text() for file in (tmp_path / "mine").iterdir()] == ["my notes"]
