"""Every mistake is reported, with its place and the nearest valid name."""

import re

import pytest

import tidewar as tw

MORAY = "sides.aquanauts.units.Moray"
SHARK = "sides.hydropunks.units.Pizza Shark"
REEF = {"name": "Reef", "points": [[10, 10], [20, 10], [20, 20]]}
BOW_TIE = {"points": [[0, 0], [9, 9], [9, 0], [0, 9]]}

VAST = {"sea": {"width": 1e6, "height": 1e6, "scenery": [{"points": [[0, 0], [1e6, 0], [0, 1e6]]}]}}

MISTAKES = [
    ({"trns": 3}, "trns: unknown key 'trns'. Did you mean 'turns'? (in --set)"),
    ({"squall.strikes_on": 5}, "A homebrew's keys need --plugin PATH."),
    ({f"{MORAY}.ink.clouds": 2}, "A homebrew's keys need --plugin PATH."),
    ({"turn_limit": 3}, "Did you mean 'at_limit' or 'turns'?"),
    ({"sides.aquanauts.units": ["small boat"]}, "'aquazone.small_dsv' or 'h2o.small_ship'?"),
    ({"sea.widht": 3}, "sea.widht: unknown key 'widht'. Did you mean 'width'?"),
    ({"aquazone.blast_radious": 3}, "Did you mean 'blast_radius'?"),
    ({"aquazone.damage_table": "corected"}, "Did you mean 'corrected'?"),
    ({"aquazon.repair_on": 3}, "Did you mean 'aquazone'?"),
    ({"tidewar.later": 3}, "tidewar.later: unknown key"),
    ({"sides.aquanauts.captian": "idle"}, "Did you mean 'captain'?"),
    ({"sides.aquanauts.captain": "tactican"}, "Did you mean 'tactician'?"),
    ({"sides.aquanuats.captain": "idle"}, "unknown side 'aquanuats'. Did you mean 'aquanauts'?"),
    ({"sides.hydropunks.h2o.budgit": 1}, "Did you mean 'budget'?"),
    ({"sides.aquanauts.units.Morey.hull": 3}, "unknown unit 'Morey'. Did you mean 'Moray'?"),
    ({"sides.aquanauts.units.9.hull": 3}, "from 1 to 2"),
    ({f"{MORAY}.hul": 3}, f"{MORAY}.hul: unknown key 'hul'. Did you mean 'hull'?"),
    ({f"{MORAY}.headng": 3}, "Did you mean 'heading'?"),
    ({f"{MORAY}.type": "aquazone.smal_dsv"}, "Did you mean 'aquazone.small_dsv'?"),
    ({MORAY: {"typ": "small_dsv"}}, "Did you mean 'type'?"),
    ({"turns.more": 3}, "turns is a single value"),
    ({"sea..width": 3}, "should be a dotted path"),
    ({"rulesets": ["aquazone"]}, "'h2o.medium_ship' is from 'h2o'. Add that to `rulesets`"),
    ({"rulesets": ["aquazone", "h20"]}, "unknown ruleset 'h20'. Did you mean 'h2o'?"),
    ({"types.aquazone.smal_dsv.hull": 3}, "Did you mean 'aquazone.small_dsv'?"),
    ({"types.a.base": "b", "types.b.base": "a"}, "in a cycle: a -> b -> a"),
    ({"types.small_dsv.hull": 3}, "write [types.PLUGIN.NAME]"),
    ({"types.h2o.base": "small_ship"}, "cannot take a plugin's name"),
    ({"tables.aquazone.threshold.1": 3}, "Did you mean 'aquazone.thresholds'?"),
    ({"tables.aquazone.thresholds.one": 3}, "a score such as 3, 2-4 or 12+"),
    ({"tables.aquazone.ram_printed.1": [1, 2]}, "tables.aquazone.ram_printed.1: "),
    ({"objectives.aquazone.hurd": {}}, "Did you mean 'aquazone.herd'?"),
    ({f"{SHARK}.name": "moray"}, "the name is taken by another unit, 'Moray'"),
    ({f"{MORAY}.name": "\x1b[2J"}, "cannot hold control characters"),
    ({"sides.aquanauts.units": []}, "sides.aquanauts.units: a side needs at least one"),
    ({"sides": {"lonely": {"units": ["small_dsv"]}}}, "sides: a battle has 2 to"),
    ({f"{MORAY}.at": [73, 4]}, f"{MORAY}.at: [73, 4] is off the table"),
    ({f"{MORAY}.at": [19, 11], "sea.scenery": [REEF]}, "is inside the scenery 'Reef'"),
    ({"sea.scenery": [BOW_TIE]}, "sea.scenery.1.points: the polygon crosses itself"),
    ({"sea.scenery": [REEF | {"layer": "air"}]}, "Did you mean 'layers'?"),
    ({"sea.scenery": [{"points": [[0, 0], [72, 0], [72, 48], [0, 48]]}]}, "no room to deploy"),
    (VAST | {"sides.aquanauts.units.2.count": 5000}, "no room to deploy"),
    ({f"{MORAY}.thrust": -1}, f"{MORAY}.thrust: should be greater than or equal to 0, not -1"),
    ({"sea.width": float("nan")}, "sea.width: should be a finite number"),
    ({"aquazone.blast_radius": float("inf")}, "should be a finite number"),
    ({f"{MORAY}.at": [float("nan"), 1]}, "should be a finite number"),
    ({"turns": True}, "turns: should be a number, not true"),
    ({"turns": 2.5}, "turns: should be a valid integer"),
    ({f"{MORAY}.rows": 19}, "has more rows (19) than hull boxes (18)"),
    ({f"{MORAY}.loaded": ["guided"] * 4}, "lists more than its 3 tubes"),
    ({f"{SHARK}.crew": 13}, SHARK),
    ({f"{MORAY}.orders": ["", "ram Pizza Shak"]}, "orders.2: unknown unit 'Pizza Shak'. Did you"),
    ({f"{SHARK}.orders": ["fire Murray"]}, "Did you mean 'Moray'?"),
    ({f"{MORAY}.orders": "+2"}, "should be a list in square brackets"),
    ({"sea": 3}, "sea: should be a table of keys"),
]


