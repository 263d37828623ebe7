"""Decides when a battle is over and who has won."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tidewar.base.errors import RubbishError
from tidewar.base.spelling import quoted, unknown
from tidewar.engine.ecs.components import UNBEATEN
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.objectives import Objective, Verdict
from tidewar.engine.result import Ending, Outcome
from tidewar.engine.space.geometry import TOLERANCE

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle


class Ruling(NamedTuple):
    winner: str | None
    outcome: Outcome
    ended_by: Ending
    why: str


class Referee:
    """Watches one battle for victory, stalemate and the turn limit."""

    __slots__ = ("_lows", "in_flight", "last_progress")

    def __init__(self) -> None:
        self._lows: dict[Unit, float] = {}
        self.last_progress = 0
        self.in_flight: list[Unit] | None = None
        """Once one side or none is left: the missiles that are still to be played out."""

    def weigh(self, unit: Unit, turn: int) -> None:
        """A new low in a unit's strength is progress; repairing and losing the same is not."""
        strength = unit._damage.strength
        if strength < self._lows.get(unit, 1.0) - TOLERANCE and unit.kind in BODIES:
            self._lows[unit] = strength
            self.last_progress = turn

    def rule(self, battle: Battle) -> Ruling | None:
        """The ruling at the end of a turn, if the battle is over."""
        scenario = battle.scenario
        for objective in scenario.objectives:
            if verdict := objective.judge(battle):
                return _by_objective(battle, objective, verdict, "objective")
        standing = {
            late.side
            for late in scenario.late_units
            if late.side and battle[late.name].status == "due"
        }
        for unit in battle.units:
            if unit.strength < 1.0:
                self.weigh(unit, battle.turn)
            if unit.side is not None and unit.status == "active":
                standing.add(unit.side)
        out_of_turns = battle.turn >= scenario.turns
        if len(standing) < 2:
            return self._last_side(battle, standing, out_of_turns)
        self.in_flight = None
        if 0 < scenario.stalemate_turns <= battle.turn - self.last_progress:
            return _at_limit(
                battle, "stalemate", f"no progress in {scenario.stalemate_turns} turns"
            )
        return _at_limit(battle, "turn_limit", "the turn limit") if out_of_turns else None

    def _last_side(self, battle: Battle, standing: set[str], out_of_turns: bool) -> Ruling | None:
        if not standing:
            return Ruling(None, "draw", "fight", "no side has a unit left")
        if self.in_flight is None:
            objects = battle._state.table.objects.units
            self.in_flight = [unit for unit in objects if unit.kind == "ordnance" and unit.speed]
        if not out_of_turns and any(missile.on_table for missile in self.in_flight):
            return None
        return Ruling(standing.pop(), "victory", "fight", "the last side with units left")


def strengths(battle: Battle) -> dict[str, float]:
    """Each side's remaining share of its starting value."""
    left = dict.fromkeys(battle.scenario.sides, 0.0)
    whole = dict(left)
    for placement in battle.scenario.units:
        unit = battle[placement.name]
        if placement.side is not None and unit.kind in BODIES:
            whole[placement.side] += unit.type.value
            left[placement.side] += unit.type.value * unit.strength * (unit.status in UNBEATEN)
    return {side: left[side] / whole[side] for side in left}


def _at_limit(battle: Battle, ending: Ending, why: str) -> Ruling:
    scenario = battle.scenario
    for objective in scenario.objectives:
        if verdict := objective.at_limit(battle):
            return _by_objective(battle, objective, verdict, ending)
    undecided: Outcome = "stalemate" if ending == "stalemate" else "turn_limit"
    if scenario.at_limit != "points":
        return Ruling(None, undecided, ending, why)
    shares = strengths(battle)
    second, best = sorted(shares, key=shares.__getitem__)[-2:]
    if shares[best] - shares[second] > TOLERANCE:
        score = f"{shares[best]:.0%} of its strength left against {shares[second]:.0%}"
        return Ruling(best, "points", ending, f"{why}; {score}")
    level: Outcome = "stalemate" if ending == "stalemate" else "draw"
    return Ruling(None, level, ending, f"{why}; level on points")


def _by_objective(battle: Battle, objective: Objective, verdict: Verdict, ending: Ending) -> Ruling:
    sides, kind = battle.scenario.sides, type(objective)
    if not isinstance(verdict, Verdict) or verdict.winner not in (None, *sides):
        ruled = (
            f"for an {unknown('side', str(verdict.winner), sides)}"
            if isinstance(verdict, Verdict)
            else f"{quoted(verdict)}, which is no Verdict"
        )
        raise RubbishError(f"plugin {battle.scenario.author(kind)}'s {kind.__name__} ruled {ruled}")
    return Ruling(verdict.winner, "victory" if verdict.winner else "draw", ending, verdict.why)
