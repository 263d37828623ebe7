"""`review` finds planted flaws, and leaves a sound game alone."""

import json

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, HERE, answer, arguments, coin
from tidewar.studies.reviewing.watching import WatchedJob

BRAWL = [HERE / "brawl.toml", "--plugin", HERE / "brawl.py"]


def brawl(overrides=None, **options):
    overrides = {**(overrides or {}), **{f"brawl.{key}": value for key, value in options.items()}}
    return tw.load_scenario(BRAWL[0], overrides, [BRAWL[2]])


def found(review):
    return {it.kind: it.text for it in reversed(review.findings)}


def verdicts(review):
    return {it.order: it.verdict for it in review.orders if it.side == "red"}


@pytest.mark.slow
def test_a_sound_game_gets_a_calm_answer_and_a_list_of_what_never_came_up():
    review = tw.review(brawl(), seed=1)
    assert review.findings == ()
    assert answer(review).startswith("No flaw stands out")
    assert verdicts(review) == {"brace": "matters", "strike": "compulsory"}
    assert review.unused == {
        "orders": ("whistle", "smite"),
        "brawl rules": ("eclipsed (B-9)",),
        "brawl.blows rows": ("7+",),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "battles", "kind", "words"),
    [
        ({"whistle": "given"}, 400, "idle", "'whistle' is idle for red and blue"),
        ({"whistle": "ignored"}, 50, "untried", "'whistle' lies idle because the captain never"),
        ({"smite": "given"}, 100, "dominant", "'smite' is dominant"),
        ({"smite": "ignored"}, 100, "overlooked", "overlooks the order 'smite'"),
        ({"omen": True}, 100, "settled_early", "by the end of turn 1"),
        ({"damage": 0}, 20, "stalemate", "100% ("),
        ({"wild": 0.5}, 100, "friendly_fire", "'fist' often harms its own side"),
        ({"wild": 0.5}, 100, "accident", "'last side left'"),
        ({"wait": 8}, 20, "slow_start", "8.0 of its"),
        ({"uphill": 3}, 100, "favoured", "the cause is its position"),
    ],
)
def test_a_planted_flaw_is_found(options, battles, kind, words):
    assert words in found(tw.review(brawl(**options), battles, 1))[kind]


@pytest.mark.slow
def test_a_stronger_fleet_is_told_from_a_better_position():
    review = tw.review(brawl({"sides.blue.units.1.health": 40}), 100, 1)
    assert "favours blue" in found(review)["favoured"]
    assert "its fleet or its task, and not its position" in found(review)["favoured"]


@pytest.mark.slow
def test_a_unit_that_never_matters_is_named():
    fleet = ["brawler", {"type": "brawler", "name": "Dozy", "asleep": True}]
    assert (
        "without Dozy" in found(tw.review(brawl({"sides.red.units": fleet}), 200, 1))["bystander"]
    )


def test_a_game_that_never_ends_blames_no_order():
    review = tw.review(brawl({"turns": 3}, damage=0), 30, 1)
    assert [it.kind for it in review.findings] == ["time_out"]
    assert tw.run(brawl({"turns": 3}, damage=0), 1, review.findings[0].battle.battle).turns == 3


def test_a_ban_changes_nothing_until_it_bites_and_then_the_captain_chooses_again():
    skirmish = tw.load_scenario("h2o-skirmish")
    banned = skirmish.with_overrides({"sides.*.tidewar.forbid": ["repair no gun"], "turns": 1})
    assert tw.run(banned, 1).digest == tw.run(skirmish.with_overrides({"turns": 1}), 1).digest
    meek = brawl({"sides.*.tidewar.forbid": ["Smite"]}, smite="given")
    assert tw.run(meek, 1).digest == tw.run(brawl(), 1).digest


@pytest.mark.slow
def test_a_killed_stingray_is_an_accident_and_a_herded_one_is_not():
    job = WatchedJob((tw.load_scenario("stingray"),), 1, watched=20)
    rows = [job.play(number) for number in range(20)]
    ends = {(it.ending, it.notes.accident) for it in rows if it.winner and "stingray" in it.ending}
    assert ends == {("stingray killed", True), ("stingray herded", False)}


def test_a_forbidden_choice_gives_way_to_another():
    scenario = tw.load_scenario("aquazone-duel", {"sides.*.tidewar.forbid": ["load guided"]})
    events = []
    tw.Battle(scenario, 1, observer=lambda _, event: events.append(event)).play()
    orders = [order for it in events for order in getattr(it, "orders", ())]
    assert {order.split()[-1] for order in orders if order.startswith("load")} == {"heat"}


@pytest.mark.slow
def test_a_position_from_a_record_can_be_reviewed(tmp_path):
    tw.record(brawl(), 1).save(tmp_path / "brawl.jsonl")
    review = tw.review(tw.scenario_at(tmp_path / "brawl.jsonl", 2, [BRAWL[2]]), 50, 1)
    assert (review.failed, verdicts(review)["strike"]) == (0, "compulsory")
    assert "--turn 2" in review.orders[0].command


def test_bad_input_is_refused_with_what_is_allowed():
    with pytest.raises(tw.ScenarioError, match=r"forbid.*unknown order 'smyte'.*smite"):
        brawl({"sides.red.tidewar.forbid": ["smyte"]})
    with pytest.raises(tw.InputError, match=r"20,?000"):
        tw.review(brawl(), 0)


def test_failed_battles_are_counted_and_no_answer_is_made_of_none():
    review = tw.review(coin(troubled=[0, 1]), 2, 1)
    assert (review.failed, review.findings) == (2, ())
    assert "No battle was completed" in answer(review)


@pytest.mark.slow
def test_workers_give_the_same_review():
    alone, shared = (tw.review(brawl(smite="given"), 30, 1, workers=it) for it in (1, 2))
    assert alone == shared


@pytest.mark.slow
def test_the_command_gives_json_and_a_page_and_its_commands_show_the_findings(cli, tmp_path):
    words = ["--set", "brawl.smite=given", "-n", 100, "--seed", 1, "--html", tmp_path / "r.html"]
    review = json.loads(cli("review", *BRAWL, *words, "--json").out)
    smite = next(it for it in review["orders"] if (it["side"], it["order"]) == ("red", "smite"))
    shown = json.loads(cli(*arguments(smite["command"]), "--json").out)
    assert shown["difference"]["red"]["value"] == pytest.approx(-smite["value"])
    assert all(cli(*arguments(it["command"])).status == 0 for it in review["findings"])
    assert "is dominant" in (tmp_path / "r.html").read_text("utf-8")
    assert cli("review", *COIN, "-n", 5).status == 0