@pytest.mark.parametrize(("overrides", "message"), MISTAKES, ids=lambda each: str(each)[:40])
def test_a_mistake_names_the_file_the_place_and_the_fix(overrides, message):
    with pytest.raises(tw.ScenarioError, match=f"(?m)^mixed: .*{re.escape(message)}"):
        tw.load_scenario("mixed", overrides)


def test_a_misspelt_table_is_not_taken_for_a_homebrews():
    with pytest.raises(tw.ScenarioError, match=r"Did you mean 'sides'\?$"):
        tw.load_scenario("mixed", {"side.navy.edge": "west"})


def test_an_objective_for_two_sides_refuses_three():
    escort = {"objectives.aquazone.escort": {"unit": "Moray", "edge": "east"}}
    with pytest.raises(tw.ScenarioError, match="escort: is for two sides, and this battle has 3"):
        tw.load_scenario("three-way", escort)


def test_mistakes_are_reported_all_at_once():
    overrides = {
        "turns": -1,
        "sea.widht": 3,
        "aquazone.damage_table": "fixed",
        "h2o.hit_on": "ten",
        "tables.aquazone.thresholds.1": 99,
        "types.wreck.base": "nothing",
        "sides.aquanauts.captain": "nobody",
        f"{MORAY}.at": [-1, 0],
        f"{MORAY}.orders": ["dive"],
        f"{SHARK}.sails": 2,
        "sides.nowhere.edge": "west",
    }
    with pytest.raises(tw.ScenarioError) as caught:
        tw.load_scenario("mixed", overrides)
    assert len(caught.value.problems) == len(overrides)


@pytest.mark.parametrize(
    ("overrides", "warning"),
    [
        ({"h2o.hit_on": 3}, "h2o: has no effect, because 'h2o' is not in `rulesets`"),
        ({"tables.h2o.fubar.die": "d8"}, "tables.h2o: has no effect"),
        ({f"{MORAY}.orders": [""] * 31}, "has orders for 31 turns, and the limit is 30"),
        ({f"{MORAY}.count": 2, f"{MORAY}.at": [1, 1]}, "all 2 units start on the one point"),
        ({"sea.scenery": [{"points": [[-9, 0], [-5, 0], [-5, 5]]}]}, "wholly off the table"),
    ],
)
def test_what_has_no_effect_draws_a_warning(overrides, warning):
    (found,) = tw.load_scenario("aquazone-duel", overrides).warnings
    assert warning in str(found)


@pytest.mark.parametrize(
    ("headings", "hint"),
    [((3, 9), "course 3 by the clock, write 90"), ((0, 12), "write 0"), ((3, 270), ""), ((0,), "")],
)
def test_headings_that_all_look_like_courses_draw_a_warning(headings, hint):
    units = [{"type": "small_dsv", "heading": heading} for heading in headings]
    warnings = tw.load_scenario("aquazone-duel", {"sides.aquanauts.units": units}).warnings
    assert [f"{hint} (in --set)" in str(each) for each in warnings] == ([True] if hint else [])
