"""AutoCluster as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import sorted_distinct
from algorithms._validation import check_n_clusters, points_for
from algorithms.auto.given_k import Candidates, cluster_given_k
from algorithms.auto.unknown_k import Evidence, cluster_unknown_k


class AutoCluster(ClusterMixin, BaseEstimator):
    """Find clusters of any shape, and their number, with no labels and no tuning.

    Without `n_clusters`:

    1. Take the most lasting dense regions of at least √n rows, as HDBSCAN does, under
       twelve nearby settings, and keep the answer that agrees most with the others. If no gap
       between regions is clearer than chance, take all rows as one.
    2. Within each region, fit a Gaussian mixture. Split the region where the counts show a
       valley between components, provided that the parts resemble single Gaussians.

    With `n_clusters`, several cuts of the region tree, k-means and a mixture compete for the
    lowest normalised cut of the neighbour graph.

    Every row gets a cluster. The result depends neither on a seed nor on the order of the rows.
    Columns must be on comparable scales.

    Parameters
    ----------
    n_clusters : int or None

    Attributes
    ----------
    labels_, n_clusters_
    evidence_ : Evidence, or Candidates if `n_clusters` was given
    """

    def __init__(self, n_clusters: int | None = None) -> None:
        self.n_clusters = n_clusters

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = None if self.n_clusters is None else check_n_clusters(X, self.n_clusters)
        distinct = sorted_distinct(X)
        self.evidence_: Evidence | Candidates
        if k == 1 or len(distinct.points) == 1:
            labels = np.zeros(len(distinct.points), np.int64)
            self.evidence_ = Evidence(np.ones(1), np.ones(1, int), contrast=0.0, n_regions=1)
        elif k is None:
            labels, self.evidence_ = cluster_unknown_k(distinct)
        else:
            labels, self.evidence_ = cluster_given_k(distinct, k)
        self.labels_ = labels[distinct.point_of]
        self.n_clusters_ = int(labels.max()) + 1
        return self
