"""The figures that a search can aim at, by their paths in `sim --json`, read from each battle."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import NamedTuple, get_args

from tidewar.base.errors import InputError
from tidewar.base.spelling import fold, match, quoted, unknown
from tidewar.engine import control
from tidewar.engine.battle import Battle
from tidewar.engine.ecs.components import UNBEATEN, Status
from tidewar.engine.referee import endings
from tidewar.engine.result import Ending, Outcome
from tidewar.scenario.scenario import Scenario
from tidewar.studies.jobs import Row
from tidewar.studies.stats.intervals import Estimate, Z, wilson
from tidewar.studies.stats.summaries import FATES

FORMS = (
    "sides.SIDE.rate, .decided or .loses_anyone; mean_turns; endings.NAME; outcomes.NAME; "
    "ended_by.NAME; units.UNIT.survived, .damage_taken, .fates.STATUS or .members.PERSON.FATE; "
    "statistics.NAME.means.LABEL"
)


class Measure(NamedTuple):
    """A share of battles, or else a mean. `read` gives None for a battle that does not count."""

    path: str
    read: Callable[[Row], float | None]
    is_share: bool = True


@dataclass(slots=True)
class Sample:
    """A measure's running totals."""

    is_share: bool
    size: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float | None) -> None:
        if value is not None:
            self.size += 1
            self.total += value
            self.squares += value * value

    @property
    def scatter(self) -> float:
        """The sum of squared distances from the mean."""
        return max(0.0, self.squares - self.total**2 / (self.size or 1))

    @property
    def estimate(self) -> Estimate:
        if self.is_share:
            return wilson(self.total, self.size)
        size = self.size or 1
        # One more value, a whole step off, keeps a width when all are alike.
        mean, arm = self.total / size, Z * sqrt((1 + self.scatter) / size / max(1, size - 1))
        return Estimate(mean, mean - arm, mean + arm)


def find_measure(scenario: Scenario, path: str) -> Measure:
    """The measure at a path as a user typed it. It may end in `.value`."""
    exact, path = path, path.strip().replace('"', "").removesuffix(".value")
    for name in scenario.rulebook.statistics:
        if fold(path).startswith(fold(stem := f"statistics.{name}.means.")):
            label = path.split(".", stem.count("."))[-1]
            return Measure(stem + label, partial(_amount, name, fold(label)), is_share=False)
    spelt = path.replace(".statuses.", ".fates.").replace(".member_estimates.", ".members.")
    people = _people(scenario) if re.search(r"\.members\.|\.loses", fold(spelt)) else {}
    known = {it.path: it for it in _measures(scenario, people)}
    if found := exact if exact in known else match(spelt, known):
        return known[found]
    if path.startswith("statistics."):
        stems = [f"statistics.{name}.means.LABEL" for name in scenario.rulebook.statistics]
        raise InputError(unknown("measure", path, stems))
    if match(path, [f"sides.{side}.loses_anyone" for side in scenario.sides]):
        raise InputError(f"{quoted(path)} cannot be measured, since that side has no named people")
    alike = [it for it in known if it.startswith(f"{path.partition('.')[0]}.")]
    raise InputError(f"{unknown('measure', path, alike or known)}\nThe measures are: {FORMS}")


def _measures(scenario: Scenario, people: Mapping[str, list[str]]) -> Iterator[Measure]:
    yield Measure("mean_turns", lambda row: row.turns, is_share=False)
    for side in scenario.sides:
        yield Measure(f"sides.{side}.rate", partial(_has, "winner", side))
        yield Measure(f"sides.{side}.decided", partial(_decided, side))
        if manned := [it.name for it in scenario.units if it.side == side and it.name in people]:
            yield Measure(f"sides.{side}.loses_anyone", partial(_anyone_dead, manned))
    for stem, field, names in (
        ("endings", "ending", endings(scenario)),
        ("outcomes", "outcome", get_args(Outcome)),
        ("ended_by", "ended_by", get_args(Ending)),
    ):
        yield from (Measure(f"{stem}.{name}", partial(_has, field, name)) for name in names)
    for place, unit in enumerate(scenario.units):
        stem = f"units.{unit.name}"
        yield Measure(f"{stem}.survived", partial(_ends_as, place, UNBEATEN))
        yield Measure(f"{stem}.damage_taken", partial(_damage, place), is_share=False)
        for status in get_args(Status):
            yield Measure(f"{stem}.fates.{status}", partial(_ends_as, place, [status]))
        for person in people.get(unit.name, ()):
            for fate in FATES:
                met = partial(_meets_fate, unit.name, person, fate)
                yield Measure(f"{stem}.members.{person}.{fate}", met)


def _people(scenario: Scenario) -> dict[str, list[str]]:
    """The named people aboard each unit. Only a battle that has been set up knows them."""
    with Battle(scenario, 0) as battle:
        units = control.every_unit(battle).values()
        return {it.name: names for it in units if (names := list(it.type.members(it)))}


def _has(field: str, value: str, row: Row) -> bool:
    return bool(getattr(row, field) == value)


def _decided(side: str, row: Row) -> bool | None:
    return None if row.winner is None else row.winner == side


def _anyone_dead(units: list[str], row: Row) -> bool:
    return any("dead" in row.members.get(unit, {}).values() for unit in units)


def _ends_as(place: int, statuses: Container[str], row: Row) -> bool:
    return row.units[place][0] in statuses


def _damage(place: int, row: Row) -> float:
    return row.units[place][1]


def _meets_fate(unit: str, person: str, fate: str, row: Row) -> bool:
    return row.members.get(unit, {}).get(person) == fate


def _amount(name: str, label: str, row: Row) -> float:
    return sum(it for key, it in row.statistics.get(name, {}).items() if fold(key) == label)
