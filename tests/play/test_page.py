"""The play page and the start page, in use."""

import pytest
from playwright.sync_api import expect

import tidewar as tw
from tests.pages.samples import HOSTILE, each_turn, rafts
from tests.play.clicking import PHONE, SETTLED, keys
from tests.play.tables import ADMIRAL, by_hand, face_off

SHIPS = {"west": "h2o.medium_ship", "east": "h2o.medium_ship", "sides.east.captain": "idle"}

PIXELS = """([x, y]) => {
    const { table, camera } = sitting.board;
    const [left, top] = camera.toScreen([x, y]).map((middle) => Math.round(middle) - 3);
    return [...table.canvas.getContext("2d").getImageData(left, top, 6, 6).data];
}"""

FAINT_TEXT = """() => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const light = (colours) => {
        for (const colour of colours) {
            pen.fillStyle = colour;
            pen.fillRect(0, 0, 1, 1);
        }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
            .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (it) => (it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : []);
    const worded = (it) => [...it.childNodes].some((child) => child.data?.trim());
    const nodes = [...document.querySelectorAll("body *")].filter((it) => it.checkVisibility() && worded(it));
    if (nodes.length < 30) return ["too little text to judge"];
    return nodes.filter((it) => {
        const ratio = light(behind(it)) / light([...behind(it), getComputedStyle(it).color]);
        return Math.max(ratio, 1 / ratio) < 4.5;
    }).map((it) => it.textContent);
}"""  # noqa: E501

SMALL_CONTROLS = """() => [...document.querySelectorAll("a, button, select, summary, input")]
    .filter((it) => it.checkVisibility() && it.type !== "checkbox")
    .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
    .map((it) => it.outerHTML)"""


def test_pointing_at_a_dot_shows_a_ghost_and_a_click_gives_its_order(serve, sit):
    client = serve(face_off(**{"sides.west.units.West.speed": 8}))
    player = sit(client.address)
    spot, before = player.table()["spots"]["+4"], player.run(PIXELS, [22.8, 24])
    player.page.mouse.move(*spot)
    player.run(SETTLED)
    assert player.text(".aim") == "Speed up by 4"
    assert player.run(PIXELS, [22.8, 24]) != before
    player.click_at(spot)
    assert by_hand(client.file) == ["+4"]


def test_a_drag_sets_the_sliders_and_done_gives_the_order_that_they_show(serve, sit):
    client = serve(face_off(**{"sides.west.units.West.speed": 8}))
    player = sit(client.address)
    spots, mouse = player.table()["spots"], player.page.mouse
    mouse.move(*spots["+4"])
    mouse.down()
    mouse.move(*spots["P2"], steps=3)
    mouse.up()
    expect(player.page.locator(".options .order")).to_contain_text("Turn 60° to port")
    player.click('[aria-label="Speed change: more"]')
    assert by_hand(client.file) == []
    player.page.get_by_role("button", name="Give it, and done").click()
    expect(player.page.locator(".commanded")).to_contain_text("Fire any tubes")
    assert by_hand(client.file) == ["+1 P2"]


def test_a_click_on_a_target_offers_what_can_be_done_to_it_or_says_why_not(serve, sit):
    client = serve(face_off(**SHIPS))
    player = sit(client.address)
    player.click_at(player.table()["units"]["East"])
    assert "first action must be a move" in player.text(".popup")
    keys(player, "Escape", "/", *"move 1", "Enter")
    player.click_at(player.table()["units"]["East"])
    player.page.locator(".popup").get_by_role("button", name="Fire at East 60% to hit").click()
    expect(player.page.locator(".narration")).to_contain_text("d20")
    expect(player.page.locator(".given")).to_contain_text("Fire at East")
    assert by_hand(client.file) == ["move 1", "fire East"]


def test_a_typed_order_that_is_refused_says_why_and_stays_to_be_mended(serve, sit):
    player = sit(serve(face_off()).address)
    keys(player, "/", *"+9", "Enter")
    assert "thrust" in player.text(".trouble")
    assert player.page.locator(".typed").input_value() == "+9"


def test_undo_a_reload_and_a_second_tab_all_show_the_same_game(serve, sit):
    client = serve("mixed")
    one = sit(client.address)
    start = one.text(".sitting")
    one.do("turn")
    later, other = one.text(".sitting"), sit(client.address)
    assert one.open(client.address).text(".sitting") == other.text(".sitting") == later != start
    other.do("undo")
    assert other.text(".sitting") == start
    expect(one.page.locator(".clock")).to_contain_text("Turn 1 ")


