"""scikit-learn's linkages, with one table of distances for every linkage and order of the rows."""

from typing import Any, Self

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import AgglomerativeClustering

from algorithms._distinct import renumbered
from algorithms._types import Floats, Ints, Points
from algorithms._validation import check_count, points_for
from algorithms.stand_ins.reach import MOST_TABLED_ROWS, distance_table

_LEAST_TABLED_COLUMNS = 32  # with fewer, SciPy works out a distance as quickly as we look it up


def _cut(merges: Floats, k: int) -> Ints:
    """The clusters before the last k - 1 merges. Merge m makes node n + m."""
    n = len(merges) + 1
    top = np.arange(2 * n - k)
    top[merges[: n - k, :2].astype(np.int64)] = np.arange(n, 2 * n - k)[:, None]
    while not np.array_equal(higher := top[top], top):
        top = higher
    return renumbered(top[:n])


def linkage_labels(X: Points, k: int, method: str, metric: str = "euclidean") -> Ints:
    # scikit-learn's single linkage is its own, and breaks ties in another way than SciPy's.
    if metric != "euclidean" or method not in ("ward", "average", "complete") or len(X) <= k:
        return np.asarray(AgglomerativeClustering(k, linkage=method, metric=metric).fit_predict(X))
    if len(X) > MOST_TABLED_ROWS or X.shape[1] < _LEAST_TABLED_COLUMNS:
        return _cut(linkage(X, method), k)
    # Any order of the rows gives the same distinct ones. As bytes they sort quickly.
    as_bytes = X.view(np.dtype((np.void, X[0].nbytes))).ravel()
    _, first_rows, point_of = np.unique(as_bytes, return_index=True, return_inverse=True)
    table = distance_table(X[first_rows]).take(point_of, axis=0).take(point_of, axis=1)
    return _cut(linkage(squareform(table, checks=False), method), k)


class QuickLinkage(ClusterMixin, BaseEstimator):
    """Stands in for `sklearn.cluster.AgglomerativeClustering`."""

    def __init__(
        self, n_clusters: int = 2, linkage: str = "ward", metric: str = "euclidean"
    ) -> None:
        self.n_clusters = n_clusters
        self.linkage = linkage
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X, keep_origin=True)
        k = check_count("n_clusters", self.n_clusters)
        self.labels_ = linkage_labels(X, k, self.linkage, self.metric)
        return self
