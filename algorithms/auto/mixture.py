"""Gaussian mixtures with full covariances, fitted by EM from a k-means solution."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Points, Seed
from algorithms.kernels.mixture import Components, Expectation, components_of, expectation
from algorithms.refined import RefinedKMeans

_PRIOR_ROWS = 3  # each covariance is shrunk towards a sphere, as if by this many rows
_TOLERANCE = 1e-3  # nats per row
_MOST_STEPS = 40
_FLOOR = 1e-9  # keeps every size and variance above zero


class Mixture(NamedTuple):
    sizes: Floats
    means: Points
    covariances: Floats
    log_likelihood: float = -math.inf

    def components(self) -> Components:
        return components_of(self.sizes / self.sizes.sum(), self.means, self.covariances)

    def expect(self, X: Points) -> Expectation:
        return expectation(X, self.components())

    def score(self, penalty: float) -> float:
        """Minus half the BIC, with its penalty scaled."""
        k, d = self.means.shape
        parameters = k * (1 + d + d * (d + 1) / 2)
        return float(self.log_likelihood - penalty * parameters * math.log(self.sizes.sum()) / 2)


def kmeans_start(X: Points, k: int, random_state: Seed) -> Mixture:
    """Equal spheres at k-means centres, so narrow that an E-step gives the k-means assignment."""
    kmeans = RefinedKMeans(k, patience=1, random_state=random_state).fit(X)
    variance = 1e-3 * kmeans.inertia_ / X.size + 1e-12
    spheres = np.tile(variance * np.eye(X.shape[1]), (k, 1, 1))
    return Mixture(np.ones(k), kmeans.cluster_centers_, spheres)


def _maximise(moments: Floats) -> Mixture:
    """The M-step."""
    d = moments.shape[1] - 1
    sizes = moments[:, d, d] + _FLOOR
    means = moments[:, :d, d] / sizes[:, None]
    scatter = moments[:, :d, :d] - sizes[:, None, None] * means[:, :, None] * means[:, None, :]

    # Each sphere has its component's mean variance, itself shrunk towards that of all.
    traces = np.trace(scatter, axis1=1, axis2=2)
    pooled = _PRIOR_ROWS * traces.sum() / sizes.sum()
    sphere_variance = (traces + pooled) / (sizes + _PRIOR_ROWS) / d
    prior_scatter = _PRIOR_ROWS * sphere_variance + _FLOOR * (sizes + 1)
    scatter += np.eye(d) * prior_scatter[:, None, None]
    return Mixture(sizes, means, scatter / (sizes + _PRIOR_ROWS)[:, None, None])


def fit_mixture(X: Points, k: int, random_state: Seed) -> Mixture:
    """X must be standardised, and have k distinct rows."""
    mixture = _maximise(kmeans_start(X, k, random_state).expect(X).moments)
    before = -math.inf
    for _ in range(_MOST_STEPS):
        _, log_likelihood, moments = mixture.expect(X)
        if log_likelihood - before < _TOLERANCE * len(X):
            break
        mixture = _maximise(moments)
        before = log_likelihood
    return mixture._replace(log_likelihood=log_likelihood)
