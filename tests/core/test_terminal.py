"""`tidewar play --terminal`."""

import io

import pytest

import tidewar as tw


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def typing(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *arguments, "--terminal")

    return typing


def test_a_whole_game_is_played_and_kept(play, tmp_path):
    ran = play(["captain"] * 500, "aquazone-duel", "--seed", 1)
    result = tw.run(tw.load_scenario("aquazone-duel"), 1)
    assert f"Winner: {result.winner}" in ran.out
    (saved,) = tmp_path.glob("*.jsonl")
    assert tw.load_game(saved).result.digest == result.digest


def test_a_bad_order_is_explained_and_asked_again(play):
    ran = play(["+99", "flibble", "undo", "\x1b[2J", "quit"], "aquazone-duel")
    assert ran.status == 0
    for words in ("cannot '+99'", "[AZ-", "cannot read the order 'flibble'", "nothing to undo"):
        assert words in ran.out
    assert "\x1b" not in ran.out


def test_the_enemys_orders_are_not_told(play):
    scenario = tw.load_scenario("aquazone-duel")
    ours, theirs = scenario.units[0].name, scenario.units[-1].name
    out = play(["captain"] * 4, "aquazone-duel", "--seed", 1).out
    assert f"{ours} orders:" in out
    assert f"{theirs} moves" in out
    assert f"{theirs} orders:" not in out


def test_a_saved_game_resumes_and_no_file_is_overwritten(play, tmp_path):
    (tmp_path / "mine.jsonl").write_text("precious")
    typed = ["hint", "sheet", "choices", "+1", "save mine.jsonl", "save game.jsonl", "quit"]
    assert "exists already" in play(typed, "aquazone-duel").out
    assert (tmp_path / "mine.jsonl").read_text() == "precious"
    assert [str(order) for order in tw.load_game("game.jsonl").request.given] == ["+1"]
    assert "Turn 1" in play(["quit"], "game.jsonl").out


def test_what_happened_before_the_first_decision_is_told(play):
    assert "Turn 1\n" in play(["quit"], "mixed", "--side", "hydropunks").out


def test_the_briefing_and_scenery_are_told_whichever_turn_is_first(play):
    out = play(["quit"], "salvage-rights", "--set", "tidewar.turn=3").out
    assert "Briefing: A freighter" in out
    assert "Weed beds, (46, 8) to (55, 18): each inch in it costs 2" in out


def test_a_turn_is_only_for_a_saved_game(play):
    ran = play([], "mixed", "--turn", 3)
    assert (ran.status, "saved game" in ran.err) == (2, True)
