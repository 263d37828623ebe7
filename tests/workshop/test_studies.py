"""The live odds, and the studies that a click starts."""

import multiprocessing

import pytest
import tomli

import tidewar as tw
from tests.workshop.users import CLOSE, DUEL, KEEP, TOWER
from tidewar.server.workshop import odds, studies
from tidewar.server.workshop.beginnings import next_battle
from tidewar.studies.reviewing.study import MOST_BATTLES

pytestmark = pytest.mark.slow

# One shot each, which sinks on a 4 or more. A side wins if it hits and the other misses.
ONE_SHOT = CLOSE.replace("turns = 2", "turns = 1").replace("12 }", '12, damage = "6" }')


def test_the_odds_are_right_and_a_change_is_measured_on_the_same_dice(editing):
    editor = editing(ONE_SHOT)
    west, east, neither = editor.odds()["shares"]
    assert all(it["low"] < 1 / 4 < it["high"] for it in (west, east))
    assert neither["low"] < 1 / 2 < neither["high"]
    assert west["moved"] is None
    editor.set(["name"], "The same fight")
    assert [it["moved"]["value"] for it in editor.odds()["shares"][:2]] == [0, 0]
    editor.set([*TOWER, "weapons"], [])
    found = editor.odds()
    assert found["battles"] == found["pairs"] == 400
    assert found["shares"][1]["moved"]["value"] == -east["value"]
    assert found["shares"][0]["moved"]["low"] < 1 / 4 < found["shares"][0]["moved"]["high"]


def test_each_named_characters_chance_of_dying_is_that_of_a_study(editing, monkeypatch):
    monkeypatch.setattr(odds, "BATTLES", 12)
    editor = editing(tw.load_scenario("cliffhanger").origin.files[0].read_text("utf-8"))
    scenario = tw.load_scenario(editor.path)
    crews = [tw.run(scenario, odds.SEED, n).units["Leaky Promise"].members for n in range(12)]
    dead = {name: sum(it[name] == "dead" for it in crews) / 12 for name in crews[0]}
    assert any(dead.values())
    assert {it["name"]: it["value"] for it in editor.odds()["people"]} == dead


def test_a_price_and_a_fleet_can_be_applied_and_undone(editing, monkeypatch):
    monkeypatch.setattr(studies, "EFFORT", {"price": 60, "fleet": 2})
    text = DUEL.replace("range = 12", "range = 90").replace('"fort", name = "Keep"', '"big"')
    editor = editing(text := f'{text}\n[types.big]\nbase = "fort"\nhull = 12\n')
    for study, subject in (("price", "big"), ("fleet", "east")):
        found = editor.study(study, subject=subject)
        assert found["played"] > 0
        assert "<html" in editor.client.http.get("/result").text
        editor.set(["turns"], 3)
        assert "has changed since" in editor.refusal("apply")[1]
        editor.do("undo-edit")
        editor.do("apply")
        expected = tw.load_scenario(tomli.loads(text), _dotted(tomli.loads(found["toml"])))
        assert editor.state["own"] == expected.document != tomli.loads(text)
        editor.do("undo-edit")
        assert editor.path.read_text() == text


def _dotted(answer):
    return {
        f"{section}.{name}.{key}": value
        for section, tables in answer.items()
        for name, table in tables.items()
        for key, value in table.items()
    }


def test_one_study_runs_at_a_time_and_leaves_editing_free_until_it_is_stopped(editing, monkeypatch):
    monkeypatch.setattr(studies, "EFFORT", {"review": MOST_BATTLES})
    editor = editing(CLOSE)
    processes = len(multiprocessing.active_children())
    editor.do("study", study="review")
    assert editor.until(lambda it: it["study"]["played"])["study"]["planned"] == MOST_BATTLES
    assert "one study runs at a time" in editor.refusal("study", study="watch")[1]
    editor.set([*KEEP, "hull"], 9)
    editor.do("cancel")
    assert editor.look()["study"] is None
    monkeypatch.setattr(studies, "MOST_MINUTES", 0)
    assert "stopped at the limit" in editor.study("review")["failure"]
    assert len(multiprocessing.active_children()) == processes


@pytest.mark.parametrize("name", ["salvage-rights", "cliffhanger", "harbour-raid", "escort"])
def test_the_next_battle_loads_with_the_survivors_and_without_the_lost(name):
    scenario = tw.load_scenario(name)
    with tw.Game(scenario, 1) as game:
        while game.request:
            game.delegate()
        text = next_battle(game)[1]
    sequel, ended = tw.load_scenario(tomli.loads(text)), game.result.units
    left = {key for key, it in ended.items() if it.side and it.status in ("active", "escaped")}
    going_on = {ended[key].side for key in left}
    assert left
    assert {it.name for it in sequel.units if it.side in going_on} == left
    assert (sequel.name, sequel.first_turn) == (f"{scenario.name}, battle 2", 1)
