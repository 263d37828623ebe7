"""Tools for testing rules: a battle builder, scripted dice, and a conformance check."""

from tidewar.testing.builder import TestBattle, battle, scenario, unit

__all__ = ["TestBattle", "battle", "scenario", "unit"]
