"""A study's unit of work and its unit of result: a job, and one battle's row."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from math import isfinite
from typing import Any, NamedTuple

from tidewar.base.arguments import whole_number
from tidewar.base.errors import BattleError
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import Status
from tidewar.engine.ecs.types import Fate
from tidewar.engine.events.standard import Overruled
from tidewar.engine.result import Ending, Outcome, Result
from tidewar.records import json_data
from tidewar.scenario.scenario import Scenario
from tidewar.studies.stats.signs import SignWatcher, Undone

TURN_SECONDS = 20
TURN_SECONDS_VARIABLE = "TIDEWAR_TURN_SECONDS"


class Row(NamedTuple):
    """What a study keeps of one battle. A failed battle has an `error`, and no outcome.

    `strength` and `units`, each a status and the damage taken, are in the scenario's order.
    `members` has the fate of each named person, by unit, and `undone` what units never did.
    `overrulings` has the fields of each `Overruled` event, and is not stored. `ending` is empty
    in a study that was stored without it. `notes` are a `play_out`'s, and are not stored either.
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
    members: Mapping[str, Mapping[str, Fate]] = {}
    undone: Undone = {}
    overrulings: tuple[Mapping[str, Any], ...] = ()
    ending: str = ""
    notes: Any = None

    def differs_from(self, other: "Row") -> bool:
        """Whether two battles differ in anything that a result reports. A digest covers less."""
        asides = {name: getattr(other, name) for name in ("undone", "overrulings", "notes")}
        return self._replace(**asides) != other

    @property
    def mark(self) -> bytes:
        """The bytes that this battle adds to its study's digest."""
        return f"{self.digest};".encode()


def _turn_seconds() -> int:
    text = os.environ.get(TURN_SECONDS_VARIABLE, "").strip() or str(TURN_SECONDS)
    return whole_number(TURN_SECONDS_VARIABLE, int(text) if text.isdecimal() else text, 1)


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    """An endless run of battles: battle 0 of each scenario in turn, then battle 1, and so on.

    A battle that spends `turn_seconds` in one turn is stuck, and ends the study. With `own_seeds`,
    the scenarios share no dice: each plays on the seed after that of the one before.
    """

    scenarios: tuple[Scenario, ...]
    seed: int
    turn_seconds: int = field(default_factory=_turn_seconds, kw_only=True)
    own_seeds: bool = field(default=False, kw_only=True)

    def locate(self, place: int) -> tuple[Scenario, int]:
        """The scenario and the number of the battle at a place in the run."""
        battle, which = divmod(place, len(self.scenarios))
        return self.scenarios[which], battle

    def seed_at(self, place: int) -> int:
        return self.seed + place % len(self.scenarios) if self.own_seeds else self.seed

    def play(self, place: int) -> Row:
        """Play the battle at this place in the run."""
        scenario, number = self.locate(place)
        try:
            battle = Battle(scenario, self.seed_at(place), number)
            watcher = SignWatcher(scenario, battle)
            result, notes = self.play_out(battle)
            control.release(battle)
            return _row(result, watcher.undone(), battle.overrulings, notes)
        except BattleError as error:
            # A worker knows the files by other paths, so the study writes its own command.
            return Row(error=json_data.text(error.reason))

    def play_out(self, battle: Battle) -> tuple[Result, Any]:
        """Play a battle to its end. A subclass may return notes of it beside the result."""
        return battle.play(), None


def _row(result: Result, undone: Undone, overrulings: Sequence[Overruled], notes: Any) -> Row:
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
        {name: dict(unit.members) for name, unit in result.units.items() if unit.members},
        undone,
        tuple(map(asdict, overrulings)),
        result.ending,
        notes,
    )
