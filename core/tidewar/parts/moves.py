"""What both helms share: other plugins may change the length of a move."""

from collections.abc import Callable

from tidewar.engine.battle import Battle
from tidewar.engine.decisions.previews import Course, Preview
from tidewar.engine.ecs.hits import Movement
from tidewar.engine.ecs.units import Unit


def modified_run(battle: Battle, unit: Unit, inches: float, rule: str) -> float:
    """How far a unit goes, after other plugins' `Movement` modifiers."""
    if not battle.rules.modifiers[Movement]:
        return inches
    run = max(0, battle.modify(Movement(unit, inches)).distance)
    if run != inches:
        battle.say(f'{unit.name}\'s move of {inches:g}" becomes {run:g}"', rule, unit=unit)
    return run


def preview_move(
    battle: Battle, unit: Unit, speed: float, plan: Callable[[Battle, Unit, float], Course]
) -> Preview:
    """Show a move planned at a speed. Modifiers may change things or roll, so they get a copy."""
    if not battle.rules.modifiers[Movement]:
        return plan(battle, unit, speed).preview(battle, unit)
    with battle.sandbox() as copy:
        mover = copy[unit.name]
        mover.position.speed = speed
        return plan(copy, mover, speed).preview(copy, mover)
