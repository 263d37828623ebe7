"""The replay's list of losses."""

import tidewar as tw
from tests.pages.samples import each_turn, rafts


def losses(visit, tmp_path, scenario, seed=1):
    tw.record(scenario, seed).save_page(tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    page.keyboard.press("End")
    return page, page.locator(".losses button span:last-child").all_text_contents()


def test_a_unit_is_counted_once_with_its_attacker_and_weapon(visit, tmp_path):
    def mishaps(battle):
        if battle.turn == 1:
            battle.retire(battle["Ark 1"], "disabled", "it is waterlogged")
        elif battle.turn == 2:
            battle.hit(tw.Hit(battle["Log 2"], battle["Ark 1"], 999, "anvil"))
            battle.hit(tw.Hit(None, battle["Log 1"], 999, "squall"))

    page, lines = losses(visit, tmp_path, rafts(each_turn(mishaps), count=2, turns=2))
    assert lines == [
        "Ark 1 is disabled: it is waterlogged; then destroyed by Log 2 (anvil) on turn 2",
        "Log 1 is destroyed by squall",
    ]
    assert page.locator(".losses summary").text_content() == "Losses: 2"


def test_a_megdapus_that_dives_is_no_loss(visit, tmp_path):
    scenario = tw.load_scenario("megdapus-hunt", {"types.old_megdapus.rounds": 1})
    assert tw.run(scenario, 1).units["Old Grabby"].status == "withdrawn"
    assert losses(visit, tmp_path, scenario)[1] == []


def test_a_ship_whose_crew_is_shot_down_names_who_shot_them(visit, tmp_path):
    def boat(name, x, **more):
        return {"units": [{"type": "h2o.small_ship", "name": name, "at": [x, 24], **more}]}

    sides = {
        "a": boat("Gull", 30, heading=0, agility=6, orders=["move 1, all attack Tern"]),
        "b": boat("Tern", 33, heading=0, crew=1, punk_hp=1, orders=["move 1"]),
    }
    scenario = tw.load_scenario({"rulesets": ["h2o"], "turns": 1, "sides": sides})
    assert losses(visit, tmp_path, scenario)[1] == ["Tern is disabled by Gull (speargun)"]


def test_a_phone_shows_six_losses_at_once(visit, tmp_path):
    def storm(battle):
        for unit in list(battle.units):
            battle.hit(tw.Hit(None, unit, 999, "storm"))

    page, lines = losses(visit, tmp_path, rafts(each_turn(storm), count=3))
    page.set_viewport_size({"width": 390, "height": 844})
    assert len(lines) == 6
    assert page.locator(".losses").evaluate("it => it.scrollHeight <= it.clientHeight")
    page.locator(".losses summary").click()
    assert page.locator(".fleets").is_visible()
