"""`audit`, mostly on a wager whose odds are known: a side wins in proportion to its weight."""

import json
import pickle
from collections import Counter
from random import Random

import pytest

import tidewar as tw
from tests.studies.helpers import HERE, answer, arguments
from tidewar.results import Estimate
from tidewar.scenario.reading.overrides import parse_settings
from tidewar.studies.auditing import evidence
from tidewar.studies.stats.intervals import Pairs, mean_change, share
from tidewar.studies.variants import stages

WAGER = [HERE / "wager.toml", "--plugin", HERE / "wager.py"]
FAIR = {"wager.extra": 1}
COWARD = {"sides.south.units.*.tags": ["coward"]}


def wager(overrides=None):
    return tw.load_scenario(WAGER[0], overrides, [WAGER[2]])


def by_setting(audit):
    return {it.setting: it for it in audit.rules}


@pytest.fixture(scope="module")
def blunder():
    """South's tactician cowers, and so wins 1 in 21 where it could win half."""
    return tw.audit(wager(COWARD), 100, 1, admiral_battles=60, effort=60, workers=1)


@pytest.fixture(scope="module")
def readings():
    return tw.audit(wager(), 1000, 1, admiral_battles=0, workers=1)


def test_a_tactician_that_blunders_is_flagged_and_its_rival_is_not(blunder):
    assert answer(blunder).startswith("The result rests on the captain of south")
    assert [it.finding for it in blunder.captains.values()] == ["holds", "rests"]
    assert 0 < blunder.captains["south"].low < 1 / 2 - 1 / 21
    assert len(blunder.overruled) == 5
    assert {(it.unit, it.usual, it.turned) for it in blunder.overruled} == {
        ("Sid", ("cower",), True)
    }
    gains = [it.gain for it in blunder.overruled]
    assert gains == sorted(gains, reverse=True)
    assert all(0 < gain <= 1 for gain in gains)


def test_a_homebrew_captain_that_blunders_is_flagged():
    found = tw.audit(wager({"sides.north.captain": "coward"}), 60, 1, effort=5)
    gain = found.captains["north"]
    assert (gain.captain, gain.finding) == ("coward", "rests")
    assert gain.covers(1 / 2 - 1 / 21)


@pytest.mark.slow
def test_a_mirror_holds_though_the_admiral_gains_for_each_side():
    mirror = wager(FAIR | {"sides.*.captain": "coward", "wager.timid": 2})
    found = tw.audit(mirror, 1000, 1, admiral_battles=200, effort=5)
    assert all(it.low > 0 and it.covers(2 / 3 - 1 / 2) for it in found.captains.values())
    assert answer(found).startswith("The result holds: ")


@pytest.mark.slow
def test_a_mirror_of_two_gross_blunderers_is_flagged():
    found = tw.audit(
        wager(FAIR | {"sides.*.captain": "coward"}), 20, 1, admiral_battles=250, effort=5
    )
    assert all(it.net.covers(0) for it in found.captains.values())
    assert answer(found) == "The result rests on the captains."


def test_a_reading_that_moves_the_odds_is_flagged(readings):
    first = readings.rules[0]
    assert answer(readings) == "The result rests on wager.favour."
    assert (first.key, first.value, first.was, first.house) == (
        "wager.favour",
        "first",
        "nobody",
        False,
    )
    assert first.difference["north"].covers(4 / 5 - 1 / 2)
    assert first.difference["south"].covers(1 / 5 - 1 / 2)


def test_a_rule_that_only_reshuffles_the_luck_holds(readings):
    assert [it.finding for it in readings.rules if it.key == "wager.coin"] == ["holds", "holds"]


def test_a_rule_that_takes_wins_from_both_sides_alike_holds(readings):
    truce = by_setting(readings)["wager.truce=0.5"]
    assert truce.house
    assert all(it.covers(-1 / 4) for it in truce.difference.values())
    assert truce.finding == "holds"


def test_a_rule_that_never_came_into_play_is_left_out(readings):
    assert readings.unused == ("wager.ensign=true",)
    assert "wager.ensign=true" not in by_setting(readings)


def test_a_rule_that_changes_only_who_dies_is_kept_and_its_effect_is_named(readings):
    duel = by_setting(readings)["wager.duel=true"]
    assert duel.study.digest == tw.simulate(wager(), duel.battles, 1).digest
    assert duel.finding == "holds"
    assert duel.moved.measure.endswith(".members.Second.dead")
    assert duel.moved.before == 0 < duel.moved.low
    assert f"With wager.duel=true, {duel.moved.what} in " in readings._repr_html_()


def test_every_rule_that_is_named_is_put_in_words(readings):
    for words in ("whose weight counts extra", "which fair coin is tossed", "read by no rule"):
        assert words in readings._repr_html_()


def test_a_settled_switch_stops_early_and_the_base_does_not(readings):
    assert readings.rules[0].battles < readings.base.battles == 1000
    assert readings.base == tw.simulate(wager(), 1000, 1)


