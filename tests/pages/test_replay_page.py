from math import dist

import pytest

import tidewar as tw
from tests.pages.samples import FORMAT_1, HOSTILE, each_turn, lines, rafts, rewrite, states
from tidewar.present.record import load_record, record
from tidewar.scenario.reading.files import bundled

FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
DRAWN = """Object.fromEntries(replay.table.pieces.filter((piece) => piece.state.on_table)
    .map((piece) => [piece.unit.name, [piece.x, piece.y]]))"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    battle = record(tw.load_scenario("mixed"), 3)
    battle.save(folder / "mixed.jsonl")
    battle.save_page(folder / "mixed.html")
    return folder / "mixed.html", lines(folder / "mixed.jsonl")[1:-1]


def drawn(page):
    """Where the last frame put each unit: in pixels, and in inches from the table's corner."""
    page.evaluate(FRAME)
    left, bottom = page.evaluate("replay.table.camera.toScreen([0, 0])")
    scale = page.evaluate("replay.table.camera.scale")
    pixels = page.evaluate(DRAWN)
    return pixels, {n: ((x - left) / scale, (bottom - y) / scale) for n, (x, y) in pixels.items()}


def test_each_turn_shows_the_records_positions(visit, mixed):
    path, entries = mixed
    page = visit(path)
    for entry, units in zip(entries, states(entries), strict=True):
        if entry["event"] in ("TurnBegan", "BattleEnded"):
            page.keyboard.press("ArrowDown")
            expected = {name: unit["at"] for name, unit in units.items() if unit["on_table"]}
            assert drawn(page)[1] == {n: pytest.approx(at, abs=1e-4) for n, at in expected.items()}
            assert page.locator(".now .words").text_content() == entry["text"]
    assert page.locator(".banner").text_content() == entries[-1]["text"]


def test_stepping_by_event_tells_each_line_with_its_rule_and_dice(visit, mixed):
    path, entries = mixed
    page = visit(path)
    briefing, *told = [entry for entry in entries if entry.get("text")]
    assert briefing["text"].startswith("Briefing: ")
    for entry in told[:25]:
        page.keyboard.press("ArrowRight")
        assert page.locator(".now").text_content() == entry.get("rule", "") + entry["text"]
    assert page.locator(".die").count() > 0


def test_sheets_match_the_record_at_that_moment(visit, mixed):
    path, entries = mixed
    page, turn = visit(path), entries[-1]["turn"]
    pairs = zip(entries, states(entries), strict=True)
    units = next(u for e, u in pairs if (e["event"], e["turn"]) == ("TurnBegan", turn))
    visit(path, f"#turn={turn}")
    assert page.locator(".moment").text_content() == f"Turn {turn} of {turn}"
    kinds = set()
    for name in (name for name, unit in units.items() if unit["kind"] == "vessel"):
        page.locator(".fleets").get_by_title(name, exact=True).click()
        for index, part in enumerate(units[name]["sheet"]):
            shown = page.locator(".part").nth(index)
            kinds.add(part["kind"])
            assert shown.locator("dt").text_content() == part["label"]
            if part["kind"] == "boxes":
                assert shown.locator(".box").count() == sum(part["rows"])
                assert shown.locator(".crossed").count() == min(part["crossed"], sum(part["rows"]))
            elif part["kind"] == "checklist":
                lost = [item for item, working in part["items"] if not working]
                assert shown.locator(".lost").all_text_contents() == lost
            elif part["kind"] == "gauge":
                assert shown.locator("dd").text_content() == "{value:g} of {maximum:g}".format(
                    **part
                )
            else:
                assert shown.locator("dd").text_content() == part["text"]
        page.keyboard.press("Escape")
    assert kinds == {"boxes", "checklist", "gauge", "note"}


