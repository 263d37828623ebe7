"""How results are told: summaries, other aims for `balance`, frames and notebooks."""

import json
import pickle
import sys

import pandas as pd
import pytest

import tidewar as tw
from tests.studies.helpers import COIN, answer, arguments, coin
from tidewar.present.text.figures import points
from tidewar.results import Estimate
from tidewar.scenario.values import values_at
from tidewar.studies.stats import tally
from tidewar.studies.stats.intervals import share


@pytest.mark.parametrize(
    ("rate", "text"),
    [
        (4999 / 5000, "99.98%"),
        (1 / 5000, "0.02%"),
        (1e-9, "0.0000001%"),
        (1, "100.0%"),
        (0, "0.0%"),
    ],
)
def test_only_always_and_never_are_written_so(rate, text):
    assert share(rate) == text


def test_a_tiny_change_is_not_written_as_none():
    assert points(Estimate(0.0002, -0.0001, 0.5)) == "+0.02 points (-0.01 to +50.0)"


def test_the_summary_is_brief_and_details_give_every_statistic(cli):
    words = ["sim", "mixed", "-n", 4, "--seed", 1]
    brief, full = cli(*words).out, cli(*words, "--details").out
    assert "Missiles launched" in brief
    assert "Battles by weather" not in brief
    assert "aquazone.missiles_launched" not in brief
    for name, statistic in json.loads(cli(*words, "--json").out)["statistics"].items():
        assert full.count(f" {name} ") == len(statistic["means"])


def test_options_off_their_defaults_are_named_in_the_summary_the_file_and_the_page(cli, tmp_path):
    db, page, line = tmp_path / "s.db", tmp_path / "s.html", "coin.bias = 2.0 (default 1"
    assert "defaults" not in cli("sim", *COIN, "-n", 2).out
    assert line in cli("sim", *COIN, "-n", 2, "--set=coin.bias=2", "--out", db).out
    assert line in cli("report", db, "--html", page).out
    assert line in page.read_text("utf-8")
    swept = cli("sweep", *COIN, "-n", 2, "--set=coin.bias=2", "coin.tide=2,3").out
    assert line in swept
    assert "coin.tide =" not in swept


@pytest.mark.slow
def test_people_and_fates_reach_every_output(cli, tmp_path):
    """Heads loses one toss in four. Its two tokens then sink together, which is one bereavement."""
    db, rows, page = (tmp_path / name for name in ("s.db", "s.csv", "s.html"))
    fleet = "[{type='token', name='Ark', passengers=['Ann', '=Bo']}, "
    fleet += "{type='token', passengers=['Ann']}]"
    words = [
        "sim",
        *COIN,
        "--set",
        f"sides.heads.units={fleet}",
        "--set=coin.bias=1.5",
        "--seed",
        1,
    ]
    text = cli(*words, "-n", 800, "--out", db, "--csv", rows).out
    study = json.loads(cli("report", db, "--html", page, "--json").out)
    lost, ark = study["sides"]["tails"]["rate"], study["units"]["Ark"]
    kept = pytest.approx(1 - lost)
    assert lost == pytest.approx(1 / 4, abs=0.05)
    assert ark["members"] == {
        "Ann": {"standing": kept, "down": 0, "dead": lost},
        "=Bo": {"standing": kept, "down": lost, "dead": 0},
    }
    assert (ark["fates"]["destroyed"], ark["fates"]["captured"]) == (lost, 0)
    assert study["sides"]["heads"]["loses_anyone"]["value"] == lost
    assert study["sides"]["tails"]["loses_anyone"] is None
    assert (pd.read_csv(rows)["fate.Ark.=Bo"] == "down").mean() == lost
    for shown in (text, page.read_text("utf-8")):
        assert f"At least one named person of heads dies in {lost:.1%}" in shown
        assert "=Bo" in shown


def test_a_failed_cell_has_no_mean_and_compare_says_which_side_failed(cli):
    swept = cli("sweep", *COIN, "coin.troubled=[],[0,1]", "-n", 2).out
    (row,) = (line for line in swept.splitlines() if line.startswith("[0, 1]"))
    assert row.split()[2:] == ["failed", "failed", "-", "-"]
    ran = cli("compare", *COIN, "--vs", "coin.troubled=[0,1]", "-n", 2)
    assert "Every battle of the variant failed" in ran.out
    assert "0 in the base, 2 in the variant" in ran.err


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("aquazone.missile_dice", [4]),
        ("sea.edges", ["withdraw"]),
        ("sides.aquanauts.captain", ["tactician"]),
        ("sides.aquanauts.units.moray.hull", [18]),
        ("sides.aquanauts.units.*.hull", [18, 12]),
        ("sides.aquanauts.units.1.count", [1]),
        ("types.aquazone.small_dsv.thrust", [6]),
        ("tables.aquazone.thresholds.1", [6]),
        ("rulesets", [["aquazone", "h2o"]]),
        ("sides.newcomers", []),
    ],
)
def test_the_base_value_of_a_key_is_found_even_at_its_default(key, values):
    assert values_at(tw.load_scenario("mixed"), key) == values


