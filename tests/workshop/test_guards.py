"""The workshop keeps to its own page, its own folder and scenario files."""

import httpx
import pytest

from tests.workshop.users import DUEL, Editor
from tidewar.server.app import _IN_THE_WORKSHOP

ROUTES = [
    ("GET", "/workshop"),
    ("GET", "/result"),
    *(("POST", f"/do/{it}") for it in _IN_THE_WORKSHOP),
]


@pytest.fixture
def outside(tmp_path_factory):
    (path := tmp_path_factory.mktemp("outside") / "secret.toml").write_text(DUEL + "# Hush\n")
    return path


def test_every_route_needs_the_token_this_host_and_this_origin(editing):
    editor = editing()
    own = editor.client.http
    message = {"file": "duel.toml", "version": editor.state["version"]}
    message["edits"] = [{"path": ["turns"], "value": 3}]
    wrongs = [{"params": {}}, {"params": {"token": "x"}}]
    wrongs += [{"headers": {"Host": "other.invalid"}}, {"headers": {"Origin": "null"}}]
    with httpx.Client(base_url=own.base_url, trust_env=False) as http:
        for wrong in wrongs:
            sent = {"params": own.params, "json": message} | wrong
            assert {http.request(*route, **sent).status_code for route in ROUTES} == {403}
    assert editor.path.read_text() == DUEL
    assert editor.refusal("retype", start=0, stop=0, lines=["#" * 17_000])[0] == 413


def test_no_name_or_link_leads_out_of_the_folder_or_to_another_kind_of_file(
    serve, tmp_path, outside
):
    (tmp_path / "link.toml").symlink_to(outside)
    (tmp_path / "pyproject.toml").write_text("[project]\nname = 'Hush'\n")
    (tmp_path / "broken.toml").write_text("password = Hush\n")
    (tmp_path / "rules.py").write_text("rulesets = ['Hush']\n")
    (tmp_path / "code.toml").symlink_to(tmp_path / "rules.py")
    (tmp_path / "folder.toml").mkdir()
    client = serve()
    names = [str(outside), f"../{outside.parent.name}/secret.toml", "..", "", "a\0.toml"]
    for name in (*names, *(it.name for it in tmp_path.iterdir())):
        assert client.post("open", name=name).status_code == 400
        assert client.post("watch-file", file=name).status_code == 400
    assert client.post("files").json()["own"] == []
    assert "Hush" not in client.heard


def test_a_file_that_becomes_a_link_is_neither_read_nor_written(editing, outside):
    editor = editing()
    editor.path.unlink()
    editor.path.symlink_to(outside)
    for verb in ("watch-file", "undo-edit"):
        assert editor.refusal(verb) == (400, "'duel.toml' is no longer in the folder")


def test_an_include_cannot_lead_out_of_the_folder(editing, tmp_path, outside):
    outside.write_text('[tidewar]\nbriefing = "Hush"\n')
    (tmp_path / "link.toml").symlink_to(outside)
    editor = editing()
    for name in (str(outside), "link.toml", "..\\nothing.toml"):
        status, why = editor.refusal("edit", edits=[{"path": ["include"], "value": [name]}])
        assert (status, "outside this folder" in why) == (400, True)
    editor.path.write_text(f'include = "link.toml"\n{DUEL}')
    assert "outside the folder" in editor.look()["state"]["problems"][0]["message"]
    assert "Hush" not in editor.client.heard


def test_the_command_refuses_a_file_elsewhere(cli, tmp_path, monkeypatch, outside):
    monkeypatch.chdir(tmp_path)
    ran = cli("edit", outside, "--no-browser")
    assert (ran.status, ran.out, "keeps to the folder" in ran.err) == (2, "", True)


@pytest.mark.slow
def test_no_code_in_the_folder_is_loaded(command, tmp_path):
    from tests.play.tables import Client

    for name in ("rules", "pickle", "signal", "struct"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    (tmp_path / "duel.toml").write_text(DUEL)
    client = Client(command()[1].replace("/workshop", "/"))
    with client.http:
        editor = Editor(client, tmp_path / "duel.toml")
        editor.until(lambda it: it["odds"]["battles"] or it["odds"]["failure"])
        editor.set(["rulesets"], ["rules", "rules.py", "./rules.py"])
    assert not editor.state["playable"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "edit",
    [
        {"path": []},
        {"path": ["turns", "deeper"], "value": 1},
        {"path": ["sides", "west", "units", 7], "value": 1},
        {"path": ["sides", 0], "value": 1},
        {"path": ["turns"], "value": [None]},
        {"path": ["a"] * 20, "value": [[[1]]]},
        {"do": "insert", "path": ["name"], "value": 1},
        {"do": "rename", "path": ["name"], "value": "x"},
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(editing, edit):
    assert editing().refusal("edit", edits=[edit])[0] == 400
