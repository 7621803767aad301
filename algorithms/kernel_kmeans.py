"""Kernel k-means with a Gaussian kernel, and no kernel matrix."""

from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms import initializers
from algorithms._distinct import as_first_copies
from algorithms._sampling import DRAWN_BY_NAME
from algorithms._types import Floats, Ints, Seed
from algorithms._validation import (
    as_generator,
    check_between,
    check_choice,
    check_count,
    check_n_clusters,
    points_for,
)
from algorithms.kernels.two_nearest import two_nearest
from algorithms.spaces import Space, space_of
from algorithms.spaces.scans import decay


class _Fit(NamedTuple):
    inertia: float
    labels: Ints
    passes: int


class KernelKMeans(ClusterMixin, BaseEstimator):
    """Lloyd's algorithm in the feature space of the kernel exp(-γ d²).

    Each row keeps its sum of the kernel over each cluster, and only the rows that move change
    those sums. So a fit takes a few passes over all pairs, in linear memory. A cluster that falls
    empty stays so.

    Parameters
    ----------
    n_clusters : int
    gamma : float or None
        None: one over the mean of d² over all pairs.
    init : "random", "kmeans_pp" or "greedy_kmeans_pp"
        The first clusters are the rows nearest to the rows that this initializer draws.
    n_init, max_iter, random_state : as in `KMeans`

    Attributes
    ----------
    labels_, gamma_, n_iter_
    kernel_inertia_ : the SSE in the feature space
    """

    def __init__(
        self,
        n_clusters: int = 2,
        gamma: float | None = None,
        init: str = "random",
        n_init: int = 1,
        max_iter: int = 300,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.gamma = gamma
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k, rng = check_n_clusters(X, self.n_clusters), as_generator(self.random_state)
        draw = initializers.BY_NAME[check_choice("init", self.init, DRAWN_BY_NAME)]
        if self.gamma is None:
            self.gamma_ = 1 / (2 * float(X.var(axis=0).sum()) or 1)
        else:
            self.gamma_ = check_between("gamma", self.gamma, 0, np.inf)
        space, n_init = space_of(X, "euclidean"), check_count("n_init", self.n_init)
        starts = (two_nearest(X, draw(X, k, rng)).labels for _ in range(n_init))
        best = min((self._lloyd(space, start, k) for start in starts), key=lambda fit: fit.inertia)
        self.labels_ = as_first_copies(X, best.labels)
        self.kernel_inertia_, self.n_iter_ = best.inertia, best.passes
        return self

    def _kernel_sums(self, space: Space, members: Ints) -> Floats:
        sums = np.zeros(len(space.points))
        for _, block in space.blocks(members):
            sums += decay(self.gamma_ * block * block).sum(axis=0)
        return sums

    def _lloyd(self, space: Space, labels: Ints, k: int) -> _Fit:
        max_iter = check_count("max_iter", self.max_iter)
        sums = np.array([self._kernel_sums(space, np.flatnonzero(labels == c)) for c in range(k)])
        passes = 0
        while True:
            sizes = np.maximum(np.bincount(labels, minlength=k), 1)
            within = np.bincount(labels, sums[labels, space.everyone], k)
            # The squared distance to each mean, less the row's own kernel value of 1.
            to_means = (within / sizes**2)[:, None] - 2 * sums / sizes[:, None]
            to_means[within == 0] = np.inf
            nearest = to_means.argmin(axis=0)
            movers = np.flatnonzero(nearest != labels)
            passes += 1
            if not len(movers) or passes > max_iter:
                inertia = len(labels) - float((within / sizes).sum())
                return _Fit(inertia, labels, min(passes, max_iter))
            moves = labels[movers] * k + nearest[movers]
            for move in np.unique(moves):
                source, target = divmod(move, k)
                change = self._kernel_sums(space, movers[moves == move])
                sums[source] -= change
                sums[target] += change
            labels = nearest
