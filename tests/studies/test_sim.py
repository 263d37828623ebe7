import csv
import json
import os
import sys
from collections import Counter
from statistics import fmean

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, RAFTS, answer, arguments, coin, python, rafts
from tidewar.scenario.swap import swap_overrides
from tidewar.studies.stats.intervals import wilson


def test_a_study_adds_up_the_battles_that_run_plays(capsys):
    scenario = rafts()
    study = tw.simulate(scenario, 40, 5, workers=1)
    results = [tw.run(scenario, 5, battle) for battle in range(40)]
    winners = Counter(result.winner for result in results)
    raft = [result.units["west raft 2"] for result in results]
    assert study.sides["west"].rate == winners["west"] / 40
    assert study.sides["east"].decided.value == winners["east"] / (40 - winners[None])
    assert study.lengths == Counter(result.turns for result in results)
    assert +Counter(study.outcomes) == Counter(result.outcome for result in results)
    assert study.unit_turns == sum(result.unit_turns for result in results)
    assert study.units["west raft 2"].survived == fmean(each.status == "active" for each in raft)
    assert study.units["west raft 2"].damage_taken == fmean(each.damage_taken for each in raft)
    thrown = fmean(result.statistics["rafts.rocks"]["thrown"] for result in results)
    assert study.statistics["rafts.rocks"].means == {"thrown": thrown}
    assert capsys.readouterr() == ("", "")

    won = [result for result in results if result.winner]
    assert study.notable["quickest"].battle == min(won, key=lambda each: each.turns).battle
    closest = min(won, key=lambda each: each.strength[each.winner])
    assert study.notable["closest"].battle == closest.battle
    ((usual, count),) = winners.most_common(1)
    median = sorted(each.turns for each in results if each.winner == usual)[(count - 1) // 2]
    typical = results[study.notable["typical"].battle]
    assert (typical.winner, typical.turns) == (usual, median)


def test_known_odds_come_out():
    study = tw.simulate(coin(bias=3, calm=0.2), 2000, 1, workers=1)
    assert study.sides["heads"].rate == pytest.approx(0.6, abs=0.04)
    assert study.sides["heads"].decided.value == pytest.approx(0.75, abs=0.04)
    assert study.ended_by["turn_limit"] == study.battles - study.decided
    assert answer(study).startswith("The advantage is with heads")


def test_json_has_the_fixed_keys_and_its_command_repeats_it(cli):
    first = json.loads(cli("sim", *COIN, "-n", 30, "--set", "coin.bias=2", "--json").out)
    assert {"battles", "failed", "seed", "digest", "unit_turns", "seconds", "outcomes"} < {*first}
    assert {"wins", "rate", "low", "high"} < {*first["sides"]["heads"]}
    assert {"survived", "damage_taken"} < {*first["units"]["heads token 1"]}
    again = json.loads(cli(*arguments(first["command"]), "--json").out)
    assert again | {"seconds": 0} == first | {"seconds": 0}


def test_the_summary_names_captains_and_each_command_shows_its_battle(cli):
    words = (
        "sim",
        *RAFTS,
        "-n",
        20,
        "--seed",
        3,
        "--set",
        "sides.east.captain=idle",
        "--swap-sides",
    )
    text, study = cli(*words).out, json.loads(cli(*words, "--json").out)
    assert "tactician" in text
    assert "idle" in text
    assert set(study["notable"]) == {"typical", "quickest", "closest"}
    for notable in study["notable"].values():
        assert notable["command"] in text
        shown = json.loads(cli(*arguments(notable["command"]), "--json").out)
        assert (shown["winner"], shown["turns"]) == (notable["winner"], notable["turns"])


@pytest.mark.slow
def test_one_digest_for_any_workers_hash_seed_and_order_of_rulesets(cli, tmp_path):
    studies = []
    for workers, order in [(1, "aquazone,h2o"), (2, "h2o,aquazone"), (3, "aquazone,h2o")]:
        words = ["sim", "mixed", "-n", 24, "--seed", 9, "--json", "--csv", tmp_path / "rows.csv"]
        words += ["--workers", workers, "--set", f"rulesets=[{order}]"]
        status, out, err = python("-m", "tidewar", *words, env={"PYTHONHASHSEED": str(workers)})
        assert (status, err) == (0, "")
        studies.append({key: json.loads(out)[key] for key in ("digest", "units", "statistics")})
    assert studies[0] == studies[1] == studies[2]
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    alone = json.loads(cli("run", "mixed", "--seed", 9, "--battle", 17, "--json").out)
    assert rows[17]["digest"] == alone["digest"]


def test_precision_stops_at_the_first_tight_enough_check_for_any_workers():
    scenario = coin(bias=2)
    study = tw.simulate(scenario, seed=4, precision=0.05, workers=1)
    assert study == tw.simulate(scenario, seed=4, precision=0.05, workers=3)
    assert study.margin <= 0.05 < tw.simulate(scenario, study.battles - 50, 4, workers=1).margin
    assert study.digest == tw.simulate(scenario, study.battles, 4, workers=1).digest


def test_precision_says_when_it_meets_the_cap(cli):
    ran = cli("sim", *COIN, "--precision", 0.01, "-n", 120)
    assert ran.status == 0
    assert "stopped at the cap of 120 battles" in ran.out


def test_swapping_sides_tells_position_from_strength():
    study = tw.simulate(coin(tide=4), 1999, 2, swap_sides=True, workers=1)
    assert study.battles == 2000
    assert study.sides["heads"].rate == pytest.approx(0.5, abs=0.04)
    assert study.position["heads"].value == pytest.approx(0.8 - 0.2, abs=0.06)
    assert study.position["tails"].value == -study.position["heads"].value
    fair = tw.simulate(coin(bias=4), 200, 2, swap_sides=True, workers=1)
    assert fair.position["heads"].value == 0
    assert fair.sides["heads"].low < wilson(fair.sides["heads"].wins, 200).low


@pytest.mark.parametrize("name", ["heads", 'St. "Elmo"=1'])
def test_placed_fleets_change_places_in_formation(name):
    fleet = [{"type": "token", "at": [10, 20], "heading": 45}, {"type": "token", "at": [10, 24]}]
    sides = {name: {"units": fleet}, "tails": {"units": [{"type": "token", "at": [40, 30]}]}}
    scenario = coin({"sides": sides})
    swapped = scenario.with_overrides(swap_overrides(scenario))
    assert [(unit.at, unit.heading) for unit in swapped.units] == [
        ((40, 32), 225),
        ((40, 28), 270),
        ((10, 22), 90),
    ]


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("trouble", "told"),
    [("raise", "rolled away"), ("exit", "SystemExit: 3"), ("nan", "not a finite")],
)
def test_a_failed_battle_is_neither_a_loss_nor_a_draw(trouble, told, workers):
    study = tw.simulate(coin(bias=1e9, troubled=[3, 7], trouble=trouble), 10, 1, workers=workers)
    assert (study.battles, study.failed, sum(study.outcomes.values())) == (10, 2, 8)
    assert study.sides["heads"].rate == 1
    (failure,) = study.failures
    assert (failure.battle, failure.count) == (3, 2)
    assert told in failure.error


