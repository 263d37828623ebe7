"""What is changed on a position acts from that turn on, or is refused by name."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import pytest

import tidewar as tw
from tidewar.house import Reading
from tidewar_h2o.components import Elements, Guns

EXAMPLES = Path(__file__).parents[2] / "examples"
BOATS = {"rulesets": ["h2o"], "sides": {side: {"units": ["h2o.small_ship"]} for side in "ab"}}
REFUSED = set()
"""The options of the rulesets and examples that a position at turn 1 may refuse."""

WORDS = {"h2o.weather": ["dense_fog"], "h2o.wind": ["calm"]}


@pytest.fixture
def position(tmp_path):
    def at(scenario, turn, seed=1, plugins=()):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl"
        tw.record(scenario, seed).save(path)
        return tw.scenario_at(path, turn, plugins)

    return at


def other_values(key, field, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [type(value)(value / 2) if value > 1 else value + 1, value + 1]
    if isinstance(value, tuple):
        return [["deep"]]
    return WORDS.get(key) or [it for it in get_args(field.annotation) if it != value] or ["3d20"]


def variants(scenario, plugin):
    """Each of a plugin's options, with another value that the scenario allows."""
    kind = scenario.rulebook.options[plugin]
    for name, field in kind.model_fields.items():
        key = f"{plugin}.{name}"
        for value in other_values(key, field, getattr(scenario.rules.options(kind), name)):
            try:
                yield key, value, scenario.with_overrides({key: value})
                break
            except tw.ScenarioError:
                continue
        else:
            pytest.fail(f"no other value of {key} was tried")


def play(scenario, battles):
    """Set up as the record was, and played on dice that do not depend on how it came there."""
    with tw.Battle(scenario, 1) as battle:
        weapons = [unit.blueprint.weapons for unit in battle.units]
        return weapons, [battle.fork(seed).play().digest for seed in range(battles)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "plugin"),
    [
        ("aquazone-duel", "aquazone"),
        ("h2o-skirmish", "h2o"),
        *(
            (it, it.stem)
            for it in sorted(EXAMPLES.glob("*.toml"))
            for code in [*EXAMPLES.glob(f"{it.stem}.py"), *EXAMPLES.glob(f"{it.stem}/__init__.py")]
            if "tidewar_options" in code.read_text("utf-8")
        ),
    ],
)
def test_each_option_plays_on_a_position_at_turn_1_as_in_the_scenario(position, source, plugin):
    plugins = [it for it in EXAMPLES.glob(f"{plugin}*") if it.suffix != ".toml"]
    # An example has few options, and they come up less often.
    limit, battles = ({}, 4) if plugins else ({"turns": 8}, 1)
    scenario = tw.load_scenario(source, limit, plugins)
    start, usual = position(scenario, 1, plugins=plugins), play(scenario, battles)
    refused, wrong, acted = set(), [], []
    for key, value, variant in variants(scenario, plugin):
        try:
            changed = play(start.with_overrides({key: value}), battles)
        except tw.ScenarioError:
            refused.add(key)
            continue
        wrong += [key] * (changed != play(variant, battles))
        acted += [key] * (changed != usual)
    assert wrong == []
    assert refused == {key for key in REFUSED if key.startswith(f"{plugin}.")}
    assert acted


def guns(scenario):
    with tw.Battle(scenario, 1) as battle:
        held = [unit[Guns] for unit in battle.units]
        return [gun for it in held for gun in (*it.working, *it.broken)], held


def test_a_new_range_reaches_broken_guns_workers_records_and_later_positions(position):
    later = position(tw.load_scenario(BOATS, {"h2o.break_on": 19}), 4)
    short = later.with_overrides({"h2o.cannon_range": 5})
    assert any(it.broken for it in guns(short)[1])
    again = position(short, 5)
    for scenario, inches in [
        (later, 24),
        (short, 1),
        (pickle.loads(pickle.dumps(short)), 1),
        (again, 1),
        (again.with_overrides({"h2o.cannon_range": 50}), 10),
    ]:
        assert [gun.range for gun in guns(scenario)[0]] == [inches] * 2


