"""What the workshop's page offers and says to someone who has not read the manual."""

import tidewar as tw
from tests.workshop.users import DUEL

BOATS = """\
rulesets = ["aquazone", "h2o"]
turns = 2

[sides.convoy]
units = [{ type = "h2o.medium_ship", name = "Eel", at = [7, 24] }]

[sides.navy]
units = [{ type = "aquazone.medium_dsv", name = "Moray" }]
"""


def test_a_new_escort_is_bound_for_the_far_edge(design):
    user = design(BOATS)
    user.press("Escort", ".palette")
    assert user.saved["objectives"]["aquazone"]["escort"] == {"unit": "Eel", "edge": "east"}


def test_a_late_arrival_needs_no_unfolding_and_is_listed_with_its_turn(design):
    user = design(BOATS)
    user.press("Moray", ".roster")
    assert user.field("Arrives").is_visible()
    user.type("Arrives", "2")
    assert "Turn 2" in user.button("Moray", ".roster").inner_text()


def test_a_boats_usual_value_is_its_price(design):
    user = design(BOATS)
    user.press("Eel", ".roster")
    assert user.field("Value").get_attribute("placeholder") == "200"
    user.press("Its design")
    assert user.field("Value").get_attribute("placeholder") == "200"


def test_evening_spares_the_first_side_and_says_whose_rule_a_number_is(design):
    user = design(BOATS)
    user.press("Rules", ".tabs")
    user.press("Make it even")
    assert user.page.locator(".evening option:checked").inner_text() == "A new fleet for navy"
    assert user.page.locator(".replaces").is_visible()
    user.page.locator(".evening select").select_option(label="H2O: Hit on (now 10)")
    assert user.page.locator(".replaces").is_hidden()


def test_a_fort_is_made_as_the_help_says(design):
    user = design(DUEL)
    user.press("Design a ship")
    for label in ("Speed", "Turn"):
        user.type(label, "")
    user.drag("New ship", (30, 24))
    types = tw.load_scenario(user.file).rules.types
    assert types["New ship"].type.helm == types["fort"].type.helm


def test_a_tip_lies_clear_of_the_table(design):
    user = design(BOATS)
    user.press("Island", ".palette")
    tip = user.page.locator(".tip").bounding_box()
    assert tip["y"] + tip["height"] <= user.spot((0, 48))[1]


def test_a_change_that_rounds_to_nothing_has_no_arrow(design):
    shown = design(DUEL).settle().page.evaluate("[-0.0025, 0.04, -0.04].map(arrowed)")
    assert shown == ["± 0", "▲ +4", "▼ \N{MINUS SIGN}4"]


def test_a_goal_for_two_sides_is_not_offered_to_three(design):
    user = design(BOATS)
    goals = user.page.locator(".palette .line").last.locator(".chip")
    user.settle()
    offered = set(goals.all_inner_texts())
    user.press("Add a side")
    assert offered - set(goals.all_inner_texts()) == {"Escort", "Warhead"}


def test_the_palette_draws_a_design_as_a_fort_once_it_has_no_helm(design):
    user = design(DUEL)

    def picture(name):
        return user.button(name, ".palette").locator("canvas").evaluate("(it) => it.toDataURL()")

    user.press("Design a ship")
    assert picture("New ship") != picture("Fort")
    for label in ("Speed", "Turn"):
        user.type(label, "")
    assert picture("New ship") == picture("Fort")
    user.type("Speed", "6")
    assert picture("New ship") != picture("Fort")
