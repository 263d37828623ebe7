"""Decides when a battle is over and who has won."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pydantic.alias_generators import to_snake

from tidewar.base.errors import RubbishError
from tidewar.base.spelling import quoted, unknown
from tidewar.engine.ecs.components import UNBEATEN
from tidewar.engine.ecs.types import BODIES
from tidewar.engine.ecs.units import Unit
from tidewar.engine.house.approaches import Approaches
from tidewar.engine.objectives import Objective, Verdict
from tidewar.engine.result import Ending, Outcome
from tidewar.engine.space.geometry import TOLERANCE

if TYPE_CHECKING:
    from tidewar.engine.battle import Battle
    from tidewar.engine.setup import Setup

LAST_SIDE, NO_SIDE = "last side left", "no side left"
AT_LIMIT = {"stalemate": "stalemate", "turn_limit": "turn limit"}


class Ruling(NamedTuple):
    """How a battle ended. The fields are as in `Result`, and `why` is for the narration."""

    winner: str | None
    outcome: Outcome
    ended_by: Ending
    why: str
    ending: str


class Referee:
    """Watches one battle for victory, stalemate and the turn limit."""

    __slots__ = ("_approaches", "_lows", "in_flight", "last_progress")

    def __init__(self) -> None:
        self._lows: dict[Unit, float] = {}
        self._approaches: Approaches | None = None
        self.last_progress = 0
        self.in_flight: list[Unit] | None = None
        """Once one side or none is left: the missiles that are still to be played out."""

    def weigh(self, unit: Unit, turn: int) -> None:
        """Count a new low in a unit's strength as progress. Losing what it repaired is none."""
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
        if self._stalled(battle, scenario.stalemate_turns):
            return _at_limit(
                battle, "stalemate", f"no progress in {scenario.stalemate_turns} turns"
            )
        return _at_limit(battle, "turn_limit", "the turn limit") if out_of_turns else None

    def _stalled(self, battle: Battle, limit: int) -> bool:
        """Whether `limit` turns have had no progress, and the later half of them no approach."""
        quiet, half = battle.turn - self.last_progress, limit // 2
        if not limit or quiet < half or not quiet:
            self._approaches = None  # So a lively battle pays for no measuring.
            return False
        self._approaches = self._approaches or Approaches()
        self._approaches.measure(battle)
        last = self._approaches.last_turn
        return quiet >= limit and (last is None or battle.turn - last >= limit - half)

    def _last_side(self, battle: Battle, standing: set[str], out_of_turns: bool) -> Ruling | None:
        if not standing:
            return Ruling(None, "draw", "fight", "no side has a unit left", NO_SIDE)
        if self.in_flight is None:
            objects = battle._state.table.objects.units
            self.in_flight = [unit for unit in objects if unit.kind == "ordnance" and unit.speed]
        if not out_of_turns and any(missile.on_table for missile in self.in_flight):
            return None
        return Ruling(
            standing.pop(), "victory", "fight", "the last side with units left", LAST_SIDE
        )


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


def endings(scenario: Setup) -> list[str]:
    """The names that `Result.ending` can have in a scenario: the objectives', then the core's."""
    named = [name for it in scenario.objectives for name in it.endings or [_default_ending(it)]]
    return list(dict.fromkeys([*named, LAST_SIDE, NO_SIDE, *AT_LIMIT.values()]))


def _default_ending(objective: Objective) -> str:
    return to_snake(type(objective).__name__).replace("_", " ")


def _at_limit(battle: Battle, ended_by: Ending, why: str) -> Ruling:
    scenario, ending = battle.scenario, AT_LIMIT[ended_by]
    for objective in scenario.objectives:
        if verdict := objective.at_limit(battle):
            return _by_objective(battle, objective, verdict, ended_by)
    undecided: Outcome = "stalemate" if ended_by == "stalemate" else "turn_limit"
    if scenario.at_limit != "points":
        return Ruling(None, undecided, ended_by, why, ending)
    shares = strengths(battle)
    second, best = sorted(shares, key=shares.__getitem__)[-2:]
    if shares[best] - shares[second] > TOLERANCE:
        score = f"{shares[best]:.0%} of its strength left against {shares[second]:.0%}"
        return Ruling(best, "points", ended_by, f"{why}; {score}", ending)
    level: Outcome = "stalemate" if ended_by == "stalemate" else "draw"
    return Ruling(None, level, ended_by, f"{why}; level on points", ending)


def _by_objective(
    battle: Battle, objective: Objective, verdict: Verdict, ended_by: Ending
) -> Ruling:
    sides, kind = battle.scenario.sides, type(objective)
    if not isinstance(verdict, Verdict):
        ruled = f"{quoted(verdict)}, which is no Verdict"
    elif verdict.winner not in (None, *sides):
        ruled = f"for an {unknown('side', str(verdict.winner), sides)}"
    elif verdict.ending not in ("", *objective.endings):
        ruled = f"the ending {quoted(verdict.ending)}. Add it to {kind.__name__}.endings"
    else:
        ending = verdict.ending or AT_LIMIT.get(ended_by) or _default_ending(objective)
        outcome: Outcome = "victory" if verdict.winner else "draw"
        return Ruling(verdict.winner, outcome, ended_by, verdict.why, ending)
    raise RubbishError(f"plugin {battle.scenario.author(kind)}'s {kind.__name__} ruled {ruled}")
