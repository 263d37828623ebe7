"""The page to print for a real table."""

import re

import pytest

import tidewar as tw
from tests.pages.samples import HOSTILE, RAFTS, rafts
from tidewar.handouts import Card, order_log
from tidewar.scenario.reading.files import bundled

PRINTABLE = {"width": round(186 / 25.4 * 96), "height": round(255 / 25.4 * 96)}
"""In pixels, inside the margins: A4 is the narrower paper, and Letter the shorter."""
BOX = "(shape) => shape.getBoundingClientRect().toJSON()"
MISFITS = """(tallest) => [...document.querySelectorAll(".sheet, .card, figure, .places tr")]
    .filter((it) => it.offsetHeight > tallest || it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.textContent.trim().slice(0, 60))"""


def with_cards(cards):
    class Printer:
        @tw.hookimpl
        def tidewar_reference():
            return [cards]

    return Printer


@pytest.fixture
def handout(visit, tmp_path):
    def show(scenario):
        tw.write_handout(scenario, tmp_path / "handout.html")
        page = visit(tmp_path / "handout.html")
        page.emulate_media(media="print")
        page.set_viewport_size(PRINTABLE)
        return page

    return show


def test_a_homebrew_gets_sheets_and_a_reference_for_nothing(cli, visit, tmp_path):
    assert cli("handout", *RAFTS, "--html", tmp_path / "a.html").status == 0
    page = visit(tmp_path / "a.html")
    scenario = tw.load_scenario(RAFTS[0], plugins=[RAFTS[2]])
    assert page.locator(".sheet").count() == len(scenario.units)
    assert "Damage taken" in page.locator(".sheet").first.text_content()
    assert "rafts: rules" in page.locator(".reference h3").all_text_contents()


def test_the_map_is_to_scale_and_shows_where_the_seed_deploys(handout):
    rig = {"name": "Rig", "centre": [36, 36], "radius": 4}
    zone = {"tidewar": {"zone": {"at": [36, 12], "radius": 6}}}
    scenario = rafts(sea={"scenery": [rig]}, objectives=zone)
    page = handout(scenario)
    table = page.locator(".map rect").evaluate(BOX)
    inch = table["width"] / 72

    def place(selector):
        box = page.locator(selector).first.evaluate(BOX)
        x, y = box["x"] + box["width"] / 2 - table["x"], box["y"] + box["height"] / 2 - table["y"]
        return x / inch, 48 - y / inch, box["width"] / inch

    assert table["height"] / inch == pytest.approx(48, abs=0.3)
    assert place(".map polygon") == pytest.approx((36, 36, 8), abs=0.3)
    assert place(".map circle.line") == pytest.approx((36, 12, 12), abs=0.3)
    with tw.Battle(scenario, 0) as battle:
        assert place(".map g circle")[:2] == pytest.approx(battle["Ark"].at, abs=0.3)


def test_the_house_rules_in_play_are_printed_with_their_figures(handout):
    assert "TW-" not in handout(rafts()).content()
    page = handout(tw.load_scenario("salvage-rights"))
    front = page.locator("body").inner_text()
    assert 'within 7" of (36, 23) as a turn ends scores a point. The first to 5 wins.' in front
    assert "At that limit, the side with the most zone points wins." in front
    assert "corners (46, 8), (55, 10), (54, 18), (47, 17)\teach inch in it costs 2" in front
    assert 'Gannet Stack\tcentre (36, 39), radius 3.5"' in front
    notes = page.locator(".sheet", has_text="Latecomer 1").locator(".note").first.inner_text()
    assert notes.endswith("Arrives on turn 4 · Retreats below 25% strength · Value 100")
    rules = page.locator(".card", has_text="Tidewar's house rules").inner_text()
    assert re.findall(r"TW-\d", rules) == ["TW-1", "TW-2", "TW-3", "TW-4", "TW-5", "TW-6"]
    assert "Multiply each unit's value by its strength" in rules


def test_the_front_names_the_dice_in_force_and_each_units_rules(handout):
    page = handout(tw.load_scenario("mixed", {"h2o.repair_sp": "2d7"}))
    front = page.locator("body").inner_text()
    assert "Dice: d4, d6, d7, d8, d10, d12, d20, d30, d100." in front
    assert "Moray\taquanauts\taquazone" in front
    assert "Pizza Shark\thydropunks\th2o" in front
    assert "Punks cannot board them" in front


def test_two_sheets_with_full_order_logs_share_a_page(handout):
    page = handout(tw.load_scenario("aquazone-duel"))
    first, second = (it.evaluate(BOX) for it in page.locator(".sheet").all()[:2])
    assert second["bottom"] - first["top"] <= PRINTABLE["height"]


