"""`sim F.jsonl --turn T`: the odds from a position in a record."""

import json

import pytest

import tidewar as tw
from tests.studies.helpers import COIN, HERE, arguments, coin


@pytest.fixture
def duel(tmp_path):
    tw.record(tw.load_scenario("aquazone-duel"), 1).save(tmp_path / "duel.jsonl")
    return tmp_path / "duel.jsonl"


def test_the_odds_are_those_of_the_position_and_not_of_the_start(tmp_path):
    """Tails has three tokens to one, but loses two of them in turn 1. Then it is a fair toss."""

    class Attrition:
        @staticmethod
        @tw.hookimpl
        def tidewar_systems():
            def strike(battle):
                for name in ("tails token 2", "tails token 3") if battle.turn == 1 else ():
                    battle.retire(battle[name], "destroyed", "it was mislaid")

            return [tw.System(strike, "end")]

    plugins, fleet = [COIN[2], Attrition], {"sides.tails.units.1.count": 3, "turns": 3}
    calm = tw.load_scenario(COIN[0], {**fleet, "coin.calm": 1}, plugins)
    tw.record(calm, 1).save(tmp_path / "calm.jsonl")
    for turn, odds in ((1, 1 / 4), (2, 1 / 2)):
        position = tw.scenario_at(tmp_path / "calm.jsonl", turn, plugins)
        study = tw.simulate(position.with_overrides({"coin.calm": 0}), 1000, 1)
        assert study.lengths == {turn: 1000}
        assert study.sides["heads"].rate == pytest.approx(odds, abs=0.05)


@pytest.mark.slow
def test_workers_outputs_and_printed_commands_all_start_there(cli, duel, tmp_path):
    db, page, rows = (tmp_path / name for name in ("s.db", "s.html", "s.csv"))
    words = ["sim", duel, "--turn", 4, "-n", 12, "--json"]
    study = json.loads(cli(*words, "--workers", 2, "--out", db, "--csv", rows).out)
    assert study["title"] == "AquaZone duel, from turn 4"
    assert len({line.split(",")[6] for line in rows.read_text().splitlines()[1:]}) == 12
    assert json.loads(cli(*arguments(study["command"]), "--json").out)["digest"] == study["digest"]
    for notable in study["notable"].values():
        shown = json.loads(cli(*arguments(notable["command"]), "--json").out)
        assert (shown["winner"], shown["turns"]) == (notable["winner"], notable["turns"])
    other = cli("sim", duel, "--turn", 3, "--out", db)
    assert (other.status, "another position" in other.err) == (2, True)
    duel.unlink()
    assert cli("report", db, "--html", page).status == 0
    assert "has the commonest winner" in page.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--turn", 99], "has no turn 99"),
        (["--turn", 2, "--swap-sides"], "cannot be swapped"),
        (["--set", "sea.width=99"], "cannot be changed"),
    ],
)
def test_what_a_position_cannot_do_is_refused(cli, duel, words, told):
    ran = cli("sim", duel, *words)
    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err


def test_a_turn_needs_a_record_and_a_record_needs_its_plugins(cli, tmp_path):
    assert "--turn needs a record" in cli("sim", "mixed", "--turn", 2).err
    tw.record(coin(), 1).save(tmp_path / "toss")
    assert "--plugin" in cli("sim", tmp_path / "toss").err
    assert cli("sim", tmp_path / "toss", *COIN[1:], "-n", 3).status == 0


def test_a_format_1_record_gives_odds(cli):
    record = HERE.parent / "fixtures/record-format-1.jsonl"
    ran = cli("sim", record, "--turn", 1, "-n", 3, "--json")
    assert (ran.status, json.loads(ran.out)["battles"]) == (0, 3)
