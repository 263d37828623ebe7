"""Line of fire, slow ground, slipping along a shore, and the way round."""

from math import dist, hypot, pi, sin, sqrt, tau

import pytest
import shapely

import tidewar as tw
from tests.support import coasts
from tests.support.skirmish import two_rafts
from tidewar import captains
from tidewar.space import Scenery

WATER = ("surface", "shallow", "deep")
HARBOUR = [[10, 12], [30, 12], [30, 36], [10, 36], [10, 34], [28, 34], [28, 14], [10, 14]]


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]


def table(*scenery, edges="withdraw"):
    """West is at (5, 24) and East at (67, 24)."""
    return two_rafts(
        overrides={
            "sea.scenery": list(scenery),
            "sea.edges": edges,
            "sides.west.units.West.at": [5, 24],
            "sides.east.units.East.at": [67, 24],
        }
    )


def length(*points):
    return sum(map(dist, points, points[1:]))


@pytest.mark.parametrize(
    ("piece", "layers", "blocked"),
    [
        ({}, ("surface", "surface"), True),
        ({}, ("surface", "shallow"), True),
        ({}, ("surface", "air"), False),
        ({"low": True}, ("surface", "surface"), False),
        ({"layers": ["shallow", "deep"]}, ("surface", "shallow"), False),
        ({"layers": ["shallow", "deep"]}, ("shallow", "shallow"), True),
        ({"slows": 2}, ("surface", "surface"), False),
    ],
)
def test_tw_1_scenery_that_fills_both_layers_blocks_fire(piece, layers, blocked):
    sea = table({"points": box(30, 20, 40, 30), **piece}).sea
    assert bool(sea.blocks_fire((5, 24), (67, 24), *layers)) is blocked
    assert sea.blocks_fire((5, 30.01), (67, 30.01), *layers) is None


@pytest.mark.parametrize(("low", "target"), [(False, None), (True, "East")])
def test_tw_1_a_seeker_is_not_drawn_through_an_island(low, target):
    battle = table({"points": box(30, 20, 40, 30), "low": low})
    battle.attach(battle["West"], seeker := tw.Seeker(180, ("surface",)))
    battle.lock_on(battle["West"])
    assert seeker.target == target


def test_round_scenery_stops_a_move_at_its_rim():
    battle = table({"name": "Rig", "centre": [20, 24], "radius": 4})
    assert battle.move(battle["West"], (40, 24)).name == "Rig"
    assert battle["West"].at == pytest.approx((15.99, 24))
    assert battle.sea.scenery[0].outline.area == pytest.approx(16 * pi, rel=0.002)


KELP = {"name": "Kelp", "points": box(10, 20, 14, 30), "slows": 2}
MUD = {"name": "Mud", "points": box(12, 20, 16, 30), "slows": 4}


@pytest.mark.parametrize(
    ("ground", "path", "end"),
    [
        ([KELP], [(10, 24)], (10, 24)),
        ([KELP], [(14, 24)], (12, 24)),  # 5" of open water, and 4" buy 2" of kelp.
        ([KELP], [(25, 24)], (21, 24)),  # Its 4" cost 8".
        ([KELP], [(11, 24), (11, 29)], (11, 26)),  # 5 + 2 * 1, and 4" buy 2".
        ([KELP, MUD], [(22, 24)], (14, 24)),  # 5 + 2 * 2 + 4 * 2: the slowest counts.
        ([KELP, {"points": box(22, 20, 30, 30)}], [(25, 24)], (21, 24)),
        ([KELP, {"points": box(18, 20, 30, 30)}], [(25, 24)], (17.99, 24)),
    ],
)
def test_tw_2_each_inch_of_slow_ground_costs_more(ground, path, end):
    battle = table(*ground)
    battle.move(battle["West"], *path)
    assert battle["West"].at == pytest.approx(end)
    assert ("slowed by Kelp" in battle.narration()) is (end != (10, 24))


def test_tw_2_slow_ground_spares_the_air_and_ordnance():
    class Dart(tw.UnitType):
        kind = "ordnance"

    battle = table(KELP)
    battle["West"].layer = "air"
    for unit in (battle["West"], battle.spawn(Dart(), (5, 24))):
        battle.move(unit, (25, 24))
        assert unit.at == (25, 24)


def test_a_run_slips_along_a_shore_for_the_rest_of_its_length():
    sea = table({"points": box(30, 0, 40, 48)}).sea
    path = sea.slip((27, 20), (35, 26), "surface")  # It meets the shore after 3.75" of 10".
    assert path[-1] == pytest.approx((30, 22.25 + 6.25), abs=0.8)
    assert length((27, 20), *path) == pytest.approx(10)
    assert sea.is_clear([(27, 20), *path], "surface")
    assert sea.slip((20, 20), (25, 26), "surface") == [(25, 26)]


