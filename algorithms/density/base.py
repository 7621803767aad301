"""The data as the family sees it, and the estimator that its methods fill in."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import first_distinct
from algorithms._types import Ints, Points
from algorithms._validation import check_count, check_n_clusters
from algorithms.spaces import rows_for, space_of
from algorithms.spaces.neighbors import Neighbors, nearest_rows


class Data:
    """The rows under a distance. Searches run on the distinct rows, which are called points."""

    def __init__(self, X: Points, metric: str) -> None:
        self.X, self.metric = X, metric
        points, self.first_row, self.copies, self.point_of = first_distinct(X)
        self.rows, self.points = space_of(X, metric), space_of(points, metric)

    def neighbors(self, k: int) -> Neighbors:
        """N, with at most all other rows."""
        return nearest_rows(self.X, check_count("n_neighbors", k), self.metric)

    def neighbors_with_self(self, k: int) -> Neighbors:
        """N⁺."""
        return self.neighbors(check_count("n_neighbors", k, least=2) - 1).with_self()

    def checked(self, n_clusters: Any) -> int:
        return check_n_clusters(self.X, n_clusters)


class DensityMethod(ClusterMixin, BaseEstimator):
    metric: str
    minmax = False

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        data = Data(rows_for(self, X, self.minmax), self.metric)
        if len(data.copies) == 1:
            data.checked(getattr(self, "n_clusters", 1))
            labels = np.zeros(1, np.int64)
        else:
            labels = self._label_points(data)
        used = np.unique(labels[labels >= 0])
        self.labels_ = np.where(labels < 0, -1, used.searchsorted(labels))[data.point_of]
        self.n_clusters_ = len(used)
        return self

    def _label_points(self, data: Data) -> Ints:
        """A label for each of two or more distinct points; -1 is noise."""
        raise NotImplementedError
