"""Clustering by density peaks."""

import math
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._decision import count_peaks, falling_order
from algorithms._distinct import first_distinct
from algorithms._types import Ints, Points
from algorithms._validation import check_between, check_n_clusters, points_for
from algorithms.kernels.graphs import follow_parents
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.outside import nearest_earlier
from algorithms.kernels.pairs import border_densities, densities
from algorithms.kernels.quantile import pair_distance


class DensityPeaks(ClusterMixin, BaseEstimator):
    """Centres are dense and far from anything denser (Rodriguez and Laio).

    Time is quadratic in the number of rows and memory linear.

    Parameters
    ----------
    n_clusters : int or None
        None: the points above the largest break in ρ·δ, and at least two.
    percent : float
        The cutoff dc is the distance that this percentage of pairs lies within. If equal rows
        make that zero, it is the smallest distance above zero.
    kernel : "gaussian" or "cutoff"
    halo : bool
        Label as -1 the rows that are less dense than their cluster's border.

    Attributes
    ----------
    labels_, n_clusters_, center_indices_
    cutoff_ : float
    density_, delta_ : the paper's ρ and δ, per row
    halo_ : which rows are in the halo; only with `halo=True`
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        percent: float = 2.0,
        kernel: str = "gaussian",
        halo: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.percent = percent
        self.kernel = kernel
        self.halo = halo

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        given = None if self.n_clusters is None else check_n_clusters(X, self.n_clusters)
        percent = check_between("percent", self.percent, 0, 100)
        if self.kernel not in ("gaussian", "cutoff"):
            raise ValueError(f"kernel must be 'gaussian' or 'cutoff', not {self.kernel!r}.")
        points, first_row, copies, point_of = first_distinct(X)
        self.cutoff_ = _cutoff(X, copies, percent)
        density = densities(X, self.cutoff_, gaussian=self.kernel == "gaussian")[first_row]

        order = falling_order(density)
        densest = order[0]
        parent, delta = nearest_earlier(build_tree(points), order)
        delta[densest] = delta.max()
        # The densest point is always a centre; its own height says nothing about the rest.
        rest = np.sort(order[1:])
        heights = (density * delta)[rest]
        self.n_clusters_ = count_peaks(heights) + 1 if given is None else given
        peaks = rest[falling_order(heights)[: self.n_clusters_ - 1]]
        centers = np.append(densest, peaks)

        self.center_indices_ = first_row[centers]
        self.density_ = density[point_of]
        self.delta_ = np.zeros(len(X))  # a repeated row is at no distance from its first copy
        self.delta_[first_row] = delta
        self.labels_ = follow_parents(parent, order, centers)[point_of]
        if self.halo:
            self._mark_halo(X)
        return self

    def _mark_halo(self, X: Points) -> None:
        per_row = border_densities(X, self.cutoff_, self.labels_, self.density_)
        per_cluster = np.zeros(self.n_clusters_)
        np.maximum.at(per_cluster, self.labels_, per_row)
        self.halo_ = self.density_ < per_cluster[self.labels_]
        self.labels_[self.halo_] = -1


def _cutoff(X: Points, copies: Ints, percent: float) -> float:
    if len(copies) == 1:
        return 1.0  # all rows are equal, and any cutoff will do
    equal_pairs = int((copies * (copies - 1)).sum()) // 2
    rank = int(math.comb(len(X), 2) * percent / 100 + 0.5)
    return pair_distance(X, max(rank, equal_pairs + 1))