def test_a_scenario_off_the_default_is_switched_back_to_it():
    found = tw.audit(wager({"wager.favour": "first"}), 10, 1, admiral_battles=0)
    assert by_setting(found)["wager.favour=nobody"].was == "first"
    assert "wager.favour=first" not in by_setting(found)


def test_a_few_battles_settle_nothing():
    found = tw.audit(wager(FAIR), 10, 1, effort=5)
    assert found.verdict == "unsure"
    assert "needs more battles" in answer(found)


def test_the_margin_says_what_matters():
    scenario = wager({"wager.extra": 3})  # It moves north from 1/2 to 3/4.
    findings = [
        by_setting(tw.audit(scenario, 200, 1, admiral_battles=0, margin=margin))[
            "wager.favour=first"
        ].finding
        for margin in (0.1, 0.45)
    ]
    assert findings == ["rests", "holds"]


def test_unchecked_captains_are_not_said_to_hold():
    found = tw.audit(wager(FAIR), 200, 1, admiral_battles=0, margin=0.3)
    assert (found.verdict, found.captains) == ("holds", {})
    assert "who were not checked" in answer(found)


@pytest.mark.slow
def test_the_armour_misprint_decides_the_escort():
    found = tw.audit("escort", 60, 1, admiral_battles=0)
    table = by_setting(found)["aquazone.damage_table=printed"]
    assert table.finding == "rests"
    assert table.difference["aquanauts"].high < 0
    assert "aquazone.points_per_box=1.6" in found.unused


@pytest.mark.slow
def test_each_comparison_that_is_printed_gives_the_same_figures(blunder, cli):
    checks = [(it, {side: it.rates}) for side, it in blunder.captains.items()]
    for check, rates in [*checks, *((it, it.rates) for it in blunder.rules)]:
        again = json.loads(cli(*arguments(check.command), "--json").out)
        assert (again["pairs"], again["variant"]["digest"]) == (check.battles, check.study.digest)
        for side, (before, after) in rates.items():
            assert again["base"]["sides"][side]["rate"] == before
            assert again["variant"]["sides"][side]["rate"] == after


def test_each_overruling_is_in_the_battle_that_its_command_narrates(blunder, cli):
    for it in blunder.overruled:
        turn = cli(*arguments(it.command)).out.split(f"\nTurn {it.turn}\n")[1]
        assert f"The admiral overrules the tactician's order for {it.unit} (cower)" in turn
        assert f"Sid orders: {''.join(it.orders)}" in turn or "orders nothing" in turn
        assert "Winner: south" in turn


def test_its_own_command_repeats_it_on_any_number_of_workers(blunder, cli):
    again = json.loads(cli(*arguments(blunder.command), "--json", "--workers", 2).out)
    expected = blunder.to_json()
    del again["base"]["seconds"], expected["base"]["seconds"]
    assert again == expected
    assert {"value", "low", "high"} <= again["captains"]["south"].keys()
    assert again["rules"][0]["difference"]["north"].keys() == {"value", "low", "high"}


def test_a_handover_outlasts_an_earlier_wildcard(cli):
    scenario = wager({"sides.north.captain": "idle", "sides.*.captain": "coward"})
    words = arguments(scenario.with_overrides({"sides.north.captain": "admiral"}).command("run"))
    assert "north: captain admiral" in cli(*words).out
    assert list(parse_settings(["a=1", "b=2", "a=3"]).items()) == [("b", 2), ("a", 3)]


def test_sides_may_be_three_and_have_awkward_names():
    sides = {name: {"units": ["player"]} for name in ("St. Elmo", 'a="b"', "plain")}
    sides["St. Elmo"]["captain"] = "coward"
    found = tw.audit(wager({"sides": sides}), 60, 1, effort=5)
    for side, gain in found.captains.items():
        assert [name for name, it in gain.study.sides.items() if it.captain == "admiral"] == [side]
    assert found.captains["St. Elmo"].covers(1 / 3 - 1 / 41)
    assert all(
        sum(it.value for it in each.shift.values()) == pytest.approx(0) for each in found.rules
    )


@pytest.mark.parametrize(
    ("overrides", "given", "used"),
    [({}, None, 100), ({"tidewar.effort": 7}, None, 7), ({"tidewar.effort": 7}, 9, 9)],
)
def test_the_effort_is_the_callers_or_else_the_scenarios(overrides, given, used):
    found = tw.audit(wager(overrides), 1, 1, effort=given)
    assert found.effort == found.captains["north"].study.scenario.effort == used


def test_a_side_that_has_the_admiral_already_gains_nothing():
    found = tw.audit(wager({"sides.north.captain": "admiral", "wager.bold": 3}), 10, 1, effort=9)
    assert found.captains["north"].study.digest == found.base.digest


