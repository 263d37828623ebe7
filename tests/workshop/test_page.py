"""The workshop in a browser, by clicking, dragging and typing alone."""

import pytest
from playwright.sync_api import expect

import tidewar as tw
from tests.support.bundled import ROOT
from tests.workshop.users import CLOSE, DUEL
from tidewar.server.workshop import studies
from tidewar.studies.reviewing.study import MOST_BATTLES

PATIENT = {"timeout": 120_000}


def near(*point):
    return pytest.approx(point, abs=0.3)


def new_battle(user, button="New, on"):
    user.press(button)
    user.type("Turns", "2")
    return user


def units(user, side):
    return user.saved["sides"][side]["units"]


def test_a_mixed_fight_with_an_island_and_a_zone_is_built_and_played(design, serve):
    user = new_battle(design(address=serve().address), "New scenario")
    assert user.button("Play", ".uses").is_disabled()
    user.drag("Small DSV", (10, 30))
    user.drag((10, 30), (14, 12))
    user.drag(user.page.evaluate("workshop.bench.handles()[1].at"), (14, 40))
    user.press("Copy")
    user.press("east", ".palette")
    user.drag("Medium ship", (60, 30))
    user.drag("Big fish", (60, 10))
    user.press("Remove")
    user.drag("Island", (36, 38))
    user.drag((41.5, 38), (46, 40))
    user.drag("Zone", (36, 16))
    user.drag((42, 16), (45, 16))
    user.press("Draw a coast")
    for corner in ((2, 46), (12, 46), (2, 38), (2, 46)):
        user.page.mouse.click(*user.spot(corner))
    user.drag((72, 48), (66, 47))
    scenario = tw.load_scenario(user.file)
    assert [(it.side, it.blueprint.name, it.at, it.heading) for it in scenario.units] == [
        ("west", "aquazone.small_dsv", near(14, 12), 0),
        ("west", "aquazone.small_dsv", near(14, 8), 0),
        ("east", "h2o.medium_ship", near(60, 30), 270),
    ]
    island, coast = scenario.sea.scenery
    assert (island.points[3], len(coast.points)) == (near(46, 40), 3)
    assert (*scenario.objectives[0].at, scenario.objectives[0].radius) == near(36, 16, 9)
    assert (scenario.sea.width, scenario.sea.height) == (66, 47)
    assert user.page.locator(".total").all_inner_texts() == ["value 200", "value 200"]
    assert user.play().text("h1") == "New battle"


def test_a_partys_boat_is_built_and_played_and_its_survivors_go_on(design, tmp_path):
    user = new_battle(design())
    user.press("west", ".roster")
    user.field("Name").fill("The party")
    user.page.keyboard.press("Enter")
    user.drag("Medium ship", (6, 24))
    user.type("Name", "Leaky Promise")
    for number, name in enumerate(("Hake", "Winkle"), 1):
        user.press("Add a punk")
        card = f".card[data-place$='punks.{number}']"
        user.type("Name", name, card)
        user.type("HP", "0", card)
        assert (
            "greater than or equal to 1"
            in user.page.locator(f"{card} .field .fault span").inner_text()
        )
        user.type("HP", "20", card)
    user.page.get_by_text("Damage and state").first.click()
    user.type("Damage", "7", ".leaf [data-place$='units.1.damage']")
    user.press("east", ".palette")
    user.press("Small ship", ".palette")
    assert units(user, "The party")[0]["damage"] == 7
    expect(user.page.locator(".risks bdi")).to_have_text(["Hake", "Winkle"], **PATIENT)
    user.play().page.get_by_role("button", name="Next battle").click()
    user.page = user.page.context.pages[-1]
    (boat,) = units(user, "The party")
    assert user.saved["name"] == "New battle, battle 2"
    assert (boat["name"], [it["name"] for it in boat["punks"]]) == (
        "Leaky Promise",
        ["Hake", "Winkle"],
    )
    left = tw.survivors(next(tmp_path.glob("*.jsonl")), "The party")
    assert [boat] == left.document["sides"]["The party"]["units"]
    assert tw.run(tw.load_scenario(user.file), 1).turns == 2


def test_a_new_craft_is_designed_beside_its_sheet_and_played(design):
    user = new_battle(design())
    user.press("Design a ship")
    user.type("Hull", "8, 8")
    expect(user.page.locator(".specimen .box")).to_have_count(16, **PATIENT)
    user.press("Add a weapon")
    for label, text in (("Name", "Broadside"), ("Arc", "45"), ("Bearings", "-90, 90")):
        user.type(label, text, ".card[data-place$='weapons.2']")
    user.drag("New ship", (30, 24))
    user.press("Its design")
    user.field("Name").fill("Brig")
    user.page.keyboard.press("Enter")
    user.settle().press("east", ".palette")
    user.drag("Brig", (40, 24))
    user.type("Range", "30")
    west, east = (it.blueprint for it in tw.load_scenario(user.file).units)
    assert (west.name, isinstance(west.type, tw.parts.Craft)) == ("Brig", True)
    arms = [(it.name, it.range, it.arc, it.bearings) for it in west.weapons]
    assert arms == [("Gun", 18, 180, (0,)), ("Broadside", 12, 45, (-90, 90))]
    assert [it.range for it in east.weapons] == [30, 12]
    assert "west brig 1" in user.play().text("main")


