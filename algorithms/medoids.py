"""k-medoids by PAM (partitioning around medoids)."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from algorithms._types import Floats, Ints, Points
from algorithms._validation import check_count, check_n_clusters, points_for
from algorithms.kernels.distances import as_tiles, squared_to
from algorithms.kernels.medoids import costs_after_adding, costs_after_swapping
from algorithms.kernels.two_nearest import two_nearest
from algorithms.kmeans import CenterModel

_ROUNDING = 1e-12  # costs that differ by less than this share are tied


class PAM(CenterModel):
    """Choose k rows as medoids, so that the distances to the nearest one have a low sum: the cost.

    As in Kaufman and Rousseeuw (1987), BUILD adds the row that lowers the cost most, k times. SWAP
    then makes the best exchange of a medoid for a row, until none lowers the cost. One pass over
    the pairs of rows prices all exchanges, as in Schubert and Rousseeuw's FastPAM1, which does not
    change the result. Ties go to the lower row, then to the lower cluster.

    Each step takes quadratic time. No distance matrix is kept.

    Parameters
    ----------
    n_clusters : int
    max_iter : int
        The most passes of SWAP. With 0, the result is that of BUILD.

    Attributes
    ----------
    medoid_indices_, cluster_centers_, labels_
    cost_ : the sum of the distances, not squared, from the rows to their medoids
    n_iter_ : passes of SWAP, with the last one, which finds nothing
    """

    def __init__(self, n_clusters: int = 8, max_iter: int = 1000) -> None:
        self.n_clusters = n_clusters
        self.max_iter = max_iter

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = check_n_clusters(X, self.n_clusters)
        max_iter = check_count("max_iter", self.max_iter, least=0)
        tiles = as_tiles(X)
        medoids = _build(tiles, X, k)
        self.n_iter_ = _swap(tiles, X, medoids, max_iter)
        self.medoid_indices_ = medoids
        self._keep_centers(X[medoids])
        nearest = two_nearest(X, X[medoids])
        self.labels_, self.cost_ = nearest.labels, float(np.sqrt(nearest.to_first).sum())
        return self


def _first_lowest(costs: Floats) -> int:
    return int(np.argmax(costs <= costs.min() * (1 + _ROUNDING)))


def _build(tiles: Floats, X: Points, k: int) -> Ints:
    medoids, to_nearest = np.empty(k, np.int64), np.full(len(X), np.inf)
    for cluster in range(k):
        medoids[cluster] = _first_lowest(costs_after_adding(tiles, X, to_nearest))
        to_nearest = np.minimum(to_nearest, np.sqrt(squared_to(X, X[medoids[cluster]])))
    return medoids


def _swap(tiles: Floats, X: Points, medoids: Ints, max_iter: int) -> int:
    """Improve the medoids in place. Returns the number of passes."""
    for passes in range(1, max_iter + 1):
        labels, to_first, to_second = two_nearest(X, X[medoids])
        to_first, to_second = np.sqrt(to_first), np.sqrt(to_second)
        costs = costs_after_swapping(tiles, X, len(medoids), labels, to_first, to_second)
        row, cluster = divmod(_first_lowest(costs), len(medoids))
        if costs[row, cluster] >= to_first.sum() * (1 - _ROUNDING):
            return passes
        medoids[cluster] = row
    if max_iter:
        message = f"PAM was still improving after {max_iter} swaps. Raise max_iter."
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
    return max_iter
