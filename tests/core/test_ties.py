"""Neither list order nor rounding settles a tie. Counts of 200 even tosses lie within 4 sigma."""

from collections import Counter

import pytest

import tidewar as tw
from tests.support import rafts
from tidewar import captains, testing

EVEN = pytest.approx(100, abs=28)


def views(**fleets):
    scenario = testing.scenario(plugins=[rafts], **fleets)
    for seed in range(200):
        with tw.Battle(scenario, seed) as battle:
            yield battle.view(next(iter(fleets)))


def three(gap):
    return {
        side: testing.unit("rafts.raft", side, at=(x, 24))
        for side, x in (("a", 30), ("b", 20), ("c", 40 + gap))
    }


@pytest.mark.parametrize(
    ("gap", "slack", "times"), [(0, 1e-6, EVEN), (0.05, captains.TIE, EVEN), (0.05, 1e-6, 200)]
)
def test_a_tie_for_nearest_is_drawn_once_a_battle(gap, slack, times):
    chosen = Counter()
    for view in views(**three(gap)):
        (name,) = {view.nearest((30, 24), lambda it: it.side != "a", slack).name for _ in range(3)}
        chosen[name] += 1
    assert chosen["b"] == times


def test_a_captain_tosses_for_the_least_and_for_a_half():
    seen = Counter()
    for view in views(**three(0)):
        seen[captains.least(view, "xyz", {"x": 0.1 + 0.2, "y": 0.3, "z": 0.31}.get)] += 1
        seen[captains.rounded(view, -1.5 + 1e-12)] += 1
        assert captains.rounded(view, -1.51) == -2
    assert seen == {"x": EVEN, "y": EVEN, -2: EVEN, -1: EVEN}


def test_sides_on_one_edge_draw_for_their_lanes():
    fleets = {side: testing.unit("rafts.raft", side) for side in "abcde"}  # a and e are west.
    assert sum(view.find("a").at[1] > view.find("e").at[1] for view in views(**fleets)) == EVEN
