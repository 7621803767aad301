"""Gaussian mixtures with full covariances."""

from typing import NamedTuple

import numpy as np

from algorithms._distinct import renumbered
from algorithms._types import Floats, Ints, Points, Seed
from algorithms.auto.graph import ROUNDING
from algorithms.kernels.mixture import Expectation, components_of, expectation
from algorithms.kernels.principal import project
from algorithms.refined import RefinedKMeans

_SPHERE_SHARE = 0.1  # of each covariance


class Mixture(NamedTuple):
    sizes: Floats
    means: Points
    covariances: Floats

    def expect(self, X: Points) -> Expectation:
        weights = self.sizes / self.sizes.sum()
        return expectation(X, components_of(weights, self.means, self.covariances))


def kmeans_start(X: Points, k: int, random_state: Seed) -> Mixture:
    """Equal spheres at k-means centres, so narrow that an E-step gives the k-means assignment."""
    kmeans = RefinedKMeans(k, patience=1, random_state=random_state).fit(X)
    variance = 1e-3 * kmeans.inertia_ / X.size + 1e-12
    spheres = np.tile(variance * np.eye(X.shape[1]), (k, 1, 1))
    return Mixture(np.ones(k), kmeans.cluster_centers_, spheres)


def _maximise(moments: Floats) -> Mixture:
    """The M-step. Each covariance leans on that of all, as if by a row per column."""
    d = moments.shape[1] - 1
    sizes = moments[:, d, d] + ROUNDING
    means = moments[:, :d, d] / sizes[:, None]
    scatter = moments[:, :d, :d] - sizes[:, None, None] * means[:, :, None] * means[:, None, :]
    pooled = scatter.sum(axis=0) / sizes.sum()
    covariances = (scatter + d * pooled) / (sizes + d)[:, None, None]
    sphere = (np.trace(pooled) / d + ROUNDING) * np.eye(d)
    return Mixture(sizes, means, (1 - _SPHERE_SHARE) * covariances + _SPHERE_SHARE * sphere)


def mixture_from_labels(X: Points, labels: Ints) -> Mixture:
    """A Gaussian for each cluster of standardised X, after one step of EM. More gain nothing."""
    with_ones = np.column_stack([X, np.ones(len(X))])
    clusters = (with_ones[labels == label].T for label in np.unique(labels))
    mixture = _maximise(np.array([project(columns, columns) for columns in clusters]))
    return _maximise(mixture.expect(X).moments)


def redrawn(X: Points, labels: Ints) -> Ints:
    """With the borders where those Gaussians put them, unless that loses a cluster."""
    smooth = renumbered(mixture_from_labels(X, labels).expect(X).labels)
    return smooth if smooth.max() == labels.max() else labels