def test_failures_exit_1_with_a_command_that_replays_them(cli):
    ran = cli("sim", *COIN, "-n", 10, "--set", "coin.troubled=[6]", "--json")
    (failure,) = json.loads(ran.out)["failures"]
    assert ran.status == 1
    assert failure["command"] in ran.err
    assert "the coin rolled away" in cli(*arguments(failure["command"])).err


def test_a_study_in_which_everything_fails_stops_and_claims_nothing(cli):
    ran = cli("sim", *COIN, "--precision", 0.01, "--set", f"coin.troubled={[*range(60)]}")
    assert ran.status == 1
    assert "50 failed" in ran.out
    assert "No battle was completed" in ran.out


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["-n", 0], "battles should be a whole number"),
        (["--workers", 0], "workers should be a whole number"),
        (["--seed", -1], "seed should be"),
        (["--precision", 1], "as in 0.01"),
        (["--precision", "nan"], "as in 0.01"),
        (["--workers", 2, "--cluster", "127.0.0.1:1"], "not both"),
        (["--swap-sides", "--set", "sides.edge={units=['token']}"], "needs two"),
        (["--swap-sides", "--set=sides.heads.edge=west", "--set=sides.tails.edge=west"], "both"),
    ],
)
def test_bad_arguments_exit_2(cli, words, told):
    ran = cli("sim", *COIN, *words)
    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err


