"""`compare`, `sweep` and `balance`."""

import json
from itertools import count

import pytest
from hypothesis import given, strategies as st

import tidewar as tw
from tests.studies.helpers import COIN, RAFTS, answer, arguments, coin, rafts
from tidewar.studies.axes import axis_of, format_axis, parse_grid
from tidewar.studies.jobs import Job, Row


def test_a_scenario_compared_with_itself_differs_by_exactly_0():
    same = tw.compare(rafts(), {"turns": 30}, 100, 1, workers=2)
    assert same.base.digest == same.variant.digest
    for change in same.difference.values():
        assert change.low < change.value == 0 < change.high
    assert same.winner_changed.value == 0
    assert "no difference to any of the 100 battles" in answer(same)
    longer = tw.compare(coin(), {"sea.width": 80}, 100, 1)
    assert "little or no difference to the odds" in answer(longer)


def test_compare_measures_a_known_change_on_the_same_dice():
    found = tw.compare(coin(), {"coin.bias": 3}, 1000, 1, workers=1)
    change = found.difference["heads"]
    assert change.value == pytest.approx(0.75 - 0.5, abs=0.05)
    assert found.winner_changed.value == change.value  # On the same toss, heads only ever gains.
    assert found.variant == tw.simulate(coin(bias=3), 1000, 1, workers=1)
    assert answer(found).startswith("The change matters")
    assert "more battles" in answer(tw.compare(coin(), {"sea.width": 80}, 10, 1, workers=1))


def test_a_pair_with_a_failed_battle_is_left_out():
    found = tw.compare(coin(troubled=[1]), {"coin.troubled": [2]}, 10, 1, workers=1)
    assert (found.pairs, found.failed, found.difference["heads"].value) == (8, 2, 0)


@pytest.mark.parametrize(
    "change", ["types.rafts.raft.throw=5", "sides.west.captain=idle", "sides.more={units=['raft']}"]
)
def test_vs_changes_types_captains_and_sides(cli, change):
    found = json.loads(cli("compare", *RAFTS, "--vs", change, "-n", 6, "--json").out)
    assert found["base"]["digest"] != found["variant"]["digest"]
    assert {"value", "low", "high"} == {*found["difference"]["west"]}
    assert change.partition("=")[0] in cli(*arguments(found["command"])).out


def test_vs_takes_a_ruleset_out_and_takes_several_changes(cli):
    words = ["--plugin", COIN[2], "--vs", "rulesets=[rafts]", "turns=29", "--seed", 1, "-n", 8]
    found = json.loads(cli("compare", *RAFTS, *words, "--workers", 2, "--json").out)
    assert found["changes"] == {"rulesets": ["rafts"], "turns": 29}
    assert found["base"]["lengths"] == {"1": 8}
    assert found["variant"]["digest"] == tw.simulate(rafts(), 8, 1, workers=1).digest


def test_each_cell_of_a_sweep_is_the_study_of_its_values(cli):
    axes = ["sides.heads.units.1.count=1..3", "sides.tails.captain=idle,random"]
    found = json.loads(cli("sweep", *COIN, *axes, "-n", 30, "--seed", 2, "--json").out)
    assert [[*cell["values"].values()] for cell in found["cells"]] == [
        [number, captain] for number in (1, 2, 3) for captain in ("idle", "random")
    ]
    for cell in found["cells"]:
        assert cell["study"]["digest"] == tw.simulate(coin(cell["values"]), 30, 2, workers=1).digest
    assert "6 cells of 30 battles" in cli(*arguments(found["command"])).out


def test_a_sweep_marks_its_most_even_cell(cli):
    """Against two tokens, a bias of 2 is even."""
    axes = ["coin.bias=0,2,1e9", "sides.tails.units.1.count=2,50"]
    ran = cli("sweep", *COIN, *axes, "-n", 30, "--seed", 1)
    assert [line.split()[:2] for line in ran.out.splitlines() if "most even" in line] == [
        ["2", "2"]
    ]
    assert "most even" not in cli("sweep", *COIN, "coin.bias=1,2", "coin.calm=1", "-n", 2).out


def test_a_sweep_names_its_extremes():
    found = tw.sweep(coin(), {"coin.bias": [1, 0, 1e9]}, 20, workers=1)
    assert "heads runs from 0.0% at coin.bias=0 to 100.0% at coin.bias=1000000000.0" in answer(
        found
    )


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["sweep", "turns=1..1000000000"], "limited to 2,500 cells"),
        (["sweep", "turns=1..51", "sea.width=51..100"], "limited to 2,500 cells"),
        (["sweep", "turns=1,2,0"], "turns"),
        (["sweep", "turns=1,1"], "same value twice"),
        (["sweep", "turns=1", "turns=2"], "given twice"),
        (["sweep", "turns=1,,2"], "spare comma"),
        (["sweep", "turns=5..1"], "low to high"),
        (["sweep", "turns=1...5x"], "should be a range"),
        (["sweep", "coin.bias=0.5..2"], "needs a step"),
        (["sweep", "coin.bais=1,2"], "Did you mean 'bias'"),
        (["compare", "--vs", "coin.bais=2"], "Did you mean 'bias'"),
        (["balance", "coin.bias=2"], "KEY=LOW..HIGH"),
        (["balance", "coin.bias=2..2"], "to a higher one"),
        (["balance", "coin.trouble=1..2"], "coin.trouble"),
        (["balance", "coin.bias=1..2", "--side", "head"], "Did you mean 'heads'"),
    ],
)
def test_mistakes_are_found_before_any_battle(cli, tmp_path, words, told):
    ran = cli(words[0], *COIN, *words[1:], "--set", f"coin.register_in={tmp_path}")
    assert ran.status == 2
    assert told in ran.err
    assert not list(tmp_path.iterdir())


