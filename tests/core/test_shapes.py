"""Turn arcs and hulls."""

from math import inf, nan, pi, sqrt
from typing import NamedTuple

import pytest
import shapely

import tidewar as tw
from tidewar.space import TurnArc, alongside, clear_run


@pytest.mark.parametrize("degrees", [0, 30, 45, 90, 179, 180, 210])
def test_an_arc_allows_a_turn_to_its_limit_and_no_more(degrees):
    arc = TurnArc((3, 4), 77, degrees)
    assert all(arc.allows(turn) for turn in (0, degrees, -degrees, degrees / 3))
    assert not any(arc.allows(turn) for turn in (degrees + 1e-5, -degrees - 1, 360, nan, inf))


def test_an_arc_has_a_least_and_a_greatest_reach():
    arc = TurnArc((1, 1), 90, 45, 2, 6)
    for turn, far, inside in [(45, 2, True), (-45, 6, True), (0, 1.99, False), (0, 6.01, False)]:
        assert arc.allows(turn, far) is inside
        assert arc.covers(tw.ahead((1, 1), 90 + turn, far)) is inside
    assert not arc.covers(tw.ahead((1, 1), 136, 4))
    assert not arc.allows(0, nan)


@pytest.mark.parametrize(
    ("arc", "area"),
    [
        (TurnArc((1, 1), 90, 45, 2, 6), pi * (36 - 4) / 4),
        (TurnArc((1, 1), 10, 90), pi * 36 / 2),
        (TurnArc((1, 1), 10, inf, 0, 2), pi * 4),
    ],
)
def test_an_outline_is_the_shape_that_is_checked(arc, area):
    assert all(arc.covers(point) for point in arc.outline())
    assert shapely.Polygon(arc.outline()).area == pytest.approx(area, rel=0.002)


class Hull(NamedTuple):
    """Its keel runs 2" fore and aft, so that two of them touch when their keels are 2" apart."""

    at: tw.Point
    heading: float = 0
    length: float = 6
    beam: float = 2


@pytest.mark.parametrize(
    ("other", "touches_after"),
    [
        (Hull((0, 10)), 4),
        (Hull((1, 10), 90), 6),
        (Hull((1, 10)), 6 - sqrt(3)),
        (Hull((1.9999, 10)), 6 - sqrt(4 - 1.9999**2)),
        (Hull((-1, 9), 45), 8 - 2 * sqrt(2)),
    ],
)
def test_a_run_stops_just_short_of_a_hull(other, touches_after):
    run, blocker = clear_run(Hull((0, 0)), 12, [Hull((0, 17)), other])
    assert (run, blocker) == (pytest.approx(touches_after - 0.05, abs=1e-6), other)


@pytest.mark.parametrize("at", [(2, 8), (0, 18.1), (1, 3), (0, -6)])
def test_a_hull_that_is_grazed_far_off_overlapped_or_astern_does_not_stop_a_run(at):
    assert clear_run(Hull((0, 0)), 12, [Hull(at)]) == (12, None)


def test_hulls_are_alongside_by_the_water_between_them():
    assert alongside(Hull((0, 0)), Hull((5, 0), 90), 1)
    assert not alongside(Hull((0, 0)), Hull((5.001, 0), 90), 1)
