"""What the estimators that score each number of clusters share."""

import math
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import renumbered, sorted_distinct
from algorithms._types import Ints, Points, Seed
from algorithms._validation import check_count, points_for
from algorithms.auto.ties import telling_copies
from algorithms.kernels.rows import count_distinct

# Unless `max_clusters` is given, the search goes to √n + 1, and at most to ...
_FIRST_LIMIT = 60
# ... but twice as far whenever its best k is above this share of the limit, ...
_NEAR_LIMIT = 0.9
_LAST_LIMIT = 240  # ... up to this ...
_ROWS_PER_CLUSTER = 4  # ... and to clusters of this mean size

# Repeats count once in data with this many rows per distinct row, and enough distinct rows.
_MOSTLY_REPEATS = 1.5
_ENOUGH_POINTS = 10


class Selector(ClusterMixin, BaseEstimator):
    max_clusters: int | None
    random_state: Seed

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X, place_of = _without_repeats(self._rows(X))
        rng = np.random.default_rng(self.random_state)
        labels = np.zeros(len(X), np.int64)
        self.scores_: dict[int, float] = {}
        for most in self._limits(X):
            self.scores_ = {}
            labels = renumbered(self._select(X, most, rng))
            if not self._is_near_limit(int(labels.max()) + 1, most):
                break
        self.labels_ = labels[place_of]
        self.n_clusters_ = int(labels.max()) + 1
        return self

    def _rows(self, X: Any) -> Points:
        return points_for(self, X)

    def _limits(self, X: Points) -> list[int]:
        """The largest k of the first search, and of each that may follow."""
        if self.max_clusters is None:
            limits = [min(math.isqrt(len(X)) + 1, _FIRST_LIMIT)]
            last = min(len(X) // _ROWS_PER_CLUSTER, _LAST_LIMIT)
            while limits[-1] < last:
                limits.append(min(2 * limits[-1], last))
        else:
            limits = [check_count("max_clusters", self.max_clusters)]
        fewer_than_rows = max(len(X) - 1, 1)
        possible = count_distinct(X, min(limits[-1], fewer_than_rows))
        return sorted({min(limit, possible) for limit in limits} - {1})

    def _is_near_limit(self, k: int, most: int) -> bool:
        return k > _NEAR_LIMIT * most

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        """Fill `scores_`, and return the labels of the chosen k."""
        raise NotImplementedError

    def _best_k(self) -> int:
        """The k of the highest score so far; the lowest among equals."""
        return max(self.scores_, key=lambda k: self.scores_[k])


def _without_repeats(X: Points) -> tuple[Points, Ints]:
    """The rows to cluster, and for each row of X the one that stands for it.

    Every criterion takes a heap of equal rows for a perfect cluster.
    """
    distinct = sorted_distinct(X)
    if not _ENOUGH_POINTS <= len(distinct.points) <= len(X) / _MOSTLY_REPEATS:
        return X, np.arange(len(X))
    copies = telling_copies(distinct)
    return distinct.points.repeat(copies, axis=0), (copies.cumsum() - copies)[distinct.point_of]
