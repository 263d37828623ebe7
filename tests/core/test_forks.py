"""A battle is copied with no help from its plugins."""

import copy
from collections import Counter, deque
from dataclasses import dataclass, field

import pytest

import tidewar as tw
from tests.homebrew.workshop import raft_fight, write


@dataclass
class Logbook:
    kept: object = None
    notes: list = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Towline:
    to: tw.Unit
    strands: list


@pytest.fixture
def battle():
    with tw.Battle(tw.load_scenario("mixed"), 1) as battle:
        battle.play_turn()
        yield battle


def test_references_to_units_lead_to_the_forks_own(battle):
    first, second = battle.units[:2]
    battle.attach(first, Towline(second, [1]))
    battle.state(Logbook).kept = {second: deque([first]), "line": first[Towline], "in": battle}
    with battle.fork() as fork:
        one, two = fork.units[:2]
        assert fork.state(Logbook).kept == {two: deque([one]), "line": one[Towline], "in": fork}
        assert fork.state(Logbook).kept["line"] is one[Towline]
        assert (one[Towline].to, one.entity) == (two, first.entity)
        one[Towline].strands.append(2)
        assert first[Towline].strands == [1]


@pytest.mark.parametrize("kept", [[], {}, set(), deque(), Counter(), bytearray(), Logbook()])
def test_nothing_that_can_change_is_shared(battle, kept):
    battle.state(Logbook).notes.append((1, kept))
    with battle.fork() as fork:
        made = fork.state(Logbook).notes[0][1]
        assert made == kept
        assert made is not kept


def test_a_captains_memory_is_copied_with_its_contacts(battle):
    side = battle.units[0].side
    battle.view(side).memory["quarry"] = [battle.view(side).enemies[0]]
    with battle.fork() as fork:
        assert fork.view(side).memory["quarry"][0] is fork.view(side).enemies[0]


@pytest.mark.parametrize("of", [None, "Moray"])
def test_dice_that_a_rule_holds_are_copied_or_made_fresh(battle, of):
    dice = battle.state(Logbook).kept = battle.dice("test.held", of)
    dice.pool(5, 6)
    with battle.fork() as twin, battle.fork(seed=2) as fresh:
        assert twin.state(Logbook).kept is twin.dice("test.held", of)
        deep = copy.deepcopy(dice)
        rolled = dice.pool(30, 6)
        assert twin.state(Logbook).kept.pool(30, 6) == deep.pool(30, 6) == rolled
        assert fresh.state(Logbook).kept.pool(30, 6) != rolled


def test_a_units_own_dice_are_fair_and_move_no_others(battle):
    with battle.fork() as twin:
        counts = Counter(battle.dice("test.own", "A").d(6) for _ in range(6000))
        assert battle.dice("test.own", "B").pool(9, 6) == twin.dice("test.own", "B").pool(9, 6)
    # Each face's count has a standard deviation of 29.
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 1000) < 120 for count in counts.values())


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("(n for n in range(3))", "a generator"),
        ("threading.Lock()", "a lock"),
        ("lambda: unit.at", "a function that has captured a Unit"),
    ],
)
def test_state_that_cannot_be_copied_is_named_with_its_plugin(tmp_path, value, kind):
    code = f"""
        import threading
        from dataclasses import dataclass
        @dataclass
        class Winch:
            cable: object
        def rig(battle):
            unit = battle.units[0]
            battle.attach(unit, Winch([{value}]))
    """
    scenario = raft_fight(write(tmp_path, "towing", code, systems="[tw.System(rig, 'setup')]"))
    with tw.Battle(scenario, 1) as battle:
        with pytest.raises(tw.ForkError, match=f"plugin towing keeps {kind} in Winch.cable"):
            battle.fork()
        assert battle.play() == tw.run(scenario, 1)


def test_a_battle_cannot_be_forked_in_the_middle_of_a_turn():
    def fork(battle, event):
        if isinstance(event, tw.Moved):
            battle.fork()

    with pytest.raises(tw.BattleError, match="only between turns"):
        tw.Battle(tw.load_scenario("mixed"), 1, observer=fork).play_turn()


def test_a_fork_tells_nothing_to_the_originals_observer():
    heard = []
    with tw.Battle(tw.load_scenario("mixed"), 1, observer=lambda _, e: heard.append(e)) as battle:
        count = len(heard)
        battle.fork().play()
        assert len(heard) == count
