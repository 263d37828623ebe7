"""The search: spread battles over many candidates, fit a model, draw in, and confirm."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import log, sqrt
from typing import Protocol

import numpy as np

from tidewar.base.arguments import seed_after
from tidewar.base.errors import InputError
from tidewar.studies.searching.aims import Aim, Measured
from tidewar.studies.searching.candidates import Candidate, CandidatePlayer, Changes
from tidewar.studies.searching.model import Array, Model
from tidewar.studies.stats.intervals import Estimate

Coordinates = tuple[int, ...]
"""A point in a space, which stands for one candidate."""

# Numbers of battles are for each scenario, and in multiples of the user's `-n`.
SPREAD, SPREAD_OVER = 4, 48
"""The battles of the first round, and the most candidates that share them."""
ROUND, ROUND_OVER, ROUNDS = 1, 10, 6
"""The same for each later round, and how many of those come before anything is confirmed."""
LOOKS = (1, 5, 10, 20)
"""The lengths at which a run on a fresh seed is judged."""
LIMIT = 30
"""All the battles of a search. One scenario gets as many as two would."""
POOL = 250
"""The model weighs this many random candidates in a round, and as many near the best."""
HOPELESS = log(0.02)
"""The search gives up when its best candidate has less than this chance of being confirmed."""
LOST = 3
"""Once an aim's chance is below e to the minus this, missing it further matters ever less."""


class Space(Protocol):
    """The candidates to search among. The `landmarks` are legal, and are tried first."""

    landmarks: list[Coordinates]

    def draw(self, random: np.random.Generator, near: Coordinates | None) -> Coordinates:
        """A random point, anywhere or near another."""

    def changes(self, point: Coordinates) -> Changes: ...

    def features(self, point: Coordinates, scenario: str) -> list[float]:
        """What a scenario's results may depend on, as numbers from 0 to 1."""

    def cost(self, point: Coordinates) -> float:
        """How much to hold against a point, as a log of the chance that it meets the aims."""


