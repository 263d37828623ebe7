"""The results of `balance` and `fleet`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from tidewar.studies.pricing.results import Fleet, fleet_list
from tidewar.studies.results import Study, StudyResult
from tidewar.studies.searching.aims import Aim, Measured
from tidewar.studies.stats.intervals import Estimate

KeyValue = int | float
"""A value of a numeric key. A whole one stays whole in JSON."""
Conflicts = tuple[tuple[Aim, ...], ...]


@dataclass(frozen=True, slots=True)
class Trial:
    """The `values` that `balance` tried by key, with how each of the `aims` read there.

    `value` is that of the only key, if there is one. `study` is the first scenario's, and `share`
    is the side's share of the decided battles in it. `studies` has every scenario's.
    """

    value: Any
    share: Estimate
    study: Study
    values: Mapping[str, Any]
    aims: tuple[Measured, ...]
    studies: Annotated[Mapping[str, Study], Field(exclude=True)]


@dataclass(frozen=True, slots=True)
class KeyEffect:
    """The model's `estimates` of an aim's measure at each of a key's `values`."""

    key: str
    aim: Aim
    values: tuple[Any, ...]
    estimates: tuple[Estimate, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Balance(StudyResult):
    """A search for the `values` of some keys at which every one of the `aims` is met.

    `best` is the trial that came closest, and `values` and `aims` are its own. The `verdict` is
    `even` if every aim was met on a fresh seed, `uneven` if one was surely missed, and otherwise
    `unsure`. `conflicts` are the smallest sets of aims that seem impossible to meet together.

    `was` has the values that each key had. `changes` are the overrides that give each scenario
    the answer. `toml` makes those that the scenarios share, and `own_toml` any scenario's others.
    `written` are the files that hold them.

    With one key, `key` is it, and `value` is its value if the verdict is `even`. One range, from
    `low` to `high`, with no aim but `side`'s `target` share or `target_turns`, is `halved`. Then
    `trials` is the whole search in order of value, and `best` is None if no battle was decided.
    `cliff` is two neighbouring values between which the result leaps, and `inert` means that no
    value changed any result. In any other search, `before` is the rules as they stand, `explored`
    the short runs that fed the model, and `trials` the runs on fresh seeds, best first. `effects`
    are what each key does by that model, with the others at their best.
    """

    key: str | None
    low: KeyValue | None
    high: KeyValue | None
    side: str
    target: float
    target_turns: float | None
    verdict: Literal["even", "uneven", "unsure"]
    value: Any
    values: Mapping[str, Any]
    was: Mapping[str, list[Any]]
    aims: tuple[Measured, ...]
    battles: int
    changes: Mapping[str, Mapping[str, Any]]
    toml: str
    own_toml: Mapping[str, str]
    best: Trial | None
    trials: tuple[Trial, ...]
    halved: bool = False
    cliff: tuple[KeyValue, KeyValue] | None = None
    inert: bool = False
    conflicts: Conflicts = ()
    before: Trial | None = None
    effects: Annotated[tuple[KeyEffect, ...], Field(exclude=True)] = field(
        default=(), compare=False
    )
    explored: Annotated[tuple[Trial, ...], Field(exclude=True)] = ()
    written: tuple[str, ...] = field(default=(), compare=False)

    @property
    def confirmations(self) -> list[Trial]:
        """The best value's trial on a fresh seed, if it had one that is not among the `trials`."""
        return [self.best] if self.best and self.best not in self.trials else []

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        before = [self.before] if self.before and self.before not in self.trials else []
        return [
            (
                {
                    **it.values,
                    **({"scenario": name} if len(it.studies) > 1 else {}),
                    "seed": s.seed,
                },
                s,
            )
            for it in (*self.trials, *self.confirmations, *before, *self.explored)
            for name, s in it.studies.items()
        ]

    def __repr__(self) -> str:
        return f"<Balance {self.title!r}: {self.verdict} at {dict(self.values)}>"


@dataclass(frozen=True, slots=True)
class FleetTrial:
    """A fleet that `fleet` played: a count of `units` by type, and the `total` of their values.

    `rate` is its wins in all battles, and `decided` in those that were won. `leading` means that
    it met all the `aims`, or if there are none, that it cannot be told from the strongest.
    """

    units: Fleet
    total: float
    rate: Estimate
    decided: Estimate
    battles: int
    aims: tuple[Measured, ...]
    leading: bool
    command: str
    study: Annotated[Study, Field(exclude=True)]


@dataclass(frozen=True, slots=True)
class Bargain:
    """A `type` that is too cheap: a `fleet` of mostly it does far better than any `rival` without.

    Both are places in the result's `fleets`, from 0.
    """

    type: str
    fleet: int
    rival: int


@dataclass(frozen=True, slots=True, repr=False)
class Fleets(StudyResult):
    """The best `fleets` for a `side` within a `budget`, best first, each played on a fresh seed.

    `types` has the value of each type or build on offer. `aims` are the first fleet's, `toml`
    gives the side that fleet, and `written` is the file that holds it. `conflicts` is as for a
    `Balance`, and `explored` are the short runs that fed the model.
    """

    side: str
    budget: float
    types: Mapping[str, float]
    battles: int
    fleets: tuple[FleetTrial, ...]
    aims: tuple[Measured, ...]
    too_cheap: tuple[Bargain, ...]
    conflicts: Conflicts
    toml: str
    explored: Annotated[tuple[FleetTrial, ...], Field(exclude=True)]
    written: tuple[str, ...] = field(default=(), compare=False)

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        trials = (*self.fleets, *self.explored)
        return [({"fleet": fleet_list(it.units), "seed": it.study.seed}, it.study) for it in trials]

    def __repr__(self) -> str:
        return f"<Fleets {self.title!r}: {fleet_list(self.fleets[0].units)} for {self.side}>"
