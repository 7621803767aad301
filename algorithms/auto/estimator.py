"""AutoCluster as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from algorithms._distinct import sorted_distinct
from algorithms._types import Ints
from algorithms._validation import check_n_clusters, points_for
from algorithms.auto.evidence import Clustering, splits_of
from algorithms.auto.given_k import cluster_given_k
from algorithms.auto.unknown_k import cluster_unknown_k
from algorithms.kernels.assignment import frame_of, nearest_centers


class AutoCluster(ClusterMixin, BaseEstimator):
    """Find clusters of any shape, and their number, with no labels and no tuning.

    In up to three columns, it splits the rows wherever a test finds more than chance would give:
    at a gap, at a valley between Gaussian components, or at a step in the density.

    In more columns, it first tests whether the rows are more than one cloud. If so, it cuts the
    neighbour graph into 2, 3, … parts, and takes the number that is best by silhouette and
    modularity together. Unless those parts stand clear of each other, three scalings of the columns
    then vote on the number and on the clusters.

    With `n_clusters`, partitions compete for the lowest normalised cut of that graph, or vote.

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
        if k == 1 or len(distinct.points) == 1:
            clustering = Clustering(np.zeros(len(distinct.points), np.int64), splits_of([]))
        elif k is None:
            clustering = cluster_unknown_k(distinct)
        else:
            clustering = cluster_given_k(distinct, k)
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
