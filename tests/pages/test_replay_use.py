"""Following a battle in the replay page: by its story, by keyboard, and on a phone."""

import pytest

import tidewar as tw
from tests.pages.samples import HOSTILE, each_turn, lines, rafts, states
from tidewar.records.replaying import scenario_at

CONTRASTS = """() => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const light = (colour) => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
            .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ground = light(getComputedStyle(document.querySelector(".aside")).backgroundColor);
    return [...document.querySelectorAll(".ahead, .ahead *, .name, .fleet h3")].map((node) => {
        const { color, opacity } = getComputedStyle(node);
        return (light(color) / ground) * opacity;
    });
}"""


def saved(folder, scenario, seed=3):
    battle = tw.record(tw.load_scenario(scenario) if isinstance(scenario, str) else scenario, seed)
    battle.save(folder / "a.jsonl")
    battle.save_page(folder / "a.html")
    return folder / "a.html", lines(folder / "a.jsonl")[1:-1]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("mixed"), "mixed")


def moment(page):
    return int(page.locator(".scrubber").input_value())


def test_the_result_keeps_every_line_and_links_each_loss_to_its_moment(visit, mixed):
    path, entries = mixed
    page = visit(path)
    assert not page.locator(".losses").is_visible()
    page.keyboard.press("End")
    briefing, *told = [entry["text"] for entry in entries if entry.get("text")]
    assert briefing == f"Briefing: {page.locator('.briefing p').text_content()}"
    assert len(told) > 300
    assert page.locator(".words").all_text_contents() == told
    losses = [entry for entry in entries if entry["event"] == "Retired" and entry.get("text")]
    losses = [entry for entry in losses if not entry["text"].startswith("Megdapus is withdrawn")]
    assert page.locator(".losses button").count() == len(losses) > 0
    for link, loss in zip(page.locator(".losses button").all(), losses, strict=True):
        link.click()
        assert page.locator(".now .words").text_content() == loss["text"]
        assert page.locator(".moment").text_content().startswith(f"Turn {loss['turn']} of")


def test_the_result_gives_each_named_persons_fate(visit, tmp_path):
    scenario = tw.load_scenario("cliffhanger")
    page = visit(saved(tmp_path, scenario)[0])
    page.keyboard.press("End")
    told = tw.load_record(tmp_path / "a.jsonl").narration()
    members = tw.run(scenario, 3).units["Leaky Promise"].members
    assert len(members) == 4
    for name, fate in members.items():
        assert name in page.locator(".fates", has_text=fate).text_content()
        assert f"{name} Leaky Promise {fate}" in " ".join(told.split())


def test_a_unit_that_makes_for_home_is_shown_to(visit, tmp_path):
    changes = {"sides.raiders.tidewar.retreat_at": 0.9, "turns": 6}
    path, entries = saved(tmp_path, tw.load_scenario("cliffhanger", changes))
    page = visit(path)
    badge = page.locator(".fleets").get_by_title("Lamprey").locator(".badge")
    assert badge.count() == 0
    retreat = next(it for it in entries if it["event"] == "Retreating" and "Lamprey" in it["about"])
    page.locator(".narration").get_by_text(retreat["text"]).click()
    assert badge.text_content() == "retreating"


def test_a_huge_battle_shows_its_earlier_lines_on_request(visit, tmp_path):
    chatter = each_turn(lambda battle: [battle.say(f"line {n}") for n in range(3100)])
    page = visit(saved(tmp_path, rafts(chatter, turns=1))[0], "#turn=2")
    assert page.locator(".words").count() < 400
    while page.get_by_text("Show earlier lines").is_visible():
        page.get_by_text("Show earlier lines").click()
    assert page.locator(".words").first.text_content() == "Turn 1"
    assert page.locator(".words").count() > 3100


@pytest.mark.parametrize(
    ("name", "marker"), [("sunken-submarine", "warhead"), ("rumble-race", "Buoy 1")]
)
def test_the_deployment_shows_the_objectives(visit, tmp_path, name, marker):
    page = visit(saved(tmp_path, name)[0])
    page.wait_for_function("() => replay.table.pieces.length")
    assert marker in page.evaluate("replay.table.pieces.map((piece) => piece.unit.name)")


