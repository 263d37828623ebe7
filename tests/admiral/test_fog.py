"""Change only what a side may not know, and everything that it is sent stays the same."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import pytest

import tidewar as tw
from tests.support import bundled, fog
from tidewar.engine.decisions.fog import known_to

QUICK = {"tidewar.effort": 6, "turns": 5}
MURK = Path(__file__).with_name("murk.py")


def murky(file="configs/aquazone-duel.toml"):
    rulesets = ["aquazone", "h2o", "murk"]
    return tw.load_scenario(bundled.ROOT / file, QUICK | {"rulesets": rulesets}, [MURK])


def changes_tried(scenario, turns):
    found = list(fog.leaks(scenario, 1, turns))
    assert [it for it in found if it[2]] == []
    return {changed for changed, _, _ in found}


@pytest.mark.slow
@pytest.mark.parametrize("file", bundled.scenario_files())
def test_no_bundled_scenario_leaks(file):
    last = bundled.load(file).first_turn + 3
    assert changes_tried(bundled.load(file, QUICK | {"turns": last}), turns=2)


@pytest.mark.slow
def test_no_answer_of_a_hidden_fleet_leaks():
    decisions = {"WriteOrders", "LaunchMissiles", "SteerMissiles"}
    assert changes_tried(murky(), turns=4) >= decisions
    assert "ChooseActions" in changes_tried(murky("configs/h2o-skirmish.toml"), turns=3)


@dataclass
class Ambush:
    secret: ClassVar[bool] = True
    inches: int = 0


def test_the_mask_hides_units_and_secrets_from_a_sandbox_too_and_then_lifts():
    with tw.Battle(murky(), 1) as battle:
        first, second = battle.scenario.sides
        everyone, ours = battle.units, [it for it in battle.units if it.side == first]
        battle.attach(ours[0], ambush := Ambush(3))
        with known_to(battle, first), battle.sandbox() as copy:
            assert [it.name for it in copy.units] == [it.name for it in ours]
            assert copy[ours[0].name][Ambush] == ambush
        with known_to(battle, second), battle.sandbox() as copy:
            assert not battle.units_with(Ambush)
            assert not copy.units_with(Ambush)
        assert battle.units == everyone
        assert list(battle.query(Ambush)) == [(ours[0], ambush)]
