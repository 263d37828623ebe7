"""A scenario whose battles all go on from one moment of another battle."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, cast

from tidewar.base.errors import InputError, Problem, ScenarioError
from tidewar.engine.battle import Battle
from tidewar.engine.history.history import Logged
from tidewar.engine.history.playback import Playback
from tidewar.engine.history.refitting import refit
from tidewar.records.answers import AnswerReader, history_of
from tidewar.records.format import Leg
from tidewar.records.in_force import as_played, document_of
from tidewar.scenario.scenario import Scenario, build

_LIMITS = ("turns", "stalemate_turns", "at_limit")


class _RefusedError(InputError):
    """A change cannot act on a position."""


@dataclass(frozen=True, repr=False, eq=False)
class Resumed(Scenario):
    """`legs` are the stretches of play that lead to the position, which is the start of `turn`."""

    legs: tuple[Leg, ...]

    @classmethod
    def after(cls, scenario: Scenario, legs: tuple[Leg, ...]) -> Scenario:
        """The scenario as it goes on from those legs, if there are any."""
        if not legs:
            return scenario
        return cls(**{it.name: getattr(scenario, it.name) for it in fields(Scenario)}, legs=legs)

    @property
    def turn(self) -> int:
        return self.legs[-1].until

    @cached_property
    def position(self) -> Battle:
        """The battle as played, with what its set-up copied from the rules brought up to date."""
        played, first = self._as_played, self.legs[0]
        then = _from_start(cast("Scenario", played.scenario))
        limited = replace(then, **{name: getattr(self, name) for name in _LIMITS})
        # A captain may be asked during set-up, and what it chose then stands.
        sides = {
            name: replace(it, captain=then.sides[name].captain) for name, it in self.sides.items()
        }
        captains = {name: getattr(then, name) for name in ("neutral_captain", "effort", "search")}
        now = replace(_from_start(self), sides=sides, **captains)
        with ExitStack() as stack:
            was, between, new = (
                stack.enter_context(Battle(it, first.seed, first.battle))
                for it in (then, limited, now)
            )
            played, _ = refit(played, was, between)  # The limits are never refused.
            position, faults = refit(played, between, new)
        if faults and _rules(self) != _rules(then):
            raise _RefusedError(f"cannot be changed from turn {self.turn} on: {faults[0]}")
        return position

    @cached_property
    def _as_played(self) -> Battle:
        leg = self.legs[-1]
        then = as_played(build(document_of(leg), self.origin), leg)
        journal = [Logged(it, None) for it in map(AnswerReader(then).read, leg.answers)]
        past = history_of(
            self.after(then, self.legs[:-1]), leg.seed, leg.battle, journal, leg.reseeds
        )
        with closing(Playback(past, rehearse=False)) as playback:
            playback.run()
        start = playback.history.checkpoint(leg.until)
        if start is None or start.length != len(journal):
            raise InputError(f"{self.origin.source}: play no longer reaches turn {leg.until}.")
        return start.battle

    def with_overrides(self, overrides: Mapping[str, Any]) -> Scenario:
        """Options, tables, captains and limits can change from here on. The pieces cannot."""
        try:
            return self._variant(overrides)
        except _RefusedError as error:
            problems = [it for key in overrides for it in self._refusal(key, overrides[key])]
            together = Problem(", ".join(overrides), str(error))
            raise ScenarioError(self.origin.source, problems or [together]) from None

    def _variant(self, overrides: Mapping[str, Any]) -> Scenario:
        variant = self.after(super().with_overrides(overrides), self.legs)
        if _pieces(variant) != _pieces(self):
            raise _RefusedError(
                "a position's sea, units, types, objectives and rulesets cannot be changed. "
                "Its options, tables, captains and limits can"
            )
        vars(variant)["_as_played"] = self._as_played
        _ = variant.position  # Refuse now, and not in the middle of a study.
        return variant

    def _refusal(self, key: str, value: Any) -> Iterator[Problem]:
        """Why one key is refused by itself, if it is."""
        try:
            with suppress(ScenarioError):
                self._variant({key: value})
        except _RefusedError as error:
            yield Problem(key, str(error))

    def command(self, command: str, *more: str) -> str:
        return super().command(command, "--turn", str(self.turn), *more)

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild, arguments = super().__reduce__()
        return _rebuild, (rebuild, arguments, self.name, self.legs)


def _rebuild(rebuild: Any, arguments: Any, name: str, legs: tuple[Leg, ...]) -> Scenario:
    return Resumed.after(replace(rebuild(*arguments), name=name), legs)


def _from_start(scenario: Scenario) -> Scenario:
    return Scenario(**{it.name: getattr(scenario, it.name) for it in fields(Scenario)})


def _rules(scenario: Scenario) -> object:
    return {key: it for key, it in scenario.document.items() if key not in _LIMITS}


def _pieces(scenario: Scenario) -> object:
    document = scenario.document
    sea = {key: it for key, it in document.get("sea", {}).items() if key != "captain"}
    fixed = [document.get(key) for key in ("types", "objectives", "rulesets")]
    fleets = {name: side.get("units") for name, side in document["sides"].items()}
    return sea, fixed, fleets, scenario.first_turn, [unit.arrives for unit in scenario.units]
