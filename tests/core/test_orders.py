"""An order's notation, offers, checks and previews all follow from its declaration."""

from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import tidewar as tw
from tests.homebrew.workshop import write
from tidewar import testing
from tidewar.engine.decisions.notation import parse_orders, template_of
from tidewar.env.actions import Actions

SKIFFS = Path(__file__).with_name("skiffs.py")
HEADER = """
from dataclasses import dataclass
from typing import Annotated
from tidewar.decisions import *
class Ask(tw.Decision): pass
def ask(battle):
    for unit in battle.units:
        for order in battle.ask(unit, Ask()):
            battle.say(f"{unit.name} was given {order!r}", unit=unit)
"""


def skiffs(*plugins, foe="Wren", sea=None, **fields):
    return testing.scenario(
        plugins=[SKIFFS, *plugins],
        overrides={"sea.scenery": sea} if sea else None,
        west=[
            testing.unit("skiffs.skiff", "Tern", at=(20, 24), heading=90, **fields),
            testing.unit("skiffs.skiff", "Gull", at=(10, 10)),
        ],
        east=testing.unit("skiffs.skiff", foe, at=(60, 24)),
    )


def kinds(scenario):
    return {rule.kind.__name__: rule.kind for rule in scenario.rules.orders.declared}


def offers(game, kind):
    return [order for order in game.request.choices if type(order).__name__ == kind]


def plugin(folder, body, declared="Go"):
    code = f"{HEADER}@dataclass\nclass Go(tw.Order):\n    decision = Ask\n    {body}\n"
    return write(folder, "odd", code, orders=f"[{declared}]", systems="[tw.System(ask, 'start')]")


@pytest.mark.parametrize(
    ("typed", "fields", "written"),
    [
        ("row 6", {"inches": 6, "turn": 0}, "row 6"),
        ("ROW 6.0 turn p 22.5°", {"inches": 6, "turn": -22.5}, "row 6 turn P22.5"),
        ("row 6 turn -45", {"inches": 6, "turn": -45}, "row 6 turn P45"),
        ("send up red flare", {"flare": "red flare"}, "send up red flare"),
        ("hailo Old Wren", {"whom": "Old Wren", "hands": 1}, "hail Old Wren"),
        ("hail Old Wren by all", {"whom": "Old Wren", "hands": None}, "hail Old Wren by all"),
        ("hail 'Stand by 2'", {"whom": "Stand by 2", "hands": 1}, 'hail "Stand by 2"'),
        ("trim Close Reefed quietly", {"tack": "port", "quietly": True}, None),
        ("trim full STARBOARD", {"tack": "starboard", "quietly": False}, "trim full starboard"),
    ],
)
def test_notation_comes_from_the_fields(typed, fields, written):
    (order,) = parse_orders(typed, list(kinds(skiffs()).values()))
    assert vars(order).items() >= fields.items()
    assert str(order) == (written or typed.lower())


def test_the_example_and_the_general_form_come_from_the_fields():
    row, hail = kinds(skiffs())["Row"], kinds(skiffs())["Hail"]
    assert row.example == "row 2 turn P30"
    assert template_of(row).usage == "row INCHES [turn P/S TURN]"
    assert template_of(hail).usage == "hail NAME [by HANDS]"


@pytest.mark.parametrize("foe", ["Wren", "Wren, too", 'The "Wren"', "Stand by 2"])
def test_every_choice_reads_back_as_itself(foe):
    with tw.Game(skiffs(foe=foe), 1) as game:
        assert {type(it).__name__ for it in game.request.choices} == {*kinds(game.scenario)}
        for order in game.request.choices:
            assert game.request.read(str(order)) == [order]


def test_a_number_is_offered_in_round_steps_and_at_both_ends():
    with tw.Game(skiffs(pace=143), 1) as game:
        rows = offers(game, "Row")
    assert sorted({it.inches for it in rows}) == [*range(0, 141, 20), 143]
    assert sorted({it.turn for it in rows}) == [-90, -60, -30, 0, 30, 60, 90]


def test_choices_and_units_are_offered_as_they_stand():
    with tw.Game(skiffs(), 1) as game:
        assert [*map(str, offers(game, "Hail"))] == ["hail Wren by all", "hail Wren"]
        game.give("send up red flare, row 1")
        assert [*map(str, offers(game, "SendUp"))] == ["send up white flare"]
        assert not offers(game, "Row")


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("row 15", r"inches must be from 0 to 14 \[SK-1\]"),
        ("row 1 turn S91", "turn must be at most 90 either way"),
        ("row 1, row 2", "it has had that order already"),
        ("send up green flare", "flare must be one of: red flare, white flare"),
        ("hail Gull", "Gull is not among its possible targets"),
        ("hail Nobody", "Nobody is not on the table"),
        ("hail Wren by 4", "hands must be from 1 to 3"),
    ],
)
def test_a_value_outside_its_field_is_refused(orders, why):
    with tw.Game(skiffs(), 1) as game, pytest.raises(tw.InputError, match=why):
        game.give(orders)


