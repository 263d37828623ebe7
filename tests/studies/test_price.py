"""`price`, mostly on a ruleset whose true prices are known."""

import json
from dataclasses import replace
from math import comb, exp, log
from random import Random

import pytest
import tomli

import tidewar as tw
from tests.studies.helpers import HERE, SCALES, answer, arguments, notes, python, scales
from tidewar.present.reports.report import report_of
from tidewar.present.text.summary import summary
from tidewar.studies.pricing.arena import Arena, values_as_toml
from tidewar.studies.pricing.fit import Fit, Guess, Score

POUND = "scales.pound"
EXAMPLES = HERE.parents[1] / "examples"


def priced(types, battles=300, **options):
    return tw.price(scales(types, **options), list(types), "pound", battles, seed=1)


@pytest.fixture(scope="module")
def found():
    """The first side has a large advantage, and the big type's own value is far off."""
    scenario = scales({"copy": {}, "big": {"weight": 3.5, "value": 20}}, home=1.2)
    return tw.price(scenario, ["copy", "big"], "pound", 400, seed=1, workers=1)


@pytest.mark.slow
def test_prices_are_the_true_weights_within_narrow_intervals(found):
    assert found.prices[POUND] == tw.results.Price(100, 100, 100, 100)
    for name, truth in {"copy": 100, "big": 350}.items():
        price = found.prices[name]
        assert price.low <= min(truth, price.value) <= max(truth, price.value) <= price.high
        assert price.high < 1.35 * price.low
    assert (found.prices["big"].was, found.battles, found.flaws) == (20, 800, ())


def test_the_test_is_of_fresh_fleets_at_the_printed_prices(found):
    values = {name: price.value for name, price in found.prices.items()}
    seen = [it.fleets[::step] for it in found.fitted for step in (1, -1)]
    assert len(found.tests) > 3
    for test in found.tests:
        totals = [sum(values[name] * n for name, n in fleet.items()) for fleet in test.fleets]
        assert test.totals == pytest.approx(totals)
        assert totals[0] == pytest.approx(totals[1], rel=0.06)
        assert test.fleets not in seen or all(len(fleet) == 1 for fleet in test.fleets)
        for unit in test.studies[0].scenario.units:
            assert unit.blueprint.type.value == values[unit.blueprint.name]
    seeds = [study.seed for _, study in found.parts()]
    assert len(set(seeds)) == len(seeds)


def test_the_distances_from_even_are_as_worked_by_hand(found):
    def by_chance(n, p):
        return sum(comb(n, k) * p**k * (1 - p) ** (n - k) * abs(k / n - 0.5) for k in range(n + 1))

    misses = [abs(it.wins[0] / sum(it.wins) - 0.5) for it in found.tests]
    chances = [by_chance(sum(it.wins), it.expected) for it in found.tests]
    assert found.distance == pytest.approx(sum(misses) / len(misses))
    assert found.chance == pytest.approx(sum(chances) / len(chances))


def test_a_frame_has_every_battle_with_its_fleets(found):
    frame = replace(found, fitted=found.fitted[:1], tests=found.tests[:1]).to_frame()
    test = found.tests[0]
    assert len(frame) == found.fitted[0].completed + test.completed
    ((name, count),) = test.fleets[0].items()
    won = [row[f"fleet.{row.winner}"] for _, row in frame[frame.stage == "test"].iterrows()]
    assert won.count(f"{count} {name}") == test.wins[0]


@pytest.mark.slow
def test_intervals_cover_the_true_price_though_fleets_have_quirks():
    dice, covered, runs = Random(1), 0, 120
    fleets = [({"a": a}, {"b": b}) for a in range(2, 13) for b in range(1, 7) if 1.4 < a / b < 2.9]
    for _ in range(runs):
        scores = []
        for one, other in fleets:
            odds = exp(5 * log(one["a"] / (2 * other["b"])) + dice.gauss(0, 0.7))
            for _ in range(3):  # The same match-up again says nothing new of its quirk.
                wins = sum(dice.random() < odds / (1 + odds) for _ in range(20))
                scores.append(Score((one, other), (wins, 20 - wins)))
        _, low, high = Fit(scores, Guess({"a": 1, "b": 1})).limits()["b"]
        covered += low <= 2 <= high
    assert 0.9 <= covered / runs < 1


