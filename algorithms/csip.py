"""A reconstruction of CSIP, clustering by influence."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._decision import falling_order
from algorithms._distinct import sorted_distinct
from algorithms._importance import importance
from algorithms._validation import check_n_clusters
from algorithms.kernels.graphs import follow_parents
from algorithms.spaces import rows_for, space_of


class CSIP(ClusterMixin, BaseEstimator):
    """Join each point to its nearest more influential one, and cut the longest links.

    This is a **reconstruction** of Liu et al. (2016). All that is known of the original is that
    it ranks points by a PageRank-like influence and starts from the weakest.

    Parameters
    ----------
    n_clusters : int
    n_neighbors, damping : as in `HeuristicClustering`
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, center_indices_
    influence_, link_lengths_ : one value per row
    """

    def __init__(
        self,
        n_clusters: int = 2,
        n_neighbors: int = 20,
        damping: float = 0.95,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.damping = damping
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = rows_for(self, X)
        k = check_n_clusters(X, self.n_clusters)
        points, first_row, copies, point_of = sorted_distinct(X)
        space = space_of(points, self.metric)
        influence, _, graph = importance(space, copies, self.n_neighbors, self.damping)
        order = falling_order(influence)
        parent, length = space.nearest_earlier(order, graph)
        longest_links = falling_order(length)[: k - 1]
        roots = np.append(order[0], longest_links)
        self.influence_, self.link_lengths_ = influence[point_of], length[point_of]
        self.center_indices_ = first_row[roots]
        self.labels_ = follow_parents(parent, order, roots)[point_of]
        return self