@pytest.mark.parametrize("heading", range(30, 151, 15))
def test_a_run_into_a_bay_is_not_pinned_there(heading):
    sea = table({"points": HARBOUR}).sea
    path = sea.slip((26, 32), tw.ahead((26, 32), heading, 12), "surface")
    assert sea.is_clear([(26, 32), *path], "surface")
    assert dist(path[0], path[-1]) > 4


def test_a_route_leaves_a_harbour_by_its_mouth():
    sea = table({"points": HARBOUR}).sea
    found = captains.route(sea, (20, 24), (50, 24), "surface")
    assert found.points[-1] == (50, 24)
    assert shapely.LineString([(20, 24), *found.points]).distance(sea.scenery[0].outline) > 1.2
    hugging = sqrt(200) + 2 + 20 + hypot(20, 12)
    assert hugging < found.length < hugging + 2.5 * 1.5 * pi
    assert sea.way_round((20, 24), (50, 24), "surface") == found.points[0]
    assert captains.route(sea, (20, 24), (50, 24), "air") == (((50, 24),), 30)


@pytest.mark.parametrize("gap", [8, 3, 0.6])
def test_a_route_takes_a_narrow_channel_if_it_must(gap):
    sea = table({"points": box(30, -5, 40, 10)}, {"points": box(30, 10 + gap, 40, 55)}).sea
    assert sea.is_clear(
        [(5, 24), *captains.route(sea, (5, 24), (67, 24), "surface").points], "surface"
    )


def test_a_route_leaves_the_table_only_if_the_edges_are_open():
    wall = {"points": box(30, 0, 40, 48)}
    assert captains.route(table(wall).sea, (5, 24), (67, 24), "surface") is None
    assert captains.route(table(wall, edges="open").sea, (5, 24), (67, 24), "surface")


def test_a_goal_in_scenery_moves_to_the_shore_and_one_past_an_edge_along_it():
    sea = table({"points": box(50, 26, 80, 60)}).sea
    ashore = captains.route(sea, (5, 24), (52, 40), "surface").points[-1]
    assert ashore == pytest.approx((47.5, 40), abs=0.7)
    *_, (x, y) = captains.route(sea, (5, 40), (100, 40), "surface").points
    assert (x, y < 26) == (100, True)


def test_a_goal_in_scenery_is_not_moved_off_the_table():
    sea = table({"points": box(20, -1, 50, 10)}).sea
    ashore = captains.route(sea, (5, 24), (35, 1), "surface").points[-1]
    assert ashore == pytest.approx((35, 12.5), abs=0.7)


@pytest.mark.parametrize(("slows", "through"), [(1.1, True), (3, False)])
def test_a_route_goes_round_slow_ground_if_that_is_quicker(slows, through):
    sea = table({"points": box(30, 14, 40, 34), "slows": slows}).sea
    found = captains.route(sea, (5, 24), (67, 24), "surface")
    assert (len(found.points) == 1) is through
    assert found.length <= 62 + 10 * (slows - 1) + 1e-9


def test_a_finely_drawn_island_is_rounded_by_as_few_corners():
    def way(corners):
        turns = [n / corners for n in range(corners)]
        shore = tuple(tw.ahead((36, 24), 360 * it, 10 + 2 * sin(5 * tau * it)) for it in turns)
        sea = tw.Sea(72, 48, "withdraw", (Scenery("Isle", shore, WATER),))
        return captains.route(sea, (5, 24), (67, 24), "surface")

    assert len(way(1000).points) <= 4
    assert way(1000).length == pytest.approx(way(100).length, abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("kind", coasts.TYPES)
def test_the_tactician_finds_its_way_along_random_coasts(kind):
    assert len(coasts.failures(kind, range(40))) <= 2


@pytest.mark.parametrize(
    ("piece", "complaint"),
    [
        ({"centre": [9, 9]}, "sea.scenery.1: needs either `points`, or both"),
        ({"centre": [9, 9], "radius": 2, "points": box(1, 1, 2, 2)}, "needs either"),
        ({"centre": [9, 9], "radius": 0}, "sea.scenery.1.radius: should be greater"),
        ({"centre": [9, 9], "radius": 2, "slows": 0.5}, "slows: should be greater than or equal"),
        ({"centre": [5, 24], "radius": 2}, "is inside the scenery"),
        ({"points": [[n, n * n % 7] for n in range(20_001)]}, "limited to 20,000 corners"),
    ],
)
def test_bad_scenery_is_refused(piece, complaint):
    with pytest.raises(tw.ScenarioError, match=complaint):
        table(piece)


def test_a_unit_deploys_beside_scenery_that_fills_the_middle_of_its_lane():
    causeway = {"points": [[0, 21], [72, 21], [72, 27], [0, 27]]}
    sides = {side: {"units": ["h2o.small_ship"]} for side in ("west", "east")}
    scenario = tw.load_scenario(
        {"rulesets": ["h2o"], "sea": {"scenery": [causeway]}, "sides": sides}
    )
    assert [min(x, 72 - x) for x, _ in (unit.at for unit in scenario.units)] == [6, 6]
    assert all(abs(unit.at[1] - 24) > 3 + unit.scatter for unit in scenario.units)
