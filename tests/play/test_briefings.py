"""What the bundled scenarios tell a player before the first order."""

import pytest

from tests.support.bundled import ROOT, load


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("configs/*.toml")))
def test_a_bundled_scenario_has_a_briefing_and_names_its_units(name):
    scenario = load(f"configs/{name}")
    assert scenario.briefing
    assert [it.name for it in scenario.units if it.name.startswith(f"{it.side} ")] == []