def test_a_racer_shows_the_buoys_that_it_has_rounded(visit, tmp_path):
    path, entries = saved(tmp_path, "rumble-race")
    first = next(entry for entry in entries if entry["event"] == "BuoyRounded")
    page = visit(path, f"#turn={first['turn']}")
    badge = page.locator(".fleets").get_by_title(first["data"]["unit"]).locator(".badge")
    assert badge.text_content() == "rounded 0 of 3"
    page.keyboard.press("End")
    page.locator(".narration").get_by_text(first["text"]).click()
    assert badge.text_content() == "rounded 1 of 3"


def test_the_warhead_is_shown_on_its_carrier_from_the_line_that_takes_it(tmp_path):
    diver = {"type": "small_dsv", "name": "Diver", "at": [30, 24]}
    document = {
        "rulesets": ["aquazone"],
        "turns": 3,
        "objectives": {"aquazone": {"warhead": {"side": "west", "at": [30, 24]}}},
        "sides": {
            "west": {"captain": "idle", "units": [diver]},
            "east": {"captain": "idle", "units": ["small_dsv"]},
        },
    }
    entries = saved(tmp_path, tw.load_scenario(document))[1]
    pairs = zip(entries, states(entries), strict=True)
    entry, units = next(pair for pair in pairs if pair[1]["Diver"]["badge"])
    assert "takes the warhead" in entry["text"]
    assert units["Diver"]["badge"] == "has the warhead"


def test_a_tube_empties_with_the_line_that_fires_it(mixed):
    entries, launches = mixed[1], 0
    after = list(states(entries))
    for index, entry in enumerate(entries):
        if entry["event"] == "MissileLaunched":
            name, tube = entry["data"]["unit"], entry["data"]["tube"]
            was, now = (
                next(part for part in units[name]["sheet"] if part["label"] == "Tubes")["items"]
                for units in (after[index - 1], after[index])
            )
            assert ["empty" in tubes[tube - 1][0] for tubes in (was, now)] == [False, True]
            launches += 1
    assert launches > 5


def test_a_sheet_shows_a_stop_with_the_line_that_tells_it(tmp_path):
    braking = {"type": "small_dsv", "name": "Goby", "speed": 2, "orders": ["-2"]}
    sides = {"west": {"units": [braking]}, "east": {"units": [{"type": "small_dsv", "speed": 3}]}}
    scenario = tw.load_scenario({"rulesets": ["aquazone"], "turns": 1, "sides": sides})
    entries = saved(tmp_path, scenario)[1]
    speeds = [
        next(part["text"] for part in units["Goby"]["sheet"] if part["label"] == "Speed")
        for units in states(entries)
    ]
    stop = next(at for at, it in enumerate(entries) if it.get("text", "").startswith("Goby stops"))
    assert speeds == ["2"] * stop + ["0"] * (len(entries) - stop)


def test_keys_work_after_a_click_on_the_fleet_list_or_the_speed_menu(visit, mixed):
    page = visit(mixed[0], "#turn=2")
    for clicked in (".unit", ".speed"):
        page.locator(clicked).first.click()
        page.keyboard.press("Escape")
        before = moment(page)
        page.keyboard.press("ArrowDown")
        assert moment(page) > before
        page.keyboard.press(" ")
        assert page.evaluate("replay.playing")
        page.keyboard.press(" ")
    assert page.locator(".speed").input_value() == "1"


def test_focus_goes_into_a_sheet_and_back_and_escape_closes_the_help(visit, mixed):
    page = visit(mixed[0])
    page.locator(".unit").nth(1).focus()
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.className") == "sheet"
    page.keyboard.press("Escape")
    assert page.locator(".unit").nth(1).evaluate("(unit) => unit === document.activeElement")
    page.get_by_label("Keys and help").click()
    assert page.locator(".help dl").is_visible()
    page.keyboard.press("Escape")
    assert not page.locator(".help dl").is_visible()


def test_arrows_scroll_the_narration_when_it_has_the_focus(visit, mixed):
    page = visit(mixed[0], "#turn=5")
    narration, before = page.get_by_label("Narration", exact=True), moment(page)
    page.wait_for_function("() => replay.table.pieces.length")
    narration.focus()
    top = narration.evaluate("(list) => list.scrollTop")
    page.keyboard.press("ArrowUp")
    page.wait_for_function(f"() => document.querySelector('.narration').scrollTop < {top}")
    assert moment(page) == before


