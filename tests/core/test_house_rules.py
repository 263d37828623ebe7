"""Lost actions, late arrivals, a later start, retreat, and the core's objectives."""

from itertools import product

import pytest

import tidewar as tw
from tests.support import rafts
from tests.support.skirmish import two_rafts
from tidewar import house, testing
from tidewar.components import WayOut


def raft(name, x, **fields):
    return testing.unit("rafts.raft", name, at=(x, 24), **fields)


def fight(overrides=None, captain="idle", **fleets):
    fleets = {"west": raft("West", 10), "east": raft("East", 62)} | fleets
    return testing.battle(plugins=[rafts], overrides=overrides, captain=captain, **fleets)


def strokes(battle, name, turns):
    """In how many turns a raft has acted, after each of these."""
    return [battle.play_turn() and battle[name][rafts.Paddles].strokes for _ in range(turns)]


def test_tw_3_each_stun_takes_one_action_from_any_ruleset():
    battle = fight(captain="tactician")
    battle.stun(battle["West"], "X-1")
    battle.stun(battle["West"], "X-1")
    assert strokes(battle, "West", 4) == [0, 0, 1, 2]
    assert battle.events(house.ActionLost) == [house.ActionLost("West", "X-1")] * 2


def test_tw_4_a_late_unit_is_off_the_table_until_its_turn_and_its_side_waits_for_it():
    late = raft("East", 62, tidewar={"arrives": 4}, orders=["attack West"])
    battle = fight({"stalemate_turns": 2}, east=late)
    battle.play_turns(3)
    assert (battle["East"].status, battle.find("East"), battle.over) == ("due", None, False)
    assert battle.view("west").enemies == []
    assert strokes(battle, "East", 2) == [1, 1]
    assert battle.events(house.Arrived) == [house.Arrived("East", (62, 24))]
    assert "East is due on turn 4" in battle.narration()


def test_tw_4_a_unit_arrives_with_its_side_unless_it_says_otherwise():
    fleet = [raft("A", 60), raft("B", 62, tidewar={"arrives": 1})]
    units = fight({"sides.east.tidewar.arrives": 3}, east=fleet).scenario.units
    assert [unit.arrives for unit in units] == [None, 3, None]


def test_a_battle_can_begin_on_a_later_turn():
    west = raft("West", 10, orders=["attack East"])
    battle = fight({"tidewar.turn": 20, "turns": 22, "stalemate_turns": 4}, west=west)
    assert strokes(battle, "West", 3) == [1, 1, 1]
    assert [event.turn for event in battle.events(tw.TurnBegan)] == [20, 21, 22]
    assert (battle.result.turns, battle.result.ended_by) == (22, "turn_limit")


def test_the_briefing_opens_the_narration():
    assert fight({"tidewar.briefing": "Hold\nfast."}).narration() == "Briefing: Hold fast."


@pytest.mark.parametrize(("damage", "flees"), [(6, False), (7, True)])
def test_tw_5_below_its_share_a_unit_makes_for_home(damage, flees):
    battle = fight({"sides.east.tidewar.retreat_at": 0.5})
    battle.hit(tw.Hit(None, battle["East"], damage))
    battle.play_turns(2)
    view = battle.view("east")
    goal = view.waypoint(view.find("East"))
    assert (goal and battle.sea.edge_crossed(goal.at)) == ("east" if flees else None)
    assert len(battle.events(house.Retreating)) == flees


@pytest.mark.parametrize(
    ("edges", "to", "status", "strength"),
    [
        ("withdraw", (80, 24), "escaped", 0.25),
        ("open", (80, 24), "escaped", 0.25),
        ("withdraw", (62, 50), "withdrawn", 0),
    ],
)
def test_tw_5_only_its_way_out_is_an_escape(edges, to, status, strength):
    battle = fight({"sea.edges": edges})
    battle.hit(tw.Hit(None, battle["East"], 9))
    battle.attach(battle["East"], WayOut("east"))
    battle.move(battle["East"], to)
    result = battle.play()
    assert (result.units["East"].status, result.strength["east"]) == (status, strength)
    assert result.winner == "west"


@pytest.mark.parametrize("kind", ["aquazone.medium_dsv", "h2o.medium_ship"])
def test_tw_5_the_tactician_takes_a_hurt_unit_home(kind):
    hurt = testing.unit(kind, "East", at=(40, 24), heading=270, tidewar={"retreat_at": 1})
    battle = fight({"sea.edges": "withdraw", "sides.east.captain": "tactician"}, east=hurt)
    battle.hit(tw.Hit(None, battle["East"], 3.6, armour_counted=True))
    battle["West"].tags |= {"protected"}
    assert battle.play().units["East"].status == "escaped"


