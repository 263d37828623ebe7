"""`tidewar play` as a command: starting, stopping, resuming and branching."""

import os
import shlex
import signal
import socket
from contextlib import ExitStack

import httpx
import pytest

import tidewar as tw
from tests.play.tables import EXAMPLES, Client, by_hand, example, face_off, reopened
from tests.studies.helpers import started
from tidewar.base.paths import without_folders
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
    client.look()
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
    one.do("type", text="P1")
    assert other.post("resume", name=one.file.name).status_code == 200
    other.look()
    other.do("type", text="+1")
    one.do("type", text="+2")
    assert (by_hand(one.file), by_hand(other.file)) == (["P1", "+2"], ["P1", "+1"])


def test_a_save_that_fails_says_so_and_is_tried_again(serve, tmp_path):
    client = serve(face_off())
    away = tmp_path.rename(tmp_path.with_name(f"{tmp_path.name}-away"))
    assert "The game is not saved" in client.do("type", text="+1")["notice"]
    away.rename(tmp_path)
    assert client.do("done")["notice"] == ""
    assert by_hand(client.file) == ["+1"]


def test_nothing_is_written_until_the_player_changes_something(serve, tmp_path):
    first = serve(face_off(), "west", "east")
    first.do("sit")
    first.refusal("type", text="+99")
    assert list(tmp_path.iterdir()) == []
    first.do("type", text="+1")
    before = first.file.stat()
    reopened(serve, first).do("sit")
    assert list(tmp_path.iterdir()) == [first.file]
    assert (first.file.stat().st_ino, first.file.stat().st_mtime_ns) == (
        before.st_ino,
        before.st_mtime_ns,
    )


def test_a_save_that_resumes_with_a_warning_is_kept(serve):
    first = serve(face_off())
    first.play_to(lambda state: state["turn"] == 3)
    edited = first.file.read_text().replace('"at":[30,24]', '"at":[31,24]', 1)
    first.file.write_text(edited)
    second = reopened(serve, first)
    assert "is kept as it is" in second.state["notice"]
    second.do("done")
    assert second.file != first.file
    assert first.file.read_text() == edited


def test_what_is_lent_stays_lent_on_resume_and_can_be_taken_back(serve):
    first = serve(face_off(), "west", "east")
    for unit in ("West", "East"):
        first.do("sit")
        first.do("delegate", over="unit", name=unit)
    second = reopened(serve, first)
    assert second.state["stage"] == "captain"
    assert [it["name"] for it in second.state["duties"]] == ["east", "west"]
    state = second.do("reclaim", over="side", name="west")
    assert (state["stage"], state["next"]) == ("handover", "west")
    assert [it["name"] for it in reopened(serve, second).state["duties"]] == ["east"]


def test_the_replay_page_and_the_save_name_no_folder(serve, tmp_path):
    client = serve(example("sonar", turns=1))
    client.play_to(lambda state: state["stage"] == "over")
    for text in (client.http.get("/replay").text, client.file.read_text()):
        assert "--plugin sonar.py" in text
        assert str(tmp_path) not in text
        assert str(EXAMPLES) not in text


def test_the_record_and_page_of_a_run_name_no_folder(cli, tmp_path):
    log, page = tmp_path / "run.jsonl", tmp_path / "run.html"
    cli(
        "run",
        EXAMPLES / "sonar.toml",
        "--plugin",
        EXAMPLES / "sonar.py",
        "--set",
        "turns=1",
        "--log",
        log,
        "--html",
        page,
    )
    for text in (log.read_text(), page.read_text()):
        assert "tidewar run sonar.toml --plugin sonar.py" in text
        assert str(EXAMPLES) not in text


@pytest.mark.parametrize(
    ("path", "shared"),
    [
        ("/home/o'neil/my games/a b.toml", "a b.toml"),
        ("C:\\Users\\me\\a.toml", "a.toml"),
        ("../../me/a.toml", "a.toml"),
        ("rules/a.toml", "rules/a.toml"),
    ],
)
def test_a_shared_command_keeps_only_paths_within_the_folder(path, shared):
    command = shlex.join(["tidewar", "run", path, "--set", "name=A / B"])
    assert shlex.split(without_folders(command)) == [
        "tidewar",
        "run",
        shared,
        "--set",
        "name=A / B",
    ]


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


def half_sent(client):
    """A connection on which the server is waiting for the rest of a message."""
    url = httpx.URL(client.address)
    line = socket.create_connection((url.host, url.port))
    head = f"POST /do/look?{url.query.decode()} HTTP/1.1\r\nHost: {url.host}:{url.port}\r\n"
    line.sendall(f"{head}Content-Length: 50\r\n\r\n{{".encode())
    client.look()
    return line


@pytest.mark.slow
@pytest.mark.parametrize("dropped", [False, True])
def test_half_a_message_neither_holds_up_ctrl_c_nor_prints_anything(play, dropped):
    process, client = play("aquazone-duel")
    with half_sent(client) as line:
        if dropped:
            line.close()
            client.look()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20)[1].splitlines()[1:] == []
    assert process.returncode == 130


def test_saved_games_are_listed_with_their_turn_sides_and_date(serve, tmp_path):
    client = serve("aquazone-duel", "dsec")
    client.play_to(lambda state: state["turn"] == 3)
    os.utime(client.file, (1e9, 1e9))
    (tmp_path / "cut.jsonl").write_bytes(client.file.read_bytes()[:-30] + b"\n\n")
    over = serve(tw.load_scenario("aquazone-duel", {"turns": 1}))
    over.play_to(lambda state: state["stage"] == "over")
    saves = {it["name"]: it for it in client.post("listing").json()["saves"]}
    assert saves[client.file.name]["about"] == "Turn 3 · dsec against aquanauts"
    assert saves[client.file.name]["saved"] == 1e9
    assert saves[over.file.name]["about"] == "Ended on turn 1 · aquanauts against dsec"
    assert saves["cut.jsonl"]["about"].endswith("dsec against aquanauts")


@pytest.mark.parametrize("command", ["play", "list"])
def test_the_usage_line_brackets_an_optional_scenario_once(cli, command):
    assert cli(command, "--help").out.splitlines()[0].endswith(" [SCENARIO]")