def test_a_unit_is_painted_in_its_colour_and_opens_when_clicked_after_zoom_and_pan(visit, tmp_path):
    record(rafts(), 1).save_page(tmp_path / "a.html")
    page = visit(tmp_path / "a.html", "#turn=4")
    before = drawn(page)[0]
    page.keyboard.press("+")
    zoomed = drawn(page)[0]
    assert dist(*zoomed.values()) == pytest.approx(1.5 * dist(*before.values()))
    page.mouse.move(300, 200)
    page.mouse.down()
    page.mouse.move(340, 230)
    page.mouse.up()
    x, y = drawn(page)[0]["Ark"]
    assert (x, y) == pytest.approx((zoomed["Ark"][0] + 40, zoomed["Ark"][1] + 30))
    pixel = f"[...replay.table.canvas.getContext('2d').getImageData({x + 6}, {y}, 1, 1).data]"
    assert page.evaluate(pixel) == [0xE6, 0x9F, 0x00, 255]
    page.locator(".sea").click(position={"x": x, "y": y})
    assert page.locator(".sheet h3").text_content() == "Ark"
    assert page.locator(".part dt").all_text_contents() == ["Strength", "Damage taken"]


def test_a_move_follows_its_path_and_a_fleet_moves_together(visit, tmp_path):
    def dogleg(battle):
        battle.say("All change")
        for unit in battle.units:
            x, y = unit.at
            battle.move(unit, (x, y + 4), (x + 4, y + 4))

    record(rafts(each_turn(dogleg), turns=1), 1).save_page(tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    page.get_by_text("All change").click()
    start = drawn(page)[1]
    page.evaluate("replay.playing = true; replay.advance(475); replay.playing = false")
    halfway = page.evaluate("replay.table.arrange(replay.cursor, {...replay.beat, share: 0.5})"
                            ".map((piece) => piece.at)")  # fmt: skip
    assert halfway == [pytest.approx((x, y + 4), abs=1e-4) for x, y in start.values()]


def test_play_pause_speed_scrubber_and_link(visit, tmp_path):
    record(rafts(), 1).save_page(tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    page.get_by_label("Speed").select_option("8")
    page.get_by_label("Play", exact=True).click()
    page.locator(".banner").wait_for()
    page.locator(".scrubber").fill("6")
    assert page.locator(".moment").text_content().startswith("Turn 2 of")
    page.get_by_label("Next event").click()
    page.get_by_label("Link to this moment").click()
    assert page.url.endswith("#turn=2&step=1")
    page.reload()
    assert page.locator(".scrubber").input_value() == "7"
    page.keyboard.press(" ")
    page.get_by_label("Pause", exact=True).click()
    assert page.evaluate("replay.playing") is False


@pytest.mark.parametrize("name", [HOSTILE, "__proto__", "(.*"])
def test_names_stay_text(visit, tmp_path, name):
    def weather(battle):
        battle.conditions[name] = tw.Condition(name, 90)

    record(rafts(each_turn(weather), name=name, side=name), 1).save_page(tmp_path / "a.html")
    page = visit(tmp_path / "a.html", "#turn=3")
    page.locator(".unit").first.click()
    for part in ("h1", ".sheet h3", ".conditions li"):
        assert page.locator(part).text_content() == name
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == 2
    assert page.evaluate("window.owned") is None


@pytest.mark.parametrize("kept", [1, 2, 60])
def test_a_cut_record_shows_what_it_has_and_says_so(visit, tmp_path, kept):
    data = lines(FORMAT_1)[:kept]
    rewrite(tmp_path / "cut.jsonl", data)
    load_record(tmp_path / "cut.jsonl").save_page(tmp_path / "cut.html")
    page = visit(tmp_path / "cut.html")
    page.keyboard.press("End")
    assert "incomplete" in page.get_by_role("alert").text_content()
    units = [{}, *states(data[1:])][-1]
    assert set(drawn(page)[0]) == {name for name, unit in units.items() if unit["on_table"]}


def test_nothing_spills_off_a_phone(visit, mixed):
    page = visit(mixed[0], "#turn=3")
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator(".unit").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled())
def test_a_bundled_battles_page_is_under_a_megabyte(tmp_path, name):
    record(tw.load_scenario(name), 1).save_page(tmp_path / "a.html")
    assert (tmp_path / "a.html").stat().st_size < 1_000_000
    assert "cannot be shown" not in (tmp_path / "a.html").read_text("utf-8")