def zone(**fields):
    return {"objectives.tidewar.zone": {"at": [16, 24], "radius": 6, **fields}}


def test_tw_6_the_only_side_in_the_zone_scores_each_turn():
    battle = fight(zone(points_to_win=3))  # West is on its very rim.
    battle.play_turn()
    battle.move(battle["East"], (16, 24))
    battle.play_turns(2)
    assert battle.state(house.ZoneScores).points == {"west": 1}
    (objective,) = battle.scenario.objectives
    assert [objective.prospects(battle, side) for side in ("west", "east")] == [1 / 3, -1 / 3]
    assert battle.conditions["tidewar.zone"].text.startswith("Zone: west 1")
    assert "contested by east and west" in battle.narration()
    battle.move(battle["West"], (9.99, 24))
    result = battle.play()
    assert (result.winner, result.turns, result.ended_by) == ("east", 6, "objective")
    assert battle.conditions["tidewar.zone"].text == "Zone: west 1, east 3; 3 to win"


def test_tw_6_hulks_and_neutrals_neither_hold_nor_contest():
    battle = fight(zone(), east=[raft("Hulk", 16), raft("East", 62)], neutral=raft("Log", 17))
    battle.retire(battle["Hulk"], "disabled")
    battle.play_turn()
    assert battle.state(house.ZoneScores).points == {"west": 1}


@pytest.mark.parametrize(("radius", "winner"), [(6, "west"), (5, "east")])
def test_tw_6_at_the_limit_most_points_wins_and_strength_settles_a_tie(radius, winner):
    battle = fight({**zone(radius=radius), "turns": 2, "at_limit": "points"})
    battle.hit(tw.Hit(None, battle["West"], 6))
    assert battle.play().winner == winner


@pytest.mark.parametrize(("slows", "odds"), [(1, 26 / 36), (2, 10 / 36), (3, 1 / 36)])
def test_tw_2_and_6_the_odds_of_drifting_through_kelp_into_the_zone(slows, odds):
    """The rim is 6" off, behind 3" of kelp, so 2d6 must make 6, 9 or 12."""

    def drift(battle):
        run = battle.dice("tide.drift").roll("2d6").total
        battle.move(battle["West"], (10 + run, 24))

    class tide:  # noqa: N801
        @tw.hookimpl
        def tidewar_systems():
            return [tw.System(drift, "move")]

    kelp = {"points": [[11, 0], [14, 0], [14, 48], [11, 48]], "slows": slows}
    scenario = testing.scenario(
        plugins=[rafts, tide],
        west=raft("West", 10),
        east=raft("East", 62),
        overrides={**zone(at=[22, 24], points_to_win=1), "sea.scenery": [kelp], "turns": 1},
    )
    wins = 0
    for faces in product(range(1, 7), repeat=2):
        battle = testing.TestBattle(scenario)
        with battle.dice_showing(*faces):
            wins += battle.play().winner == "west"
    assert wins / 36 == odds


def test_a_zone_that_is_all_dry_land_draws_a_warning():
    def warnings(radius):
        island = {"sea.scenery": [{"name": "Rock", "centre": [36, 10], "radius": radius}]}
        return [str(it) for it in fight(zone(at=[36, 10], radius=6) | island).scenario.warnings]

    assert warnings(5.9) == []
    assert "zone.at: is wholly inside the scenery 'Rock'" in warnings(6.1)[0]


def destroy(**fields):
    return {"objectives.tidewar.destroy": {"unit": "flag", **fields}, "turns": 2}


@pytest.mark.parametrize(
    ("fate", "winner"),
    [
        ("destroyed", "west"),
        ("captured", "west"),
        ("withdrawn", "west"),
        ("escaped", "east"),
        (None, "east"),
    ],
)
def test_tw_7_a_named_unit_decides_the_battle(fate, winner):
    battle = fight(destroy(), east=[raft("Flag", 60), raft("East", 62)])
    assert "prize" in battle["Flag"].tags
    if fate:
        battle.retire(battle["Flag"], fate)
    assert battle.play().winner == winner


def test_tw_7_the_target_is_marked_and_harm_to_it_counts_for_its_hunters():
    battle = fight(destroy(), east=[raft("Flag", 60), raft("East", 62)])
    (objective,) = battle.scenario.objectives
    assert [objective.badge(battle, battle[it]) for it in ("Flag", "East")] == ["the target", ""]
    battle["Flag"].strength = 0.75
    assert [objective.prospects(battle, side) for side in ("west", "east")] == [0.25, -0.25]


