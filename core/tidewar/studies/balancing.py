"""`balance`: the value of one key that makes the fight even, or gives it other odds or a length."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from math import ceil, floor, isfinite, log10
from numbers import Real
from typing import Literal

from tidewar.base import limits
from tidewar.base.arguments import choose_seed
from tidewar.base.errors import InputError, ScenarioError
from tidewar.base.spelling import match, quoted, unknown
from tidewar.base.terminal import printable
from tidewar.scenario.scenario import Scenario
from tidewar.studies.axes import plain_number
from tidewar.studies.jobs import Job
from tidewar.studies.results import Aim, Balance, Trial
from tidewar.studies.session import ScenarioSource, Session, as_scenario, count, tally_for

FIRST_LOOK = 200
LOOKS = (1, 2, 4, 8, 16)
"""Multiples of the first look: a value is played for longer while it could be the even one."""
CONFIRMATIONS = (20, 80)
"""Decided battles on a fresh seed, in the same multiples. The second settles a near thing."""
SCAN = 8
CLIFF = 0.5
"""A leap of this much in a share, or of this part of the target length, is a cliff."""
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
    target: float | None = None,
    target_turns: float | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> Balance:
    """Search a numeric key from `low` to `high` for an even fight, and confirm it on a fresh seed.

    Even means that `side`, the first by default, wins an equal share of the decided battles, to
    within five points. `target` aims at another share, and `target_turns` at a mean length instead.
    `battles` is the first look at each value, and all later effort is in proportion to it. The
    other arguments are as for `simulate`.
    """
    base, session = as_scenario(scenario), Session(workers, cluster, progress)
    battles, seed = count("battles", battles), choose_seed(seed)
    low, high = _checked_span(key, low, high)
    chosen = next(iter(base.sides)) if side is None else match(side, base.sides)
    if chosen is None:
        raise InputError(unknown("side", str(side), base.sides))
    aim = _checked_aim(target, target_turns, len(base.sides))
    ends = [base.with_overrides({key: value}) for value in (low, high)]
    whole = _takes_whole_numbers(base, key, low, high)
    with session.open(ends, None):
        search = _Search(session, base, key, chosen, aim, whole, battles, seed)
        search.explore(low, high)
        best = search.settle()
    verdict = search.verdict(best) if best else "unsure"
    span = f"{key}={Decimal(str(low)):f}..{Decimal(str(high)):f}"
    words = [span, "-n", str(battles), *(["--side", chosen] if side else [])]
    words += ["--target", str(target)] if target else []
    words += ["--target-turns", str(target_turns)] if target_turns else []
    return Balance(
        title=base.name,
        command=base.command("balance", "--seed", str(seed), *words),
        seed=seed,
        key=key,
        low=low,
        high=high,
        side=chosen,
        target=aim.share,
        verdict=verdict,
        value=best.value if best and verdict == "even" else None,
        failed=search.failed,
        best=best,
        trials=tuple(trial for _, trial in sorted(search.trials.items())),
        target_turns=aim.turns,
        cliff=search.cliff() if verdict == "uneven" else None,
        inert=search.inert(),
    )


def _checked_aim(share: float | None, turns: float | None, sides: int) -> Aim:
    if share is not None and turns is not None:
        raise InputError(
            "give a target share or a target of turns, not both: one key meets one aim"
        )
    if share is not None and not (isinstance(share, Real) and 0 < share < 1):
        wanted = "above 0 and below 1, as in 0.85 for 85% of the decided battles"
        raise InputError(f"the target should be {wanted}, not {quoted(share)}")
    if turns is not None and not (isinstance(turns, Real) and 1 <= turns <= limits.TURNS):
        wanted = f"a number from 1 to {limits.TURNS:,}"
        raise InputError(f"the target of turns should be {wanted}, not {quoted(turns)}")
    return Aim(float(share or 1 / sides), None if turns is None else float(turns))


def _checked_span(key: str, low: float, high: float) -> tuple[float, float]:
    numbers = all(isinstance(end, Real) and isfinite(end) for end in (low, high))
    if not (numbers and low < high):
        span = f"{quoted(low)}..{quoted(high)}"
        raise InputError(f"{key} should run from a low number to a higher one, not {span}")
    return plain_number(low), plain_number(high)


def _takes_whole_numbers(scenario: Scenario, key: str, low: float, high: float) -> bool:
    """Whether the key refuses fractions. A range such as `1..6` does not say, so try one."""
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
    aim: Aim
    whole: bool
    battles: int
    seed: int
    failed: int = 0
    trials: dict[float, Trial] = field(default_factory=dict)

    def verdict(self, trial: Trial) -> Literal["even", "uneven", "unsure"]:
        (least, most), found = self.aim.band, self.aim.measure(trial)
        if least <= found.low and found.high <= most:
            return "even"
        return "uneven" if found.high < least or found.low > most else "unsure"

    def cliff(self) -> tuple[float, float] | None:
        """Two values with none between them, across which the result leaps past the target."""
        if ends := self._crossing():
            one, other = (self.aim.measure(self.trials[end]).value for end in ends)
            if not self.whole or abs(one - other) >= CLIFF * (self.aim.turns or 1):
                return ends
        return None

    def inert(self) -> bool:
        first, *rest = (
            (it.study.sides, it.study.lengths, it.study.units, it.study.statistics)
            for it in self.trials.values()
        )
        return any(it.study.completed for it in self.trials.values()) and all(
            it == first for it in rest
        )

    def explore(self, low: float, high: float) -> None:
        """Try the ends, and points between if they lean the same way. Then halve any crossing."""
        scan = [self._between(low, high, step / SCAN) for step in range(1, SCAN)]
        self._try(low)
        for value in (high, *scan):
            if self._try(value) or self._crossing():
                break
        while not self._found() and (ends := self._crossing()):
            if self._look_again(*ends):
                continue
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
            if self.verdict(trial) != "uneven":
                trial = self._confirm(trial)
                if self.verdict(trial) != "uneven":
                    return trial
            ruled_out.append(trial)
        return min(ruled_out, key=lambda each: abs(self._miss(each)), default=None)

    def _confirm(self, best: Trial) -> Trial:
        """Play the value again on fresh seeds, since the search may have picked it for its luck."""
        for_each_useful = min(5, best.study.battles / self.aim.sample(best.study))
        for step, multiple in enumerate(CONFIRMATIONS, 1):
            size = ceil(self.battles * multiple * for_each_useful)
            best = self._play("Confirming", best.value, (self.seed + step) % 2**63, [size])
            if self.verdict(best) != "unsure":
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

    def _look_again(self, *ends: float) -> bool:
        """A crossing may be only the luck of a short look. If so, play that end for longer."""
        short, long = sorted((self.trials[end] for end in ends), key=lambda it: it.study.battles)
        if short.study.battles == long.study.battles or self.verdict(short) == "uneven":
            return False
        self.trials[short.value] = self._play(
            "Trying", short.value, self.seed, [long.study.battles]
        )
        return True

    def _informative(self) -> list[Trial]:
        return [trial for _, trial in sorted(self.trials.items()) if self.aim.sample(trial.study)]

    def _found(self) -> bool:
        return any(
            self.aim.measure(trial).covers(self.aim.target) and self.verdict(trial) == "even"
            for trial in self._informative()
        )

    def _crossing(self) -> tuple[float, float] | None:
        """Two neighbouring values between which the advantage changes hands."""
        for one, other in pairwise(self._informative()):
            if (self._miss(one) < 0) != (self._miss(other) < 0):
                return one.value, other.value
        return None

    def _miss(self, trial: Trial) -> float:
        return self.aim.measure(trial).value - self.aim.target

    def _distance(self, trial: Trial) -> tuple[bool, float]:
        """A sort key: values that could be even come first, and then those most surely close."""
        found, target = self.aim.measure(trial), self.aim.target
        furthest = max(target - found.low, found.high - target)
        return self.verdict(trial) == "uneven", furthest

    def _play(self, doing: str, value: float, seed: int, sizes: Iterable[int]) -> Trial:
        """Play up to each size in turn, until it is clear which way the fight leans."""
        scenario, bar = self.base.with_overrides({self.key: value}), self.session.bar
        job = Job((scenario,), seed)
        tally = tally_for(job, SCAN)
        bar.set_description(printable(f"{doing} {self.key}={value}"), refresh=False)
        bar.reset()
        for size in sizes:
            bar.total = size
            for row in self.session.play(job, tally.battles, size):
                tally.add(row)
            study = tally.study(scenario, self.session.seconds)
            trial = Trial(value, study.sides[self.side].decided, study)
            if not (self.aim.sample(study) and self.aim.measure(trial).covers(self.aim.target)):
                break
        self.failed += tally.failed
        return trial
