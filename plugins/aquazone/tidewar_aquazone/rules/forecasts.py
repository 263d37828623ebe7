"""Copies of a battle, in which a preview plays the rules forward."""

from collections.abc import Iterator
from contextlib import contextmanager

import tidewar as tw
from tidewar_aquazone.components import WrittenOrder


@contextmanager
def forecast(battle: tw.Battle, unit: tw.Unit) -> Iterator[tuple[tw.Battle, tw.Unit]]:
    """A throw-away battle, and the unit in it."""
    with battle.sandbox() as copy:
        yield copy, copy[unit.name]


def move_foreigners(copy: tw.Battle) -> None:
    """Other rulesets' units hold course and speed. They are taken to move after the tubes fire."""
    for unit in tuple(copy.units):
        if unit.speed and WrittenOrder not in unit:
            copy.move(unit, tw.ahead(unit.at, unit.heading, unit.speed))
