"""What the server offers for a decision, and what it does with each message."""

from dataclasses import dataclass
from threading import Event, Thread

import pytest

import tidewar as tw
from tests.pages.samples import each_turn, rafts
from tests.play.tables import by_hand, example, face_off
from tidewar.decisions import OrderRule, Preview
from tidewar.server.table.odds import BATTLES
from tidewar_aquazone import WriteOrders

SHIPS = {"west": "h2o.medium_ship", "east": "h2o.medium_ship"}


def test_a_slider_has_the_rules_bounds_and_previews_where_the_move_ends(serve):
    client = serve(face_off())
    helm = client.group("Helm")
    assert [(it["name"], it["low"], it["high"]) for it in helm["dials"]][:1] == [("change", 0, 4)]
    figures = {"change": 3, "turn": 0}
    [row] = client.ask("preview", choices=[helm["rows"][0]["choice"]], figures=figures)["rows"]
    assert row["preview"]["path"][-1] == [13, 24]
    client.do("pick", choice=row["choice"], figures=figures, last=True)
    assert client.game.view("west").find("West").at == pytest.approx((13, 24))


def test_figures_that_are_illegal_together_say_why(serve):
    client = serve(face_off())
    figures = {"change": 4, "turn": 2}
    [row] = client.ask("preview", choices=[0], figures=figures)["rows"]
    assert "thrust" in row["why"]
    assert row["why"] in client.refusal("pick", choice=0, figures=figures)[1]


def test_an_order_that_is_not_allowed_says_why(serve):
    client = serve(face_off(**SHIPS, apart=55, **{"sides.east.captain": "idle"}))
    assert "first action must be a move" in client.group("Turn")["refused"][0]["why"]
    client.do("type", text="move 1")
    refused = client.group("Fire")["refused"][0]
    assert (refused["target"], "out of range" in refused["why"]) == ("East", True)


def test_a_second_tube_starts_at_the_speed_of_the_first(serve):
    client = serve(face_off())
    client.do("done")
    client.do("type", text="fire 1 speed 7")
    assert {row["values"]["speed"] for row in client.group("Fire")["rows"]} == {7}


def test_the_group_to_open_next_is_the_one_that_the_tactician_would_use(serve):
    client = serve(face_off(**{"sides.west.units.West.loaded": []}))
    assert client.do("type", text="+1")["request"]["likely"] == "Load"


@pytest.mark.slow
def test_a_game_left_to_the_captain_is_the_battle_that_run_plays(serve):
    client = serve("mixed")
    while client.state["stage"] != "over":
        client.do("delegate", over="turn")
    assert client.game.result.digest == tw.run(tw.load_scenario("mixed"), 1).digest
    assert "battle-data" in client.http.get("/replay").text
    first = client.file
    client.ask("again")
    assert client.look()["turn"] == 1
    client.do("done")
    assert client.file != first
    assert tw.load_record(first).complete


def test_a_unit_left_to_the_captain_is_not_asked_about_until_it_is_taken_back(serve):
    client = serve("mixed")
    client.do("delegate", over="unit", name="Moray")
    while client.state["turn"] < 3:
        assert client.request["unit"] != "Moray"
        client.do("delegate", over="decision")
    client.do("reclaim", over="unit", name="Moray")
    client.play_to(lambda state: state["request"]["unit"] == "Moray")
    assert client.state["turn"] in (3, 4)


def test_the_captain_can_keep_the_loading_while_the_player_steers(serve):
    client = serve(face_off(apart=55, **{"sides.west.units.West.loaded": []}))
    client.do("delegate", over="orders", name="Load")
    client.do("type", text="+2")
    client.do("done")
    assert [order.split()[0] for order in by_hand(client.file)] == ["+2", "load", "load", "load"]


def test_undo_takes_back_one_click_however_much_it_played(serve):
    client = serve("mixed")
    client.do("type", text="+1")
    before = client.request, client.file.read_bytes()
    assert client.do("delegate", over="turn")["turn"] == 2
    client.do("undo")
    assert (client.request, client.file.read_bytes()) == before


