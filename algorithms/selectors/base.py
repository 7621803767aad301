"""What the estimators that score each number of clusters share."""

import math
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._types import Ints, Points, Seed
from algorithms._validation import check_count, points_for
from algorithms.kernels.rows import count_distinct

_MOST_CLUSTERS = 60  # unless `max_clusters` is given


class Selector(ClusterMixin, BaseEstimator):
    max_clusters: int | None
    random_state: Seed

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        most = self._largest_k(X)
        self.scores_: dict[int, float] = {}
        if most > 1:
            labels = self._select(X, most, np.random.default_rng(self.random_state))
        else:
            labels = np.zeros(len(X), np.int64)
        self.labels_ = np.unique(labels, return_inverse=True)[1]
        self.n_clusters_ = int(self.labels_.max()) + 1
        return self

    def _largest_k(self, X: Points) -> int:
        if self.max_clusters is None:
            wanted = min(math.isqrt(len(X)) + 1, _MOST_CLUSTERS)
        else:
            wanted = check_count("max_clusters", self.max_clusters)
        fewer_than_rows = max(len(X) - 1, 1)
        return count_distinct(X, min(wanted, fewer_than_rows))

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        """Fill `scores_`, and return the labels of the chosen k."""
        raise NotImplementedError

    def _best_k(self) -> int:
        """The k of the highest score so far; the lowest among equals."""
        return max(self.scores_, key=lambda k: self.scores_[k])