@pytest.mark.parametrize(("fields", "winner"), [({}, "east"), ({"side": "west"}, "west")])
def test_tw_7_of_several_hunters_the_last_to_hit_it_wins(fields, winner):
    battle = fight(destroy(**fields), neutral=raft("Flag", 36))
    for hunter, points in (("West", 11), ("East", 1)):
        battle.hit(tw.Hit(battle[hunter], battle["Flag"], points))
    assert battle.play().winner == winner


@pytest.mark.parametrize(
    ("overrides", "complaint"),
    [
        ({"tidewar.turn": 31}, "tidewar.turn: is after the last turn. Give one from 1 to 30"),
        ({"turn": 5}, "Did you mean 'tidewar.turn'"),
        ({"tidewar.retreat_at": 0.3}, "Did you mean 'sides.NAME.tidewar.retreat_at'"),
        ({"sides.east.retreat_at": 0.3}, "Did you mean 'tidewar.retreat_at'"),
        ({"sides.east.units.East.arrives": 3}, "Did you mean 'tidewar.arrives'"),
        ({"sea.scenery": [{"points": [[1, 1]]}]}, "points: should list at least 3, not"),
        ({"tidewar.brief": "x"}, "Did you mean 'briefing'"),
        ({"sides.east.tidewar.arrives": 31}, "sides.east.tidewar.arrives: turn 31 is after"),
        ({"sides.east.units.East.tidewar.arrives": 31}, "East.tidewar.arrives: .* from 1 to 30"),
        ({"sides.east.units.East.tidewar.arives": 3}, "Did you mean 'arrives'"),
        ({"sides.east.tidewar.retreat_at": 30}, "retreat_at: is a share .* Write 30% as 0.3"),
        ({"sea.units": [raft("Log", 9, tidewar={"retreat_at": 0.5})]}, "has no home edge"),
        (zone(at=[90, 9]), "zone.at: is off the table: x runs from 0 to 72"),
        (destroy(unit="Eats"), "destroy.unit: .* Did you mean 'East'"),
        (destroy(unit="East", side="east"), "destroy.side: is the side that East is on"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_what_is_allowed(overrides, complaint):
    with pytest.raises(tw.ScenarioError, match=complaint):
        fight(overrides)


@pytest.mark.parametrize(
    ("more", "warned"),
    [({}, True), ({"types.barge.value": 100}, False), ({"at_limit": "undecided"}, False)],
)
def test_points_that_rest_on_an_inherited_value_draw_a_warning(more, warned):
    barge = {"types.barge": {"base": "rafts.raft", "logs": 40}, "at_limit": "points"}
    scenario = fight(barge | more, east=[raft("East", 62), {"type": "barge"}]).scenario
    assert [it.place for it in scenario.remarks] == ["types.barge.value"] * warned


def test_only_check_speaks_of_an_inherited_value(cli):
    mines = "examples/mines.toml", "--plugin", "examples/mines.py"
    assert "types.minelayer.value: is 160, inherited" in cli("check", *mines).err
    assert cli("run", *mines).err == ""


def test_a_derived_type_does_not_take_its_bases_description():
    types = tw.load_scenario("mixed", {"types.barge.base": "h2o.big_ship"}).rules.types
    assert types["barge"].type.description == "Based on h2o.big_ship"


@pytest.mark.parametrize("turns", range(5))
def test_a_fork_keeps_stuns_arrivals_retreats_and_the_score(turns):
    east = [raft("East", 40, logs=40), raft("Late", 62, tidewar={"arrives": 8})]
    keys = {**zone(), "tidewar.turn": 5, "sides.east.tidewar.retreat_at": 0.9}
    battle = fight(keys, captain="tactician", east=east)
    for _ in range(3):
        battle.stun(battle["East"])
    battle.play_turns(turns)
    assert battle.fork().play() == battle.play()


def test_results_name_the_people_aboard():
    class Ferry(rafts.Raft):
        def members(self, unit):
            return {"Ann": "standing", "Bo": "dead" if unit.damage_taken else "standing"}

    class ferries:  # noqa: N801
        @tw.hookimpl
        def tidewar_unit_types():
            return {"ferry": Ferry()}

    battle = two_rafts(ferries, neutral=testing.unit("ferries.ferry", "F"), overrides={"turns": 1})
    battle.hit(tw.Hit(None, battle["F"], 1))
    assert battle.play().to_json()["units"]["F"]["members"] == {"Ann": "standing", "Bo": "dead"}


@pytest.mark.parametrize(
    ("heading", "told"),
    [(45, "turns 45° to port on the spot at (10, 24)"), (90, "stops at (10, 24)")],
)
def test_a_move_that_goes_nowhere_is_told_as_a_turn_or_a_stop(heading, told):
    battle = fight()
    battle.move(battle["West"], heading=heading)
    assert battle.narration() == f"West {told}, heading {heading}°"
