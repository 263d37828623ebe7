"""Ranges and arcs, and finding units among few or many."""

from math import dist, inf
from random import Random

import pytest
from hypothesis import given, strategies as st

import tidewar as tw
from tests.support.skirmish import two_rafts
from tidewar.engine.space import index as chart

COORDINATE = st.floats(-500, 500)
POINT = st.tuples(COORDINATE, COORDINATE)
HEADING = st.floats(0, 360)


@given(POINT, HEADING, st.floats(0.1, 100))
def test_within_includes_its_limit_and_no_more(start, heading, radius):
    assert tw.within(start, tw.ahead(start, heading, radius), radius)
    assert not tw.within(start, tw.ahead(start, heading, radius + 1e-7), radius)


@given(POINT, HEADING, st.floats(0, 179), st.floats(0.5, 1000), st.sampled_from([-1, 1]))
def test_an_arc_of_any_width_includes_its_edges_and_no_more(start, heading, arc, far, side):
    assert tw.in_arc(start, heading, arc, tw.ahead(start, heading + side * arc, far))
    assert tw.in_arc(start, heading, arc, tw.ahead(start, heading + side * arc / 3, far))
    assert not tw.in_arc(start, heading, arc, tw.ahead(start, heading + side * (arc + 5e-7), far))


def test_within_is_round_all_the_way_round():
    for tenths in range(0, 3600, 7):
        for gap in (0, 3, 5.99, 5.9999, 6, 6.0000001):
            point = tw.ahead((1, 2), tenths / 10, gap)
            assert tw.within((1, 2), point, 6) is (gap <= 6)
        assert tw.in_arc((1, 2), 0, 45, point) is not (450 < tenths < 3150)
    assert tw.within((1, 2), (1, 2), 0)
    assert tw.within((1, 2), (1e6, 2), inf)


def test_a_path_passes_within_range_between_its_points():
    assert tw.passes_within([(0, 0), (10, 0)], (5, 2), 2)
    assert not tw.passes_within([(0, 0), (10, 0)], (5, 2.001), 2)


def test_a_crowd_is_searched_as_a_scan_would_even_as_units_move_and_sink():
    battle, chance = two_rafts(count=150), Random(1)
    for _ in range(150):
        unit = chance.choice(battle.units)
        if chance.random() < 0.3:
            battle.retire(unit, "destroyed")
        else:
            battle.move(unit, tw.ahead(unit.at, chance.uniform(0, 360), chance.uniform(0, 30)))
        point, radius = (chance.uniform(-50, 120), chance.uniform(0, 48)), chance.uniform(0, 20)
        assert battle.units_within(point, radius) == [
            each for each in battle.units if dist(point, each.at) <= radius
        ]
        east = [each for each in battle.units if each.side == "east"]
        assert battle.nearest(point, east.__contains__) is min(
            east, key=lambda each: dist(point, each.at)
        )


@pytest.mark.parametrize("count", [5, 100])
def test_a_captain_can_narrow_a_search_to_the_nearest_few_or_to_strangers(count):
    battle, chance = two_rafts(count=count), Random(count)
    for unit in battle.units:
        battle.move(unit, (chance.uniform(0, 400), chance.uniform(0, 400)))
    view = battle.view("west")
    for _ in range(60):
        point, radius = (chance.uniform(0, 400), chance.uniform(0, 400)), 500 * chance.random() ** 2
        most, friends = chance.choice([1, 3, 12, 500]), chance.random() < 0.5
        gaps = {it: dist(point, it.at) for it in view.units if friends or it.side != "west"}
        inside = sorted((it for it in gaps if gaps[it] <= radius), key=gaps.get)
        found = view.near(point, radius, most=most, friends=friends)
        assert found == [it for it in view.units if it in inside[:most]]
        nearest = view.nearest(point, lambda _: True, within=radius, friends=friends)
        assert nearest is next(iter(inside), None)


def test_a_crowd_is_searched_as_it_gathers_and_at_any_radius():
    battle = two_rafts()
    for number in range(2 * chart.CROWD):
        newest = battle.spawn("rafts.raft", (-40 * number, 1e5 * (number % 2)), side="west")
        assert battle.units_within(newest.at, 1) == [newest]
        assert battle.units_within((0, 0), inf) == list(battle.units)
    battle.retire(newest, "destroyed")
    battle.move(newest, (500, 500))
    assert battle.units_within((500, 500), 1) == []
    assert battle.nearest((0, 0), lambda unit: False) is None


def test_dice_break_a_tie_for_nearest_in_a_crowd_oldest_first():
    battle = two_rafts(count=chart.CROWD)
    tied = battle.units[:4]
    for unit, at in zip(tied, [(528, 512), (512, 528), (496, 512), (512, 496)], strict=True):
        battle.move(unit, at)
    for face, unit in enumerate(tied, 1):
        with battle.dice_showing(face):
            assert battle.nearest((512, 512), lambda _: True) is unit


@pytest.mark.parametrize("width", [20, 400])
@pytest.mark.parametrize("arc", [10, 45, 120, 180])
def test_a_seeker_in_a_crowd_takes_the_nearest_in_its_arc(arc, width):
    battle, chance = two_rafts(count=100), Random(arc)
    for unit in battle.units:
        battle.move(unit, (chance.uniform(0, width), chance.uniform(0, 400)))
    for seeker in battle.units[:60]:
        battle.move(seeker, heading=chance.uniform(0, 360))
        battle.attach(seeker, tw.Seeker(arc, ("surface",)))
        others = [each for each in battle.units if each is not seeker]
        ahead = [
            it for it in others if abs(tw.turn_towards(seeker.at, seeker.heading, it.at)) <= arc
        ]
        assert battle.lock_on(seeker) is min(
            ahead, key=lambda it: dist(seeker.at, it.at), default=None
        )
