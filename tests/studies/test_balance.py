"""`balance` on several keys, scenarios and aims. The coin's true odds check each answer."""

import json

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, HERE, answer, arguments, coin, notes
from tidewar.studies.searching.candidates import CandidatePlayer
from tidewar.studies.searching.measures import find_measure
from tidewar.studies.session import Session

TAILS = "sides.tails.units.1.count"


@pytest.fixture
def two_coins(tmp_path):
    """Two scenario files and their plugin. In the second, tails has three tokens."""
    text = COIN[0].read_text()
    (tmp_path / "fair.toml").write_text(text)
    head, _, tail = text.rpartition('"token"')
    (tmp_path / "steep.toml").write_text(
        f'{head}"token", count = 3, name = "T"{tail}'.replace("toss", "odds")
    )
    return [tmp_path / "fair.toml", tmp_path / "steep.toml", *COIN[1:]]


@pytest.mark.slow
def test_three_keys_meet_two_aims_and_the_needless_one_is_left_alone():
    keys = {"coin.bias": "0.2..8", "coin.calm": "0..0.9", "sea.height": "24..96"}
    aims = {"sides.heads.rate": (0.5, 0.7), "mean_turns": "1.3..1.5"}
    found = tw.balance(coin({"turns": 2}), keys, battles=60, seed=1, aims=aims)
    bias, calm, height = found.values.values()
    assert 0.5 < (1 - calm**2) * bias / (bias + 1) < 0.7
    assert 1.3 < 1 + calm < 1.5
    assert height == 48
    assert (found.verdict, [it.met for it in found.aims]) == ("even", [True, True])
    assert found.best.study.seed not in {it.study.seed for it in found.explored}
    assert found.battles == len(found.to_frame()) <= 60 * 60
    assert found.changes == {str(COIN[0]): {"coin.bias": bias, "coin.calm": calm}}


@pytest.mark.slow
def test_the_change_is_little_more_than_the_aim_needs():
    """Any bias from 3 up wins three quarters."""
    aims = {"sides.heads.rate": (0.75, None)}
    assert 3 < tw.balance(coin(), "coin.bias", 1, 40, 60, 1, aims=aims).value < 9


def test_rules_that_meet_the_aims_are_left_as_they_stand():
    keys = {"coin.bias": "0.5..4", TAILS: range(1, 4)}
    found = tw.balance(coin(), keys, battles=40, seed=1, aims={"sides.heads.rate": "20%..80%"})
    assert (found.values, found.toml, found.explored) == ({"coin.bias": 1, TAILS: 1}, "", ())
    assert "nothing needs to change" in answer(found)


@pytest.mark.slow
def test_aims_that_cannot_be_met_together_are_named_and_the_others_are_not():
    aims = {
        "sides.heads.rate": (0.6, None),
        "sides.tails.rate": (0.6, None),
        "outcomes.draw": (None, 0.5),
        "mean_turns": (3, 4),
    }
    found = tw.balance(
        coin(), {"coin.bias": "0.1..4", TAILS: "1..3"}, battles=30, seed=1, aims=aims
    )
    assert found.verdict == "uneven"
    assert [[it.measure for it in each] for each in found.conflicts] == [
        ["mean_turns"],
        ["sides.heads.rate", "sides.tails.rate"],
    ]
    assert "cannot be met together" in " ".join(notes(found))
    assert found.best.study.battles >= 5 * 30, "the closest is played for long enough to judge it"


@pytest.mark.slow
def test_an_aim_that_is_out_of_reach_does_not_cost_one_that_is_not():
    """Calm lengthens a battle, but never to 5 turns. Heads wins (1 - calm ** 2) / 2."""
    aims = {"mean_turns": (5, None), "sides.heads.rate": (0.3, None)}
    found = tw.balance(coin({"turns": 2}), "coin.calm", 0, 1, 40, 1, aims=aims)
    assert (1 - found.values["coin.calm"] ** 2) / 2 > 0.3


@pytest.mark.slow
def test_the_written_files_give_each_scenario_the_values_found(cli, two_coins, tmp_path):
    fair, steep, *plugin = two_coins
    keys = ["coin.bias=1..6", f"fair:{TAILS}=1..6"]
    aims = ["--aim", "sides.heads.decided.value=0.4..0.6", "--aim", "Coin odds:mean_turns=..2"]
    file = tmp_path / "rules.toml"
    ran = cli("balance", *two_coins, *keys, *aims, "-n", 40, "--seed", 1, "--json", "--write", file)
    found = json.loads(ran.out)
    bias, tails = found["values"].values()
    assert 0.4 < bias / (bias + tails) < 0.6
    assert 0.4 < bias / (bias + 3) < 0.6
    assert [it["scenario"] for it in found["aims"]] == [str(fair), str(steep), str(steep)]
    assert found["written"] == [str(file), str(tmp_path / "rules.fair.toml")]
    for source, rules, units in ((steep, file, 4), (fair, found["written"][1], 1 + tails)):
        changed = tw.load_scenario(source, {"include": rules}, plugin[1:])
        assert (changed.document["coin"], len(changed.units)) == ({"bias": bias}, units)


