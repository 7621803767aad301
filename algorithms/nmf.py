"""Clusters from scikit-learn's non-negative matrix factorisation."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import ConvergenceWarning

from algorithms._distinct import as_first_copies
from algorithms._types import Points, Seed
from algorithms._validation import (
    as_generator,
    check_choice,
    check_count,
    check_n_clusters,
    points_for,
)
from algorithms.graph.affinities import neighbor_affinity
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans
from algorithms.native import one_native_thread
from algorithms.reuse import reused


@reused
def _factor(
    X: Points, k: int, n_neighbors: int | None, max_iter: int, seed: int
) -> tuple[Points, np.int64]:
    """W, and the number of updates."""
    from sklearn.decomposition import NMF

    if n_neighbors is None:
        matrix = X - np.minimum(X.min(axis=0), 0)
        matrix /= matrix.max()
    else:
        matrix = neighbor_affinity(X, n_neighbors, "euclidean")
    model = NMF(k, init="random", solver="mu", max_iter=max_iter, random_state=seed)
    # Papers stop after a fixed number of updates.
    with one_native_thread(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        W = model.fit_transform(matrix) * np.linalg.norm(model.components_, axis=1)
    return W, np.int64(model.n_iter_)


class NMFClustering(ClusterMixin, BaseEstimator):
    """Factor X as W H with k parts, by multiplicative updates from a random start, and read W.

    The rows of H are scaled to length 1, and W to match. A column with negative values is first
    shifted to start at zero; the result depends on the origin of the others.

    Parameters
    ----------
    n_clusters : int
    assign : "kmeans" or "largest"
        A row's cluster comes from one start of k-means on W, or is its largest entry there.
    n_neighbors : int or None
        If given, the graph of `GraphCut` is factored in place of X.
    max_iter : int
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    labels_, n_iter_
    """

    def __init__(
        self,
        n_clusters: int = 2,
        assign: str = "kmeans",
        n_neighbors: int | None = None,
        max_iter: int = 200,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.assign = assign
        self.n_neighbors = n_neighbors
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X, keep_origin=True)
        k, rng = check_n_clusters(X, self.n_clusters), as_generator(self.random_state)
        assign = check_choice("assign", self.assign, ("largest", "kmeans"))
        self.labels_, self.n_iter_ = np.zeros(len(X), np.int64), 1
        if k == 1:
            return self
        count = None if self.n_neighbors is None else check_count("n_neighbors", self.n_neighbors)
        W, n_iter = _factor(X, k, count, self.max_iter, int(rng.integers(2**32)))
        if assign == "largest":
            labels = W.argmax(axis=1)
        else:
            labels = KMeans(count_distinct(W, k), random_state=rng).fit(W).labels_
        self.labels_, self.n_iter_ = as_first_copies(X, labels), int(n_iter)
        return self
