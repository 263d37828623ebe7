"""A game in a browser is one run of the battle, and an undo plays only one turn again."""

import gc

from tests.play.tables import face_off
from tidewar.engine.battle import Battle
from tidewar.engine.history.history import History
from tidewar.engine.history.playback import Playback


def test_an_undo_plays_only_its_own_turn_again(serve, monkeypatch):
    client = serve(face_off(**{"sides.east.captain": "idle"}))
    while client.state["turn"] < 6:
        client.do("done")
    client.do("type", text="+1")
    opened, open_turn = [], History.open_turn

    def counted(history: History, battle: Battle):
        opened.append(battle.turn + 1)
        open_turn(history, battle)

    monkeypatch.setattr(History, "open_turn", counted)
    assert client.do("undo")["request"]["given"] == []
    assert opened == [6]


def test_a_shared_screen_keeps_one_live_run(serve):
    client = serve(face_off(**{"tidewar.effort": 20}), "west", "east")
    for verb in ("sit", "done", "sit", "undo", "sit", "done", "sit"):
        client.do(verb)
    client.ask("hint")
    gc.collect()
    runs = [it for it in gc.get_objects() if type(it) is Playback and it._turns]
    assert sum(it.history.scenario is client.game.scenario for it in runs) == 1