def test_a_script_spells_a_unit_field_of_any_name_as_the_scenario_does():
    battle = testing.TestBattle(skiffs(orders=["hail WREN"]))
    battle.play_turn()
    assert "Tern hails Wren" in battle.narration()


def test_a_saved_game_keeps_each_field_as_its_type(tmp_path):
    with tw.Game(skiffs(), 1) as game:
        game.give("trim close reefed, hail Wren by all, row 3 turn P1.25")
        game.save(tmp_path / "a.jsonl")
        before = repr(game.request.given)
    with tw.load_game(tmp_path / "a.jsonl", plugins=[SKIFFS]) as game:
        assert repr(game.request.given) == before


def test_agents_have_a_number_for_every_choice():
    scenario = skiffs()
    with tw.Game(scenario, 1) as game:
        assert sorted(map(str, Actions(scenario).legal(game.request).values())) == sorted(
            map(str, game.request.choices)
        )


GROUND = [
    {"name": "Rock", "points": [(28, 20), (32, 20), (32, 26), (28, 26)]},
    {"name": "Weed", "points": [(18, 27), (30, 27), (30, 40), (18, 40)], "slows": 2},
]
ROUGH_WATER = skiffs(sea=GROUND)


@given(inches=st.integers(0, 14), turn=st.floats(-90, 90))
def test_a_course_ends_where_its_preview_does(inches, turn):
    with testing.TestBattle(ROUGH_WATER) as battle:
        tern, order = battle["Tern"], kinds(ROUGH_WATER)["Row"](inches, turn)
        preview = battle.rules.orders[type(order)].preview(battle, tern, order)
        assert battle.carry_out(tern, order)
        assert (preview.path[-1], preview.heading, preview.speed) == (
            tern.at,
            tern.heading,
            tern.speed,
        )


def test_what_is_done_in_a_sandbox_stays_there():
    with testing.TestBattle(skiffs()) as battle:
        told = len(battle.log)
        with battle.sandbox() as copy:
            copy.carry_out(copy["Tern"], kinds(battle.scenario)["Row"](5))
            assert copy["Tern"].at == pytest.approx((25, 24))
        assert (battle["Tern"].at, len(battle.log)) == ((20, 24), told)


@pytest.mark.parametrize(
    ("body", "declared", "choices"),
    [
        ("pass", "Go", ["go"]),
        ("target: str", "Go", ["go Gull", "go Wren"]),
        ("far: int", "OrderRule(Go, bounds=lambda *_: {'far': (1, 2)})", ["go 1", "go 2"]),
    ],
)
def test_an_order_with_no_fields_or_a_target_or_bounds_is_offered(
    tmp_path, body, declared, choices
):
    with tw.Game(skiffs(plugin(tmp_path, body, declared)), 1) as game:
        assert [*map(str, game.request.choices)] == choices


def test_an_order_that_says_too_little_can_be_typed_and_check_names_its_field(tmp_path, cli):
    odd = plugin(tmp_path, "course: int")
    with tw.Game(skiffs(odd), 1) as game:
        assert (game.request.decision, game.request.choices) == ("Ask", [])
        game.give("go 7")
        assert [order.course for order in game.request.given] == [7]
    said = cli("check", "mixed", "--plugin", odd).err
    assert "plugin odd: the order Go is never offered" in said
    assert "`course: Annotated[int, Between(0, 10)]`" in said


def test_check_finds_bounds_that_a_function_gives_the_wrong_way_round(tmp_path, cli):
    odd = plugin(tmp_path, "far: Annotated[int, Between(lambda *_: (9, 2))]")
    assert "plugin odd: Go.far runs from 9 to 2" in cli("check", "mixed", "--plugin", odd).err


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("far: Annotated[int, Between(9, 2)]", r"Go.far .* wrong way round. Write Between\(2, 9\)"),
        ("far: Annotated[int, Between(9)]", "Go.far has only one bound"),
        ("far: Annotated[str, Between(1, 2)]", "Go.far is Between.* int or float"),
        ("far: Annotated[int, Between(1, 2, step=0)]", "Go.far has a step of 0"),
        ("far: Annotated[int, AUnit()]", "Go.far is AUnit.* str"),
        ("far: Annotated[int, EitherSide(-30)]", r"Go.far .* EitherSide\(30\)"),
        ("to: tuple[float, float]", "Go.to cannot be read from notation"),
        ("far: int; notation = 'go {fra}'", "notation of Go has an unknown field 'fra'"),
        ("far: int; notation = 'go'", "notation of Go leaves out {far}"),
        ("far: int; notation = 'go[ {far}'", "mend the notation of Go"),
        ("far: int; pattern = 'run (?P<far>{int})'", "give the order Go an `example`"),
        ("def check(self, unit): pass", r"make Go.check a method of \(self, battle, unit\)"),
        ("def area(self, battle, unit): pass", "make Go.area a class method"),
    ],
)
def test_a_slip_in_a_declaration_names_the_plugin_the_field_and_the_fix(tmp_path, body, said):
    with pytest.raises(tw.PluginError, match=f"plugin odd: .*{said}"):
        skiffs(plugin(tmp_path, body))
