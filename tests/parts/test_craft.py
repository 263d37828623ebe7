"""`tidewar.craft`: the parts as data."""

import json

import pytest

import tidewar as tw
from tests.parts.yard import NO_PYTHON, craft, duel, gun
from tidewar import parts, testing


def load(**fields):
    fleet = {"units": ["raft"]}
    types = {"raft": {"base": "tidewar.craft", **fields}}
    return tw.load_scenario({"types": types, "sides": {"one": fleet, "other": fleet}})


def test_craft_need_no_ruleset_and_fight_with_no_tactic():
    scenario = load(helm={"speed": 8, "turn": 45}, weapons=[gun(shots=4)])
    assert not scenario.plugins
    assert tw.run(scenario, seed=1).ended_by == "fight"


def test_the_parts_are_not_in_play_without_a_craft():
    steps = tw.load_scenario("mixed").rules.steps
    assert not [step.name for step in steps if step.owner == "tidewar" and step.run]


def test_a_fort_stays_put_and_fires_and_a_boat_with_no_weapons_is_its_target():
    fort = craft("Fort", weapons=[gun(range=60, needs=1)])
    boat = craft("Boat", (40, 20), hull=9, helm={"speed": 2})
    battle = testing.battle(land=fort, sea=boat, captain="tactician")
    result = battle.play()
    assert (result.winner, result.turns, battle["Fort"].at) == ("land", 3, (30, 20))


def test_a_study_does_not_blame_the_captain_for_parts_that_a_craft_lacks():
    fort = load(hull=6, weapons=[gun(range=100)])
    assert tw.simulate(fort, 30, 1, workers=1).signs is None


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        ({"weapons": [gun(range=[24, 12])]}, "weapons.1.range", "as in [12, 24]"),
        ({"weapons": [gun(range=[12, 12])]}, "weapons.1.range", "further than the one before"),
        ({"weapons": [gun(range=[6, 12], shots=[2])]}, "weapons.1.shots", "has 2 bands"),
        ({"weapons": [gun(), gun(damage=[1, 2])]}, "weapons.2.damage", "has 1 band"),
        ({"weapons": [gun(needs=7)]}, "weapons.1.needs", "d6 never rolls 7. Give at most 6"),
        ({"weapons": [gun(roll="d3")]}, "weapons.1.needs", "at most 3"),
        ({"weapons": [gun(roll="100d100")]}, "weapons.1.roll", "the limit is 200"),
        ({"weapons": [gun(damage="d3-3")]}, "weapons.1.damage", "never does any"),
        ({"weapons": [gun(shots=0)]}, "weapons.1.shots", "never fires"),
        ({"weapons": [gun(range=-1)]}, "weapons.1.range", "greater than 0"),
        ({"weapons": [gun(rang=1)]}, "weapons.1.rang", "Did you mean 'range'"),
        ({"weapons": [gun(name="A, B")]}, "weapons.1.name", "commas"),
        ({"weapons": [gun(name="Drive")]}, "", "its own name"),
        ({"helm": {"speed": 8, "thrust": 4}}, "helm", "both kinds of helm"),
        ({"helm": {"turn": 45}}, "helm", "neither `speed` nor `thrust`"),
        ({"hull": [10, 0]}, "hull.2", "greater than or equal to 1"),
        ({"hull": 10, "damage": 10}, "", "less than its hull of 10"),
        ({"speed": 3}, "", "its `helm` allows 0"),
        ({"weapons": [gun()], "lost": ["gum"]}, "", "unknown system 'gum'"),
        ({"weapons": [gun()], "fired": {"Gum": 1}}, "", "unknown weapon 'Gum'"),
    ],
)
def test_bad_input_is_refused_at_load_with_its_place_and_what_is_allowed(fields, place, words):
    with pytest.raises(tw.ScenarioError) as refused:
        load(**fields)
    (problem,) = refused.value.problems
    assert problem.place == f"types.raft.{place}".rstrip(".")
    assert words in problem.message