def test_a_heat_seeker_in_flight_takes_the_new_arc(position):
    duel = tw.load_scenario("aquazone-duel")
    with tw.Battle(duel, 1) as battle:
        while not battle.units_with(tw.Seeker):
            battle.play_turn()
    narrow = position(duel, battle.turn + 1).with_overrides({"aquazone.seeker_arc": 5})
    with tw.Battle(narrow, 1) as battle, battle.entered():
        assert {it[tw.Seeker].arc for it in battle.units_with(tw.Seeker)} == {5}


def test_swells_die_down_when_the_weather_is_changed(position):
    rough = position(tw.load_scenario(BOATS, {"h2o.weather": "huge_swells"}), 2)
    for scenario, to_hit in (rough, -2), (rough.with_overrides({"h2o.weather": "fair"}), 0):
        with tw.Battle(scenario, 1) as battle:
            battle.play_turn()
            assert battle.state(Elements).to_hit == to_hit


@dataclass
class Lamp:
    oil: int = 0
    reach: int = 0
    night: int = 0


class LampOptions(tw.Settings):
    oil: int = tw.setting(9, "Turns for which it burns")
    reach: int = tw.setting(3, "Inches that it lights")
    shift: int = tw.setting(0, "Inches north that each boat starts")


class Lamps:
    """Copies its options, and the turn limit, at set-up. Play uses up the oil and the night."""

    @staticmethod
    @tw.hookimpl
    def tidewar_options():
        return LampOptions

    @staticmethod
    @tw.hookimpl
    def tidewar_readings():
        return [Reading("oil", [5])]

    @staticmethod
    @tw.hookimpl
    def tidewar_systems():
        def light(battle):
            options, lamp = battle.options(LampOptions), battle.state(Lamp)
            lamp.oil, lamp.reach, lamp.night = options.oil, options.reach, battle.scenario.turns
            for unit in battle.units:
                battle.move(unit, tw.ahead(unit.at, 0, options.shift))

        def burn(battle):
            battle.state(Lamp).oil -= 1
            battle.state(Lamp).night -= 1

        return [tw.System(light, "setup"), tw.System(burn, "end")]


@pytest.fixture
def dusk(position):
    scenario = tw.load_scenario({**BOATS, "rulesets": ["h2o", "lamps"]}, plugins=[Lamps])
    return position(scenario, 3, plugins=[Lamps])


def test_a_homebrew_takes_what_play_has_not_touched_and_any_limit(dusk):
    limits = {"turns": 3, "stalemate_turns": 0, "at_limit": "points"}
    with tw.Battle(dusk.with_overrides({"lamps.reach": 8, **limits}), 1) as battle:
        assert (battle.state(Lamp).oil, battle.state(Lamp).reach) == (7, 8)
        result = battle.play()
    assert (result.turns, result.ended_by) == (3, "turn_limit")
    assert result.outcome in ("points", "draw")


@pytest.mark.parametrize(
    ("key", "why"),
    [
        ("lamps.oil", "Lamp.oil, which play has changed"),
        ("lamps.shift", "which pieces are set up, or where"),
        ("sides.a.tidewar.arrives", "cannot be changed"),
    ],
)
def test_a_key_that_cannot_act_is_refused_by_name(dusk, key, why):
    with pytest.raises(tw.ScenarioError, match=why) as caught:
        dusk.with_overrides({"lamps.reach": 8, key: 2})
    assert [it.place for it in caught.value.problems] == [key]


@pytest.mark.slow
def test_an_audit_uses_what_acts_and_gives_the_reason_for_what_is_refused(dusk):
    audit = tw.audit(dusk, 10, 1, admiral_battles=0, workers=1)
    assert "h2o.fubar_limit" in {it.key for it in audit.rules}
    assert "play has changed" in audit.skipped["lamps.oil=5"]
