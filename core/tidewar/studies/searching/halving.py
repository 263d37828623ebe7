"""The search of one range for one target, by halving. It can close in on a cliff."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil, floor, log10

from tidewar.base.arguments import seed_after
from tidewar.studies.axes import Span, plain_number
from tidewar.studies.searching.aims import Measured
from tidewar.studies.searching.candidates import Candidate, CandidatePlayer
from tidewar.studies.searching.keys import Key

LOOKS = (1, 2, 4, 8, 16)
"""Multiples of the first look: a value is played for longer while it could be the even one."""
CONFIRMATIONS = (20, 80)
"""Decided battles on a fresh seed, in the same multiples. The second settles a near thing."""
SCAN = 8
CLIFF = 0.5
"""A leap of this much in a share, or of this part of the target length, is a cliff."""
FINEST = 1e-4
"""A real key is narrowed down to this share of its range, at most."""


class Halving:
    """`trials` has the run of each value tried. They share their dice."""

    def __init__(
        self, player: CandidatePlayer, key: Key, target: float, battles: int, seed: int
    ) -> None:
        self._player, self._key, self._target = player, key, target
        self._battles, self._seed = battles, seed
        self.trials: dict[float, Candidate] = {}

    def explore(self, span: Span) -> None:
        """Try the ends, and points between if they lean the same way. Then halve any crossing."""
        low, high = span
        scan = [self._between(low, high, step / SCAN) for step in range(1, SCAN)]
        self._try(low)
        for value in (high, *scan):
            if self._try(value) or self._crossing():
                break
        while not self._found() and (ends := self._crossing()):
            if self._look_again(*ends):
                continue
            middle = self._between(*ends, 0.5)
            narrow = not self._key.whole and ends[1] - ends[0] < FINEST * (high - low)
            if middle in self.trials or narrow:
                break
            self._try(middle)

    def settle(self) -> tuple[float, Candidate] | None:
        """The closest value. It is uneven only once every value tried has been ruled out."""
        ruled_out = []
        for value, _ in sorted(self._measured().items(), key=lambda it: self._distance(it[1])):
            trial = self.trials[value]
            if not trial.missed and not (trial := self._confirm(value)).missed:
                return value, trial
            ruled_out.append((value, trial))
        return min(
            ruled_out, key=lambda it: abs(it[1].measured[0].value - self._target), default=None
        )

    def cliff(self) -> tuple[float, float] | None:
        """Two values with none between them, across which the result leaps past the target."""
        if ends := self._crossing():
            one, other = (self._measured()[end] for end in ends)
            leap = CLIFF * (1 if one.is_share else self._target)
            if not self._key.whole or abs(one.value - other.value) >= leap:
                return ends
        return None

    def _confirm(self, value: float) -> Candidate:
        """Play the value again on fresh seeds, since the search may have picked it for its luck."""
        for_each_useful = min(5, self.trials[value].battles / self._measured()[value].battles)
        for step, multiple in enumerate(CONFIRMATIONS, 1):
            trial = self._candidate(value, seed_after(self._seed, step))
            self._play(
                "Confirming", value, trial, [ceil(self._battles * multiple * for_each_useful)]
            )
            if trial.met or trial.missed:
                break
        return trial

    def _between(self, low: float, high: float, part: float) -> float:
        """A point of a span, with no more digits than it needs."""
        digits = 0 if self._key.whole else 1 - floor(log10((high - low) * min(part, 1 - part)))
        return plain_number(round(low + (high - low) * part, digits))

    def _try(self, value: float) -> bool:
        if value not in self.trials:
            self.trials[value] = trial = self._candidate(value, self._seed)
            self._play("Trying", value, trial, [self._battles * multiple for multiple in LOOKS])
        return self._found()

    def _look_again(self, *ends: float) -> bool:
        """A crossing may be only the luck of a short look. If so, play that end for longer."""
        short, long = sorted(ends, key=lambda end: self.trials[end].battles)
        trial, size = self.trials[short], self.trials[long].battles
        if trial.battles == size or trial.missed:
            return False
        self._play("Trying", short, trial, [size])
        return True

    def _measured(self) -> dict[float, Measured]:
        """What was found at each value that has a figure, in order of value."""
        each = ((value, self.trials[value].measured[0]) for value in sorted(self.trials))
        return {value: found for value, found in each if found.battles}

    def _found(self) -> bool:
        return any(
            it.band[0] <= it.low <= self._target <= it.high <= it.band[1]
            for it in self._measured().values()
        )

    def _crossing(self) -> tuple[float, float] | None:
        """Two neighbouring values between which the advantage changes hands."""
        for (here, one), (there, other) in pairwise(self._measured().items()):
            if (one.value < self._target) != (other.value < self._target):
                return here, there
        return None

    def _distance(self, found: Measured) -> tuple[bool, float]:
        """A sort key: values that could be even come first, and then those most surely close."""
        return found.missed, max(self._target - found.low, found.high - self._target)

    def _candidate(self, value: float, seed: int) -> Candidate:
        changes = {name: {self._key.path: value} for name in self._key.scenarios}
        return self._player.candidate(changes, seed, fresh=seed != self._seed)

    def _play(self, doing: str, value: float, trial: Candidate, sizes: Iterable[int]) -> None:
        """Play up to each size in turn, until it is clear which way the fight leans."""
        for size in sizes:
            self._player.play(f"{doing} {self._key.path}={value}", [*trial], size)
            (found,) = trial.measured
            if not (found.battles and found.low <= self._target <= found.high):
                break
