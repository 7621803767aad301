"""Genie: single linkage that keeps the cluster sizes from growing too unequal."""

from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import first_distinct
from algorithms._validation import check_n_clusters
from algorithms.kernels.genie import merge_along_tree
from algorithms.spaces import rows_for, space_of


class Genie(ClusterMixin, BaseEstimator):
    """The hierarchical method of Gagolewski, Bartoszuk and Cena (2016).

    It merges the two closest clusters, as single linkage does. But while the Gini index of the
    cluster sizes exceeds `gini`, one of the two must be of the smallest size. Of equally close
    pairs, the one with the earliest rows goes first.

    Parameters
    ----------
    n_clusters : int
    gini : float
        From 0 to 1, where 1 is single linkage.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_ : numbered in the order in which the clusters first appear
    """

    def __init__(self, n_clusters: int = 2, gini: float = 0.3, metric: str = "euclidean") -> None:
        self.n_clusters = n_clusters
        self.gini = gini
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = rows_for(self, X)
        k = check_n_clusters(X, self.n_clusters)
        if not isinstance(self.gini, Real) or not 0 <= float(self.gini) <= 1:
            raise ValueError(f"gini must be a number from 0 to 1, not {self.gini!r}.")
        # Equal rows merge first under either rule, so each point starts as a cluster of its copies.
        distinct = first_distinct(X)
        edges = space_of(distinct.points, self.metric).spanning_tree()
        first_points = merge_along_tree(edges.ends, distinct.copies, k, float(self.gini))
        self.labels_ = np.unique(first_points, return_inverse=True)[1][distinct.point_of]
        return self
