"""Any text gives a value or one of our own errors."""

from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

import tidewar as tw
from tidewar.engine.decisions.notation import parse_orders
from tidewar.engine.formulas import parse_dice
from tidewar.scenario.reading.overrides import format_value, parse_settings, parse_value

MIXED = tw.load_scenario("mixed", {"turns": 2})
WORDS = """fire load ram steer repair move turn hard trick board attack tube speed with guided
P S + - 1 99999999 2.5 , " ' Moray ٣ ²"""
KEYS = """sides aquanauts hydropunks units Moray 1 2 count at type name orders loaded hull crew
sea scenery points types aquazone h2o small_dsv base tables fubar die thresholds objectives
warhead race rulesets turns edge format"""
VALUES = st.recursive(
    st.integers(-3, 30)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.text(max_size=5)
    | st.sampled_from(KEYS.split()),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3)
    ),
    max_leaves=5,
)
PLACES = [
    "",
    "sea.",
    "sides.",
    "sides.aquanauts.",
    "sides.aquanauts.units.Moray.",
    "sides.hydropunks.units.2.",
    "types.",
    "types.aquazone.small_dsv.",
    "tables.h2o.fubar.",
    "tables.aquazone.thresholds.",
    "objectives.h2o.",
]


def soup(words, joins):
    parts = st.tuples(st.sampled_from(words.split()), st.sampled_from(joins)).map("".join)
    return st.lists(parts, max_size=8).map("".join) | st.text()


@pytest.mark.slow
@settings(max_examples=400)
@given(soup(WORDS, ["", " "]))
def test_orders(text):
    with suppress(tw.InputError):
        assert all(
            isinstance(each, tw.Order) and str(each)
            for each in parse_orders(text, [*MIXED.rulebook.orders])
        )


@settings(max_examples=300)
@given(soup("d D 0 1 6 20 1001 % + - . x ٣", ["", " "]))
def test_dice_expressions(text):
    with suppress(tw.InputError):
        formula = parse_dice(text)
        assert parse_dice(str(formula)) == formula


@pytest.mark.slow
@settings(max_examples=200)
@given(soup(KEYS + ' = [ ] { } " #', ["", ".", "="]))
def test_set(text):
    with suppress(tw.InputError):
        assert isinstance(MIXED.with_overrides(parse_settings([text])), tw.Scenario)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(PLACES), st.sampled_from(KEYS.split()), VALUES)
def test_any_value_anywhere_is_refused_or_plays(place, key, value):
    try:
        scenario = MIXED.with_overrides({place + key: value})
    except tw.InputError:
        return
    with tw.Battle(scenario, 1) as battle:
        assert battle.play_turn()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12", 12),
        ("\u22121.5", -1.5),
        ("true", True),
        ("corrected", "corrected"),
        ("Boat #2", "Boat #2"),
        ("2 #1", "2 #1"),
        ("1,5", "1,5"),
        ("2026-12-25", "2026-12-25"),
        ('"12"', "12"),
        ("[guided, heat]", ["guided", "heat"]),
        ('{type = "a", at = [1, 2]}', {"type": "a", "at": [1, 2]}),
    ],
)
def test_values_are_read_as_meant_and_written_back(text, value):
    assert parse_value(text) == value == parse_value(format_value(value))
