"""Which units an event is about, and so which sides are told of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import pytest

import tidewar as tw
from tests.homebrew.workshop import example
from tidewar import testing
from tidewar.engine.decisions.secrets import may_know
from tidewar.engine.events.about import units_about


@dataclass
class Undeclared(tw.Event):
    what: object


@dataclass
class Hailed(tw.Event):
    caller: tw.UnitName | None
    heard_by: Sequence[tw.UnitName] = ()
    password: str = ""


@dataclass
class Answered(Hailed):
    by: str = ""


@dataclass
class Whispered(Hailed):
    secret = True


@dataclass
class Aimed(tw.Event):
    secret = True

    target: str
    unit: str


def hunt(at=(60, 24), overrides=None):
    """East's Shark is beyond the 16 inches at which west can hear it."""
    return testing.scenario(
        plugins=[example("sonar")],
        overrides=overrides,
        west=testing.unit("aquazone.small_dsv", "Pizza Shark", at=(10, 24), heading=90),
        east=testing.unit("aquazone.small_dsv", "Shark", at=at, heading=270),
    )


@pytest.fixture
def battle():
    return testing.TestBattle(hunt(), 0)


def told_to_west(scenario, turns):
    """The events that west is told of."""
    told = []

    def hear(battle, event):
        if may_know(battle, "west", event):
            told.append(event)

    with tw.Battle(scenario, 1, observer=hear) as battle:
        for _ in range(turns):
            battle.play_turn()
    return told


def test_a_hidden_shark_does_not_hide_events_about_pizza_shark(battle):
    for name, known in (("Pizza Shark", True), ("Shark", False)):
        for event in (
            tw.Moved(name, [(0, 0), (1, 1)], 45),
            tw.Told(f"{name} dives", unit=name),
            Undeclared(name),
        ):
            assert may_know(battle, "west", event) == known


def test_an_event_that_declares_nothing_is_about_any_unit_that_it_holds(battle):
    shark, loop = battle["Shark"], ["Shark"]
    loop.append(loop)
    hit = tw.Hit(None, shark, 1, "squall")
    for what in (shark, [("Shark", 1)], {"Shark"}, {"Shark": 1}, {1: "Shark"}, hit, loop):
        assert not may_know(battle, "west", Undeclared(what)), what


def test_a_mark_on_a_hidden_unit_hides_its_event(battle):
    @dataclass
    class Flash(tw.Event):
        def marks(self):
            return [tw.Beam("Pizza Shark", "Shark")]

    assert not may_know(battle, "west", Flash())


def test_only_declared_fields_are_units(battle):
    assert may_know(battle, "west", Hailed("Pizza Shark", password="Shark"))
    assert not may_know(battle, "west", Hailed(None, ["Pizza Shark", "Shark"]))
    named = {unit.name: unit for unit in battle.units}
    about = units_about(Hailed("Shark", ["Pizza Shark", "Shark", "Nobody"]), named)
    assert [unit.name for unit in about] == ["Shark", "Pizza Shark"]


def test_a_field_that_a_subclass_adds_without_declaring_does_not_leak(battle):
    assert not may_know(battle, "west", Answered("Pizza Shark", by="Shark"))


@pytest.mark.parametrize(
    "event", [Whispered("Shark", ["Pizza Shark"]), Aimed(target="Pizza Shark", unit="Shark")]
)
def test_a_secret_event_is_told_only_to_its_own_units_side(event):
    battle = testing.TestBattle(hunt(at=(20, 24)), 0)
    assert [side for side in ("west", "east", None) if may_know(battle, side, event)] == ["east"]


@pytest.mark.parametrize(("x", "known"), [(26, True), (27, False)])
def test_a_line_with_no_unit_is_kept_from_a_side_that_has_anything_hidden_from_it(x, known):
    battle = testing.TestBattle(hunt(at=(x, 24)), 0)
    assert may_know(battle, "west", tw.Told("Something stirs")) == known
    assert may_know(battle, "west", tw.Announced("A storm is coming"))


def test_the_briefing_and_the_objectives_announcements_reach_a_side_that_sees_nothing():
    overrides = {
        "turns": 1,
        "tidewar.briefing": "Find the Shark",
        "objectives.tidewar.zone.at": (36, 24),
        "objectives.tidewar.destroy.unit": "Shark",
    }
    told = told_to_west(hunt(overrides=overrides), 1)
    assert [event.text for event in told if isinstance(event, tw.Told)] == [
        "Briefing: Find the Shark",
        'The only side within 6" of (36, 24) as a turn ends scores a point',
        "Shark is the target: west wins by putting it out",
        "The zone decides nothing: no score",
    ]


def test_a_missile_in_sight_is_told_to_explode_though_its_launcher_is_hidden():
    orders = {"sides.east.units.Shark.orders": ["fire 1 speed 12"]}
    scenario = hunt(at=(34, 24), overrides=orders)
    told = told_to_west(scenario, 3)
    assert not testing.TestBattle(scenario, 1).view("west").find("Shark")
    (blast,) = [event for event in told if type(event).__name__ == "MissileExploded"]
    assert "Shark" in blast.missile
    assert list(blast.caught) == ["Pizza Shark"]
