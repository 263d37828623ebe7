"""Who may use the server, and what a bad request does: nothing."""

import socket

import httpx
import pytest

from tests.play.tables import face_off
from tidewar.server.guards import MESSAGE_BYTES

PATHS = [("GET", "/"), ("GET", "/new"), ("GET", "/step"), ("GET", "/replay"), ("POST", "/do/done")]


@pytest.fixture
def client(serve):
    return serve(face_off())


def refusals(client, **changes):
    """How every route answers a request that is good but for these changes."""
    step, message = client.state["step"], {"json": {"step": client.state["step"]}}
    with httpx.Client(base_url=client.http.base_url, trust_env=False) as http:
        sent = {"params": client.http.params} | message | changes
        answers = [http.request(method, path, **sent) for method, path in PATHS]
    assert client.look()["step"] == step
    return {(it.status_code, it.json()["error"]) for it in answers}


def test_it_listens_on_loopback_alone_with_a_new_token_each_time(serve):
    one, other = (httpx.URL(serve().address) for _ in range(2))
    assert one.host == "127.0.0.1"
    assert one.params["token"] != other.params["token"]
    assert len(one.params["token"]) >= 32


@pytest.mark.parametrize("params", [{}, {"token": ""}, {"token": "guess"}, {"token": "é" * 32}])
def test_every_route_needs_the_token(client, params):
    [(status, why)] = refusals(client, params=params)
    assert status == 403
    assert "token" in why


@pytest.mark.parametrize("host", ["evil.test:{}", "127.0.0.1.evil.test:{}", "127.0.0.1:1"])
def test_another_host_is_refused_even_with_the_token(client, host):
    [(status, why)] = refusals(client, headers={"Host": host.format(client.http.base_url.port)})
    assert status == 403
    assert "Host" in why


@pytest.mark.parametrize("origin", ["http://evil.test", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused_even_with_the_token(client, origin):
    [(status, why)] = refusals(client, headers={"Origin": origin})
    assert status == 403
    assert "Origin" in why


def test_a_page_of_another_origin_cannot_order_or_frame_the_game(serve, sit, client):
    other = sit(serve().address).page.context.browser.new_page(bypass_csp=True)
    other.goto(serve().address)
    order = "([url, body]) => fetch(url, { method: 'POST', mode: 'no-cors', body })"
    step = client.state["step"]
    other.evaluate(order, [client.address.replace("/?", "/do/done?"), f'{{"step": "{step}"}}'])
    other.close()
    assert client.look()["step"] == step
    assert client.http.get("/").headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_a_repeated_or_stale_message_changes_nothing(client):
    old = client.state["step"]
    client.do("done")
    for verb in ("done", "undo", "hint", "again", "sit", "carry-on", "odds"):
        status, why = client.refusal(verb, step=old)
        assert (status, why.endswith("changed nothing")) == (409, True)


def test_a_repeated_start_makes_no_second_game(serve, tmp_path):
    client, message = serve(), {"name": "aquazone-duel", "captains": {"dsec": None}}
    assert [client.post("start", **message).status_code for _ in range(2)] == [200, 409]
    client.look()
    client.do("done")
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("verb", "message", "cause"),
    [
        ("pick", {}, "choice: Field required"),
        ("pick", {"choice": "0"}, "choice: Input should be a valid integer"),
        ("pick", {"choice": -1}, "there is no choice -1"),
        ("pick", {"choice": 10**30}, "there is no choice"),
        ("pick", {"choice": 0, "figures": {"change": 99}}, "a whole number from 0 to 4"),
        ("pick", {"choice": 0, "figures": {"change": 1.5}}, "a whole number from 0 to 4"),
        ("pick", {"choice": 0, "figures": {"__class__": 1}}, "no figure '__class__'"),
        ("type", {"text": "__import__('os')"}, "cannot read the order"),
        ("type", {"text": "+2, unload 9"}, "no tube 9"),
        ("done", {"plugin": "evil.py"}, "plugin: Extra inputs are not permitted"),
        ("delegate", {"over": "unit", "name": "East"}, "'East' is no part of this decision"),
        ("accept", {}, "ask for a hint"),
        ("undo", {}, "nothing to undo"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(client, verb, message, cause):
    status, why = client.refusal(verb, **message)
    assert status == 400
    assert cause in why


def test_a_body_that_is_no_message_is_refused(client):
    step = client.state["step"]
    not_a_number = f'{{"step": "{step}", "choice": 0, "figures": {{"turn": NaN}}}}'.encode()
    for body in (b"", b"[]", b"{", b"\xff\xfe", b"[" * 9000, not_a_number):
        response = client.http.post("/do/pick", content=body)
        assert (response.status_code, "malformed" in response.text) == (400, True)
    assert client.refusal("__init__") == (404, "there is no such message")
    assert client.state["step"] == step


def test_an_oversized_message_is_refused(client):
    limit = (413, "a message is limited to 16,384 bytes")
    assert client.refusal("type", text="x" * MESSAGE_BYTES) == limit
    assert client.http.post("/do/look", content=iter([b"{}"])).status_code == 411


def test_a_page_can_name_only_the_files_that_it_was_offered(serve, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "far.toml").write_text('rulesets = ["aquazone"]')
    (tmp_path / "code.py").write_text(f"open({str(outside / 'ran')!r}, 'w')")
    client = serve()
    for name in (str(outside / "far.toml"), f"../{outside.name}/far.toml", "code.py", "", "\0"):
        for verb, more in [("scenario", {}), ("resume", {}), ("start", {"captains": {"a": None}})]:
            response = client.post(verb, name=name, **more)
            assert "is not one of the files on the start page" in response.json()["error"]
    assert client.http.get("/code.py").status_code == 404
    (tmp_path / "sly.toml").write_text('rulesets = ["code", "code.py"]')
    assert client.post("scenario", name="sly.toml").status_code == 400
    assert not (outside / "ran").exists()


def test_a_scenarios_title_cannot_steer_the_save_out_of_the_folder(serve, tmp_path):
    client = serve(face_off(name="../../etc/x"))
    client.do("done")
    assert client.file == tmp_path / "etc-x-1.jsonl"


def test_a_busy_port_gets_a_clear_message(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        ran = cli("play", "mixed", "--no-browser", "--port", port)
    assert ran.status == 2
    assert f"port {port}: another program is using it" in ran.err
    assert list(tmp_path.iterdir()) == []