def test_a_plugins_cards_go_on_its_units_sheets_and_in_the_reference(handout):
    def cards(battle):
        yield order_log(battle, "Ark", "Paddle", "Rock")
        yield Card("Tides", [(1, HOSTILE)], ("d6", "Tide"))

    page = handout(rafts(with_cards(cards), turns=7, tidewar={"turn": 5, "briefing": HOSTILE}))
    log = page.locator(".sheet", has_text="Ark").locator(".card", has_text="Orders").locator("tr")
    assert [row.locator("th, td").all_text_contents() for row in log.all()] == [
        ["Turn", "Paddle", "Rock"],
        *([turn, "", ""] for turn in "567"),
    ]
    tides = page.locator(".reference .card", has_text="Tides")
    assert tides.locator("td").last.inner_text() == HOSTILE
    assert page.locator(".briefing").inner_text() == HOSTILE
    assert page.evaluate("window.owned") is None


@pytest.mark.parametrize("cards", [lambda _: 1 / 0, lambda _: ["text"], lambda _: [Card("", [1])]])
def test_a_reference_that_fails_names_its_plugin_and_writes_nothing(tmp_path, cards):
    with pytest.raises(tw.PluginError, match="plugin printer: its reference failed"):
        tw.write_handout(rafts(with_cards(cards)), tmp_path / "a.html")
    assert list(tmp_path.iterdir()) == []


def test_too_many_units_and_the_scenarios_own_path_are_refused(cli, tmp_path):
    with pytest.raises(tw.InputError, match="up to 500 units, and this has 502"):
        tw.write_handout(rafts(count=251), tmp_path / "a.html")
    mine = tmp_path / "mine.toml"
    mine.write_bytes(RAFTS[0].read_bytes())
    assert cli("handout", mine, *RAFTS[1:], "--html", mine).status == 2
    assert mine.read_bytes() == RAFTS[0].read_bytes()


@pytest.mark.parametrize("name", bundled())
def test_every_sheet_and_card_fits_on_a_page(handout, name):
    page = handout(tw.load_scenario(name))
    assert page.evaluate(MISFITS, PRINTABLE["height"]) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PRINTABLE["width"]
    assert "cannot be shown" not in page.content()


def test_the_built_in_sheets_and_reference_have_this_scenarios_own_numbers(handout):
    changes = {
        "aquazone.blast_radius": 9,
        "aquazone.damage_table": "corrected",
        "h2o.repair_dc": 12,
        "tables.h2o.crit_g.1.damage": "d3",
        "sides.aquanauts.units.Moray.hull": [6, 5, 4],
        "sides.aquanauts.units.Moray.damage": 2,
        "turns": 8,
    }
    page = handout(tw.load_scenario("mixed", changes))
    reference = page.locator(".reference").inner_text()
    for words in ('stops within 9"', "at DC 12 restores", "1\td3", "2\t0\t0\t0\t0\t1\t2"):
        assert words in reference
    moray = page.locator(".sheet", has_text="Moray")
    rows = moray.locator("dd").first.locator(".row").all()
    assert [(it.locator(".box").count(), it.inner_text().count("✕")) for it in rows] == [
        (6, 2),
        (5, 0),
        (4, 0),
    ]
    assert moray.locator(".card", has_text="Orders").locator("tbody tr").count() == 8
    assert page.locator(".sheet", has_text="Pizza Shark").get_by_text("Orders").count() == 0


def test_the_print_button_prints_and_is_not_printed(handout):
    page = handout(rafts())
    assert page.get_by_role("button").count() == 0
    page.emulate_media(media="screen")
    page.evaluate("addEventListener('beforeprint', () => (window.printed = true))")
    page.get_by_role("button", name="Print").click()
    page.wait_for_function("() => window.printed")


def test_a_homebrews_option_is_named_as_on_the_front_page(handout, tmp_path):
    (plugin := tmp_path / "squall.py").write_text(
        "import tidewar as tw\n"
        "class Squall(tw.Settings):\n"
        "    strikes_on: int = tw.setting(6, 'The score that it needs')\n"
        "@tw.hookimpl\n"
        "def tidewar_options():\n"
        "    return Squall\n"
    )
    page = handout(tw.load_scenario("harbour-raid", {"squall.strikes_on": 5}, plugins=[plugin]))
    assert "squall.strikes_on = 5 (default 6)" in page.locator(".terms").inner_text()
    cells = page.locator(".card", has_text="squall: options").locator("td").all_inner_texts()
    assert cells == ["squall.strikes_on = 5", "The score that it needs"]
    assert "whatever its mark. Measure" in page.locator("h2 + .note").last.inner_text()
