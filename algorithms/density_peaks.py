"""Clustering by density peaks."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._decision import count_peaks, falling_order
from algorithms._distinct import first_distinct
from algorithms._validation import check_between, check_n_clusters, points_for
from algorithms.kernels.graphs import follow_parents
from algorithms.kernels.neighbors import nearest_earlier
from algorithms.kernels.pairs import border_densities, densities, pair_distance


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
        pairs, equal_pairs = len(X) * (len(X) - 1) // 2, int((copies * (copies - 1)).sum()) // 2
        entry = max(int(pairs * percent / 100 + 0.5), equal_pairs + 1)
        self.cutoff_ = pair_distance(X, entry) if len(points) > 1 else 1.0
        density = densities(X, self.cutoff_, self.kernel == "gaussian")[first_row]

        order = falling_order(density)
        parent, delta = nearest_earlier(points, order)
        delta[order[0]] = delta.max()
        # The densest point is always a centre; its own height says nothing about the rest.
        rest = np.sort(order[1:])
        heights = (density * delta)[rest]
        self.n_clusters_ = given or count_peaks(heights) + 1
        centers = np.append(order[0], rest[falling_order(heights)[: self.n_clusters_ - 1]])

        self.center_indices_, self.density_ = first_row[centers], density[point_of]
        self.delta_ = np.zeros(len(X))
        self.delta_[first_row] = delta
        self.labels_ = follow_parents(parent, order, centers)[point_of]
        if self.halo:
            border = np.zeros(self.n_clusters_)
            shared = border_densities(X, self.cutoff_, self.labels_, self.density_)
            np.maximum.at(border, self.labels_, shared)
            self.halo_ = self.density_ < border[self.labels_]
            self.labels_[self.halo_] = -1
        return self
