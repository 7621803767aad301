"""Gaussian mixtures with full covariances, fitted by EM from a k-means solution."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points, Seed
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.mixture import Components, Expectation, components_of, expectation, whitener
from algorithms.kernels.principal import project
from algorithms.refined import RefinedKMeans

_PRIOR_ROWS = 3  # each covariance is shrunk towards a sphere, as if by this many rows
_TOLERANCE = 1e-3  # nats per row
_MOST_STEPS = 40
_FLOOR = 1e-9  # keeps every size and variance above zero
_SQUARINGS = 20
_SPHERE_SHARE = 0.1  # of each covariance of a mixture that starts from given clusters


def normal_draws(shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    """Sums of twelve uniform numbers: normal enough, and the same on every processor."""
    return np.asarray(rng.random((12, *shape)).sum(axis=0) - 6)


class Mixture(NamedTuple):
    sizes: Floats
    means: Points
    covariances: Floats
    is_round: bool = False  # whether every covariance is a sphere
    log_likelihood: float = -math.inf

    def components(self) -> Components:
        return components_of(self.sizes / self.sizes.sum(), self.means, self.covariances)

    def expect(self, X: Points) -> Expectation:
        return expectation(X, self.components())

    def log_densities(self, X: Points) -> Floats:
        """Of each row, but for a constant."""
        components = self.components()
        logs = np.empty((len(self.sizes), len(X)))
        for part, mean in enumerate(self.means):
            whitened = project(X - mean, components.whiteners[:, :, part])
            logs[part] = components.heights[part] - np.square(whitened).sum(axis=1) / 2
        top = logs.max(axis=0)
        # 1 / (1 + x/n)^n tends to exp(-x), and every processor rounds it alike.
        relative = 1 / (1 + (top - logs) / 2**_SQUARINGS)
        for _ in range(_SQUARINGS):
            relative *= relative
        return np.asarray(top + logarithms(relative.sum(axis=0)))

    def draw(self, count: int, rng: np.random.Generator) -> Points:
        """About `count` rows, with each component's share of them."""
        rows = []
        for size, mean, covariance in zip(self.sizes, self.means, self.covariances, strict=True):
            shape = math.ceil(count * size / self.sizes.sum()), len(mean)
            factor = project(covariance, whitener(covariance))  # Cholesky's
            rows.append(mean + project(normal_draws(shape, rng), factor))
        return np.vstack(rows)

    def score(self, penalty: float) -> float:
        """Minus half the BIC, with its penalty scaled."""
        k, d = self.means.shape
        parameters = k * (1 + d + (1 if self.is_round else d * (d + 1) / 2))
        log_rows = logarithms(self.sizes.sum(keepdims=True))[0]
        return float(self.log_likelihood - penalty * parameters * log_rows / 2)


def kmeans_start(X: Points, k: int, random_state: Seed) -> Mixture:
    """Equal spheres at k-means centres, so narrow that an E-step gives the k-means assignment."""
    kmeans = RefinedKMeans(k, patience=1, random_state=random_state).fit(X)
    variance = 1e-3 * kmeans.inertia_ / X.size + 1e-12
    spheres = np.tile(variance * np.eye(X.shape[1]), (k, 1, 1))
    return Mixture(np.ones(k), kmeans.cluster_centers_, spheres)


def _sizes_means_scatter(moments: Floats) -> tuple[Floats, Points, Floats]:
    d = moments.shape[1] - 1
    sizes = moments[:, d, d] + _FLOOR
    means = moments[:, :d, d] / sizes[:, None]
    scatter = moments[:, :d, :d] - sizes[:, None, None] * means[:, :, None] * means[:, None, :]
    return sizes, means, scatter


def _maximise(moments: Floats, is_round: bool) -> Mixture:
    """The M-step."""
    sizes, means, scatter = _sizes_means_scatter(moments)
    d = means.shape[1]
    # Each sphere has its component's mean variance, itself shrunk towards that of all.
    traces = np.trace(scatter, axis1=1, axis2=2)
    pooled = _PRIOR_ROWS * traces.sum() / sizes.sum()
    sphere_variance = (traces + pooled) / (sizes + _PRIOR_ROWS) / d
    if is_round:
        spheres = np.eye(d) * (sphere_variance + _FLOOR)[:, None, None]
        return Mixture(sizes, means, spheres, is_round)
    prior_scatter = _PRIOR_ROWS * sphere_variance + _FLOOR * (sizes + 1)
    scatter += np.eye(d) * prior_scatter[:, None, None]
    return Mixture(sizes, means, scatter / (sizes + _PRIOR_ROWS)[:, None, None])


def fit_mixture(X: Points, k: int, random_state: Seed) -> Mixture:
    """X must be standardised, and have k distinct rows."""
    return fit_from(X, kmeans_start(X, k, random_state), is_round=False)


def fit_from(X: Points, start: Mixture, is_round: bool) -> Mixture:
    mixture = _maximise(start.expect(X).moments, is_round)
    before = -math.inf
    for _ in range(_MOST_STEPS):
        _, log_likelihood, moments = mixture.expect(X)
        if log_likelihood - before < _TOLERANCE * len(X):
            break
        mixture = _maximise(moments, is_round)
        before = log_likelihood
    return mixture._replace(log_likelihood=log_likelihood)


def _maximise_pooled(moments: Floats) -> Mixture:
    """The M-step for many columns: each covariance leans on that of all, as if by d rows."""
    sizes, means, scatter = _sizes_means_scatter(moments)
    d = means.shape[1]
    pooled = scatter.sum(axis=0) / sizes.sum()
    covariances = (scatter + d * pooled) / (sizes + d)[:, None, None]
    sphere = (np.trace(pooled) / d + _FLOOR) * np.eye(d)
    return Mixture(sizes, means, (1 - _SPHERE_SHARE) * covariances + _SPHERE_SHARE * sphere)


def mixture_from_labels(X: Points, labels: Ints, steps: int) -> Mixture:
    """A Gaussian for each cluster of standardised X, after some steps of EM."""
    with_ones = np.column_stack([X, np.ones(len(X))])
    clusters = (with_ones[labels == label].T for label in np.unique(labels))
    mixture = _maximise_pooled(np.array([project(columns, columns) for columns in clusters]))
    for _ in range(steps):
        mixture = _maximise_pooled(mixture.expect(X).moments)
    return mixture
