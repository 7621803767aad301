"""AutoCluster as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from algorithms._distinct import Distinct, sorted_distinct
from algorithms._types import Ints
from algorithms._validation import check_n_clusters, points_for
from algorithms.auto.evidence import Clustering, Sign, splits_of
from algorithms.auto.graph import LINKS, NEIGHBORS
from algorithms.auto.narrow import cluster_narrow
from algorithms.auto.ties import FEW_COLUMNS, untied
from algorithms.auto.wide import cluster_wide, cluster_wide_into
from algorithms.kernels.assignment import frame_of, nearest_centers

_ENOUGH_COPIES = 3  # points too few to show a border are each a cluster, if each has this many rows


class AutoCluster(ClusterMixin, BaseEstimator):
    """Find clusters of any shape, and their number, with no labels and no tuning.

    In up to three columns, it merges small pieces across their weakest borders, and stops where
    the borders' scores rise most. If one cloud could give such scores, there is one cluster.

    In more columns, it first tests whether the rows are more than one cloud. If so, it cuts the
    neighbour graph into 2, 3, … parts, and takes the number that is best by silhouette and
    modularity together. Unless those parts stand clear of each other, three scalings of the columns
    then vote on the number and on the clusters.

    With `n_clusters`, the merging stops at that number, or the scalings vote on the clusters.

    Every row gets a cluster. The result depends neither on a seed nor on the order of the rows.
    Repeating every row changes nothing, from ten distinct rows on.
    Up to three columns must be on comparable scales.

    Parameters
    ----------
    n_clusters : int or None

    Attributes
    ----------
    labels_, n_clusters_
    evidence_ : Splits or Scores, or Candidates if `n_clusters` was given
    """

    def __init__(self, n_clusters: int | None = None) -> None:
        self.n_clusters = n_clusters

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = None if self.n_clusters is None else check_n_clusters(X, self.n_clusters)
        distinct = sorted_distinct(X)
        clustering = _cluster(distinct, k)
        self.labels_ = clustering.labels[distinct.point_of]
        self.n_clusters_ = int(clustering.labels.max()) + 1
        self.evidence_ = clustering.evidence
        self._points, self._point_labels = distinct.points, clustering.labels
        self._ruler = clustering.ruler
        return self

    def predict(self, X: Any) -> Ints:
        """For each row, the cluster of the nearest row that was fitted.

        In many columns, distances are those of the scaling that suits the clusters best.
        """
        check_is_fitted(self)
        X, fitted = points_for(self, X, reset=False), self._points
        if self._ruler is not None:
            X, fitted = self._ruler.place(X), self._ruler.place(fitted)
        return self._point_labels[nearest_centers(frame_of(X), fitted).labels]


def _cluster(distinct: Distinct, k: int | None) -> Clustering:
    n = len(distinct.points)
    if k == 1 or n == 1:
        return Clustering(np.zeros(n, np.int64), splits_of(np.empty(0), Sign.BORDER, runner_up=2))
    if np.count_nonzero(np.ptp(distinct.points, axis=0)) > FEW_COLUMNS and n >= NEIGHBORS:
        clustering = cluster_wide(distinct) if k is None else cluster_wide_into(distinct, k)
    else:
        points, place_of = untied(distinct)
        repeats = distinct.copies.min() / _ENOUGH_COPIES
        if k is None and len(points) == n < LINKS and repeats >= 1:
            return Clustering(place_of, splits_of(np.full(n - 1, repeats), Sign.REPEATS, n - 1))
        clustering = cluster_narrow(points, k).of(place_of)
    if clustering and k in (None, clustering.labels.max() + 1):
        return clustering
    # Projecting or spreading the points lost a cluster, which takes nearly as many as points.
    return cluster_narrow(distinct.points, k)
