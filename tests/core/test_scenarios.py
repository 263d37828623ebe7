"""Names, overrides, deployment, and the files that must always run."""

import pickle
import shlex
from math import dist, sqrt
from pathlib import Path

import pytest

import tidewar as tw
from tidewar import testing
from tidewar.scenario.reading.files import bundled

FIXTURES = Path(__file__).parents[1] / "fixtures"
UNNAMED = {"sides.aquanauts.units": [{"type": "small_dsv", "count": 2}]}
WOLVES = {"sides.aquanauts.units.2": {"type": "small_dsv", "name": "Wolf", "count": 3}}


def hulls(overrides):
    units = tw.load_scenario("mixed", overrides).units
    return {each.name: each.blueprint.type.hull for each in units if each.side == "aquanauts"}


def needless_refusals(events):
    """Illegal AquaZone orders, but for those of a unit that was hit after it wrote them."""
    hit = set()
    for event in events:
        match event:
            case tw.TurnBegan():
                hit.clear()
            case tw.HitLanded():
                hit.add(event.target)
            case tw.Refused(rule="AZ-1" | "AZ-2") if event.unit not in hit:
                yield event
            case tw.Refused(rule="AZ-13" | "AZ-15"):
                yield event


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_scenario_plays_without_a_warning_or_a_refused_order(name):
    scenario = tw.load_scenario(name)
    assert scenario.warnings == ()
    for number in range(3):
        battle = testing.TestBattle(scenario, 1, number)
        battle.play()
        assert battle.narration()
        assert not list(needless_refusals(battle.log))


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("scenario-*.toml")), ids=lambda path: path.name
)
def test_every_stored_scenario_still_opens_and_plays(path):
    assert tw.run(tw.load_scenario(path), 1).turns >= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "mean", "variance"), [("corrected", 2, 4 * 7 / 12), ("printed", 14 / 3, 4 * 5 / 36)]
)
def test_one_guided_missile_gives_the_mean_of_its_table(table, mean, variance):
    scenario = tw.load_scenario(
        FIXTURES / "scenario-1-scripted.toml", {"aquazone.damage_table": table}
    )
    study = tw.simulate(scenario, battles=1500, seed=1, workers=1)
    assert abs(study.units["Hulk"].damage_taken - mean) <= 4 * sqrt(variance / 1500)


def test_unnamed_and_counted_units_get_stable_names():
    assert list(hulls(UNNAMED)) == ["aquanauts small dsv 1", "aquanauts small dsv 2"]
    assert list(hulls(WOLVES)) == ["Moray", "Wolf 1", "Wolf 2", "Wolf 3"]


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"sides.aquanauts.units.moray.hull": 9}, [9, 12, 12]),
        (UNNAMED | {"sides.aquanauts.units.aquanauts-small-dsv-2.hull": 9}, [12, 9]),
        ({"sides.aquanauts.units.2.hull": 9}, [18, 9, 9]),
        ({"sides.aquanauts.units.2.count": 0}, [18]),
        ({"sides.aquanauts.units.*.hull": 9}, [9, 9, 9]),
        ({"sides.*.units": ["small_dsv"], "sides.*.units.1.hull": 9}, [9]),
        (WOLVES | {"sides.aquanauts.units.Wolf 2.hull": 9}, [18, 12, 9, 12]),
        (WOLVES | {"sides.aquanauts.units.Wolf.hull": 9}, [18, 9, 9, 9]),
        ({"types.aquazone.small_dsv.hull": 9}, [18, 9, 9]),
        (
            {
                "types.b.base": "a",
                "types.a": {"base": "small_dsv", "rows": 1},
                "types.aquazone.small_dsv.hull": 9,
            }
            | {"sides.aquanauts.units.Moray.type": "b"},
            [9, 9, 9],
        ),
    ],
)
def test_an_override_reaches_a_type_a_group_or_one_unit(overrides, expected):
    assert list(hulls(overrides).values()) == expected


def test_overriding_leaves_the_original_alone():
    scenario = tw.load_scenario("mixed")
    assert scenario.with_overrides({"sides.aquanauts.units.2.count": 5}).units != scenario.units
    assert scenario.with_overrides({}).units == scenario.units


