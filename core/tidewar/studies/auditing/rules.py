"""The audit of the rules: each reading and house rule, switched to each of its other values."""

from collections.abc import Iterator
from typing import Any

from tidewar.base.errors import ScenarioError
from tidewar.scenario.reading.overrides import as_data, format_setting
from tidewar.scenario.scenario import Scenario
from tidewar.studies.auditing import evidence
from tidewar.studies.auditing.results import Finding, Switch
from tidewar.studies.jobs import Row
from tidewar.studies.session import Session
from tidewar.studies.stats.differences import Differences
from tidewar.studies.stats.intervals import Estimate, Z
from tidewar.studies.variants import Variant, play_together, stages

FIRST_LOOK, FEWEST = 60, 100
"""The battles after which a switch may be dropped as unused, and that any other must have."""
PRECISE = 0.55
"""A finding needs no more battles once its interval is within this many margins either way."""


class _Switched(Variant):
    """The scenario with one rule switched. It is `used` once any battle differs from the base."""

    def __init__(self, base: Variant, key: str, value: Any, shared_by: int) -> None:
        super().__init__(base.scenario, {key: value}, base.seed, shared_by)
        self.differences = Differences(base.tally.meta, self.tally.meta)
        self.key, self.value, self.pairs, self.used = key, value, self.differences.winners, False

    def compare(self, usual: Row, row: Row) -> None:
        self.used |= row.differs_from(usual)
        self.differences.add(usual, row)


class RuleAudit:
    """Plays the scenario as written, and each switch until it is surely in or out of the margin."""

    def __init__(self, scenario: Scenario, seed: int, margin: float) -> None:
        alternatives, self._sides = list(_alternatives(scenario)), list(scenario.sides)
        shared_by = 1 + len(alternatives) + len(self._sides)
        self.base = Variant(scenario, {}, seed, shared_by)
        self.skipped: dict[str, str] = {}
        self._margin, self._trials = margin, list[_Switched]()
        for key, value in alternatives:
            try:
                self._trials.append(_Switched(self.base, key, value, shared_by))
            except ScenarioError as error:
                self.skipped[format_setting(key, value)] = str(error.problems[0])

    def play(self, session: Session, battles: int) -> None:
        going, bar = self._trials, session.bar
        bar.set_description_str("Rules")
        for until in stages(battles, FIRST_LOOK):
            bar.total = bar.n + (1 + len(going)) * (battles - self.base.tally.battles)
            for _, (usual, *rows) in play_together(session, [self.base, *going], until):
                for trial, row in zip(going, rows, strict=True):
                    trial.compare(usual, row)
            going = [it for it in going if it.pairs and not self._is_settled(it)]

    def findings(self) -> list[Finding]:
        """The finding for every switch, used or not. After few battles, even those are unsure."""
        return [self._finding(it) for it in self._trials]

    def unused(self) -> tuple[str, ...]:
        return tuple(format_setting(it.key, it.value) for it in self._trials if not it.used)

    def switches(self) -> tuple[Switch, ...]:
        def rank(it: Switch) -> tuple[int, float]:
            return ("rests", "unsure", "holds").index(it.finding), -abs(it.shift[it.side].value)

        return tuple(sorted((self._switch(it) for it in self._trials if it.used), key=rank))

    def _finding(self, trial: _Switched) -> Finding:
        # What one of two sides gains the other loses, so that is one comparison.
        each = 1 if len(self._sides) == 2 else len(self._sides)
        z = evidence.allowing_for(each * sum(it.used for it in self._trials))
        return evidence.judge_rule(self._shifts(trial), self._shifts(trial, z), self._margin)

    def _shifts(self, trial: _Switched, z: float = Z) -> dict[str, Estimate]:
        return evidence.shifts(trial.pairs, self._sides, z)

    def _is_settled(self, trial: _Switched) -> bool:
        if trial.used and trial.tally.battles < FEWEST:
            return False
        shifts, finding = self._shifts(trial).values(), self._finding(trial)
        beyond = any(max(it.low, -it.high) >= self._margin for it in shifts)
        precise = all(it.high - it.value <= PRECISE * self._margin for it in shifts)
        return finding == "holds" or (finding == "rests" and (beyond or precise))

    def _switch(self, trial: _Switched) -> Switch:
        scenario, pairs = self.base.scenario, trial.pairs
        reading = scenario.rulebook.readings[trial.key]
        return Switch(
            key=trial.key,
            value=trial.value,
            was=as_data(getattr(_options(scenario, trial.key), reading.option)),
            house=reading.house,
            description=meaning(scenario, trial.key),
            battles=pairs.total(),
            rates={side: evidence.rates(pairs, side) for side in self._sides},
            difference={side: pairs.difference(side, Z) for side in self._sides},
            shift=self._shifts(trial),
            moved=next((it for it in trial.differences.changes() if it.sure), None),
            finding=self._finding(trial),
            command=trial.command(),
            study=trial.study(),
        )


def meaning(scenario: Scenario, key: str) -> str:
    """What a reading or house rule decides, in its plugin's words."""
    option = scenario.rulebook.readings[key].option
    return type(_options(scenario, key)).model_fields[option].description or ""


def _alternatives(scenario: Scenario) -> Iterator[tuple[str, Any]]:
    for key, reading in scenario.rulebook.readings.items():
        in_force = getattr(_options(scenario, key), reading.option)
        yield from ((key, as_data(value)) for value in reading.alternatives if value != in_force)


def _options(scenario: Scenario, key: str) -> Any:
    return scenario.rules.options(scenario.rulebook.options[key.rpartition(".")[0]])
