"""The slowest modes of a random walk on the neighbour graph, with no sum left to BLAS."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from algorithms._types import Ints, Points
from algorithms.auto.graph import ROUNDING, TINY
from algorithms.kernels.mixture import whitener
from algorithms.kernels.principal import principal_axes, project
from algorithms.kmeans import KMeans

SPARE_MODES = 4  # iterated too, since the last ones settle slowly
_ROUNDS = 4
_DEGREE = 8  # of the Chebyshev polynomial that each round applies
_DAMPED_BELOW = 0.5  # it keeps the modes with eigenvalues from -1 to this small


def slowest_modes(links: Ints, count: int) -> Points:
    """The normalised adjacency matrix's leading eigenvectors as columns, by subspace iteration."""
    n, per_point = links.shape
    sources = np.arange(n).repeat(per_point)
    rows, columns = np.append(sources, links), np.append(links, sources)
    degrees = np.bincount(rows)
    walk = csr_array((1 / np.sqrt(degrees[rows] * degrees[columns]), (rows, columns)), (n, n))
    modes = np.random.default_rng(0).random((n, min(count + SPARE_MODES, n))) - 0.5
    for _ in range(_ROUNDS):
        modes = _orthonormal(_filtered(walk, modes))
    # Adding the identity makes all eigenvalues positive, so that the leading ones are the longest.
    axes = principal_axes(walk @ modes + modes, modes.shape[1])
    return project(modes, axes[::-1][:count])


def _filtered(walk: Any, modes: Points) -> Points:
    middle, half_width = (_DAMPED_BELOW - 1) / 2, (_DAMPED_BELOW + 1) / 2
    before, current = modes, (walk @ modes - middle * modes) / half_width
    for _ in range(_DEGREE - 1):
        before, current = current, (walk @ current - middle * current) * (2 / half_width) - before
    return np.asarray(current)


def _orthonormal(columns: Points) -> Points:
    products = project(columns.T, columns.T)
    products += ROUNDING * np.trace(products) * np.eye(len(products))  # for dependent columns
    return project(columns, whitener(products))


def spectral_labels(modes: Points, k: int) -> Ints:
    """k-means on the first k modes, with each point scaled to unit length."""
    lengths = np.linalg.norm(modes[:, :k], axis=1, keepdims=True)
    directions = modes[:, :k] / np.maximum(lengths, TINY)
    return kmeans_labels(directions, k)


def kmeans_labels(points: Points, k: int) -> Ints:
    return KMeans(k, "greedy_kmeans_pp", n_init=3, random_state=0).fit(points).labels_
