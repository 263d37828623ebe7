"""`tidewar play --terminal`."""

import io
import os
import subprocess
import sys

import pytest

import tidewar as tw
from tests.play.tables import by_hand, face_off
from tidewar.game.delegation import Delegated
from tidewar.game.savefile import SaveFile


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


@pytest.fixture
def two(tmp_path):
    """A saved game of two people, in which nothing has been ordered."""
    tw.Game(face_off(turns=2), 1).save(path := tmp_path / "two.jsonl")
    return path


@pytest.mark.slow
def test_a_killed_prompt_loses_only_the_order_being_typed(tmp_path):
    command = [sys.executable, "-m", "tidewar", "play", "aquazone-duel", "--terminal"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        process.stdin.write(b"+1\nP1\nunload")
        process.stdin.flush()
        heard = b""
        while heard.count(b"> ") < 3 and (more := os.read(process.stdout.fileno(), 4096)):
            heard += more
        process.kill()
    (saved,) = tmp_path.iterdir()
    assert [str(order) for order in tw.load_game(saved).request.given] == ["+1", "P1"]


def test_a_resumed_game_is_saved_in_its_own_file(play, two, tmp_path):
    assert "exists already" not in play(["ready", "+1", "save two.jsonl"], two).out
    assert (list(tmp_path.iterdir()), by_hand(two)) == ([two], ["+1"])


def test_later_play_by_another_process_is_not_overwritten(cli, two, monkeypatch, tmp_path):
    def lines():
        yield from ("ready", "+1")
        other = tw.load_game(two)
        other.give("P1")
        other.save(two)
        yield from ("S1", "quit")

    typed = lines()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert "play goes on in face-off-1.jsonl" in cli("play", two, "--terminal").out
    assert (by_hand(two), by_hand("face-off-1.jsonl")) == (["+1", "P1"], ["+1", "S1"])


def test_the_second_person_can_neither_see_nor_undo_the_firsts_order(play, two, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    typed = ["ready", "unload 2", "", "", "ready", "undo", "+3", "no", "ready", *["done"] * 3]
    first, _, second = play(typed, two).out.partition("\x1b[3J")
    assert "orders: unload 2" in first
    assert "You are asked to take back your last order" in second
    assert "orders: unload 2" not in second
    assert by_hand(two) == ["unload 2"]


def test_an_order_is_taken_back_by_the_person_who_gave_it(play, two):
    out = play(["ready", "+1", "done", "undo", "ready", "undo", "+2"], two).out
    assert "orders: +2" in out
    assert by_hand(two) == ["+2"]


def test_two_people_play_to_the_end(play, two):
    assert "No winner" in play(["ready", "done"] * 20, two).out


def test_one_side_of_a_two_person_save_says_who_has_the_other(play, two):
    before = two.read_bytes()
    ran = play(["+1"], two, "--side", "west")
    assert "A person commanded east. Its captain, " in ran.err
    assert (two.read_bytes(), by_hand("face-off-1.jsonl")) == (before, ["+1"])


def test_a_unit_lent_in_a_browser_is_the_captains_until_reclaimed(play, tmp_path):
    file = SaveFile(tmp_path)
    file.write(tw.Game(face_off(), 1, "west"), {Delegated("west", "unit", "West")})
    out = play(["", "reclaim"], file.path).out
    assert "Turn 1, west: West" not in out
    assert "Turn 2, west: West" in out


def test_a_turn_is_only_for_a_saved_game(play):
    ran = play([], "mixed", "--turn", 3)
    assert (ran.status, "saved game" in ran.err) == (2, True)


def test_a_mistyped_order_is_offered_only_this_decisions_orders(play):
    out = play(["xyz", "fire 1 speed 12", "quit"], "aquazone-duel").out
    assert "'xyz'. Choose from: +2 P1, load 1 guided, ram NAME, unload 1." in out
    assert "it is no answer to WriteOrders" in out