def test_undo_outlives_a_reload_and_a_kill_loses_nothing(design, command, tmp_path):
    process, address = command("mixed")
    user, original = design(address=address), (ROOT / "configs/mixed.toml").read_bytes()
    user.drag((6, 12), (20, 10))  # The second of two that share a line.
    assert [(it["name"], it.get("at")) for it in units(user, "aquanauts")] == [
        ("Moray", None),
        ("Goby 1", None),
        ("Goby 2", near(20, 10)),
    ]
    moved = user.file.read_bytes()
    user.page.reload()
    user.press("Undo")
    assert user.file.read_bytes() == original
    user.press("Redo")
    process.kill()
    expect(user.page.locator(".notice")).to_contain_text("stopped answering", **PATIENT)
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [moved]
    again = design(address=command("mixed-1.toml")[1]).settle()
    again.page.mouse.click(*again.spot((20, 10)))
    assert again.field("Name").input_value() == "Goby 2"


def test_an_outside_edit_shows_and_a_broken_file_is_mended_in_its_pane(design):
    user = design(DUEL).settle()
    user.file.write_text(DUEL.replace("Tower", "Spire").replace("hull = 6", "hull = six"))
    expect(user.page.locator(".mistakes")).to_contain_text("line 8", **PATIENT)
    assert "changed elsewhere" in user.page.locator(".notice").inner_text()
    pane = user.page.get_by_label("The scenario's file")
    pane.fill(pane.input_value().replace("six", "6"))
    assert user.settle().file.read_text() == DUEL.replace("Tower", "Spire")
    assert user.button("Spire", ".roster").is_visible()


def test_it_works_by_keyboard_and_stale_odds_look_stale(design):
    user = design(CLOSE).settle()
    keyboard = user.page.keyboard
    user.page.wait_for_selector(".chances:not(.old) .chance")
    while "Keep" not in user.page.evaluate(
        "document.activeElement.dataset.key ? document.activeElement.innerText : ''"
    ):
        keyboard.press("Tab")
    for key in ("Enter", "Shift+ArrowUp", "ArrowLeft", "e", "c", "Delete", "Control+z"):
        keyboard.press(key)
        user.settle()
    assert [(it["name"], it["at"], it["heading"]) for it in units(user, "west")] == [
        ("Keep", [9, 30], 105),
        ("Keep 2", [9, 26], 105),
    ]
    user.page.wait_for_selector(".chances:not(.old) .moved")
    user.page.route("**/watch-file?*", lambda _: None)  # No more odds arrive.
    keyboard.press("Control+z")
    user.page.wait_for_selector(".chances.old .chance")


def test_a_finger_adds_and_drags_on_a_tablet(design):
    user = design(DUEL, viewport={"width": 820, "height": 1180}, has_touch=True).settle()
    touch = user.page.context.new_cdp_session(user.page)
    box = user.button("Fort", ".palette").bounding_box()
    chip = box["x"] + 20, box["y"] + 20
    strokes = [(chip, (chip[0], chip[1] - 40), user.spot((30, 10)))]
    for stroke in (*strokes, [user.spot(it) for it in ((10, 24), (15, 28), (20, 30))]):
        for kind, (x, y) in zip(("touchStart", "touchMove", "touchMove"), stroke, strict=True):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        user.settle()
    assert [it["at"] for it in units(user, "west")] == [near(20, 30), near(30, 10)]


def test_one_click_evens_a_fight_or_opens_a_page(design, monkeypatch):
    monkeypatch.setattr(studies, "EFFORT", {"balance": 10, "review": MOST_BATTLES})
    user = design(text := CLOSE.replace('"Keep"', '"Keep", hull = 18'))
    user.press("Keep", ".roster")
    user.press("Make it even")
    user.page.locator(".evening select").select_option(label="Keep: Hull (now 18)")
    user.press("Search")
    user.press("Apply")
    assert units(user, "west")[0]["hull"] < 12
    user.press("Undo")
    assert user.file.read_text() == text
    user.press("Review")
    expect(user.page.locator(".finding")).to_contain_text("battles played", **PATIENT)
    user.press("Cancel")
    expect(user.page.locator(".study")).to_be_hidden(**PATIENT)
    assert "Keep" in user.new_tab("Handout", "svg.map").inner_text("body")
    assert "Duel" in user.new_tab("Watch", ".replay-page").title()


def test_a_homebrews_fields_and_a_table_have_forms(design, command):
    user = design(address=command("mixed", "--plugin", ROOT / "examples/mines.py")[1])
    user.press("Moray", ".roster")
    key, field = next(
        iter(
            tw.load_scenario("mixed", plugins=[ROOT / "examples/mines.py"])
            .rulebook.equipment["mines"]
            .model_fields.items()
        )
    )
    box = user.page.locator(f"[data-place$='mines.{key}']")
    assert field.description in box.inner_text()
    box.locator("input").fill("3")
    assert units(user, "aquanauts")[0]["mines"] == {key: 3}
    user.press("Rules", ".tabs")
    user.page.get_by_text("Aquazone: thresholds").click()
    user.page.locator("[data-place='tables.aquazone.thresholds.1'] input").fill("5")
    assert user.saved["tables"] == {"aquazone": {"thresholds": {"1": 5}}}


def test_users_text_stays_text(design):
    markup = "<img src=x onerror=alert(1)></script>"
    text = DUEL.replace("Duel", markup).replace("Keep", markup).replace("Gun", markup)
    user = design(
        text.replace("sides.west", f'sides."{markup}"').replace("sides.east", "sides.__proto__")
    )
    user.settle().page.locator(".roster .row").nth(1).click()
    user.page.wait_for_selector(".chance")
    assert user.page.locator("h1").inner_text() == user.field("Name").input_value() == markup
    assert user.page.locator("img").count() == 0
