"""scikit-learn's affinity propagation, with its arithmetic in one pass over the tables a round."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import AffinityPropagation
from sklearn.metrics import euclidean_distances
from sklearn.utils import check_random_state

from algorithms._distinct import renumbered
from algorithms._types import Floats, Ints
from algorithms._validation import check_between, check_count, points_for
from algorithms.kernels.affinity import pass_messages

_PATIENCE = 15  # rounds for which the exemplars must stay the same
_FLOAT = np.finfo(np.float64)


def _exemplars(similarity: Floats, damping: float, max_iter: int) -> Ints:
    n = len(similarity)
    responsibility, availability = np.zeros((n, n)), np.zeros((n, n))
    support, is_exemplar, steady_rounds = np.zeros(n), np.zeros(n, bool), 0
    tables = similarity, responsibility, availability, support, is_exemplar
    pass_messages(*tables, damping)  # a round's exemplars show only in the next pass
    for finished in range(max_iter):
        steady_rounds = 1 if pass_messages(*tables, damping) else steady_rounds + 1
        if min(steady_rounds, finished) >= _PATIENCE and is_exemplar.any():
            break
    return np.flatnonzero(is_exemplar)


def _most_similar(similarity: Floats, exemplars: Ints) -> Ints:
    chosen: Ints = similarity[:, exemplars].argmax(axis=1)
    chosen[exemplars] = np.arange(len(exemplars))
    return chosen


class QuickAffinityPropagation(ClusterMixin, BaseEstimator):
    """Stands in for `sklearn.cluster.AffinityPropagation`."""

    def __init__(
        self,
        damping: float = 0.5,
        preference: float | None = None,
        max_iter: int = 200,
        random_state: int | None = None,
    ) -> None:
        self.damping = damping
        self.preference = preference
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X, keep_origin=True)
        damping = check_between("damping", self.damping, 0.5, 1, closed=True)
        similarity = -euclidean_distances(X, squared=True)
        if len(np.unique(similarity[0, 1:])) <= 1:  # scikit-learn has a rule for equal distances
            self.labels_ = AffinityPropagation(**self.get_params()).fit_predict(X)
            return self
        preference = np.median(similarity) if self.preference is None else self.preference
        np.fill_diagonal(similarity, preference)
        noise = check_random_state(self.random_state).standard_normal(similarity.shape)
        similarity += (_FLOAT.eps * similarity + _FLOAT.tiny * 100) * noise
        exemplars = _exemplars(similarity, damping, check_count("max_iter", self.max_iter))
        self.labels_ = np.full(len(X), -1)
        if len(exemplars):
            chosen = _most_similar(similarity, exemplars)
            for cluster in range(len(exemplars)):
                rows = np.flatnonzero(chosen == cluster)
                exemplars[cluster] = rows[similarity[np.ix_(rows, rows)].sum(axis=0).argmax()]
            self.labels_ = renumbered(exemplars[_most_similar(similarity, exemplars)])
        return self
