"""What commit c4c86ea stored opens as it did there. Never write these files again.

`requests.json` has the request at which that release resumes each saved game, and `study.json` is
what its `sim --json` printed as it wrote `study.db`.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

import tidewar as tw

STORED = Path(__file__).with_name("fixtures") / "released-c4c86ea"
REQUESTS = json.loads((STORED / "requests.json").read_text("utf-8"))
SHARED_DICE = "begun-under-3d502b8.jsonl"


@pytest.fixture
def copy(tmp_path):
    """A copy of a stored file, so that nothing can write to the original."""
    return lambda name: shutil.copy(STORED / name, tmp_path)


def is_within(old, new):
    """Whether JSON data has all that it had, with any keys that were added since."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    return old == new


@pytest.mark.parametrize("name", [it for it in REQUESTS if it != SHARED_DICE])
def test_a_saved_game_resumes_at_the_same_request(copy, name):
    with pytest.warns(UserWarning, match="code has changed") as warned:
        game = tw.load_game(copy(name))
    assert not re.search("no longer plays|cut off", str(warned[0].message))
    with game:
        found = {key: getattr(game.request, key) for key in ("side", "unit", "decision", "turn")}
        assert found | {"given": [*map(str, game.request.given)]} == REQUESTS[name]


def test_a_game_begun_under_the_first_release_resumes_before_its_dice_differ(copy):
    with pytest.warns(UserWarning, match=r"4D6 \[1, 2, 6, 5\].* goes on from turn 3"):
        assert tw.load_game(copy(SHARED_DICE)).turn == 3


@pytest.mark.parametrize("name", [*REQUESTS, "admiral.jsonl"])
def test_a_record_tells_every_line_that_it_holds(cli, copy, name):
    _, *entries = map(json.loads, (STORED / name).read_text("utf-8").splitlines())
    lines = [it["text"] for it in entries if it.get("text") and it["event"] != "Decided"]
    ran = cli("replay", copy(name))
    assert ran.status == 0, ran.err
    told = " ".join(ran.out.split())
    assert lines
    assert [line for line in lines if " ".join(line.split()) not in told] == []


@pytest.mark.filterwarnings("ignore:The rules' code has changed")
def test_the_format_2_sample_resumes_at_the_same_request(tmp_path):
    with tw.load_game(shutil.copy(STORED.with_name("game-format-2.jsonl"), tmp_path)) as game:
        assert (game.turn, game.request.unit, game.request.decision) == (2, "Moray", "WriteOrders")
        assert [*map(str, game.request.given)] == ["+1"]


@pytest.mark.parametrize("name", ["admiral.jsonl", "three-sides.jsonl"])
def test_a_finished_record_verifies(cli, copy, name):
    ran = cli("replay", copy(name), "--verify")
    assert ran.status == 0, ran.out + ran.err


def test_a_study_says_that_its_commands_now_play_other_battles(cli, copy, tmp_path):
    assert "commands now play other battles" in cli("report", copy("study.db")).err
    cli("sim", "aquazone-duel", "-n", 2, "--workers", 1, "--out", tmp_path / "new.db")
    ran = cli("report", tmp_path / "new.db")
    assert (ran.status, "other battles" in ran.err) == (0, False)


def test_a_study_reports_the_same_figures(cli, copy):
    printed = json.loads((STORED / "study.json").read_text("utf-8"))
    del printed["seconds"]
    reported = json.loads(cli("report", copy("study.db"), "--json").out)
    assert [key for key in printed if not is_within(printed[key], reported.get(key))] == []
