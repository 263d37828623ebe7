"""A scenario whose battles all go on from one moment of another battle."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from tidewar.base.errors import InputError
from tidewar.engine.battle import Battle
from tidewar.engine.history.history import Logged
from tidewar.engine.history.playback import Playback
from tidewar.records.answers import AnswerReader, history_of
from tidewar.records.format import Leg
from tidewar.scenario.scenario import Scenario, build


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
        leg = self.legs[-1]
        then = replace(build(leg.scenario, self.origin), shared_dice=leg.shared_dice)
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
        variant = super().with_overrides(overrides)
        if _pieces(variant) != _pieces(self):
            raise InputError(
                "a position's sea, units, types, objectives and rulesets cannot be changed. "
                "Its options, tables, captains and limits can."
            )
        return self.after(variant, self.legs)

    def command(self, command: str, *more: str) -> str:
        return super().command(command, "--turn", str(self.turn), *more)

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild, arguments = super().__reduce__()
        return _rebuild, (rebuild, arguments, self.name, self.legs)


def _rebuild(rebuild: Any, arguments: Any, name: str, legs: tuple[Leg, ...]) -> Scenario:
    return Resumed.after(replace(rebuild(*arguments), name=name), legs)


def _pieces(scenario: Scenario) -> object:
    fixed = [scenario.document.get(key) for key in ("sea", "types", "objectives", "rulesets")]
    return fixed, {name: side.get("units") for name, side in scenario.document["sides"].items()}
