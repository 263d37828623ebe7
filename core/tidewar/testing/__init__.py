"""Tools for testing rules: a battle builder, scripted dice, and a conformance check."""

from tidewar.testing.builder import TestBattle, battle, scenario, unit
from tidewar.testing.conformance import Conformance, check_conformance
from tidewar.testing.transcripts import Fault

__all__ = ["Conformance", "Fault", "TestBattle", "battle", "check_conformance", "scenario", "unit"]