def test_an_endless_axis_is_refused():
    with pytest.raises(tw.InputError, match="limited to"):
        tw.sweep(coin(), {"turns": count(1)})


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3, 10", (1, 2, 3, 10)),
        ("\u22121..1", (-1, 0, 1)),
        ("0..0.3:0.1", (0, 0.1, 0.2, 0.3)),
        ("10..25:10", (10, 20)),
        ("true,Jack's,Jill's,'a,b'", (True, "Jack's", "Jill's", "a,b")),
        ("[guided, heat],[heat],{a=1,b=2}", (["guided", "heat"], ["heat"], {"a": 1, "b": 2})),
    ],
)
def test_the_forms_of_an_axis(text, values):
    assert parse_grid([f"key={text}"]) == {"key": values}


@given(st.text() | st.text("0123456789.,:-+[]{}'\"\\ ae"))
def test_any_text_gives_values_or_our_own_error(text):
    for parse in (lambda: parse_grid([f"key={text}"])["key"], lambda: axis_of("key", text)):
        try:
            assert parse()
        except tw.InputError as error:
            assert str(error)  # noqa: PT017


words = st.text("ab1 ,.:[]'\"\\-\u2212", max_size=6)


@given(st.lists(st.integers(-99, 99) | words | st.lists(words), min_size=1, unique_by=repr))
def test_a_printed_axis_reads_back(values):
    assert parse_grid([format_axis("key", values)]) == {"key": tuple(values)}


@pytest.mark.slow
def test_balance_finds_a_real_value_and_confirms_it_on_a_fresh_seed():
    """Against three tokens, the true share is bias / (bias + 3)."""
    found = tw.balance(coin({"sides.tails.units.1.count": 3}), "coin.bias", 0, 10, 100, 1)
    assert found.verdict == "even"
    assert 0.45 < found.value / (found.value + 3) < 0.55
    assert 0.45 <= found.best.share.low < found.best.share.high <= 0.55
    assert found.best.study.seed not in {trial.study.seed for trial in found.trials}
    assert answer(found).startswith(f"The fight is even at coin.bias={found.value}")


@pytest.mark.slow
def test_balance_takes_whole_numbers_an_effect_either_way_and_only_decided_battles(cli):
    words = ["--set=coin.bias=2", "--set=coin.calm=0.3", "-n", 50, "--seed", 1, "--json"]
    found = json.loads(cli("balance", *COIN, "sides.tails.units.1.count=1..9", *words).out)
    assert (found["verdict"], found["value"]) == ("even", 2)
    assert all(isinstance(trial["value"], int) for trial in found["trials"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["coin.bias=4..9"], "No value of coin.bias from 4 to 9 is even."),
        (["sides.tails.units.1.count=1..2", "--set=coin.bias=1.414"], "Its share jumps from"),
        (["coin.bias=1..9", "--set=coin.calm=1"], "No battle was decided"),
        (["coin.bias=0.99..1.01", "-n", 1], "No value was confirmed as even"),
    ],
)
def test_balance_says_plainly_when_nothing_is_even(cli, words, told):
    ran = cli("balance", *COIN, "-n", 50, "--seed", 1, *words)
    assert ran.status == 0
    assert told in ran.out


def test_a_value_that_looked_even_by_luck_gives_way_to_the_next(monkeypatch):
    """On the search's seed, 2 looks closer than 1. On any other, 1 is even and 2 is far off."""

    def play(job, place):
        tokens = len(job.scenarios[0].units) - 1
        wins = {1: (52, 50), 2: (49, 30)}[tokens][job.seed != 0]
        winner = "heads" if place * wins % 100 < wins else "tails"
        return Row(winner, "victory", "fight", 1, strength=(1, 0))

    monkeypatch.setattr(Job, "play", play)
    found = tw.balance(coin(), "sides.tails.units.1.count", 1, 2, 20, 0)
    assert (found.verdict, found.value) == ("even", 1)


@pytest.mark.slow
def test_three_sides_are_even_at_a_third():
    scenario = coin({"sides.edge": {"units": ["token"]}})
    found = tw.balance(scenario, "coin.bias", 0.2, 3, 60, 1)
    assert abs(found.value / (found.value + 2) - 1 / 3) < 0.05
