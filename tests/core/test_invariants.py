"""A quick, seeded slice of `make soak`: random fleets, captains and options."""

import pytest

from tests.soak import soak


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_random_scenarios_hold_the_invariants(first):
    for number in range(first, first + 30):
        soak(number, battles=2)