@pytest.mark.parametrize("option", ["--out", "--csv", "--html"])
def test_a_bad_output_is_found_before_any_battle(cli, tmp_path, option):
    scenario = tmp_path / "coin.toml"
    scenario.write_bytes(COIN[0].read_bytes())
    for path in (tmp_path / "missing/file", tmp_path, scenario):
        ran = cli("sim", scenario, *COIN[1:], f"--set=coin.register_in={tmp_path}", option, path)
        assert ran.status == 2
        assert f"cannot write {path}" in ran.err
    assert list(tmp_path.iterdir()) == [scenario]


def test_csv_has_a_row_a_battle_and_no_formulas(tmp_path):
    names = ["=1+1", "@Ægir", "-x", "+y"]
    scenario = coin({"sides": {name: {"units": ["token"]} for name in names}}, troubled=[2])
    study = tw.simulate(scenario, 60, 1, csv=tmp_path / "rows.csv", workers=1)
    with open(tmp_path / "rows.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["battle"] for row in rows] == [str(number) for number in range(60)]
    wins = {f"'{name}": side.wins for name, side in study.sides.items()}
    assert Counter(row["winner"] for row in rows) == {**wins, "": 1}
    assert "rolled away" in rows[2]["error"]
    assert not any(cell[:1] in tuple("=+-@") for row in rows for cell in (*row, *row.values()))
    luck = sum(float(row["coin.luck.-x"] or 0) for row in rows) / 59
    assert luck == pytest.approx(study.statistics["coin.luck"].means["-x"])


def test_the_progress_bar_goes_to_stderr(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    tw.simulate(coin(), 20, 1, workers=1, progress=True)
    out, err = capsys.readouterr()
    assert out == ""
    assert "/20" in err


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_the_bar_shows_on_a_terminal_that_gives_no_size():
    ours, theirs = os.openpty()
    with open(ours, "rb", buffering=0) as terminal, open(theirs, "wb") as stderr:
        assert python("-m", "tidewar", "sim", *COIN, "-n", 20, stderr=stderr)[0] == 0
        os.write(theirs, b"end")
        assert b"/20" in terminal.read(10_000)


def test_help_imports_no_engine_and_run_no_machinery_of_studies():
    check = (
        "import sys; from tidewar.cli.main import main; main(sys.argv[2:]);"
        "sys.exit(' '.join(set(sys.argv[1].split()) & set(sys.modules)) or None)"
    )
    assert python("-c", check, "tidewar.engine.battle esper shapely", "sim", "--help")[::2] == (
        0,
        "",
    )
    late = "sqlite3 multiprocessing dask distributed rich.progress"
    assert python("-c", check, late, "run", *COIN)[::2] == (0, "")


def test_endings_are_shares_by_name_and_the_mean_length_is_in_the_json():
    scenario = tw.load_scenario("stingray")
    results = [tw.run(scenario, 1, number) for number in range(10)]
    names = [result.ending for result in results]
    found = tw.simulate(scenario, 10, 1).to_json()
    assert found["endings"] == {name: names.count(name) / 10 for name in names}
    assert {"stingray herded", "stingray killed"} & found["endings"].keys()
    assert found["mean_turns"] == sum(result.turns for result in results) / 10