def test_a_dearer_fleet_that_always_wins_still_gives_an_interval():
    price = priced({"big": {"weight": 2.6}}, 200, power=100).prices["big"]
    assert 200 < price.low <= 260 <= price.high < 340


def test_a_type_that_wins_every_battle_has_only_a_lower_limit():
    result = priced({"odd": {"weight": 3_000}}, 100)
    price = result.prices["odd"]
    assert (price.value, price.high, result.toml, result.tests) == (None, None, "", ())
    assert price.low > 500
    assert "odd is worth at least" in answer(result)
    assert result.flaws == (tw.results.Flaw("futile", (POUND, "odd")),)
    json.dumps(result.to_json(), allow_nan=False)


def test_a_type_that_loses_every_battle_has_only_an_upper_limit():
    scores = [Score(({"a": 1}, {"b": count}), (30, 0)) for count in (2, 4, 8, 12)]
    value, low, high = Fit(scores, Guess({"a": 120, "b": 120})).limits()["b"]
    assert (value, low) == (None, None)
    assert 1 < high < 10


def test_an_unarmed_type_is_named_and_priced_by_what_it_adds_to_others():
    result = priced({"mule": {"weight": 0.5, "timid": True, "declares": False}})
    text = summary(report_of(result, "summary"))
    assert f"No price mends these:\nmule cannot hurt {POUND}.\n\n" in text
    assert result.prices["mule"].low <= 50 <= result.prices["mule"].high < 90
    assert all(POUND in fleet for it in result.tests for fleet in it.fleets)


def test_a_type_that_wins_without_declaring_a_weapon_is_not_called_harmless():
    assert priced({"sly": {"declares": False}}, 100).flaws == ()


def test_a_type_whose_battles_have_no_winner_gets_no_price():
    result = priced({"shy": {"hides": True}, "big": {"weight": 2}}, 60)
    assert result.prices["shy"] == tw.results.Price(None, 0, None, 100)
    assert {flaw.types for flaw in result.flaws} >= {(POUND, "shy"), ("shy", "big")}
    assert "shy has no price" in answer(result)
    assert set(tomli.loads(result.toml)["types"]) == {"scales", "big"}


@pytest.mark.slow
def test_a_cycle_is_named_in_its_order_and_explains_a_poor_test():
    ring = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
    scenario = scales({name: {"tags": [name], "prey": prey} for name, prey in ring.items()})
    result = tw.price(scenario, ["paper", "scissors"], "rock", 300, seed=1)
    (cycle,) = result.flaws
    assert cycle.kind == "cycle"
    assert [ring[name] for name in cycle.types] == [*cycle.types[1:], cycle.types[0]]
    assert result.distance > 0.1
    assert "only a rough guide" in " ".join(notes(result))
    assert all(it.low <= 100 <= it.high for it in result.prices.values())


def test_two_battles_give_no_price_and_say_what_would():
    result = priced({"big": {"weight": 2}}, 2)
    assert (result.battles, result.prices["big"].value) == (2, None)
    assert "A larger -n" in answer(result)


def test_an_order_that_nobody_gave_is_pointed_out():
    rules = tw.load_scenario(EXAMPLES / "decoys.toml", plugins=[EXAMPLES / "decoys.py"])
    idle = rules.with_overrides({"sides.*.captain": "idle", "turns": 1})
    result = tw.price(idle, "medium_dsv", "small_dsv", 40, seed=1)
    assert result.never_ordered == ("drop decoy",)
    assert "Nobody ever ordered 'drop decoy'" in " ".join(notes(result))
    assert {side.captain for _, it in result.parts() for side in it.sides.values()} == {"idle"}


