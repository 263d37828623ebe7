"""Fits values to results: a fleet with r times its rival's total has odds of r ** steepness.

The parameters are logarithms: first of the steepness, then of each value over the yardstick's.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize
from scipy.special import expit, log_expit, stdtrit

from tidewar.studies.pricing.results import Fleet
from tidewar.studies.stats.intervals import Z

Vector = NDArray[np.float64]

REACH = log(1_000)
"""A price this many times the yardstick's, or this small a part of it, stands for no limit."""
USUAL_STEEPNESS = 4.0
"""The middle of a weak prior, which keeps the steepness finite if the dearer fleet always wins."""
STEP = 1.5
"""The spread of the prior that keeps a working guess near the last one."""
_FLAT = 0.01
"""A change in deviance too small to prefer one value to another."""
_TINY = 1e-6
_SEARCH = {"maxfun": 2_000}


class Score(NamedTuple):
    """Two fleets, and the wins of each."""

    fleets: tuple[Fleet, Fleet]
    wins: tuple[int, int]


class Guess(NamedTuple):
    """Values by type, the yardstick's first, and how steeply the odds follow a fleet's total."""

    values: Mapping[str, float]
    steepness: float = USUAL_STEEPNESS

    def total(self, fleet: Fleet) -> float:
        return sum(self.values[name] * count for name, count in fleet.items())

    def share(self, fleets: tuple[Fleet, Fleet]) -> float:
        """The first fleet's chance of winning a decided battle."""
        one, other = map(self.total, fleets)
        return float(expit(self.steepness * log(one / other)))


class Limits(NamedTuple):
    """A value and its 95% interval. None is an open end, or a value that runs off to one."""

    value: float | None
    low: float | None
    high: float | None


class Fit:
    """The likelihood of some scores. `start` names the types, and is where each search begins."""

    def __init__(self, scores: Sequence[Score], start: Guess) -> None:
        self._names = list(start.values)
        self._unit, *values = start.values.values()
        self._start = np.log([start.steepness, *(value / self._unit for value in values)])
        # A match-up that was drawn twice has the same quirks twice, so it counts as one.
        pooled: dict[tuple[tuple[int, ...], ...], Vector] = defaultdict(lambda: np.zeros(2))
        for fleets, wins in scores:
            counts = (tuple(fleet.get(name, 0) for name in self._names) for fleet in fleets)
            (one, won), (other, lost) = sorted(zip(counts, wins, strict=True))
            if won or lost:
                pooled[one, other] += won, lost
        self._counts = np.array(list(pooled), float).reshape(-1, 2, len(self._names))
        self._won, self._lost = np.array(list(pooled.values())).reshape(-1, 2).T

    def next_guess(self) -> Guess:
        """Values to draw more fleets by. They stay finite even for a type that has never lost."""
        found, _ = self._search(self._start, pull=1 / STEP**2)
        values = [1.0, *np.exp(found[1:].clip(-REACH, REACH))]
        named = {name: self._unit * float(it) for name, it in zip(self._names, values, strict=True)}
        return Guess(named, exp(found[0]))

    def limits(self) -> dict[str, Limits]:
        """Each value but the yardstick's, with its profile likelihood interval."""
        best, least = self._search(self._start)
        if len(self._won) <= len(best):  # Too few match-ups to show how they scatter.
            return dict.fromkeys(self._names[1:], Limits(None, None, None))
        allowed = self._allowances(best)
        return {
            name: self._profile(place, best, least, allowed[place])
            for place, name in enumerate(self._names[1:], 1)
        }

    def _profile(self, place: int, best: Vector, least: float, allowed: float) -> Limits:
        """A profile likelihood limit, which holds even if a type won or lost every battle."""

        def worse_by(at: float) -> float:
            return self._search(best, held=(place, at))[1] - least

        def end(edge: float) -> float | None:
            if worse_by(edge) <= allowed:
                return None
            crossing = brentq(lambda at: worse_by(at) - allowed, best[place], edge, xtol=1e-4)
            return self._unit * exp(crossing)

        below, above = min(-REACH, best[place]), max(REACH, best[place])
        low, high = end(below), end(above)
        peaked = high is not None and worse_by(below) > _FLAT
        return Limits(self._unit * exp(best[place]) if peaked else None, low, high)

    def _allowances(self, best: Vector) -> Vector:
        """For each parameter, how far the deviance may rise inside its interval.

        No sum of values describes a fleet exactly, so match-ups scatter more than dice would make
        them. The HC2 sandwich variance measures that, on Satterthwaite's degrees of freedom.
        """
        odds, slopes = self._log_odds(best)
        battles, chance = self._won + self._lost, expit(odds)
        spread = (battles * chance * (1 - chance))[:, None]
        variance = np.linalg.inv(slopes.T @ (slopes * spread) + _TINY * np.eye(len(best)))
        sway = slopes @ variance
        leverage = (spread * sway * slopes).sum(axis=1).clip(max=0.9)
        scatter = ((self._won - battles * chance) ** 2 / (1 - leverage)) @ sway**2
        parts = spread * sway**2 + _TINY**2
        freedom = parts.sum(axis=0) ** 2 / (parts**2).sum(axis=0)
        allowed: Vector = stdtrit(freedom, 0.975) ** 2 * scatter / variance.diagonal()
        return allowed.clip(Z**2)

    def _search(
        self, start: Vector, *, pull: float = 0, held: tuple[int, float] | None = None
    ) -> tuple[Vector, float]:
        """The best parameters and their deviance, perhaps with one of them `held` at a value."""
        bounds = [(-2 * REACH, 2 * REACH)] * len(start)
        if held:
            bounds[held[0]] = held[1], held[1]
        centre = np.array([log(USUAL_STEEPNESS), *start[1:]])
        weights = np.array([1, *[pull] * (len(start) - 1)])

        def deviance(at: Vector) -> tuple[float, Vector]:
            odds, slopes = self._log_odds(at)
            fit = self._won @ log_expit(odds) + self._lost @ log_expit(-odds)
            surprise = self._won - (self._won + self._lost) * expit(odds)
            off = at - centre
            return weights @ off**2 - 2 * fit, 2 * (weights * off - surprise @ slopes)

        # L-BFGS-B wakes BLAS's threads at every step, which is very slow on a busy machine.
        found = minimize(deviance, start, jac=True, bounds=bounds, method="TNC", options=_SEARCH)
        return found.x, float(found.fun)

    def _log_odds(self, at: Vector) -> tuple[Vector, Vector]:
        """Each first fleet's log odds, and their slope in each parameter."""
        steepness, worth = exp(at[0]), self._counts * np.exp([0, *at[1:]])
        totals = worth.sum(axis=2)
        odds = steepness * np.log(totals[:, 0] / totals[:, 1])
        parts = worth / totals[:, :, None]
        return odds, np.column_stack([odds, steepness * (parts[:, 0, 1:] - parts[:, 1, 1:])])
