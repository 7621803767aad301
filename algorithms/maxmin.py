"""The max–min distance rule, which finds the number of clusters."""

import warnings
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.exceptions import ConvergenceWarning

from algorithms._distinct import first_distinct
from algorithms._types import Ints, Points
from algorithms._validation import check_between, check_count, points_for
from algorithms.kernels.assignment import frame_of
from algorithms.kernels.distances import absorb
from algorithms.kernels.farthest import farthest_pair
from algorithms.kernels.lloyd import lloyd
from algorithms.kmeans import CenterModel


class MaxMinClustering(CenterModel):
    """Add the farthest row as a centre for as long as it is far enough (Chen, Yu and Zuo).

    The first two centres are the farthest pair of boundary points, the rows that hold a column's
    minimum or maximum. A centre that no other row joins is an outlier: it is labelled -1 and the
    search starts again. On high-dimensional or tiny data the rule can run away, so it is
    bounded; reaching a bound raises a ConvergenceWarning.

    Parameters
    ----------
    threshold : float
        The paper's θ: a new centre must be this share of the mean distance between centres away.
    refine : bool
        Run Lloyd's algorithm afterwards. The paper's table comes without it.
    max_clusters : int
    max_outliers : int
        Also never more than a fifth of the rows. Further lone centres stay as clusters.

    Attributes
    ----------
    labels_, n_clusters_, cluster_centers_
    center_indices_, boundary_indices_ : rows of X, from the search that ended without an outlier
    outlier_indices_ : rows of X, in the order of removal
    first_pair_ : the first two centres, before any removal
    """

    def __init__(
        self,
        threshold: float = 0.5,
        refine: bool = False,
        max_clusters: int = 100,
        max_outliers: int = 100,
    ) -> None:
        self.threshold = threshold
        self.refine = refine
        self.max_clusters = max_clusters
        self.max_outliers = max_outliers

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        check_between("threshold", self.threshold, 0, np.inf)
        check_count("max_clusters", self.max_clusters, least=2)
        allowed = min(check_count("max_outliers", self.max_outliers, least=0), len(X) // 5)
        kept = np.arange(len(X))
        outliers: list[int] = []
        while True:
            rest = X[kept]
            boundary, pair = _boundary_and_first_pair(rest)
            if not outliers:
                self.first_pair_ = pair
            may_remove = len(outliers) < allowed
            centers, labels, lone = self._add_centers(rest, pair, stop_at_lone=may_remove)
            if not (lone and may_remove):
                break
            outliers.append(int(kept[lone[0]]))
            kept = np.delete(kept, lone[0])
        if (lone and self.max_outliers) or len(centers) == self.max_clusters:
            warnings.warn(
                f"The max–min rule ran into its bounds, with {len(centers)} clusters and "
                f"{len(outliers)} outliers. Raise threshold, or use fewer columns.",
                ConvergenceWarning,
                stacklevel=2,
            )
        positions = rest[centers]
        if self.refine:
            solution = lloyd(frame_of(rest), positions)
            positions, labels = solution.centers, solution.labels
        self._keep_centers(positions)
        self.labels_ = np.full(len(X), -1, np.int32)
        self.labels_[kept] = labels
        self.n_clusters_ = len(centers)
        self.center_indices_, self.boundary_indices_ = kept[centers], kept[boundary]
        self.outlier_indices_ = np.array(outliers, np.int64)
        return self

    def _add_centers(
        self, X: Points, pair: Ints, stop_at_lone: bool
    ) -> tuple[list[int], Ints, list[int]]:
        """The centres, the labels, and the centres that were left alone."""
        first, second = pair.tolist()
        closest, labels = np.full(len(X), np.inf), np.zeros(len(X), np.int32)
        centers = [first] if first == second else [first, second]  # one if all rows are equal
        for label, center in enumerate(centers):
            absorb(X, X[[center]], label, closest, labels)
        while True:
            lone = [centers[label] for label in np.flatnonzero(np.bincount(labels) == 1)]
            if (lone and stop_at_lone) or len(centers) in (1, self.max_clusters):
                break
            farthest = int(closest.argmax())
            if np.sqrt(closest[farthest]) < self.threshold * pdist(X[centers]).mean():
                break
            absorb(X, X[[farthest]], len(centers), closest, labels)
            centers.append(farthest)
        return centers, labels, lone


def _boundary_and_first_pair(X: Points) -> tuple[Ints, Ints]:
    """The rows that hold a column's minimum or maximum, and the two of them farthest apart."""
    lowest, highest = X.min(axis=0), X.max(axis=0)
    is_extreme = (lowest == X) | (highest == X)
    boundary = np.flatnonzero(is_extreme.any(axis=1))
    distinct = first_distinct(X[boundary])
    ends = list(farthest_pair(distinct.points))
    return boundary, boundary[distinct.first_row[ends]]