def test_keys_that_hold_only_for_the_scenarios_own_fleets_are_left_out():
    changes = {
        "objectives.tidewar": {"destroy": {"unit": "Feedback"}, "zone": {"at": [36, 24]}},
        "sides.neon_eels.h2o.budget": 100_000,
        "sides.neon_eels.captain": "random",
        "sides.third": {"units": ["small_ship"]},
    }
    fleet = {"h2o.big_ship": 12}
    arena = Arena(tw.load_scenario("h2o-skirmish", changes), [fleet])
    assert sorted(arena.left_out) == [
        "objectives.tidewar.destroy",
        "sides.rust_rats.h2o.budget",
        "sides.third",
    ]
    played = arena.scenario([fleet, fleet], {"h2o.big_ship": 5})
    assert [side.captain for side in played.sides.values()] == ["tactician", "random"]
    assert (len(played.objectives), len(played.units)) == (1, 24)


def test_the_toml_sets_each_value_whatever_its_type_is_called():
    values = {POUND: 7.5, 'Big "É" ]': 350.0, "plain": 0.001}
    scenario = scales({name: {} for name in list(values)[1:]})
    text = values_as_toml(scenario, values)
    types = tomli.loads(text)["types"]
    assert types.pop("scales") == {"pound": {"value": 7.5}}
    assert types == {name: {"value": values[name]} for name in list(values)[1:]}


def test_the_written_prices_are_laid_over_the_scenario_as_they_are(cli, tmp_path):
    file = tmp_path / "prices.toml"
    words = ["price", *SCALES, "stone", "--against", "pound", "-n", 60, "--seed", 4, "--json"]
    found = json.loads(cli(*words, "--write", file).out)
    priced = scales().with_overrides({"include": file})
    assert priced.rules.types["stone"].type.value == found["prices"]["stone"]["value"] != 100
    assert cli(*words, "--write", file).status == 2


def test_the_command_repeats_on_any_workers_and_each_test_replays(cli):
    words = ["price", *SCALES, "Stone", "--against", "pound", "-n", 60, "--json"]
    first = json.loads(cli(*words, "--seed", 4).out)
    assert set(first["prices"]["stone"]) >= {"value", "low", "high"}
    assert json.loads(cli(*arguments(first["command"]), "--json", "--workers", 2).out) == first
    test = first["tests"][0]
    one, other = (json.loads(cli(*arguments(it), "--json").out)["sides"] for it in test["commands"])
    assert one["left"]["wins"] + other["right"]["wins"] == test["wins"][0]


def test_failed_battles_fail_the_command_and_can_be_replayed(cli, tmp_path):
    words = ["stone", "--against", "pound", "-n", 8, "--set", "scales.broken=true"]
    ran = cli("price", *SCALES, *words, "--html", tmp_path / "a.html")
    assert (ran.status, "No battle was completed" in ran.out) == (1, True)
    replay = cli(*arguments(ran.err.partition("To replay it: ")[2].splitlines()[0]))
    assert "the beam snapped" in replay.err
    assert "the beam snapped" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mixed big_shpi --against small_ship", "Did you mean 'h2o.big_ship'?"),
        ("mixed big_ship --against nothing", "unknown type 'nothing'"),
        ("aquazone-duel h2o.big_ship --against small_dsv", "Add that to `rulesets`"),
        ("mixed small_ship --against h2o.small_ship", "name a type to price besides"),
        ("mixed big_ship", "--against"),
        ("mixed big_ship --against small_ship -n 0", "battles should be a whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, words, message):
    ran = cli("price", *words.split())
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_position_too_many_types_and_the_wrong_arguments_are_refused(cli, tmp_path):
    many = {f"type{number}": {} for number in range(12)}
    assert cli("run", *SCALES, "--log", tmp_path / "a.jsonl").status == 0
    position = tw.scenario_at(tmp_path / "a.jsonl", 1, [SCALES[2]])
    for call, message in [
        ((scales(many), many, "pound"), "past the limit of 12"),
        ((position, ["stone"], "pound"), "a position from a record"),
        ((scales(), 3, "pound"), "types should be a list"),
        ((scales(), ["stone"], ["pound"]), "against should be the name"),
    ]:
        with pytest.raises(tw.InputError, match=message):
            tw.price(*call)


def test_other_commands_do_not_wait_for_scipy():
    modules = "sys, tidewar.cli.main, tidewar.present.reports.kinds.pricing"
    code = f"import {modules}; print('scipy' in sys.modules)"
    assert python("-c", code)[:2] == (0, "False\n")
