"""Victory, points, draws, stalemate, the turn limit and the table's edges."""

import pytest

import tidewar as tw
from tests.support import rafts
from tidewar import testing


def raft(name, at, **fields):
    return testing.unit("rafts.raft", name, at=at, **fields)


def fight(overrides=None, **sides):
    return testing.battle(plugins=[rafts], overrides=overrides, **sides)


def sink(battle, name, points=99):
    battle.hit(tw.Hit(None, battle[name], points))


def ending(battle):
    result = battle.play()
    return result.winner, result.outcome, result.turns


def test_the_last_of_any_number_of_sides_wins_and_units_on_no_side_do_not_count():
    sides = {f"s{each}": raft(f"R{each}", (each, 1)) for each in range(6)}
    battle = fight(neutral=raft("Driftwood", (9, 9)), **sides)
    for each in range(5):
        assert not battle.over
        sink(battle, f"R{each}")
        battle.play_turn()
    assert ending(battle) == ("s5", "victory", 5)


def test_both_sides_dying_at_once_is_a_draw():
    battle = fight(
        west=raft("A", (1, 1), logs=2, orders=["attack B"]),
        east=raft("B", (5, 1), logs=2, orders=["attack A"]),
    )
    assert ending(battle) == (None, "draw", 1)


def test_the_turn_limit_leaves_it_undecided():
    assert ending(fight({"turns": 4}, west=raft("A", (1, 1)), east=raft("B", (9, 1)))) == (
        None,
        "turn_limit",
        4,
    )


@pytest.mark.parametrize(
    ("damage", "result"), [(2, ("east", "points")), (3, (None, "draw")), (4, ("west", "points"))]
)
def test_points_go_to_the_larger_share_weighted_by_value(damage, result):
    west = [raft("Big", (1, 1), value=300), raft("Small", (1, 5), value=100)]
    battle = fight({"turns": 1, "at_limit": "points"}, west=west, east=raft("B", (9, 1)))
    sink(battle, "Small")
    sink(battle, "B", damage)
    assert ending(battle)[:2] == result
    assert battle.result.strength == pytest.approx({"west": 0.75, "east": 1 - damage / 12})


@pytest.mark.parametrize("at_limit", ["undecided", "points"])
def test_units_that_cannot_hurt_each_other_draw_a_warning_and_end_in_stalemate(at_limit):
    battle = testing.battle(
        west=testing.unit("aquazone.small_dsv", layer="deep"),
        east=testing.unit("h2o.small_ship", layer="air"),
        captain="tactician",
        overrides={"stalemate_turns": 12, "at_limit": at_limit, "h2o.weather": "fair"},
    )
    assert [str(each) for each in battle.scenario.warnings] == [
        "sides.west: has nothing that can hurt east",
        "sides.east: has nothing that can hurt west",
    ]
    assert ending(battle) == (None, "stalemate", 12)


def test_damage_that_is_always_repaired_is_no_progress():
    battle = fight({"stalemate_turns": 3}, west=raft("A", (1, 1)), east=raft("B", (9, 1)))
    battle.play_turn()
    while not battle.over:
        sink(battle, "A", 5)
        battle["A"].damage_taken, battle["A"].strength = 0, 1.0
        battle.play_turn()
    assert ending(battle) == (None, "stalemate", 4)


def test_boats_whose_repairs_outpace_the_damage_end_in_stalemate():
    scenario = testing.scenario(
        west=testing.unit("h2o.big_ship", at=(30, 24), orders=["move 1, repair with 8"] * 99),
        east=testing.unit(
            "rafts.raft", at=(30, 30), logs=999, paddle=12, orders=["attack west big ship 1"] * 99
        ),
        plugins=[rafts],
        overrides={
            "stalemate_turns": 12,
            "turns": 99,
            "h2o.weather": "fair",
            "h2o.repair_sp": "d10+20",
        },
    )
    assert tw.run(scenario, 1).outcome == "stalemate"


