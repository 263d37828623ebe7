"""`balance`: the value of one key that makes the fight even."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from math import ceil, floor, isfinite, log10
from numbers import Real
from typing import Literal

from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError, ScenarioError
from tidewar.base.spelling import match, quoted, unknown
from tidewar.base.terminal import printable
from tidewar.scenario.scenario import Scenario
from tidewar.studies.axes import plain_number
from tidewar.studies.jobs import Job
from tidewar.studies.metadata import Metadata
from tidewar.studies.results import EVEN_WITHIN, Balance, Trial
from tidewar.studies.session import ScenarioSource, Session, as_scenario, count
from tidewar.studies.stats.intervals import Estimate
from tidewar.studies.stats.tally import Tally

FIRST_LOOK = 200
LOOKS = (1, 2, 4, 8, 16)
"""Multiples of the first look: a value is played for longer while it could be the even one."""
CONFIRMATIONS = (20, 80)
"""Decided battles on a fresh seed, in the same multiples. The second settles a near thing."""
SCAN = 8
FINEST = 1e-4
"""A real key is narrowed down to this share of its range, at most."""


def balance(
    scenario: ScenarioSource,
    key: str,
    low: float,
    high: float,
    battles: int = FIRST_LOOK,
    seed: int | None = None,
    *,
    side: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> Balance:
    """Search a numeric key from `low` to `high` for an even fight, and confirm it on a fresh seed.

    Even means that `side`, the first by default, wins an equal share of the decided battles, to
    within five points. `battles` is the first look at each value, and all later effort is in
    proportion to it. The other arguments are as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    low, high = _checked_span(key, low, high)
    chosen = next(iter(base.sides)) if side is None else match(side, base.sides)
    if chosen is None:
        raise InputError(unknown("side", str(side), base.sides))
    ends = [base.with_overrides({key: value}) for value in (low, high)]
    whole = _takes_whole_numbers(base, key, low, high)
    with session.open(ends, None):
        search = _Search(session, base, key, chosen, whole, battles, seed)
        search.explore(low, high)
        best = search.settle()
    verdict = search.verdict(best.share) if best else "unsure"
    span = f"{key}={Decimal(str(low)):f}..{Decimal(str(high)):f}"
    words = [span, "-n", str(battles), *(["--side", chosen] if side else [])]
    return Balance(
        title=base.name,
        command=base.command("balance", "--seed", str(seed), *words),
        seed=seed,
        key=key,
        low=low,
        high=high,
        side=chosen,
        target=search.target,
        verdict=verdict,
        value=best.value if best and verdict == "even" else None,
        failed=search.failed,
        best=best,
        trials=tuple(trial for _, trial in sorted(search.trials.items())),
    )


def _checked_span(key: str, low: float, high: float) -> tuple[float, float]:
    numbers = all(isinstance(end, Real) and isfinite(end) for end in (low, high))
    if not (numbers and low < high):
        span = f"{quoted(low)}..{quoted(high)}"
        raise InputError(f"{key} should run from a low number to a higher one, not {span}")
    return plain_number(low), plain_number(high)


def _takes_whole_numbers(scenario: Scenario, key: str, low: float, high: float) -> bool:
    """`1..6` does not say, so ask the scenario whether it takes a fraction."""
    if low % 1 or high % 1:
        return False
    try:
        scenario.with_overrides({key: low + 0.5})
    except ScenarioError:
        return True
    return False


@dataclass(slots=True)
class _Search:
    session: Session
    base: Scenario
    key: str
    side: str
    whole: bool
    battles: int
    seed: int
    failed: int = 0
    trials: dict[float, Trial] = field(default_factory=dict)

    @property
    def target(self) -> float:
        return 1 / len(self.base.sides)

    def verdict(self, share: Estimate) -> Literal["even", "uneven", "unsure"]:
        least, most = self.target - EVEN_WITHIN, self.target + EVEN_WITHIN
        if least <= share.low and share.high <= most:
            return "even"
        return "uneven" if share.high < least or share.low > most else "unsure"

    def explore(self, low: float, high: float) -> None:
        """Try the ends, and points between if they lean the same way. Then halve any crossing."""
        scan = [self._between(low, high, step / SCAN) for step in range(1, SCAN)]
        for value in (low, high, *scan):
            if self._try(value) or self._crossing():
                break
        while not self._found() and (ends := self._crossing()):
            middle = self._between(*ends, 0.5)
            if middle in self.trials or (
                not self.whole and ends[1] - ends[0] < FINEST * (high - low)
            ):
                break
            self._try(middle)

    def settle(self) -> Trial | None:
        """The closest value. It is uneven only once every value tried has been ruled out."""
        ruled_out = []
        for trial in sorted(self._informative(), key=self._distance):
            if self.verdict(trial.share) != "uneven":
                trial = self._confirm(trial)
                if self.verdict(trial.share) != "uneven":
                    return trial
            ruled_out.append(trial)
        return min(ruled_out, key=lambda each: abs(each.share.value - self.target), default=None)

    def _confirm(self, best: Trial) -> Trial:
        """The search picked this value for how its dice fell, so judge it on others."""
        for_each_decided = min(5, best.study.battles / best.study.decided)
        for step, multiple in enumerate(CONFIRMATIONS, 1):
            size = ceil(self.battles * multiple * for_each_decided)
            best = self._play("Confirming", best.value, (self.seed + step) % 2**63, [size])
            if self.verdict(best.share) != "unsure":
                break
        return best

    def _between(self, low: float, high: float, part: float) -> float:
        """A point of a span, with no more digits than it needs."""
        digits = 0 if self.whole else 1 - floor(log10((high - low) * min(part, 1 - part)))
        return plain_number(round(low + (high - low) * part, digits))

    def _try(self, value: float) -> bool:
        if value not in self.trials:
            sizes = [self.battles * multiple for multiple in LOOKS]
            self.trials[value] = self._play("Trying", value, self.seed, sizes)
        return self._found()

    def _informative(self) -> list[Trial]:
        return [trial for _, trial in sorted(self.trials.items()) if trial.study.decided]

    def _found(self) -> bool:
        return any(
            trial.share.covers(self.target) and self.verdict(trial.share) == "even"
            for trial in self._informative()
        )

    def _crossing(self) -> tuple[float, float] | None:
        """Two neighbouring values between which the advantage changes hands."""
        for one, other in pairwise(self._informative()):
            if (one.share.value < self.target) != (other.share.value < self.target):
                return one.value, other.value
        return None

    def _distance(self, trial: Trial) -> tuple[bool, float]:
        """Values that could be even come first, and then those most surely close."""
        furthest = max(self.target - trial.share.low, trial.share.high - self.target)
        return self.verdict(trial.share) == "uneven", furthest

    def _play(self, doing: str, value: float, seed: int, sizes: Iterable[int]) -> Trial:
        """Play up to each size in turn, until it is clear which way the fight leans."""
        scenario, bar = self.base.with_overrides({self.key: value}), self.session.bar
        job = Job((scenario,), seed)
        tally = Tally(Metadata.of(job))
        bar.set_description(printable(f"{doing} {self.key}={value}"), refresh=False)
        bar.reset()
        for size in sizes:
            bar.total = size
            for row in self.session.play(job, tally.battles, size):
                tally.add(row)
            share = tally.rate(self.side, of_decided=True)
            if not share.covers(self.target) or share.margin == 1:
                break
        self.failed += tally.failed
        return Trial(value, share, tally.study(scenario, self.session.seconds))
