"""What both helms share: other plugins may change the length of a move."""

from collections.abc import Callable

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.previews import Course, Preview
from tidewar.engine.ecs.hits import Movement
from tidewar.engine.ecs.units import Unit


def modified_run(battle: Battle, unit: Unit, inches: float, rule: str) -> float:
    """How far a unit goes, after other plugins' `Movement` modifiers."""
    run = max(0, battle.modify(Movement(unit, inches)).distance)
    if run != inches:
        battle.say(f'{unit.name}\'s move of {inches:g}" becomes {run:g}"', rule, unit=unit)
    return run


def preview_move(battle: Battle, unit: Unit, plan: Callable[[Battle, Unit], Course]) -> Preview:
    """Show a planned move. Modifiers may change things or roll dice, so they get a copy."""
    if not battle.rules.modifiers[Movement]:
        return plan(battle, unit).preview(battle, unit)
    with battle.sandbox() as copy:
        return plan(copy, copy[unit.name]).preview(copy, copy[unit.name])