@pytest.mark.parametrize("scenery", [[], [{"points": [[8, 2], [9, 2], [9, 46], [8, 46]]}]])
def test_a_long_retreat_is_no_stalemate_and_a_unit_that_escapes_has_survived(scenery):
    wary = {"top_speed": 2, "damage": 12, "tidewar": {"retreat_at": 0.5}}
    scenario = testing.scenario(
        west=testing.unit("aquazone.medium_dsv", "Runner", at=(40, 24), heading=270, **wary),
        east=testing.unit("aquazone.small_dsv", at=(70, 24), layer="deep"),
        overrides={"stalemate_turns": 12, "sides.west.captain": "tactician", "turns": 60}
        | {"sea.scenery": scenery},
    )
    runner = tw.simulate(scenario, 1, seed=1, workers=1).units["Runner"]
    assert (runner.statuses, runner.survived) == ({"escaped": 1}, 1)


def test_closing_on_an_enemy_from_afar_is_no_stalemate():
    slow = raft("A", (1, 1), paddle=2, throw=10, orders=["attack B"] * 40)
    battle = fight({"stalemate_turns": 12, "turns": 40}, west=slow, east=raft("B", (71, 1)))
    assert ending(battle)[:2] == ("west", "victory")


def test_closing_on_a_very_far_enemy_counts_beside_a_friend_that_lies_still():
    """For its first 15 turns it is in the friend's square, and takes the enemy that that found."""
    slow = raft("A", (1, 1), paddle=2, throw=10, orders=["attack B"] * 20)
    limits = {"stalemate_turns": 6, "turns": 14, "sea.width": 400}
    battle = fight(limits, west=[raft("Idle", (1, 9)), slow], east=raft("B", (399, 1)))
    assert ending(battle) == (None, "turn_limit", 14)


@pytest.mark.parametrize(("pace", "result"), [(2, ("west", "victory")), (0, (None, "stalemate"))])
def test_making_for_a_plugins_waypoints_is_no_stalemate(pace, result):
    """40" out and 40" back, on an errand that reports no progress of its own."""

    class Errand(tw.Objective):
        def waypoint(self, view, me):
            return tw.Waypoint((41 if view.turn < 20 else 1, 1)) if me.name == "A" else None

        def judge(self, battle):
            x, _ = battle["A"].at
            battle.move(battle["A"], (x + (pace if battle.turn <= 20 else -pace), 1))
            return tw.Verdict("west", "it is back") if pace and battle.turn == 40 else None

    class Errands:
        @tw.hookimpl
        def tidewar_objectives():
            return {"errand": Errand}

    battle = testing.battle(
        west=raft("A", (1, 1)),
        east=raft("B", (1, 40), layer="air"),
        plugins=[rafts, Errands],
        overrides={"stalemate_turns": 12, "turns": 50, "objectives.errands.errand": {}},
    )
    assert ending(battle)[:2] == result


def test_an_objectives_advance_holds_off_a_stalemate():
    battle = fight({"stalemate_turns": 3}, west=raft("A", (1, 1)), east=raft("B", (9, 1)))
    battle.play_turns(2)
    battle.progress()
    assert ending(battle) == (None, "stalemate", 5)


@pytest.mark.parametrize(
    ("edges", "to", "status"),
    [
        ("withdraw", (72, 48), "active"),
        ("withdraw", (72.001, 4), "withdrawn"),
        ("withdraw", (4, -0.001), "withdrawn"),
        ("open", (500, -9), "active"),
    ],
)
def test_a_unit_beyond_an_edge_is_withdrawn_and_lost(edges, to, status):
    battle = fight({"sea.edges": edges, "turns": 1}, west=raft("A", (1, 1)), east=raft("B", (9, 1)))
    battle.move(battle["A"], to)
    assert battle.play().units["A"].status == status
    assert battle.result.winner == ("east" if status == "withdrawn" else None)


def test_unit_turns_count_active_units_and_not_missiles():
    moray = testing.unit("aquazone.small_dsv", at=(1, 1), heading=0, orders=["fire 1 speed 16"])
    battle = fight({"turns": 3}, west=moray, east=[raft("A", (70, 1)), raft("B", (70, 9))])
    battle.play_turn()
    sink(battle, "A")
    assert battle.play().unit_turns == 3 + 2 + 2


def test_a_finished_battle_cannot_be_played_on_but_can_be_read():
    battle = fight({"turns": 1}, west=raft("A", (1, 1)), east=raft("B", (9, 1)))
    battle.play_turn()
    assert [unit.name for unit in battle.units_with(tw.Position)] == ["A", "B"]
    with pytest.raises(tw.BattleError, match="over"):
        battle.play_turn()
