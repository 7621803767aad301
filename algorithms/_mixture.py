"""Gaussian mixtures with full covariances, fitted by EM from a k-means solution."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points, Seed
from algorithms.kernels.mixture import expectation
from algorithms.refined import RefinedKMeans

_PRIOR_ROWS = 3  # each covariance is shrunk towards a sphere, as if by this many rows
_TOLERANCE = 1e-3  # nats per row


class Mixture(NamedTuple):
    sizes: Floats
    means: Points
    covariances: Floats
    log_likelihood: float = -math.inf

    @property
    def heights(self) -> Floats:
        """The log density of each component at its mean, but for a constant."""
        volumes: Floats = np.linalg.slogdet(self.covariances)[1] / 2
        return np.log(self.sizes / float(self.sizes.sum())) - volumes

    def score(self, penalty: float = 1.0) -> float:
        """Minus half the BIC, with its penalty scaled."""
        k, d = self.means.shape
        parameters = k * (1 + d + d * (d + 1) / 2)
        return float(self.log_likelihood - penalty * parameters * math.log(self.sizes.sum()) / 2)

    def expect(self, X: Points) -> tuple[Ints, float, Floats]:
        """The likeliest component of each row, the log-likelihood, and the weighted moments."""
        whiteners = np.linalg.inv(np.linalg.cholesky(self.covariances)).transpose(1, 2, 0).copy()
        labels = np.zeros(len(X), np.int64)
        return labels, *expectation(X, self.means.T.copy(), whiteners, self.heights, labels)


def standardised(X: Points, most_columns: int) -> Points:
    """Centred, of unit spread overall, and cut down to the first principal components."""
    X = X - X.mean(axis=0)
    X /= X.std() or 1
    if X.shape[1] > most_columns:
        X = np.ascontiguousarray(X @ np.linalg.eigh(X.T @ X)[1][:, -most_columns:])
    return X


def _maximise(moments: Floats, log_likelihood: float) -> Mixture:
    sizes, d = moments[:, -1, -1] + 1e-9, moments.shape[1] - 1
    means = moments[:, :-1, -1] / sizes[:, None]
    scatter = moments[:, :-1, :-1] - sizes[:, None, None] * means[:, :, None] * means[:, None]
    traces = np.einsum("kaa->k", scatter)
    spheres = (traces + _PRIOR_ROWS * traces.sum() / sizes.sum()) / (sizes + _PRIOR_ROWS) / d
    scatter += np.eye(d) * (_PRIOR_ROWS * spheres + 1e-9 * (sizes + 1))[:, None, None]
    return Mixture(sizes, means, scatter / (sizes + _PRIOR_ROWS)[:, None, None], log_likelihood)


def fit_mixture(X: Points, k: int, random_state: Seed) -> Mixture:
    """X must be standardised, and have k distinct rows."""
    start = RefinedKMeans(k, patience=1, random_state=random_state).fit(X)
    # Narrow equal spheres turn the first E-step into the k-means assignment.
    spheres = np.tile(np.eye(X.shape[1]) * (1e-3 * start.inertia_ / X.size + 1e-12), (k, 1, 1))
    mixture = _maximise(
        Mixture(np.ones(k), start.cluster_centers_, spheres).expect(X)[2], -math.inf
    )
    for _ in range(40):
        _, log_likelihood, moments = mixture.expect(X)
        if log_likelihood - mixture.log_likelihood < _TOLERANCE * len(X):
            break
        mixture = _maximise(moments, log_likelihood)
    return mixture._replace(log_likelihood=log_likelihood)
