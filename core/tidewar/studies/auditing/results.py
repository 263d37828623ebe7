"""What an audit finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, InstanceOf

from tidewar.scenario.reading.overrides import format_value
from tidewar.studies.results import Study, StudyResult
from tidewar.studies.stats.differences import Change
from tidewar.studies.stats.intervals import Estimate

Finding = Literal["holds", "rests", "unsure"]
"""Whether the result holds under a change, rests on what was changed, or needs more battles."""


@dataclass(frozen=True, slots=True)
class Gain(Estimate):
    """A side's win rate under the admiral, less that under its own `captain`, on the same dice.

    `rates` are the two, over the `battles` in which nothing failed. `net` is the gain less the
    other sides' mean gain: what is left when everyone plays better.
    """

    captain: str
    battles: int
    rates: tuple[float, float]
    net: Estimate
    finding: Finding
    command: str
    study: Annotated[InstanceOf[Study], Field(exclude=True)] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Switch:
    """A reading, or a `house` rule, played at `value` where the scenario has `was`.

    By side, `rates` are the win rates before and after, and `difference` the change. `shift` is
    the change when battles with no winner are shared equally, and is what the `finding` goes by.
    `moved` is the largest change beyond chance in anything that a result reports.
    """

    key: str
    value: Any
    was: Any
    house: bool
    description: str
    battles: int
    rates: Mapping[str, tuple[float, float]]
    difference: Mapping[str, Estimate]
    shift: Mapping[str, Estimate]
    moved: Change | None
    finding: Finding
    command: str
    study: Annotated[InstanceOf[Study], Field(exclude=True)] = field(repr=False)

    @property
    def setting(self) -> str:
        """The change as `--set` takes it."""
        return f"{self.key}={format_value(self.value)}"

    @property
    def side(self) -> str:
        """The side that it moves most. Of two, that is the first."""
        return max(self.shift, key=lambda side: round(abs(self.shift[side].value), 9))


@dataclass(frozen=True, slots=True)
class Overruling:
    """A decision to which the admiral gave `orders`, where the tactician gives `usual`.

    `gain` is the admiral's own estimate, as a share of a win. `turned` says that the side won this
    battle, and did not under its own captain. `command` narrates the battle, which lasted `turns`.
    """

    side: str
    battle: int
    turn: int
    unit: str
    decision: str
    usual: tuple[str, ...]
    orders: tuple[str, ...]
    gain: float
    turned: bool
    winner: str | None
    turns: int
    command: str


@dataclass(frozen=True, slots=True)
class Audit(StudyResult):
    """A scenario's result, `base`, tried under the admiral and under other readings of its rules.

    `rules` are the switches that came into play, the largest first. `unused` are the others, and
    `skipped` those that the scenario does not allow, with the reason. A rule must move a side by
    `margin` to matter, and a captain by `captain_margin`. The intervals of `captains` are
    widened for their number, and those of `rules` are 95%. `meanings` says what each rule
    decides, by key.
    """

    verdict: Finding
    margin: float
    captain_margin: float
    effort: int
    captains: Mapping[str, Gain]
    rules: tuple[Switch, ...]
    unused: tuple[str, ...]
    skipped: Mapping[str, str]
    meanings: Mapping[str, str]
    overruled: tuple[Overruling, ...]
    base: Study

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        studies = [
            ("base", self.base),
            *((f"admiral for {side}", it.study) for side, it in self.captains.items()),
            *((it.setting, it.study) for it in self.rules),
        ]
        return [({"study": name}, study) for name, study in studies]

    def __repr__(self) -> str:
        return f"<Audit {self.title!r}: {self.verdict}>"