@pytest.mark.parametrize("model", [parts.Craft, parts.Steering, parts.Gun])
def test_every_field_is_described_and_every_number_bounded(model):
    def numbers(schema):
        if isinstance(schema, dict) and schema.get("type") in ("number", "integer"):
            yield schema
        elif isinstance(schema, dict | list):
            for each in schema.values() if isinstance(schema, dict) else schema:
                yield from numbers(each)

    fields = model.model_json_schema()["properties"]
    assert all(field["description"] for field in fields.values())
    bounds = [set(each) for each in numbers(fields)]
    assert bounds
    assert all("maximum" in it and it & {"minimum", "exclusiveMinimum"} for it in bounds)


def test_a_survivor_begins_the_next_battle_as_it_stands():
    keys = {"hull": [10, 10], "helm": {"thrust": 4}, "crew": 2}
    battle = duel(gun(ammo=3, reload=2), orders=["+3, fire Gun at Hulk"], **keys)
    with battle.entered(), battle.dice_showing(6, 1, 6, 1):
        battle.hit(tw.Hit(None, battle["Petrel"], 12))
    battle.play_turn()
    left = tw.survivors_of(battle, "navy")
    (entry,) = left.document["sides"]["navy"]["units"]
    state = {key: entry[key] for key in ("damage", "lost", "fired", "reloading")}
    assert state == {
        "damage": 12,
        "lost": ["drive", "crew"],
        "fired": {"Gun": 1},
        "reloading": {"Gun": 2},
    }
    assert left.caveats == ()


def test_a_weapon_can_be_set_from_the_command_line():
    scenario = tw.load_scenario(NO_PYTHON, {"types.sloop.weapons.1.shots": 6})
    assert scenario.rules.types["sloop"].weapons[0].points == pytest.approx(6 * 3.5 / 2 / 2)


@pytest.mark.parametrize("name", ["galleys.trireme", "trireme"])
def test_a_type_of_a_plugin_that_is_not_loaded_points_to_the_option(name):
    fleet = {"units": [name]}
    with pytest.raises(tw.ScenarioError, match="--plugin PATH") as refused:
        tw.load_scenario({"rulesets": ["h2o"], "sides": {"one": fleet, "other": fleet}})
    assert ("No plugin called 'galleys' is loaded" in str(refused.value)) == ("." in name)


def test_the_handout_gives_each_weapons_bands_and_arcs(tmp_path):
    tw.write_handout(tw.load_scenario(NO_PYTHON), page := tmp_path / "handout.html")
    text = page.read_text("utf-8")
    for words in ("45° either side of the port beam and", "8+: 2d6", "lost on 6+, then 5+."):
        assert words in text


@pytest.mark.slow
def test_ships_with_no_python_conform():
    report = testing.check_conformance(tw.load_scenario(NO_PYTHON), seed=1, battles=2)
    assert report.passed, str(report)


def test_a_fort_is_not_drawn_as_a_boat():
    types = tw.load_scenario("harbour-raid").rules.types
    boat = types["sloop"].type.drawn_as()
    assert types["ironclad"].type.drawn_as() == boat
    assert types["fort"].type.drawn_as() not in (boat, None)


def test_a_boat_is_not_drawn_as_a_fort_of_its_own_type(tmp_path):
    def outline(**sides):
        tw.record(testing.scenario(**sides), 1).save(path := tmp_path / f"{len(sides)}.jsonl")
        entries = map(json.loads, path.read_text("utf-8").splitlines())
        return next(it["shapes"]["tidewar.craft"] for it in entries if "shapes" in it)

    fort, boat = testing.unit("tidewar.craft"), testing.unit("tidewar.craft", helm={"speed": 6})
    assert outline(west=fort, east=boat, north=boat) == outline(west=boat, east=boat)


def test_a_slip_in_drawing_a_type_does_not_stop_a_recorded_battle(monkeypatch):
    monkeypatch.setattr(parts.Craft, "drawn_as", lambda _: 1 / 0)
    assert tw.record(load(weapons=[gun()]), 1).complete
