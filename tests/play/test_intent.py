"""A finger, a mouse or a key gives the orders that its player meant, and no others."""

import pytest
from playwright.sync_api import expect

from tests.play.clicking import MIDDLE, PHONE, SETTLED, keys
from tests.play.tables import by_hand, example, face_off

SHIPS = {"west": "h2o.medium_ship", "east": "h2o.medium_ship", "sides.east.captain": "idle"}
WEST = "sides.west.units.West"
MORE_TURN = '[aria-label="Points of turn: more"]'


def touching(player):
    player.press = player.page.touchscreen.tap
    return player


def choose(player, group):
    player.click(f'.groups [aria-label="{group}"]')


def click_twice(player, point):
    """A double click, with time for the page to answer the first half."""
    mouse = player.page.mouse
    mouse.move(*point)
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        player.run(SETTLED)


@pytest.mark.parametrize("apart", [8, 14])
def test_a_tap_on_an_enemy_opens_its_menu_and_gives_nothing(serve, sit, apart):
    client = serve(face_off(**SHIPS, apart=apart))
    client.do("type", text="move 1")
    player = touching(sit(client.address, **PHONE))
    choose(player, "Fire")
    player.click_at(player.table()["units"]["East"])
    assert (by_hand(client.file), player.table()["popup"]) == (["move 1"], True)
    player.page.wait_for_timeout(500)  # Any sooner, it would be a double tap.
    player.click(".popup .order")
    assert by_hand(client.file) == ["move 1", "fire East"]


def test_a_first_turn_takes_its_thrust_from_a_speed_that_was_not_set(serve, sit):
    client = serve("mixed")
    player = touching(sit(client.address, **PHONE))
    player.click(MORE_TURN)
    expect(player.page.locator(".dial output")).to_have_text(["3", "+1"])
    player.do("done")
    expect(player.page.locator(".commanded h2")).to_have_text("Goby 1")
    assert by_hand(client.file) == ["+3 S1"]


def test_done_with_illegal_sliders_says_why_and_ends_nothing(serve, sit):
    client = serve("mixed")
    player = sit(client.address)
    player.page.locator(".options input").first.focus()
    keys(player, "ArrowLeft", "ArrowRight", "Tab", "ArrowRight", "n")
    expect(player.page.locator(".trouble")).to_contain_text("takes 5 thrust, and it has 4")
    assert (player.text(".commanded h2"), client.file) == ("Moray", None)
    player.click(".unsent button")
    keys(player, "n")
    assert (player.text(".commanded h2"), by_hand(client.file)) == ("Goby 1", [])


def test_a_helm_order_on_the_sliders_waits_while_a_tube_is_loaded(serve, sit):
    client = serve(face_off(**{f"{WEST}.loaded": []}))
    player = touching(sit(client.address, **PHONE))
    player.click('[aria-label="Speed change: less"]')
    choose(player, "Load")
    player.click(".options .order")
    expect(player.page.locator(".unsent")).to_contain_text("Speed up by 3")
    player.do("done")
    expect(player.page.locator(".clock")).to_contain_text("Turn 2 ")
    assert by_hand(client.file) == ["load 1 guided", "+3"]


def test_an_order_on_the_sliders_that_another_has_ruled_out_is_said_to_be_lost(serve, sit):
    client = serve(face_off(**SHIPS))
    client.do("type", text="move 1")
    player = sit(client.address)
    choose(player, "Turn")
    player.click(".options .nudge")
    keys(player, "/", *"1 shred", "Enter")
    expect(player.page.locator(".trouble")).to_contain_text("no longer be given: Turn")


def test_done_gives_an_order_that_was_typed(serve, sit):
    client = serve(face_off())
    player = sit(client.address)
    keys(player, "/", *"+2")
    player.do("done")
    expect(player.page.locator(".commanded")).to_contain_text("Fire any tubes")
    assert by_hand(client.file) == ["+2"]


def test_a_crew_order_warns_of_the_ship_action_that_it_gives_up(serve, sit):
    client = serve(face_off(**SHIPS))
    client.do("type", text="move 1")
    player = touching(sit(client.address, **PHONE))
    choose(player, "Crew: Shred")
    assert "Gives up 1 ship action" in player.text(".options .order")
    keys(player, "/", *"turn P10", "Enter")
    choose(player, "Crew: Shred")
    assert "Gives up" not in player.text(".options .order")


def test_a_move_off_the_table_warns_and_takes_a_second_click(serve, sit):
    client = serve(face_off(**{f"{WEST}.at": [1, 24], f"{WEST}.heading": 270, f"{WEST}.speed": 2}))
    player = sit(client.address)
    assert "Leaves the table by the west edge" in player.text(".options .order")
    assert "west edge" in player.text(".passing")
    player.click_at(player.table()["spots"]["+0"])
    assert (client.file, "west edge" in player.text(".aim")) == (None, True)
    keys(player, "/", *"-2", "Enter")
    expect(player.page.locator(".passing")).to_be_hidden()


def test_a_homebrews_move_off_the_table_warns_too(serve, sit):
    edge = {"sides.flyers.units.*.at": [0.5, 24], "sides.flyers.units.*.heading": 270}
    player = sit(serve(example("gyrocopters", **edge), "flyers").address)
    assert "Leaves the table by the west edge" in player.text(".options .order")


@pytest.mark.parametrize("action", ["done", "decision"])
def test_a_double_click_passes_one_unit(serve, sit, action):
    player = sit(serve("mixed").address)
    click_twice(player, player.run(MIDDLE, f'[data-do="{action}"]'))
    assert player.text(".commanded h2") == "Goby 1"


def test_a_double_tap_passes_one_unit(serve, sit):
    player = sit(serve("mixed").address, **PHONE)
    x, y = player.run(MIDDLE, '[data-do="done"]')
    session = player.page.context.new_cdp_session(player.page)
    for at in (0, 0.15):  # The browser goes by these times, however slow the page is.
        for kind, points, delay in (("touchStart", [{"x": x, "y": y}], 0), ("touchEnd", [], 0.05)):
            event = {"type": kind, "touchPoints": points, "timestamp": 2e9 + at + delay}
            session.send("Input.dispatchTouchEvent", event)
        player.run(SETTLED)
    assert player.text(".commanded h2") == "Goby 1"


def test_a_key_that_is_held_down_passes_one_unit(serve, sit):
    player = sit(serve("mixed").address)
    for _ in range(2):
        player.page.keyboard.down("n")
        player.run(SETTLED)
    assert player.text(".commanded h2") == "Goby 1"


def test_each_new_unit_begins_with_the_keyboard_on_its_first_slider(serve, sit):
    client = serve("mixed")
    player = sit(client.address)
    player.page.locator('[data-do="done"]').focus()
    keys(player, "Enter")
    expect(player.page.locator(".options input").first).to_be_focused()
    keys(player, "ArrowLeft", "Enter")
    expect(player.page.locator(".given")).to_contain_text("Speed up by")
    assert player.text(".commanded h2") == "Goby 1"
