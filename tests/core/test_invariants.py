"""A quick, seeded slice of `make soak`: random fleets, captains, options and choices."""

import pytest

from tests.soak import soak


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 60, 15))
def test_random_scenarios_hold_the_invariants(first):
    for number in range(first, first + 15):
        soak(number, battles=2, games=int(number % 5 == 0), secrets=number % 15 == 1)
