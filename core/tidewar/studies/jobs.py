"""A study's unit of work and its unit of result: a job, and one battle's row."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from tidewar.base.errors import BattleError
from tidewar.engine.battle import run
from tidewar.engine.ecs.components import Status
from tidewar.engine.result import Ending, Outcome, Result
from tidewar.scenario.scenario import Scenario


class Row(NamedTuple):
    """What a study keeps of one battle. A failed battle has an `error`, and no outcome.

    `strength` and `units`, each a status and the damage taken, are in the scenario's order.
    """

    winner: str | None = None
    outcome: Outcome | None = None
    ended_by: Ending | None = None
    turns: int = 0
    unit_turns: int = 0
    digest: str = ""
    error: str | None = None
    strength: tuple[float, ...] = ()
    units: tuple[tuple[Status, float], ...] = ()
    statistics: Mapping[str, Mapping[str, float]] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    """An endless run of battles: battle 0 of each scenario in turn, then battle 1, and so on."""

    scenarios: tuple[Scenario, ...]
    seed: int

    def play(self, place: int) -> Row:
        """Play the battle at this place in the run."""
        battle, which = divmod(place, len(self.scenarios))
        try:
            return _row(run(self.scenarios[which], self.seed, battle))
        except BattleError as error:
            # A worker knows the files by other paths, so the study writes its own command.
            return Row(error=_storable(error.reason))
        except SystemExit as leaving:
            return Row(error=_storable(f"a plugin called exit({leaving.code!r})"))


def _row(result: Result) -> Row:
    statistics = {}
    for name, amounts in result.statistics.items():
        if not all(map(isfinite, amounts.values())):
            return Row(error=f"the statistic {name} is not a finite number")
        statistics[name] = {str(label): float(amount) for label, amount in amounts.items()}
    return Row(
        result.winner,
        result.outcome,
        result.ended_by,
        result.turns,
        result.unit_turns,
        result.digest,
        None,
        tuple(result.strength.values()),
        tuple([(unit.status, float(unit.damage_taken)) for unit in result.units.values()]),
        statistics,
    )


def _storable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