def test_a_comparison_gives_the_base_value(cli):
    assert "coin.bias=3 (base: 1" in cli("compare", *COIN, "--vs", "coin.bias=3", "-n", 2).out


def test_balance_aims_at_a_share(cli):
    """The true share is bias / (bias + 1)."""
    words = ["balance", *COIN, "coin.bias=1..20", "--target", 0.85, "-n", 40, "--seed", 1]
    found = json.loads(cli(*words, "--json").out)
    assert (found["verdict"], found["target"]) == ("even", 0.85)
    assert 0.8 < found["value"] / (found["value"] + 1) < 0.9
    assert "The fight is 85% in favour of heads" in cli(*arguments(found["command"])).out


def test_balance_aims_at_a_length():
    """A turn ends the battle unless it is calm, so the true mean is 1 / (1 - calm)."""
    endless = coin({"turns": 200, "stalemate_turns": 0})
    found = tw.balance(endless, "coin.calm", 0, 0.9, 20, 1, target_turns=3)
    assert found.verdict == "even"
    assert 2.5 < 1 / (1 - found.value) < 3.5
    assert answer(found).startswith("The fight is 3 turns long at coin.calm=")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--target", 85], "as in 0.85"),
        (["--target", "nan"], "as in 0.85"),
        (["--target-turns", 0], "from 1 to"),
        (["--target", 0.6, "--target-turns", 5], "not both"),
    ],
)
def test_a_bad_aim_is_refused(cli, words, told):
    ran = cli("balance", *COIN, "coin.bias=1..2", *words)
    assert ran.status == 2
    assert told in ran.err


@pytest.mark.slow
def test_a_leap_is_called_a_cliff_and_a_step_is_not():
    """The first side is in the west, so with no tide it has no weight, and with any it has all."""
    cliff = tw.balance(coin(bias=1e12), "coin.tide", 0, 1, 10, 1)
    assert cliff.cliff[0] == 0
    swept = tw.sweep(coin(bias=1e12), {"coin.tide": range(3)}, 40, 1)
    for found in (cliff, swept):
        assert "jumps from 0.0% at 0 to 100.0%" in answer(found)
        assert "tidewar audit" in answer(found)
    step = tw.balance(coin(bias=1.414), "sides.tails.units.1.count", 1, 2, 50, 1)
    assert (step.verdict, step.cliff) == ("uneven", None)


@pytest.mark.slow
@pytest.mark.parametrize("bias", [1, 9])
def test_balance_says_when_a_key_changes_nothing(bias):
    found = tw.balance(coin(bias=bias), "sea.height", 40, 60, 20, 1)
    assert answer(found).startswith("sea.height changes nothing")


@pytest.mark.parametrize("kept", [tally.KEPT_BYTES, 1])
def test_a_frame_has_the_rows_of_the_csv_whether_kept_or_found_again(tmp_path, monkeypatch, kept):
    monkeypatch.setattr(tally, "KEPT_BYTES", kept)
    db, csv = tmp_path / "s.db", tmp_path / "s.csv"
    study = tw.simulate(coin(troubled=[3]), 450, 1, swap_sides=True, out=db, csv=csv)
    expected = pd.read_csv(csv, dtype={"digest": str})
    for each in (study, tw.load_study(db), pickle.loads(pickle.dumps(study))):
        pd.testing.assert_frame_equal(each.to_frame(), expected, check_dtype=False)


def test_a_frame_of_several_studies_says_which_each_battle_is_from():
    frame = tw.sweep(coin(), {"coin.bias": [0, 1e12], "turns": [4]}, 5).to_frame()
    assert frame.groupby("coin.bias")["winner"].agg(set).to_dict() == {
        0: {"tails"},
        1e12: {"heads"},
    }
    assert (set(frame["set.turns"]), set(frame["turns"])) == ({4}, {1})
    assert list(tw.compare(coin(), {"turns": 9}, 1).to_frame()["study"]) == ["base", "variant"]


def test_a_frame_without_pandas_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(tw.InputError, match="pip install pandas"):
        tw.simulate(coin(), 1).to_frame()


def test_a_notebook_shows_each_result_as_tables_with_names_as_text():
    scenario = coin({"name": "<b>bold"})
    for result in (
        tw.simulate(scenario, 5),
        tw.compare(scenario, {"turns": 9}, 5),
        tw.sweep(scenario, {"turns": [8, 9]}, 5),
        tw.balance(scenario, "coin.bias", 50, 90, 5),
    ):
        html = result._repr_html_()
        assert "<table>" in html
        assert "&lt;b&gt;bold" in html
        assert "<b>" not in html