def test_a_click_in_a_tab_that_is_behind_changes_nothing_and_catches_up(serve, sit):
    client = serve(face_off())
    player = sit(client.address)
    player.run("() => { sitting.keepUp = () => {}; }")
    client.do("type", text="+1")
    player.click(".options .order")
    expect(player.page.locator(".trouble")).to_contain_text("changed nothing")
    assert (player.text(".given"), by_hand(client.file)) == ("Speed up by 1", ["+1"])


def test_the_enemys_moves_play_out_and_can_be_skipped(serve, sit):
    player = sit(serve("mixed").address, reduced_motion="no-preference")
    player.do("turn")
    assert player.run("() => sitting.board.player.playing")
    player.do("skip")
    assert player.run("() => sitting.board.current")
    assert "Turn 2 " in player.text(".clock")


def test_a_hand_over_leaves_no_secret_order_in_the_page(serve, sit):
    player = sit(serve(face_off(), "west", "east").address)
    player.do("sit")
    keys(player, "/", *"unload 2", "Enter")
    assert "unload 2" in player.page.content()
    player.do("done")
    assert player.text(".handover h2") == "east"
    expect(player.page.locator(".sitting")).to_be_hidden()
    assert "nload 2" not in player.page.content()
    keys(player, "Enter")
    assert player.text(".commanded h2") == "East"
    assert "nload 2" not in player.text(".narration")


def test_no_key_brings_back_what_the_other_player_typed(serve, sit):
    player = sit(serve(face_off(), "west", "east").address)
    player.do("sit")
    keys(player, "/", *"unload 2", "Enter")
    player.do("done")
    player.do("sit")
    keys(player, "/")
    for key in ["Control+z", "Control+Shift+z"] * 2 + ["Control+z"] * 3 + ["Control+Shift+z"] * 3:
        keys(player, key)
        assert player.page.locator(".typed").input_value() == ""
    keys(player, *"+1", "Enter")
    assert "+1" in player.text(".narration")


def test_the_page_asks_a_player_to_take_back_their_own_order(serve, sit):
    player = sit(serve(face_off(), "west", "east").address)
    for action in ("sit", "done", "sit", "undo"):
        player.do(action)
    assert "take back your last order" in player.text(".handover")
    player.do("stand")
    assert player.text(".handover .main") == "I command east"
    player.do("undo")
    assert player.text(".handover .main") == "I command west: take it back"
    player.do("sit")
    assert player.text(".commanded h2") == "West"


def test_the_page_says_that_the_admiral_is_thinking_and_shows_its_hint_first(serve, sit):
    client = serve(tw.load_scenario("aquazone-duel", ADMIRAL))
    player, held = sit(client.address), []
    player.page.route("**/do/delegate?*", lambda route: held.append(route), times=1)
    player.page.get_by_role("button", name="turn", exact=True).click()
    expect(player.page.locator(".thinking")).to_have_text("The admiral is thinking…")
    held[0].continue_()
    player.run(SETTLED)
    player.do("hint")
    advised = player.page.locator(".advice li").all_inner_texts()
    assert by_hand(client.file) == []
    player.click(".advice .main")
    assert len(by_hand(client.file)) == len(advised) > 0


def test_the_odds_fill_in_with_an_interval(serve, sit):
    player = sit(serve(rafts()).address, odds=True)
    share = player.page.locator(".share").first
    expect(share).to_contain_text("% to ", timeout=60_000)


def test_a_game_is_played_to_the_end_by_keyboard_alone(serve, sit):
    client = serve(face_off(turns=2, **{"tidewar.effort": 0}))
    player = sit(client.address, odds=True)
    keys(player, "ArrowLeft", "Tab", "ArrowRight", "Enter", "n", "Enter", "u", "h", "Escape")
    assert by_hand(client.file) == ["+3 S1"]
    while player.table()["stage"] != "over":
        keys(player, "c")
    with player.page.context.expect_page() as opened:
        keys(player, "Enter")
    expect(opened.value.locator(".scrubber")).to_be_visible()
    player.page.keyboard.press("Tab")
    player.page.keyboard.press("Enter")
    expect(player.page.locator(".clock")).to_contain_text("Turn 1 ")


