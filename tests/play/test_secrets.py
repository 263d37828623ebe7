"""The page is sent only what its side may know."""

import json

import pytest

from tests.play.tables import by_hand, example, face_off, reopened

SEED = 987654321


def shown(client):
    """All that a page is told, less the names that are drawn at random."""
    state = client.look()
    extras = client.ask("hint"), client.ask("preview", choices=[0], figures={})
    while (odds := client.ask("odds"))["more"]:
        pass
    return state["request"], state["feed"]["entries"], extras, odds


def test_nothing_that_a_player_is_sent_depends_on_the_others_secret_order(serve, monkeypatch):
    monkeypatch.setattr("tidewar.server.table.odds.BATTLES", 12)

    def after(order):
        client = serve(face_off(apart=9, turns=3, **{"tidewar.effort": 20}), "west", "east")
        client.do("sit")
        client.do("type", text=order)
        assert client.do("done")["next"] == "east"
        client.do("sit")
        return shown(client)

    assert after("+4, ram East") == after("P3, unload 1")


def test_whoever_looks_during_a_hand_over_sees_neither_sides_orders(serve):
    client = serve(face_off(), "west", "east")
    client.do("sit")
    client.do("type", text="unload 2")
    assert "unload 2" in json.dumps(client.do("done"))
    assert "unload 2" not in json.dumps(client.look())
    for verb in ("hint", "done", "odds"):
        assert "must take the screen first" in client.refusal(verb)[1]


@pytest.mark.parametrize("resumed", [False, True])
def test_anothers_order_is_taken_back_only_once_they_agree(serve, resumed):
    client = serve(face_off(), "west", "east")
    client.do("sit")
    client.do("type", text="unload 2")
    client.do("done")
    client = reopened(serve, client) if resumed else client
    client.do("sit")
    saved = client.saved()
    state = client.do("undo")
    assert (state["stage"], state["next"], state["takingBack"]) == ("handover", "west", True)
    assert "unload 2" not in json.dumps(state)
    assert "must take the screen first" in client.refusal("done")[1]
    assert (client.do("let-stand")["next"], client.saved()) == ("east", saved)
    client.do("undo")
    assert client.do("sit")["request"]["unit"] == "West"
    client.do("undo")
    assert by_hand(client.file) == []


def test_the_seed_and_the_replay_wait_for_the_end(serve):
    client = serve("aquazone-duel", seed=SEED)
    client.do("delegate", over="turn")
    pages = [client.http.get(path) for path in ("/", "/new", "/replay")]
    assert [page.status_code for page in pages] == [200, 200, 400]
    assert str(SEED) not in client.heard + "".join(page.text for page in pages)


def test_a_hidden_unit_is_not_sent_until_it_is_heard(serve):
    client = serve(example("sonar", **{"sides.aquanauts.captain": "idle"}), "hydropunks")
    while client.state["turn"] < 2:
        client.do("done")
    assert client.game.view("hydropunks").enemies == []
    assert "dsv" not in client.heard + client.http.get("/").text
    client.play_to(lambda _: client.game.view("hydropunks").enemies)
    assert client.game.view("hydropunks").enemies[0].name in json.dumps(client.state["feed"])
