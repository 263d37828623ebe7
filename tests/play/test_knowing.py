"""A player is told what is going on, and is not asked what is not worth asking."""

from dataclasses import dataclass
from typing import Annotated

import pytest
from playwright.sync_api import expect

import tidewar as tw
from tests.pages.samples import rafts
from tests.play.clicking import PHONE
from tests.play.tables import by_hand, example, face_off, reopened
from tidewar.decisions import AUnit

SHIPS = {"west": "h2o.medium_ship", "east": "h2o.medium_ship", "sides.east.captain": "idle"}
WEST = "sides.west.units.West"

PICTURE = """([kind, layer, moved]) => {
    const { timeline } = sitting.board;
    const state = { ...timeline.latest("West"), type: "homebrew", kind, layer };
    const [canvas, unit] = [document.createElement("canvas"), { trail: moved ? [{}] : [] }];
    drawPiece(sized(canvas, 40, 40), timeline, { unit, state, x: 20, y: 20, heading: 0, size: 36 });
    const alpha = (x, y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[3];
    return { middle: alpha(20, 12), abeam: alpha(28, 20) };
}"""


@pytest.mark.parametrize(
    ("side", "goal", "screen"),
    [("raiders", "Board and capture Golden Hoard", PHONE), ("spire", "Keep Golden Hoard from", {})],
)
def test_the_goal_of_this_side_stays_on_screen(serve, sit, side, goal, screen):
    player = sit(serve("boarding-action", side).address, **screen)
    player.do("turn")
    expect(player.page.locator(".goal")).to_contain_text(f"Goal {goal}")
    expect(player.page.locator(".goal")).to_be_in_viewport(ratio=1)


def test_a_shot_shows_its_chance(serve, sit):
    """H2O-6: a d20 + 1 for Agility makes 10 on twelve faces."""
    client = serve(face_off(**SHIPS))
    client.do("type", text="move 1")
    player = sit(client.address)
    player.click_at(player.table()["units"]["East"])
    assert "60% to hit" in player.text(".popup .order")


def test_a_homebrews_attack_shows_its_chance(serve):
    places = {
        "sides.hydropunks.units": [{"type": "sloop", "at": [20, 24], "heading": 0}],
        "sides.aquanauts.units": [{"type": "small_dsv", "at": [24, 29], "orders": ["dive"]}],
    }
    client = serve(example("diving", **places), "hydropunks")
    client.do("type", text="move 1")
    assert client.group("Depth charge")["rows"][0]["chances"] == "100% to hit, mean damage 10.5"


def test_a_tube_says_what_it_holds(serve):
    client = serve(face_off(**{f"{WEST}.loaded": ["heat", "guided"]}))
    client.do("done")
    notes = [row["chances"].partition(".")[0] for row in client.group("Fire")["rows"]]
    assert notes == ["A heat-seeker", "A guided missile"]


def test_a_slider_at_its_limit_says_why(serve, sit):
    player = sit(serve(face_off()).address)
    slider, limit = (player.page.locator(it).first for it in (".dial input", ".limit"))
    expect(limit).to_contain_text("that takes 5 thrust, and it has 4")
    slider.press("ArrowLeft")
    expect(limit).to_be_empty()
    slider.press("Home")
    expect(limit).to_contain_text("there is no reverse")


def test_a_deep_unit_is_faint_and_ordnance_that_lies_still_is_round(serve, sit):
    player = sit(serve(face_off()).address)
    shallow, deep = (player.run(PICTURE, ["vessel", it, False]) for it in ("shallow", "deep"))
    assert deep["middle"] < shallow["middle"] / 2
    mine, torpedo = (player.run(PICTURE, ["ordnance", "shallow", it]) for it in (False, True))
    assert (mine["abeam"], torpedo["abeam"]) == (255, 0)


def two_friends(kind, *plugins, **keys):
    pair = [{"type": kind, "name": it, "at": [10, y]} for it, y in (("One", 22), ("Two", 26))]
    return face_off(apart=58, plugins=plugins, **{"sides.west.units": pair}, **keys)