def test_on_a_phone_a_tap_shows_an_order_and_a_second_gives_it(serve, sit):
    client = serve(face_off(**{"sides.west.units.West.speed": 8}))
    player = sit(client.address, **PHONE)
    player.press = player.page.touchscreen.tap
    player.click_at(player.table()["spots"]["S2"])
    assert by_hand(client.file) == []
    player.do("aimed")
    assert by_hand(client.file) == ["S2"]
    player.do("log")
    expect(player.page.locator(".fleets")).to_be_in_viewport()


@pytest.mark.parametrize("side", ["aquanauts", "hydropunks", None])
def test_on_a_phone_everything_fits_can_be_touched_and_can_be_read(serve, sit, side):
    player = sit((serve("mixed", side) if side else serve()).address, **PHONE)
    player.page.wait_for_selector(".order, .seat")
    assert player.run("() => document.documentElement.scrollWidth") == 390
    assert player.run(SMALL_CONTROLS) == []
    assert player.run(FAINT_TEXT) == []
    if side:
        for part in (".order", '[data-do="done"]', ".sea"):
            expect(player.page.locator(part).first).to_be_in_viewport(ratio=1)


def test_names_stay_text(serve, sit):
    scenario = rafts(name=HOSTILE, side=HOSTILE[::-1], tidewar={"briefing": HOSTILE})
    player = sit(serve(scenario, "east", HOSTILE[::-1]).address)
    for _ in range(2):
        player.do("sit")
        assert HOSTILE in player.text(".desk")
        player.do("decision")
    assert player.page.locator("img").count() == 0
    assert player.run("() => window.owned") is None


def test_a_rule_that_fails_is_shown_on_the_page(serve, sit):
    player = sit(serve(rafts(each_turn(lambda _: 1 / 0))).address)
    player.do("done")
    assert "the game up to then is kept" in player.text(".trouble")
    assert "ZeroDivisionError" in player.text(".trouble")


def test_the_start_page_seats_people_and_captains_in_a_scenario_of_the_folder(serve, sit, tmp_path):
    sides = ["red", 'St. "Elmo" *', "blue"]
    fleets = "".join(f"[sides.'{it}']\nunits = [{{ type = 'small_dsv' }}]\n" for it in sides)
    (tmp_path / "club.toml").write_text(f"name = 'Club night'\nrulesets = ['aquazone']\n{fleets}")
    (tmp_path / "broken.toml").write_text("rulesets = [")
    (tmp_path / "pyproject.toml").write_text("[project]")
    client = serve()
    page = sit(client.address).page
    expect(page.locator(".item.own small")).to_have_text(["broken.toml", "club.toml"])
    expect(page.locator(".trouble")).to_contain_text("broken.toml")
    expect(page.get_by_role("button", name="Surface and deep")).to_be_visible()
    page.get_by_role("button", name="Club night").click()
    for side, who in zip(sides, ["idle", "random", ""], strict=True):
        page.get_by_label(f"Who commands {side}").select_option(who)
    page.get_by_role("button", name="Begin the battle").click()
    expect(page.locator(".clock")).to_contain_text("you command blue")
    captains = [side.captain for side in client.game.scenario.sides.values()]
    assert captains == ["idle", "random", "tactician"]
    page.get_by_role("button", name="No orders").click()
    expect(page.locator(".saved")).to_be_visible()
    page.get_by_role("link", name="New game").click()
    page.get_by_role("button", name="club-night-1.jsonl").click()
    expect(page.locator(".saved")).to_have_text("Saved in club-night-1.jsonl")


def test_the_briefing_is_shown_once(serve, sit):
    player = sit(serve(rafts(tidewar={"briefing": "Hold fast."})).address)
    assert player.page.locator(".aside").inner_text().count("Hold fast.") == 1


def test_groups_are_offered_only_where_there_is_a_choice(serve, sit):
    lone = sit(
        serve(tw.load_scenario("harbour-raid", {"sides.league.units": ["sloop"]})).address
    ).page
    expect(lone.locator(".order").first).to_be_visible()
    expect(lone.locator(".groups .chip")).to_have_count(1)
    expect(lone.locator(".groups")).to_be_hidden()
    expect(sit(serve(tw.load_scenario("mixed")).address).page.locator(".groups")).to_be_visible()
