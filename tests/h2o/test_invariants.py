import pytest
from hypothesis import given, settings, strategies as st

import tidewar as tw
from tests.h2o.harbour import duel, ship
from tests.h2o.invariants import Invariants
from tidewar import testing
from tidewar_h2o import events

OPTIONS = st.fixed_dictionaries(
    {
        "h2o.movement": st.sampled_from(["per_round", "per_action"]),
        "h2o.extra_guns": st.sampled_from(["crewed", "one", "free"]),
        "h2o.broken_weapons": st.sampled_from(["repairable", "lost"]),
        "h2o.weather": st.sampled_from(["fair", "huge_swells", "dense_fog", "acid_rain"]),
        "h2o.fubar_limit": st.integers(1, 4),
        "h2o.crit_on": st.sampled_from([12, 20]),
        "h2o.boarding_gap": st.sampled_from([5, 60]),
        "sea.edges": st.sampled_from(["open", "withdraw"]),
        "turns": st.just(8),
    }
)
CLAUSES = st.sampled_from(
    [
        "move",
        "move 1",
        "move 2",
        "turn P45",
        "trick S90",
        "trick surge",
        "trick dodge",
        "fire @",
        "fire at crew aboard @",
        "all guns at Dot aboard @",
        "repair",
        "repair with 2",
        "repair gun",
        "hard P120",
        "gun @",
        "all guns @",
        "2 attack @",
        "all attack @",
        "2 board @",
        "all board @",
        "all return",
        "2 sail",
        "all shred",
        "dash",
        "look",
    ]
)
NAMES = st.sampled_from(["A", "B", "C", "Megdapus"])
CLAUSE = st.builds(lambda clause, name: clause.replace("@", name), CLAUSES, NAMES)
SCRIPT = st.lists(st.lists(CLAUSE, max_size=6).map(", ".join), max_size=5)
SHIP = st.fixed_dictionaries(
    {
        "size": st.sampled_from(["small", "medium", "big"]),
        "at": st.tuples(st.integers(24, 44), st.integers(16, 32)),
        "heading": st.integers(0, 359),
        "crew": st.integers(1, 6),
        "sp": st.integers(1, 30),
        "punks": st.just([{"name": "Dot", "level": 1, "hp": 3}]),
        "actions": st.integers(1, 3),
    }
)


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.lists(st.tuples(SHIP, SCRIPT), min_size=3, max_size=3),
    OPTIONS,
    st.sampled_from(["random", "tactician"]),
    st.integers(0, 1000),
)
def test_the_invariants_hold_whatever_is_ordered(ships, options, captain, seed):
    sides = {
        name.lower(): ship(name, *script, **fields)
        for name, (fields, script) in zip("ABC", ships, strict=True)
    }
    scenario = testing.scenario(**sides, captain=captain, overrides=options)
    invariants = Invariants()

    def observe(battle, event):
        invariants(battle, event)
        assert isinstance(event.tell(), str)

    assert tw.Battle(scenario, seed, observer=observe).play().turns <= 8


@pytest.mark.parametrize(
    "name",
    ["h2o-skirmish", "rebel-rumble", "rumble-race", "megdapus-hunt", "boarding-action", "mixed"],
)
def test_the_invariants_hold_in_the_bundled_scenarios(name):
    scenario = tw.load_scenario(name)
    for number in range(8):
        assert tw.Battle(scenario, 1, number, observer=Invariants()).play().turns > 1


MOVE = tw.Moved("Us", [(0, 0)], 0, None, "H2O-2")


@pytest.mark.parametrize(
    ("story", "complaint"),
    [
        ([events.Shredded("Us", 1, 1)], "before the ship's move"),
        ([MOVE, events.Shredded("Us", 3, 3), events.SailWorked("Us", 2, 4)], "more crew actions"),
        ([MOVE, *[events.Boarded("Us", "Foe", ("punk 1",))] * 2], "acted twice"),
        ([tw.HitLanded("Foe", "Us", "speargun", 3)], "harms a hull"),
        ([events.HullDamaged("Us", 3, 22, 25)], "no Ship Damage hit"),
        ([events.FubarRolled("Us", True, "d6", 1, "", 4, 3)], "number=4"),
    ],
)
def test_the_observer_catches_a_broken_rule(story, complaint):
    battle, invariants = duel(ship("Us")), Invariants()
    for event in story[:-1]:
        invariants(battle, event)
    with pytest.raises(AssertionError, match=complaint):
        invariants(battle, story[-1])
