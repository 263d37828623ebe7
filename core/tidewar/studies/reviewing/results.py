"""The result of `review`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from tidewar.studies.results import Study, StudyResult
from tidewar.studies.stats.intervals import Estimate
from tidewar.studies.stats.summaries import Notable

OrderVerdict = Literal[
    "dominant", "compulsory", "matters", "replaceable", "unsure", "idle", "harmful",
    "overlooked", "untried",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class ReviewFinding:
    """One of a review's findings. Its `text` is the `claim`, and then the evidence.

    The `command` shows it, and so does the `battle`, if any.
    """

    kind: str
    claim: str
    text: str
    command: str
    battle: Notable | None = None


@dataclass(frozen=True, slots=True)
class OrderWorth(Estimate):
    """What losing an order costs a side's score, over so many `battles`.

    `key` names it in `tidewar.forbid`. It was `given` in that share of the battles as written.
    `insisted` is what the side gains by giving it whenever it can, if that was tried. `rivals`
    are the other choices in it, and the orders that the side turns to without it.
    """

    side: str
    order: str
    key: str
    verdict: OrderVerdict
    given: float
    battles: int
    insisted: Estimate | None
    rivals: tuple[str, ...]
    command: str


@dataclass(frozen=True, slots=True)
class Pace:
    """The mean number of `empty_turns` before the first blow, in the battles that had one.

    `settled` is, by turns played, how often the result stays the same on fresh dice from there.
    """

    empty_turns: float | None
    settled: Mapping[int, Estimate]


@dataclass(frozen=True, slots=True)
class Review(StudyResult):
    """What is wrong with a game, the worst first. Every interval allows for all the `checks`.

    A side's `scores` count a win as 1, and share out a battle that nobody won. `hits` has the mean
    a battle by weapon and victim. `unused` has the orders, rules and rows that never came up.
    `battles` counts all that were played, and `base` is the scenario as written.
    """

    findings: tuple[ReviewFinding, ...]
    scores: Mapping[str, Estimate]
    orders: tuple[OrderWorth, ...]
    pace: Pace
    hits: Mapping[str, Mapping[str, float]]
    unused: Mapping[str, tuple[str, ...]]
    checks: int
    battles: int
    base: Study
    variants: Annotated[Mapping[str, Study], Field(exclude=True)] = field(repr=False)

    def parts(self) -> list[tuple[Mapping[str, Any], Study]]:
        studies = {"as written": self.base, **self.variants}
        return [({"study": name}, study) for name, study in studies.items()]
