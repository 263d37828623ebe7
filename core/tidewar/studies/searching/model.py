"""A model of one measure over all candidates, from a few battles of some: a Gaussian process."""

from collections.abc import Sequence
from itertools import product
from math import asin, inf, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve, solve_triangular
from scipy.spatial.distance import cdist
from scipy.special import log_ndtr

from tidewar.studies.searching.aims import Aim
from tidewar.studies.searching.measures import Sample
from tidewar.studies.stats.intervals import Estimate, Z

Array = NDArray[np.float64]

SLOPE = 3
"""How far a feature may move the measure, as a multiple of the spread of all that was seen."""
BENDS, REACHES = (0.15, 0.5, 1.5), (0.15, 0.5, 1.5)
"""How far the measure may depart from a plane, and over what distance. The likeliest are used."""
POOLED = 10
"""A mean's variance leans on that of all candidates, as if from this many more battles."""


class Model:
    """Each sample is at a row of `features`, which run from 0 to 1, and came of some `battles`.

    Shares are modelled as angles, the arcsines of their roots, whose noise is the same at any odds.
    """

    def __init__(self, aim: Aim, features: Array, samples: Sequence[Sample], battles: int) -> None:
        self._aim, self._known = aim, features
        sizes, totals, scatters = np.array([(it.size, it.total, it.scatter) for it in samples]).T
        if aim.is_share:
            seen = np.arcsin(np.sqrt((totals + 0.25) / (sizes + 0.5)))
            pooled, variances = 0.25, np.full(len(sizes), 0.25)
        else:
            seen = totals / np.maximum(sizes, 1)
            pooled = (1 + scatters.sum()) / (1 + sizes.sum())
            variances = (scatters + POOLED * pooled) / (sizes + POOLED)
        weights = np.maximum(sizes, 1e-9)  # A sample of no battles says nothing.
        noise = variances / weights
        self._deviation = sqrt(pooled * battles / max(1, sizes.sum()))
        self._centre = float(np.average(seen, weights=weights))
        self._seen = seen - self._centre
        self._spread = np.average(self._seen**2, weights=np.minimum(weights, 1)) + pooled / 100
        self._fit(noise, *max(product(BENDS, REACHES), key=lambda it: self._fit(noise, *it)))

    def predict(self, features: Array) -> tuple[Array, Array]:
        """The mean at each row, and the covariance between rows."""
        across = self._kernel(self._known, features)
        explained = solve_triangular(self._factor[0], across, lower=True)
        covariance = self._kernel(features, features) - explained.T @ explained
        jitter = 1e-8 * self._spread * np.eye(len(features))
        return self._centre + across.T @ self._weights, covariance + jitter

    def worth(self, mean: Array, doubt: Array | float, battles: int) -> Array:
        """The log of the chance that so many fresh battles would show the aim to be met.

        `doubt` is the variance of the `mean`. An aim with no ends is worth the mean itself.
        """
        if self._aim.band == (-inf, inf):
            return mean
        (least, most), error = self._band(), self._deviation / sqrt(battles)
        width = np.sqrt(doubt + error**2)
        above, below = mean - least - Z * error, most - Z * error - mean
        return np.asarray(log_ndtr(above / width) + log_ndtr(below / width))

    def estimates(self, features: Array) -> tuple[Estimate, ...]:
        """The measure at each row, with the model's own 95% interval."""
        mean, covariance = self.predict(features)
        ends = mean[:, None] + np.outer(Z * np.sqrt(np.diag(covariance)), [0, -1, 1])
        if self._aim.is_share:
            ends = np.sin(np.clip(ends, 0, np.pi / 2)) ** 2
        return tuple(Estimate(*row) for row in ends.tolist())

    def could_meet(self, mean: Array, covariance: Array) -> NDArray[np.bool_]:
        """Whether each mean is within a standard deviation of the aim."""
        (least, most), doubt = self._band(), np.sqrt(np.diag(covariance))
        return np.asarray((least <= mean + doubt) & (mean - doubt <= most))

    def _band(self) -> tuple[float, float]:
        least, most = self._aim.band
        if not self._aim.is_share:
            return least, most
        return asin(sqrt(least)) if least > 0 else -inf, asin(sqrt(most)) if most < 1 else inf

    def _fit(self, noise: Array, bend: float, reach: float) -> float:
        """Fit the model with this kernel. Returns the log likelihood."""
        self._bend, self._reach = bend, reach
        covariance = self._kernel(self._known, self._known) + np.diag(noise + 1e-8 * self._spread)
        self._factor = cho_factor(covariance, lower=True)
        self._weights = cho_solve(self._factor, self._seen)
        return float(-self._seen @ self._weights / 2 - np.log(np.diag(self._factor[0])).sum())

    def _kernel(self, one: Array, other: Array) -> Array:
        """A plane, plus a Matérn 3/2 term."""
        plane = 1 + SLOPE**2 * (one - 0.5) @ (other - 0.5).T
        apart = sqrt(3) * cdist(one, other) / self._reach
        return np.asarray(self._spread * (plane + self._bend**2 * (1 + apart) * np.exp(-apart)))