def test_a_position_from_a_record_can_be_audited(cli, tmp_path):
    record = tmp_path / "duel.jsonl"
    cli(
        "run",
        "aquazone-duel",
        "--set",
        "sides.*.units=[small_dsv]",
        "--set",
        "turns=3",
        "--seed",
        1,
        "--log",
        record,
    )
    ran = cli("audit", record, "--turn", 2, "-n", 2, "--effort", 5, "--json")
    gain = json.loads(ran.out)["captains"]["dsec"]
    assert "--turn 2" in gain["command"]
    assert (
        json.loads(cli(*arguments(gain["command"]), "--json").out)["pairs"] == gain["battles"] == 2
    )


def test_a_switch_that_the_scenario_forbids_is_named_and_skipped(cli):
    ran = cli("audit", *WAGER, "--set", "name=Feud", "-n", 5, "--admiral-battles", 0)
    assert ran.status == 0
    assert "does not allow wager.truce=0.5: wager.truce: a feud has no truce" in ran.out


def test_a_switch_whose_battles_fail_does_not_hold(cli):
    changes = ["--set", "wager.jinx=tin", "--set", "wager.extra=1", "--margin", 0.4]
    ran = cli("audit", *WAGER, *changes, "-n", 200, "--admiral-battles", 0, "--seed", 1)
    assert ran.status == 1
    assert "The result holds" not in ran.out
    assert "100 battles failed" in ran.err
    assert "--set wager.coin=tin --seed 1 --battle 0" in ran.err


def test_a_scenario_whose_battles_all_fail_has_no_answer(cli, tmp_path):
    ran = cli("audit", *WAGER, "--set", "wager.jinx=gold", "-n", 3, "--html", tmp_path / "a.html")
    assert ran.status == 1
    assert "there is no answer" in ran.out
    assert "there is no answer" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("flag", "value"),
    [("-n", 0), ("--admiral-battles", -1), ("--effort", 0), ("--margin", 10), ("--margin", "nan")],
)
def test_a_bad_number_is_refused(cli, flag, value):
    ran = cli("audit", *WAGER, flag, value)
    assert ran.status == 2
    assert "should be" in ran.err


@pytest.mark.slow
def test_the_page_and_the_notebook_give_the_answer_and_its_commands(blunder, tmp_path):
    tw.write_report(blunder, tmp_path / "audit.html")
    for page in ((tmp_path / "audit.html").read_text("utf-8"), blunder._repr_html_()):
        assert answer(blunder) in page
        assert f"south wins {share(blunder.captains['south'].rates[1])}" in page
        assert f"--battle {blunder.overruled[0].battle}" in page
        assert ">wager.coin=tin</td>" in page


def test_a_frame_has_a_row_for_each_battle(blunder):
    counts = blunder.to_frame()["study"].value_counts()
    assert counts["base"] == 100
    assert counts["admiral for south"] == blunder.captains["south"].battles
    assert (
        pickle.loads(pickle.dumps(blunder)).captains["south"].value
        == blunder.captains["south"].value
    )


def test_twenty_idle_rules_seldom_make_a_finding():
    """Each reshuffles a fair toss. At 95% apiece, two audits in three would flag one of them."""
    dice, z, alarms = Random(1), evidence.allowing_for(20), 0
    for _ in range(200):
        base = dice.choices("ab", k=40)
        rules = [Pairs(zip(base, dice.choices("ab", k=40), strict=True)) for _ in range(20)]
        shifts = ([evidence.shifts(it, "ab", each) for each in (1.96, z)] for it in rules)
        found = [evidence.judge_rule(*it, 0.1) for it in shifts]
        alarms += evidence.overall(found) == "rests"
    assert alarms <= 200 * evidence.FALSE_ALARMS


@pytest.mark.parametrize("weights", [(0, 88, 12), (19, 50, 31)])
def test_a_rule_just_past_the_margin_is_seldom_cleared_at_any_look(weights):
    dice, cleared = Random(1), 0
    for _ in range(200):
        changes = dice.choices((-1, 0, 1), weights, k=1000)
        looks = (Counter(changes[:it]).items() for it in stages(1000, 60))
        cleared += any(mean_change(it, 1.96).high < 0.1 for it in looks)
    assert cleared <= 200 * 0.05


@pytest.mark.parametrize("weights", [(0, 90, 10), (20, 50, 30), (0, 10, 90)])
def test_a_mean_change_covers_the_truth(weights):
    dice, truth = Random(1), (weights[2] - weights[0]) / 100
    samples = (Counter(dice.choices((-1, 0, 1), weights, k=30)) for _ in range(500))
    assert sum(mean_change(it.items(), 1.96).covers(truth) for it in samples) >= 475


@pytest.mark.parametrize(
    ("shift", "finding"),
    [
        ((0.0, -0.09, 0.09), "holds"),
        ((0.05, 0.02, 0.08), "holds"),
        ((0.0, -0.11, 0.11), "unsure"),
        ((0.3, -0.01, 0.61), "unsure"),
        ((0.08, 0.02, 0.14), "unsure"),
        ((-0.12, -0.2, -0.04), "rests"),
    ],
)
def test_a_rule_holds_only_if_its_whole_interval_is_inside_the_margin(shift, finding):
    assert evidence.judge_rule({"a": Estimate(*shift)}, {"a": Estimate(*shift)}, 0.1) == finding
