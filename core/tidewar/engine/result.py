"""How one battle ended."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from tidewar.engine.ecs.components import Status

Outcome = Literal["victory", "points", "draw", "stalemate", "turn_limit"]
Ending = Literal["fight", "objective", "stalemate", "turn_limit"]


@dataclass(slots=True)
class UnitResult:
    """One of the scenario's units at the end. `damage_taken` is in its own ruleset's measure."""

    side: str | None
    type: str
    status: Status
    x: float
    y: float
    heading: float
    damage_taken: int


@dataclass(slots=True)
class Result:
    """One battle's result.

    `ended_by` is what stopped play, which `outcome` alone does not say when points or an
    objective then picked a winner. `strength` is each side's remaining share, from 0 to 1.
    `statistics` holds the rulesets' tallies, by `PLUGIN.NAME` and label.
    """

    winner: str | None
    outcome: Outcome
    ended_by: Ending
    turns: int
    seed: int
    battle: int
    digest: str
    unit_turns: int
    strength: Mapping[str, float]
    units: Mapping[str, UnitResult]
    statistics: Mapping[str, Mapping[str, float]]

    def to_json(self) -> dict[str, Any]:
        """The result as `tidewar run --json` prints it."""
        return asdict(self)
