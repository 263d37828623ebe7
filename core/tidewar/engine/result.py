"""How one battle ended."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from tidewar.engine.ecs.components import Status
from tidewar.engine.ecs.types import Fate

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
    members: Mapping[str, Fate] = field(default_factory=dict)
    """The named people who set out aboard."""


@dataclass(slots=True)
class Result:
    """One battle's result.

    `ended_by` is what stopped play, which `outcome` alone does not say when points or an
    objective then picked a winner. `strength` is each side's remaining share, from 0 to 1.
    `statistics` holds the rulesets' tallies, by `PLUGIN.NAME` and label. `ending` names the way
    in which it ended, in players' words: "last side left", "turn limit" or an objective's own.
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
    ending: str

    def to_json(self) -> dict[str, Any]:
        """The result as `tidewar run --json` prints it. `members` is there if any are named."""
        data = asdict(self)
        for unit in data["units"].values():
            if not unit["members"]:
                del unit["members"]
        return data
