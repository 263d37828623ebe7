"""The answer that `price` gives, and its parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from tidewar.studies.results import EVEN_WITHIN, Study, StudyResult
from tidewar.studies.stats.intervals import Estimate

Fleet = Mapping[str, int]
"""How many units of each type."""


def fleet_list(fleet: Fleet) -> str:
    """`2 hunter + 1 scout`"""
    return " + ".join(f"{count} {name}" for name, count in fleet.items())


@dataclass(frozen=True, slots=True)
class Price:
    """A type's fair `value` with its 95% interval, and the value that it `was` given.

    If the battles set no lower limit, `low` is 0, and if no upper one, `high` is None. `value` is
    None if they point to no one figure, as when the type won every battle.
    """

    value: float | None
    low: float
    high: float | None
    was: float


@dataclass(frozen=True, slots=True)
class Matchup:
    """Two fleets, each played as both sides of the scenario.

    `share` is the first fleet's, of the decided battles. `expected` is the share that their
    `totals` foretold, which is a half if those are equal. `commands` play the battles again.
    """

    fleets: tuple[Fleet, Fleet]
    totals: tuple[float, float]
    expected: float
    completed: int
    wins: tuple[int, int]
    share: Estimate
    commands: tuple[str, ...]
    studies: Annotated[tuple[Study, ...], Field(exclude=True)]

    @property
    def decided(self) -> int:
        return sum(self.wins)

    @property
    def ways(self) -> list[tuple[tuple[Fleet, Fleet], Study]]:
        """Each study, after its fleets in the order of its sides."""
        return list(zip((self.fleets, self.fleets[::-1]), self.studies, strict=True))

    @property
    def favoured(self) -> int | None:
        """Which fleet, if either, surely does five points better than both even and its total."""
        if self.share.low > max(0.5, self.expected) + EVEN_WITHIN:
            return 0
        return 1 if self.share.high < min(0.5, self.expected) - EVEN_WITHIN else None


@dataclass(frozen=True, slots=True)
class Flaw:
    """A match-up that no price mends.

    `harmless`: the first of the `types` has no weapon that can hurt the second. `futile`: it has,
    but never did. `undecided`: most battles between the two have no winner. `cycle`: at equal
    totals each beats the next, and the last the first.
    """

    kind: Literal["harmless", "futile", "undecided", "cycle"]
    types: tuple[str, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Pricing(StudyResult):
    """Fair `prices` by type, with the value of the type `against` as the yardstick.

    They were fitted to the match-ups in `fitted`. A fleet with r times its rival's total has odds
    of r to the power `steepness`. `tests` are fresh match-ups of equal total at these prices.
    `distance` is how far their shares were from a half, on average, and `chance` how far they
    would be if the prices were perfect; both are None if no test was decided. `left_out` are the
    scenario's keys that held only for its own fleets. `never_ordered` are homebrew orders that no
    captain gave. The types that `never_fought` have no price, and none has if the yardstick is
    among them. `toml` sets the values in a scenario.
    """

    against: str
    battles: int
    prices: Mapping[str, Price]
    steepness: float
    distance: float | None
    chance: float | None
    flaws: tuple[Flaw, ...]
    never_fought: tuple[str, ...]
    never_ordered: tuple[str, ...]
    left_out: tuple[str, ...]
    toml: str
    tests: tuple[Matchup, ...]
    fitted: Annotated[tuple[Matchup, ...], Field(exclude=True)]

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        return [
            ({"stage": stage, "seed": study.seed, **_fleets_by_side(fleets, study)}, study)
            for stage, matchups in (("fit", self.fitted), ("test", self.tests))
            for it in matchups
            for fleets, study in it.ways
        ]

    def __repr__(self) -> str:
        values = ", ".join(f"{name} {it.value}" for name, it in self.prices.items())
        return f"<Pricing {self.title!r}: {self.battles:,} battles, {values}>"


def _fleets_by_side(fleets: tuple[Fleet, Fleet], study: Study) -> dict[str, str]:
    return {f"fleet.{side}": fleet_list(it) for side, it in zip(study.sides, fleets, strict=True)}