def test_a_hint_changes_nothing_until_it_is_taken(serve):
    client = serve(face_off(apart=55, **{"tidewar.effort": 20}))
    advised = [order["text"] for order in client.ask("hint")["orders"]]
    assert advised == [str(order) for order in client.game.hint("admiral")] != []
    assert by_hand(client.file) == []
    client.do("accept")
    assert by_hand(client.file) == advised


def test_the_odds_of_a_sure_win_have_wilsons_interval(serve):
    unarmed = {"sides.east.units.Log.throw": 0, "sea.width": 24, "sea.height": 12}
    client = serve(rafts(at_limit="points", turns=2).with_overrides(unarmed))
    while (odds := client.ask("odds"))["more"]:
        pass
    west, east = odds["shares"]
    assert (odds["battles"], west["value"], east["value"]) == (BATTLES, 1, 0)
    assert west["low"] == pytest.approx(BATTLES / (BATTLES + 1.96**2), abs=1e-5)


def test_the_odds_give_way_to_an_order_in_the_middle_of_a_battle(serve):
    began, turns, answers = Event(), [], []

    def wait_for_the_order(battle):
        if armed and not began.is_set():
            began.set()
            while not client.lobby.waiting:
                Event().wait(0.001)
        turns.append(battle.turn)

    armed, client = False, serve(rafts(each_turn(wait_for_the_order)))
    armed, asker = True, Thread(target=lambda: answers.append(client.ask("odds")))
    asker.start()
    began.wait()
    client.look()
    asker.join()
    assert (turns, answers[0]["battles"], answers[0]["more"]) == ([1], 0, True)


def test_a_rule_that_fails_shows_its_error_and_the_game_up_to_then_is_kept(serve):
    client = serve(rafts(each_turn(lambda battle: 1 / (battle.turn - 2))), seed=987654321)
    client.do("type", text="attack Log")
    state = client.do("type", text="attack Log")
    assert "ZeroDivisionError" in state["failure"]
    assert (state["stage"], state["turn"], by_hand(client.file)) == ("orders", 2, ["attack Log"])
    assert "987654321" not in client.heard


def test_a_homebrew_with_no_rules_for_people_gets_sliders_and_its_own_words(serve):
    client = serve(example("gyrocopters"), "flyers")
    fly = client.group("Move")
    assert [slider["label"] for slider in fly["dials"]] == ["Inches", "Turn"]
    assert fly["rows"][0]["label"] == 'Go 10"'
    client.do("pick", choice=fly["rows"][0]["choice"], figures={"inches": 1.5, "turn": -3})
    assert by_hand(client.file) == ["move 1.5 P3"]


@dataclass(slots=True)
class Hop(tw.Order):
    decision, pattern, example = WriteOrders, "hop", "hop"


def hopping(preview):
    class Hopping:
        @staticmethod
        @tw.hookimpl
        def tidewar_orders():
            return [OrderRule(Hop, lambda *_: None, preview=preview)]

    return face_off(plugins=[Hopping])


def test_a_homebrews_preview_is_sent(serve):
    client = serve(hopping(lambda _, unit, __: Preview([unit.at, (12, 30)], 45)))
    preview = client.group("Hop")["spots"][0]["preview"]
    assert (preview["path"], preview["heading"]) == ([[10, 24], [12, 30]], 45)


@pytest.mark.parametrize(
    ("preview", "cause"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: Preview([(float("nan"), 0)]), "path"),
        (lambda *_: "there", "AttributeError"),
    ],
)
def test_a_preview_that_fails_says_so_and_the_order_can_still_be_given(serve, preview, cause):
    client = serve(hopping(preview))
    [slip] = client.request["slips"]
    assert slip.startswith("the preview of Hop failed")
    assert cause in slip
    client.do("pick", choice=client.group("Hop")["rows"][0]["choice"])
    assert by_hand(client.file) == ["hop"]