def test_a_variant_calls_the_hooks_again_only_if_other_plugins_are_in_play():
    calls = []

    class Counted:
        @staticmethod
        @tw.hookimpl
        def tidewar_systems():
            calls.append("systems")
            return []

    rulesets = ["aquazone", "counted"]
    scenario = tw.load_scenario("aquazone-duel", {"rulesets": rulesets}, plugins=[Counted])
    assert scenario.with_overrides({"turns": 3}).turns == 3
    assert len(calls) == 1
    assert "h2o" in scenario.with_overrides({"rulesets": [*rulesets, "h2o"]}).rulebook.plugins
    assert len(calls) == 2


def test_a_scenario_pickles_and_its_replay_command_replays(cli):
    overrides = WOLVES | {
        "sides.aquanauts.units.Wolf 2.loaded": ["heat"],
        "name": "It's 12",
        "h2o.weather": "fair",
    }
    scenario = tw.load_scenario("mixed", overrides).with_overrides({"turns": 4})
    digest = tw.run(scenario, 3, 17).digest
    assert tw.run(pickle.loads(pickle.dumps(scenario)), 3, 17).digest == digest
    assert digest in cli(*shlex.split(scenario.replay_command(3, 17))[1:], "--json").out


@pytest.mark.parametrize("sides", [2, 3, 4, 7])
@pytest.mark.parametrize("count", [1, 5, 60])
def test_units_deploy_by_their_edge_apart_clear_of_scenery_and_facing_in(sides, count):
    reef = {"points": [[2, 20], [9, 20], [9, 28], [2, 28]]}
    fleets = {f"s{each}": testing.unit("aquazone.small_dsv", count=count) for each in range(sides)}
    battle = testing.battle(overrides={"sea.scenery": [reef]}, **fleets)
    for unit in battle.units:
        edge = battle.scenario.sides[unit.side].edge
        assert not battle.sea.edge_crossed(unit.at)
        assert not battle.sea.scenery_at(unit.at, "shallow")
        assert dist(unit.at, battle.sea.beyond(edge, unit.at)) < 36
        assert abs(tw.turn_towards(unit.at, unit.heading, (36, 24))) < 90
    assert len({unit.at for unit in battle.units}) == sides * count


@pytest.mark.parametrize("sides", [3, 4])
@pytest.mark.parametrize("count", [5, 6, 8])
def test_sides_on_edges_that_meet_do_not_start_together_in_the_corner(sides, count):
    fleets = {f"s{each}": testing.unit("aquazone.small_dsv", count=count) for each in range(sides)}
    units = testing.scenario(**fleets).units
    gaps = [dist(one.at, other.at) for one in units for other in units if one.side != other.side]
    assert min(gaps) >= 6 * 2**0.5 - 1e-9  # Each is 6" to its own side of the corner's diagonal.


def test_units_with_a_place_start_exactly_there_and_the_rest_are_scattered_by_the_seed():
    scenario = tw.load_scenario(
        "mixed",
        {"sides.aquanauts.units.Moray.at": [3.25, 7], "sides.aquanauts.units.Moray.heading": -90},
    )
    battles = [tw.Battle(scenario, seed) for seed in (1, 1, 2)]
    assert {(each["Moray"].at, each["Moray"].heading) for each in battles} == {((3.25, 7), 270)}
    assert (
        battles[0]["Pizza Shark"].at == battles[1]["Pizza Shark"].at != battles[2]["Pizza Shark"].at
    )


def test_an_objective_names_sides_and_units_in_any_spelling():
    assert (
        tw.load_scenario("escort", {"objectives.aquazone.escort.unit": " LEVIATHAN"})
        .objectives[0]
        .unit
        == "Leviathan"
    )


def test_a_variant_plays_the_plugin_that_was_loaded_even_if_its_file_has_gone(tmp_path):
    support = Path(__file__).parents[1] / "support"
    (tmp_path / "rafts.py").write_bytes((support / "rafts.py").read_bytes())
    scenario = tw.load_scenario(support / "rafts.toml", plugins=[tmp_path / "rafts.py"])
    (tmp_path / "rafts.py").unlink()
    variant = scenario.with_overrides({"name": "Renamed"})
    assert tw.run(variant, 1) == tw.run(scenario, 1)
    assert "rafts.py" in variant.replay_command(1, 0)