@pytest.mark.parametrize(("width", "height"), [(390, 844), (360, 640), (844, 390), (667, 375)])
def test_a_phone_shows_it_all_at_once_with_buttons_for_fingers(visit, mixed, width, height):
    page = visit(mixed[0], "#turn=3")
    page.set_viewport_size({"width": width, "height": height})
    for sheet_open in (False, True):
        for button in page.locator(":is(button, select, summary):visible").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44, button.get_attribute("title")
        for part in (".sea", ".controls", ".narration", ".sheet" if sheet_open else ".fleets"):
            box = page.locator(part).bounding_box()
            assert box["height"] >= 44, part
            assert box["y"] + box["height"] <= height + 1, part
            assert box["x"] + box["width"] <= width + 1, part
        page.evaluate("document.querySelector('.unit').click()")


def test_coming_lines_and_every_sides_colour_can_be_read(visit, tmp_path):
    sides = {f"side{n}": {"units": ["small_ship"]} for n in range(7)}
    scenario = tw.load_scenario({"rulesets": ["h2o"], "turns": 3, "sides": sides})
    page = visit(saved(tmp_path, scenario)[0], "#turn=2")
    assert page.locator(".ahead .die").count() > 0
    assert min(page.evaluate(CONTRASTS)) >= 4.5


def test_a_link_to_a_file_says_that_the_friend_needs_the_file(visit, mixed):
    page = visit(mixed[0], "#turn=2")
    page.get_by_label("Link to this moment").click()
    page.get_by_text("send a friend the file too").wait_for()


def test_narration_and_page_name_each_option_that_is_not_at_its_default(visit, tmp_path):
    changes = {"aquazone.missile_dice": 5, "aquazone.blast_radius": 6}  # 6 is the default.
    path, _ = saved(tmp_path, tw.load_scenario("aquazone-duel", changes))
    line = "aquazone.missile_dice = 5 (default 4)"
    assert visit(path).locator(".briefing li").all_inner_texts() == [line]
    told = tw.load_record(path.with_suffix(".jsonl")).narration().splitlines()
    assert [each for each in told if each.startswith("Option")] == [f"Option: {line}"]


@pytest.fixture(scope="module")
def club_game(tmp_path_factory):
    late = {"type": "small_ship", "name": "Skiff", "tidewar": {"arrives": 7}}
    document = {
        "rulesets": ["h2o"],
        "turns": 8,
        "tidewar": {"briefing": HOSTILE, "turn": 5},
        "sea": {
            "scenery": [{"name": "Kelp", "centre": [36, 8], "radius": 7, "layers": [], "slows": 2}]
        },
        "objectives": {"tidewar": {"zone": {"at": [36, 30], "radius": 6}}},
        "sides": {"west": {"units": ["small_ship"]}, "east": {"units": ["small_ship", late]}},
    }
    return saved(tmp_path_factory.mktemp("club"), tw.load_scenario(document))[0]


def test_the_deployment_shows_the_briefing_the_zone_slow_ground_and_who_is_due(visit, club_game):
    page = visit(club_game)
    page.wait_for_function("() => replay.table.pieces.length")
    assert page.locator(".briefing p").inner_text() == HOSTILE
    assert page.locator(".aside").inner_text().count(HOSTILE) == 1
    shown = dict(page.evaluate("replay.table.pieces.map(({ unit, state }) => [unit.name, state])"))
    assert (shown["Zone"]["length"], shown["Skiff"]["status"]) == (12, "due")
    assert page.evaluate("replay.timeline.battle.sea.scenery[0].slows") == 2
    assert "Turn 5" in page.locator(".ahead").all_text_contents()


def test_a_late_unit_comes_on_and_is_no_loss(visit, club_game):
    page = visit(club_game, "#turn=8")
    page.locator(".narration").get_by_text("arrives at").click()
    assert page.locator(".moment").text_content().startswith("Turn 7")
    assert page.locator(".fleets").get_by_title("Skiff").locator(".meter").is_visible()
    page.keyboard.press("End")
    assert "due" not in page.locator(".losses").text_content()


def test_a_record_that_begins_late_verifies_and_resumes_by_its_own_turn_numbers(club_game):
    log = club_game.with_suffix(".jsonl")
    assert tw.load_record(log).verify() == []
    assert tw.load_game(log, 6).turn == 6
    assert tw.Battle(scenario_at(log, 7), 1).play_turn()[0] == tw.TurnBegan(7)
    with pytest.raises(tw.InputError, match="It holds turns 5 to"):
        tw.load_game(log, 1)