@pytest.mark.slow
def test_the_command_repeats_on_any_workers(cli):
    words = ["coin.bias=2..9", "at_limit=points,undecided", "--aim", "sides.tails.rate=..0.25"]
    first = cli("balance", *COIN, *words, "-n", 10, "--json").out
    again = cli(*arguments(json.loads(first)["command"]), "--json", "--workers", 2).out

    def timeless(text):
        return json.loads(text, object_hook=lambda it: {**it, "seconds": 0})

    assert timeless(again) == timeless(first)


def test_values_that_are_not_legal_together_are_passed_over():
    scenario = coin({"sides.tails.tidewar.budget": 400})
    keys = {TAILS: "1..4", "sides.tails.units.1.value": "100..400"}
    found = tw.balance(scenario, keys, battles=4, seed=1, aims={"sides.tails.rate": (0.6, None)})
    assert {
        count * value <= 400 for count, value in (it.values.values() for it in found.explored)
    } == {True}


def test_a_search_whose_battles_all_fail_says_so():
    scenario = coin(troubled=list(range(50)))
    found = tw.balance(scenario, {"coin.bias": "1..3", TAILS: "1..3"}, battles=2, seed=1)
    assert found.failed == found.battles
    assert answer(found).startswith("No battle was completed")


def test_every_measure_reads_as_sim_reports_it():
    crew = {"sides.heads.units.1.passengers": ["Ann", "Bo"], "turns": 3}
    scenario = coin(crew, calm=0.6, troubled=[2])
    told = tw.simulate(scenario, 40, 1).to_json()
    ending, unit = next(iter(told["endings"])), next(iter(told["units"]))
    expected = {
        "mean_turns": told["mean_turns"],
        "sides.Tails.rate": told["sides"]["tails"]["rate"],
        "sides.heads.decided": told["sides"]["heads"]["decided"]["value"],
        "sides.heads.loses_anyone.value": told["sides"]["heads"]["loses_anyone"]["value"],
        f"endings.{ending}": told["endings"][ending],
        "outcomes.victory": told["outcomes"]["victory"] / 39,
        "ended_by.turn_limit": told["ended_by"]["turn_limit"] / 39,
        f"units.{unit}.survived": told["units"][unit]["survived"],
        f"units.{unit}.damage_taken": told["units"][unit]["damage_taken"],
        f"units.{unit}.statuses.destroyed": told["units"][unit]["statuses"]["destroyed"],
        f"units.{unit}.members.Bo.down": told["units"][unit]["members"]["Bo"]["down"],
        "statistics.coin.luck.means.tails": told["statistics"]["coin.luck"]["means"]["tails"],
    }
    measures = [find_measure(scenario, path) for path in expected]
    aims = [tw.results.Aim("", it.path, 0, 1, it.is_share) for it in measures]
    session = Session(1, None, progress=False)
    with session.open([scenario], None):
        player = CandidatePlayer(session, {"": scenario}, aims)
        played = player.candidate({}, 1)
        player.play("", [*played], 40)
    assert all(expected.values())
    assert [it.value for it in played.measured] == pytest.approx(list(expected.values()))


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--aim", "sides.head.rate=0.4..0.6"], "Did you mean 'sides.heads.rate'"),
        (["--aim", "fun=1.."], "The measures are: sides.SIDE.rate"),
        (["--aim", "endings.mutiny=0.5.."], "unknown measure"),
        (["--aim", "statistics.coin.lack.means.x=1.."], "statistics.coin.luck.means.LABEL"),
        (["--aim", "sides.heads.loses_anyone=..0.3"], "no named people"),
        (["--aim", "sides.heads.rate=70..80"], "Write 70% as 0.7"),
        (["--aim", "sides.heads.rate=0.6..0.4"], "to a higher one"),
        (["--aim", "sides.heads.rate=.."], "LOW..HIGH, LOW.. or ..HIGH"),
        (["--aim", "sides.heads.rate=0.5"], "LOW..HIGH, LOW.. or ..HIGH"),
        (["--aim", "mean_turns"], "MEASURE=LOW..HIGH"),
        (["--aim", "mean_turns=1..", "--aim", "Mean turns=..3"], "two aims"),
        (["--aim", "dice:mean_turns=1.."], "unknown scenario 'dice'"),
        (["coin.calm=0.5..0.1"], "to a higher one"),
        (["coin.calm=0..2"], "less than or equal to 1"),
        (["coin.trouble=raise,rise"], "coin.trouble"),
        (["coin:coin.bias=2..3"], "given twice"),
        ([f"key{number}=1..2" for number in range(8)], "from 1 to 8 keys"),
        ([COIN[0]], "given twice"),
        (["mixed", "--aim", "sides.heads.rate=0.5.."], "write SCENARIO: before it"),
        (["--write", COIN[0]], "cannot write"),
        (["--write", HERE / "scales.toml"], "would be lost"),
        (["--write", "rules.txt"], "must end in .toml"),
    ],
)
def test_bad_input_is_refused_before_any_battle(cli, tmp_path, words, told):
    ran = cli("balance", *COIN, "coin.bias=1..2", *words, "--set", f"coin.register_in={tmp_path}")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert told in ran.err