def test_a_decision_is_over_when_only_a_friend_is_left_to_ram(serve):
    client = serve(two_friends("aquazone.big_fish"))
    assert [row["target"] for row in client.group("Ram")["rows"]] == ["Two"]
    assert client.do("type", text="+1")["request"]["unit"] == "Two"
    assert reopened(serve, client).do("undo")["request"]["given"] == []


def test_a_homebrews_decision_with_only_friends_in_range_is_not_put(serve):
    flyers = [{"type": "gyrocopters.gnat", "name": f"Gnat {y}", "at": [150, y]} for y in (1, 2)]
    far = {"sea.width": 300, "sides.flyers.units": flyers}
    client = serve(example("gyrocopters", **far), "flyers")
    asked = []
    while client.state["turn"] == 1:
        asked.append(client.request["unit"])
        client.do("done")
    assert asked == ["Gnat 1", "Gnat 2"]


class Help(tw.Decision):
    pass


@dataclass
class Tow(tw.Order):
    decision = Help
    target: Annotated[str, AUnit(lambda battle, _: [battle["Two"]])]

    def carry_out(self, battle, unit):
        pass


class Towing:
    @staticmethod
    @tw.hookimpl
    def tidewar_orders():
        return [Tow]

    @staticmethod
    @tw.hookimpl
    def tidewar_systems():
        def ask_for_help(battle):
            battle.command(battle["One"], Help())

        return [tw.System(ask_for_help, "start")]


def test_an_order_that_is_meant_for_friends_is_still_put(serve):
    client = serve(two_friends("aquazone.big_fish", Towing))
    assert client.group("Tow")["rows"][0]["target"] == "Two"


def test_dice_are_not_shown_before_they_are_played(serve, sit):
    client = serve(face_off(**SHIPS))
    player = sit(client.address, reduced_motion="no-preference")
    player.run("() => { sitting.board.player.speed = 0; }")
    dice = player.page.locator(".narration .dice:visible")
    before = dice.count()
    player.page.locator(".typed").fill("move 1, fire East")
    player.do("type")
    assert (by_hand(client.file), dice.count()) == (["move 1", "fire East"], before)
    player.do("skip")
    assert dice.count() > before


def test_the_odds_of_an_earlier_moment_are_not_shown(serve, sit):
    player = sit(serve(rafts()).address, odds=True)
    figure = player.page.locator(".share b").first
    expect(figure).to_be_visible(timeout=60_000)
    player.page.route("**/do/odds?*", lambda _: None)
    player.do("done")
    expect(figure).to_be_hidden()


def test_on_a_phone_the_last_roll_stays_in_view(serve, sit):
    client = serve(face_off(**SHIPS))
    client.do("type", text="move 1, fire East")
    client.do("done")
    client.do("type", text="move 1, turn P10, 1 sail")
    page = sit(client.address, **PHONE).page
    expect(page.locator(".narration .dice").last).to_be_in_viewport(ratio=1)


def test_one_click_leaves_the_housekeeping_to_the_captain_until_it_is_taken_back(serve, sit):
    client = serve(face_off(apart=45, **{f"{WEST}.loaded": [], "sides.east.captain": "idle"}))
    player = sit(client.address)
    player.do("housekeeping")
    client.look()
    asked = set()
    while client.state["turn"] < 6:
        asked.add(decision := client.request["decision"].split()[-1])
        if decision == "LaunchMissiles":
            client.do("pick", choice=0, last=True)
        else:
            client.do("done")
    assert asked == {"WriteOrders", "LaunchMissiles"}
    told = " ".join(entry["text"] for entry in client.look()["feed"]["entries"] if "text" in entry)
    assert "tube 1 holds" in told
    assert "West missile 1 moves" in told
    player = sit(reopened(serve, client).address)
    player.click('[aria-label="Take back housekeeping"]')
    expect(player.page.locator('[data-do="housekeeping"]')).to_contain_text("Load, Unload, Steer")
