"""The course of a battle: setting up, each turn, and the result."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from tidewar.base.errors import BattleError, RubbishError
from tidewar.engine.decisions import scripts
from tidewar.engine.ecs.actions import build
from tidewar.engine.ecs.units import Unit
from tidewar.engine.events.standard import Announced, BattleBegan, BattleEnded, TurnBegan
from tidewar.engine.house import arrivals, retreat
from tidewar.engine.referee import Ruling, strengths
from tidewar.engine.result import Result, UnitResult
from tidewar.engine.setup import Placement, Setup

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


def set_up(battle: Battle) -> None:
    """Deploy the units, and run the `setup` systems."""
    scenario, state = battle.scenario, battle._state
    state.in_turn = True
    steps = [step for step in battle.rules.steps if step.run]
    state.table.world.schedule([step for step in steps if step.phase != "setup"])
    for placement, position in scenario.deploy(state.stream("tidewar.deployment")):
        unit = Unit(placement.name, placement.side, placement.blueprint, position)
        build(battle, unit, [_script(scenario, placement)] if placement.script else ())
    battle.emit(BattleBegan)
    if scenario.briefing:
        battle.emit(Announced, f"Briefing: {' '.join(scenario.briefing.split())}")
    for step in steps:
        if step.phase == "setup":
            step.process(battle)
    battle._step = None
    for objective in scenario.objectives:
        objective.begin(battle)
    arrivals.hold_back(battle)
    state.turn = state.referee.last_progress = scenario.first_turn - 1
    state.in_turn = False


def play_turn(battle: Battle) -> None:
    """Run every system once, and see whether the battle is over."""
    state = battle._state
    battle._commanders.open_turn(battle)
    state.turn += 1
    state.in_turn = True
    state.table.bodies.refresh()
    state.table.objects.refresh()
    battle.emit(TurnBegan, state.turn)
    arrivals.bring_on(battle)
    retreat.sound_retreat(battle)
    state.unit_turns += [unit.status for unit in battle.units].count("active")
    scripts.open_turn(battle)
    state.table.world.process(battle)
    battle._step = None
    scripts.close_turn(battle)
    ruling = state.referee.rule(battle)
    # Single precision hides the last-digit differences between platforms' sines.
    state.digest.update(array("f", [state.turn, *state.trail]))
    state.trail.clear()
    state.in_turn = False
    if ruling:
        battle.emit(BattleEnded, ruling.winner, ruling.outcome, ruling.why)
        state.result = _result(battle, ruling)
        battle.close()


def failure(battle: Battle, error: BaseException) -> BattleError:
    """Where and when a battle failed, and how to see it fail again."""
    step, scenario = battle._step, battle.scenario
    where = f"system {step.name} of plugin {step.owner}" if step else "the battle"
    when = f"on turn {battle.turn}" if battle.turn else "during set-up"
    reason = f"{where} failed {when}{scenario.culprit(error)}: {type(error).__name__}: {error}"
    if isinstance(error, RubbishError):
        reason = f"{when}, {error}"
    return BattleError(reason, scenario.replay_command(battle.seed, battle.number))


def _script(scenario: Setup, placement: Placement) -> scripts.Script:
    """Written orders count from the unit's first turn on the table."""
    before = (placement.arrives or scenario.first_turn) - 1
    return scripts.Script(((),) * before + placement.script)


def _result(battle: Battle, ruling: Ruling) -> Result:
    state, units = battle._state, {}
    for placement in battle.scenario.units:
        unit = battle[placement.name]
        x, y = unit.at
        units[unit.name] = UnitResult(
            unit.side,
            placement.blueprint.name,
            unit.status,
            x,
            y,
            unit.heading,
            unit.damage_taken,
            dict(unit.type.members(unit)),
        )
        state.digest.update(f"{unit.status} {unit.thrust} {unit.armour} {unit.crew};".encode())
        state.digest.update(array("f", (x, y, unit.heading, unit.damage_taken)))
    state.digest.update(f"{ruling.winner!r} {ruling.outcome}".encode())
    return Result(
        ruling.winner,
        ruling.outcome,
        ruling.ended_by,
        state.turn,
        battle.seed,
        battle.number,
        state.digest.hexdigest(),
        state.unit_turns,
        strengths(battle),
        units,
        dict(state.tallies),
        ruling.ending,
    )
