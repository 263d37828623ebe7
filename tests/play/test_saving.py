"""`tidewar play` as a command: starting, stopping, resuming and branching."""

import signal
from contextlib import ExitStack

import pytest

import tidewar as tw
from tests.play.tables import Client, by_hand, face_off
from tests.studies.helpers import started
from tidewar.game.savefile import resume
from tidewar.server.seating import new_game


@pytest.fixture
def play(tmp_path):
    """Run the command in a process of its own."""

    def start(*arguments):
        command = "-m", "tidewar", "play", *arguments, "--no-browser"
        process = stack.enter_context(started(*command, cwd=tmp_path))
        client = Client(process.stdout.readline().strip())
        stack.callback(client.http.close)
        client.look()
        return process, client

    with ExitStack() as stack:
        yield start


def test_a_killed_game_resumes_in_the_middle_of_a_decision(play, sit):
    process, client = play("mixed", "--seed", 3, "--side", "hydropunks")
    player = sit(client.address)
    player.do("turn")
    player.click(".options .order")
    before = [player.text(part) for part in (".desk", ".clock", ".narration", ".saved")]
    process.kill()
    player.page.get_by_text(f"Nothing is lost. To go on: tidewar play {client.file}").wait_for()
    process, client = play(client.file.name)
    player = sit(client.address)
    assert [player.text(part) for part in (".desk", ".clock", ".narration", ".saved")] == before
    player.do("undo")
    assert by_hand(client.file) == []
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1].splitlines()[1:] == [f"The game is in {client.file}"]
    assert process.returncode == 130


@pytest.mark.slow
def test_a_branch_from_a_turn_leaves_the_original_alone(serve, play):
    first = serve("aquazone-duel")
    first.play_to(lambda state: state["turn"] == 4)
    original = first.file.read_bytes()
    _, branch = play(first.file, "--turn", 2)
    assert branch.do("type", text="+0")["turn"] == 2
    assert by_hand(branch.file) == ["+0"]
    assert first.file.read_bytes() == original


def test_a_record_of_a_run_is_never_written_over(tmp_path):
    tw.record(face_off(), 1).save(path := tmp_path / "face-off-1.jsonl")
    game, file = resume(path, tmp_path, ())
    file.write(game)
    assert file.path == tmp_path / "face-off-2.jsonl"


def test_two_servers_that_resume_one_game_do_not_write_over_each_other(serve):
    one, other = serve(face_off()), serve()
    assert other.post("resume", name=one.file.name).status_code == 200
    other.look()
    other.do("type", text="+1")
    one.do("type", text="+2")
    assert (by_hand(one.file), by_hand(other.file)) == (["+2"], ["+1"])


def test_a_save_that_fails_says_so_and_is_tried_again(serve, tmp_path):
    client = serve(face_off())
    away = tmp_path.rename(tmp_path.with_name(f"{tmp_path.name}-away"))
    assert "The game is not saved" in client.do("type", text="+1")["notice"]
    away.rename(tmp_path)
    assert client.do("done")["notice"] == ""
    assert by_hand(client.file) == ["+1"]


def test_written_orders_are_followed_unless_they_leave_nothing_to_play():
    script = {"sides.west.units.West.orders": ["+1", "+2"]}
    game, notice = new_game(face_off(turns=3, **script), 1, ["west"])
    assert (game.turn, "You take over" in notice) == (3, True)
    game, notice = new_game(face_off(turns=2, **script), 1, ["west"])
    assert (game.turn, game.request.unit, "set aside" in notice) == (1, "West", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--side", "dsec"], "--side needs a scenario"),
        (["mixed", "--side", "aquanots"], "aquanauts"),
        (["mixed", "--turn", "2"], "--turn is for a saved game"),
        (["lost.jsonl"], "lost.jsonl"),
    ],
)
def test_a_mistake_on_the_command_line_names_its_cause(cli, arguments, cause):
    ran = cli("play", *arguments, "--no-browser")
    assert (ran.status, cause in ran.err) == (2, True)