class ModelSearch:
    """`explored` are the short runs that fed the model, and `confirmed` those on fresh seeds."""

    def __init__(self, player: CandidatePlayer, space: Space, battles: int, seed: int) -> None:
        self.player, self.space, self.battles, self._seed = player, space, battles, seed
        self.explored: list[tuple[Coordinates, Candidate]] = []
        self.confirmed: dict[Coordinates, Candidate] = {}
        self._random = np.random.default_rng(seed)
        self._illegal: set[Coordinates] = set()
        self._limit = LIMIT * battles * max(2, len(player.scenarios))
        self._pool: list[Coordinates] = []
        self._forecasts: dict[Aim, tuple[Model, Array, Array]] = {}
        usual = SPREAD + ROUND * ROUNDS + LOOKS[-2]
        player.planned = usual * battles * len(player.scenarios)

    def explore(self) -> None:
        """The first round, and the usual number of later ones."""
        drawn = [self.space.draw(self._random, None) for _ in range(POOL)]
        points = dict.fromkeys([*self.space.landmarks, *drawn])
        self._play(points, SPREAD, max(SPREAD_OVER, len(self.space.landmarks)))
        for _ in range(ROUNDS):
            self._draw_in()

    def meet_aims(self, wanted: int = 1) -> list[Coordinates]:
        """Confirm the likeliest points until `wanted` of them meet every aim. Best first."""
        self.explore()
        tried = 0
        while sum(it.met for it in self.confirmed.values()) < wanted and self._left(self.battles):
            worths = self._worths()
            open_ = [it for it in self._ranked(worths) if not self._settled(it)]
            hopeless = not open_ or worths[self._pool.index(open_[0])] < HOPELESS
            if hopeless:  # Doubt then counts for nothing, so that the closest is the one shown.
                open_ = [it for it in self.ranked(sure=True) if not self._settled(it)]
            if not open_ or (hopeless and tried >= max(2, wanted)):
                break
            if candidate := self.fresh(open_[0]):
                tried += 1
                if not self.confirm(candidate) and self._left(LOOKS[1] * self.battles):
                    self._draw_in()
                else:
                    self._refit()
        # One that was dropped at its first look has too few battles to show which aims it misses.
        while not (best := self.confirmed[self._closest()[0]]).met:
            played = best.battles
            self.confirm(best, LOOKS[1:2])
            if best.battles == played:
                break
            self._refit()
        return self._closest()

    def fresh(self, point: Coordinates, seed: int | None = None) -> Candidate | None:
        """A point's run on a fresh seed, begun if need be. None if the point is not legal."""
        if point not in self.confirmed:
            seed = seed_after(self._seed, 1 + len(self.confirmed)) if seed is None else seed
            if candidate := self._candidate(point, seed, fresh=True):
                self.confirmed[point] = candidate
        return self.confirmed.get(point)

    def confirm(self, candidate: Candidate, looks: Iterable[int] = LOOKS) -> bool:
        """Play on until every aim is met, or that looks unlikely. Returns whether they are."""
        for size in (look * self.battles for look in looks):
            runs = [run for run in candidate if not all(it.met for it in run.measured(fresh=True))]
            size = min(size, candidate.battles + (self._limit - self.player.played) // len(runs))
            if size > candidate.battles:
                self.player.play("Confirming", runs, size)
                part = size / (LOOKS[-1] * self.battles)
                if candidate.met or not all(_promising(it, part) for it in candidate.measured):
                    break
        return candidate.met

    def ranked(self, *, sure: bool = False) -> list[Coordinates]:
        """The pool, best first. If `sure`, the model is taken at its word."""
        return self._ranked(self._worths(sure=sure))

    def forecast(self, aim: Aim, points: Iterable[Coordinates]) -> tuple[Estimate, ...]:
        model, _, _ = self._forecasts[aim]
        return model.estimates(np.array([self.space.features(it, aim.scenario) for it in points]))

    def conflicts(self) -> Iterator[tuple[Aim, ...]]:
        """The smallest sets of aims that, by the model, no candidate meets together."""
        inside = {aim: model.could_meet(*rest) for aim, (model, *rest) in self._forecasts.items()}
        found: list[set[Aim]] = []
        for size in range(1, len(inside) + 1):
            for aims in combinations(inside, size):
                known = any(it <= set(aims) for it in found)
                if not known and not np.all([inside[aim] for aim in aims], axis=0).any():
                    found.append(set(aims))
                    yield aims

    def _closest(self) -> list[Coordinates]:
        order = [it for it in self.ranked(sure=True) if it in self.confirmed]
        return sorted(order, key=lambda it: (not self.confirmed[it].met, self.confirmed[it].missed))

    def _left(self, battles: int) -> bool:
        return self.player.played + battles * len(self.player.scenarios) <= self._limit

    def _settled(self, point: Coordinates) -> bool:
        it = self.confirmed.get(point)
        return it is not None and (it.met or it.missed or it.battles >= LOOKS[-1] * self.battles)

    def _worths(self, *, sure: bool = False) -> Array:
        battles = LOOKS[-2] * self.battles
        each = [
            model.worth(mean, 0 if sure else np.diag(covariance), battles)
            for model, mean, covariance in self._forecasts.values()
        ]
        if sure:  # An aim that is far out of reach should not cost those that can be met.
            each = [-LOST * np.log1p(-it / LOST) for it in each]
        return np.asarray(np.sum(each, axis=0))

    def _ranked(self, worths: Array) -> list[Coordinates]:
        order = np.argsort(self._costs - worths, kind="stable")
        return [point for place in order if (point := self._pool[place]) not in self._illegal]

    def _draw_in(self) -> None:
        """A round of Thompson sampling: play the best point of each of some draws of the model."""
        worths = np.zeros((ROUND_OVER, len(self._pool)))
        for model, mean, covariance in self._forecasts.values():
            draws = mean + self._random.normal(size=worths.shape) @ np.linalg.cholesky(covariance).T
            worths += model.worth(draws, 0, LOOKS[-2] * self.battles)
        best = (next(filter(self._is_legal, self._ranked(each))) for each in worths)
        self._play(dict.fromkeys(best), ROUND, ROUND_OVER)

    def _is_legal(self, point: Coordinates) -> bool:
        return self._candidate(point, 0) is not None

    def _candidate(self, point: Coordinates, seed: int, *, fresh: bool = False) -> Candidate | None:
        try:
            changes = self.space.changes(point)
            return self.player.candidate(changes, seed, fresh=fresh, own_seeds=not fresh)
        except InputError:  # Values that are each legal may not be so together.
            self._illegal.add(point)
            return None

    def _play(self, points: Iterable[Coordinates], multiple: int, most: int) -> None:
        """Share a round among the first legal points. No two runs have the same dice."""
        battles, seed = multiple * self.battles, int(self._random.integers(10**9))
        entered: list[tuple[Coordinates, Candidate]] = []
        for point in points:
            own_seed = seed + len(entered) * len(self.player.scenarios)
            if candidate := self._candidate(point, own_seed):
                entered.append((point, candidate))
            if len(entered) == min(most, battles):
                break
        runs = [run for _, candidate in entered for run in candidate]
        self.player.play("Searching", runs, battles // len(entered))
        self.explored += entered
        self._refit()

    def _refit(self) -> None:
        """Draw a new pool, and forecast every aim over it from all the battles so far."""
        seen = [*self.explored, *self.confirmed.items()]
        best = self.ranked()[:10] if self._pool else [point for point, _ in seen]
        near = [best[place % len(best)] for place in range(POOL)]
        drawn = [self.space.draw(self._random, it) for it in (*near, *[None] * POOL)]
        points = dict.fromkeys([*(point for point, _ in seen), *best, *drawn])
        self._pool = [point for point in points if point not in self._illegal]
        self._costs = np.array([self.space.cost(point) for point in self._pool])
        for aim in self.player.aims:
            rows = {point: self.space.features(point, aim.scenario) for point in self._pool}
            runs = [candidate.runs[aim.scenario] for _, candidate in seen]
            known = np.array([rows[point] for point, _ in seen])
            samples = [run.samples[aim] for run in runs]
            model = Model(aim, known, samples, sum(run.tally.battles for run in runs))
            self._forecasts[aim] = model, *model.predict(np.array([*rows.values()]))


def _promising(found: Measured, part: float) -> bool:
    """Whether a run that is `part` of the longest could well end with its interval in the aim."""
    (least, most), arm = found.band, (found.high - found.low) / 2
    room = arm * (sqrt(part) - 0.5)
    return found.met or (found.battles > 0 and least + room <= found.value <= most - room)
