"""HC: find the number of clusters from gaps along a chain of important points."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._decision import count_peaks, falling_order, knee
from algorithms._distinct import sorted_distinct
from algorithms._importance import importance
from algorithms._types import Floats, Ints
from algorithms._validation import check_count, check_n_clusters
from algorithms.kernels.graphs import grow_from_seeds
from algorithms.spaces import Space, rows_for, space_of


class HeuristicClustering(ClusterMixin, BaseEstimator):
    """The heuristic clustering of Lu, Zhu and Wu.

    The most important points, by PageRank on the neighbour graph, are chained by distance from
    one end of their farthest pair. The largest gaps along the chain mark one representative per
    cluster, and labels spread from those to the nearest unlabelled point in turn. The result
    does not depend on the order of the rows.

    The paper leaves open which end starts the chain. Starting at the lexicographically first,
    itself a representative, was found by scanning against the labels of the paper's data.

    Parameters
    ----------
    n_clusters : int or None
        None: one more than the number of peaks above the largest break in their heights.
    n_neighbors : int
        The paper's k, which it takes from 5 to 30. At most n - 1 are used.
    n_important : int, float or None
        The paper's N, at most n; a float in (0, 1] is a share of n. None: the knee of the sorted
        k-distances.
    damping : float
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_, n_important_
    importance_, k_distances_ : one value per row
    chain_ : rows of X in chain order; equal rows appear once
    gaps_, neighbor_gaps_ : the paper's Δg and Δnng along the chain, zero at its start
    representatives_ : one row of X per cluster
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        n_neighbors: int = 20,
        n_important: float | None = None,
        damping: float = 0.95,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.n_important = n_important
        self.damping = damping
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = rows_for(self, X)
        least = 1 if self.n_clusters is None else check_n_clusters(X, self.n_clusters)
        points, first_row, copies, point_of = sorted_distinct(X)
        space = space_of(points, self.metric)
        rank, radius, graph = importance(space, copies, self.n_neighbors, self.damping)
        self.importance_, self.k_distances_ = rank[point_of], radius[point_of]

        by_importance = falling_order(rank)
        rows_so_far = copies[by_importance].cumsum()
        self.n_important_ = min(self._rows_wanted(rows_so_far, least), len(X))
        points_needed = int(rows_so_far.searchsorted(self.n_important_)) + 1
        important = np.sort(by_importance[: max(points_needed, least)])

        order, self.gaps_ = _chain(space.among(important))
        chain = important[order]
        _, to_nearest_earlier = space.nearest_earlier(chain, graph)
        self.neighbor_gaps_ = to_nearest_earlier[chain]
        # The chain's start is always a representative. The others stand at the highest peaks.
        heights = (self.gaps_ + self.neighbor_gaps_)[1:]
        self.n_clusters_ = count_peaks(heights) + 1 if self.n_clusters is None else least
        peaks = chain[1:][falling_order(heights)[: self.n_clusters_ - 1]]
        representatives = np.append(chain[0], peaks)
        self.chain_ = first_row[chain]
        self.representatives_ = first_row[representatives]

        seeds = np.full(len(points), -1)
        seeds[representatives] = np.arange(self.n_clusters_)
        self.labels_ = grow_from_seeds(space.spanning_tree(graph).ends, seeds)[point_of]
        return self

    def _rows_wanted(self, rows_so_far: Ints, least: int) -> int:
        """The paper's N. `rows_so_far` counts the rows of the points in falling importance."""
        if self.n_important is None:
            return max(knee(self.k_distances_), int(rows_so_far[least - 1]))
        if isinstance(self.n_important, float) and 0 < self.n_important <= 1:
            return max(round(self.n_important * int(rows_so_far[-1])), least)
        return check_count("n_important", self.n_important, least)


def _chain(space: Space) -> tuple[Ints, Floats]:
    """The chain through lexicographically sorted points, with Δg along it."""
    start, _ = space.farthest_pair()
    from_start = space.block([start])[0]
    order = falling_order(-from_start)
    return order, np.diff(from_start[order], prepend=0)
