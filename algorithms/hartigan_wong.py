"""Hartigan and Wong's k-means, which moves one row at a time."""

import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from algorithms import initializers
from algorithms._sampling import DRAWN_BY_NAME
from algorithms._types import Ints, Points, Seed
from algorithms._validation import (
    as_generator,
    check_choice,
    check_count,
    check_n_clusters,
    points_for,
)
from algorithms.kernels.distances import squared, squared_to_own
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lloyd import Solution
from algorithms.kernels.rows import group_means
from algorithms.kernels.threads import in_ranges, short_ranges, stop_if_abandoned
from algorithms.kmeans import CenterModel

_ROUNDING = 1e-12  # a smaller share of a row's cost is no gain, or tied rows could move for ever
_MOST_QUICK_PASSES = 1000
_TYPICAL_PASSES = 5


class _State(NamedTuple):
    centers: Points
    sizes: Ints
    labels: Ints
    second: Ints  # the cluster that each row would rather join than any other
    changed_at: Ints  # per cluster, as a count of moves
    searched_at: Ints  # when each row was last tried against all clusters
    tried_at: Ints  # and against its second


class HartiganWong(CenterModel):
    """Algorithm AS 136 (1979), the default of R's `kmeans`.

    A row moves if that lowers the SSE once both means have followed. One pass tries every cluster
    for every row; then quick passes try only each row's second choice, until nothing moves. The
    two take turns. The result is a fixed point of Lloyd's algorithm that no single move improves.
    R gives up after 50 quick passes; here they go on.

    Parameters
    ----------
    n_clusters : int
    init : "random", "kmeans_pp" or "greedy_kmeans_pp"
    n_init : int
    max_iter : int
        The most full passes.
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    cluster_centers_, labels_, inertia_, initial_inertia_
    n_iter_ : full passes, the last included
    """

    def __init__(
        self,
        n_clusters: int = 8,
        init: str = "random",
        n_init: int = 1,
        max_iter: int = 100,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k, rng = check_n_clusters(X, self.n_clusters), as_generator(self.random_state)
        max_iter = check_count("max_iter", self.max_iter)
        draw = initializers.BY_NAME[check_choice("init", self.init, DRAWN_BY_NAME)]
        widest_first = np.argsort(-X.var(axis=0), kind="stable")  # so that sums can stop early
        X = X.take(widest_first, axis=1)
        starts = [draw(X, k, rng) for _ in range(check_count("n_init", self.n_init))]

        def best_of(first: int, stop: int) -> Solution:
            return min((_solve(X, start, max_iter) for start in starts[first:stop]), key=_sse)

        work = _TYPICAL_PASSES * len(starts) * k * X.size
        best = min(in_ranges(best_of, len(starts), work), key=_sse)
        if best.passes > max_iter:
            message = f"Rows were still moving after {max_iter} passes. Raise max_iter."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        centers = best.centers.take(np.argsort(widest_first), axis=1)
        return self._keep(best._replace(centers=centers, passes=min(best.passes, max_iter)))


def _sse(solution: Solution) -> float:
    return solution.sse


def _solve(X: Points, start: Points, max_iter: int) -> Solution:
    """Its passes are one more than allowed if it did not settle."""
    n, k = len(X), len(start)
    labels, second = np.empty(n, np.int32), np.empty(n, np.int32)
    in_ranges(_nearest_two, n, k * X.size, X, start, labels, second)
    initial_sse = float(squared_to_own(X, start, labels).sum())
    clocks = np.ones(k, np.int64), np.zeros(n, np.int64), np.zeros(n, np.int64)
    state = _State(group_means(X, labels, k), np.bincount(labels), labels, second, *clocks)

    def moves_any(is_full: bool) -> bool:
        before = state.changed_at.max()
        for first, stop in short_ranges(n, X.size * (k if is_full else 2)):
            stop_if_abandoned()
            _move_rows(X, state, is_full, first, stop)
        return bool(state.changed_at.max() > before)

    passes = 1
    while passes <= max_iter and k > 1 and moves_any(is_full=True):
        passes += 1
        for _ in range(_MOST_QUICK_PASSES):
            if not moves_any(is_full=False):
                break
    centers = group_means(X, labels, k)
    sse = float(squared_to_own(X, centers, labels).sum())
    return Solution(centers, labels, sse, initial_sse, passes)


@inline
def _squared_unless_above(X: Points, row: int, centers: Points, center: int, limit: float) -> float:
    total = 0.0
    for column in range(X.shape[1]):
        difference = X[row, column] - centers[center, column]
        total += difference * difference
        if column % 4 == 3 and total > limit:
            break
    return total


@kernel
def _nearest_two(
    X: Points, centers: Points, labels: Ints, second: Ints, start: int, stop: int
) -> None:
    for row in range(start, stop):
        labels[row], to_first, to_second = 0, np.inf, np.inf
        for center in range(len(centers)):
            distance = _squared_unless_above(X, row, centers, center, to_second)
            if distance < to_first:
                second[row], to_second = labels[row], to_first
                labels[row], to_first = center, distance
            elif distance < to_second:
                second[row], to_second = center, distance


@kernel
def _move_rows(X: Points, state: _State, is_full: bool, start: int, stop: int) -> None:
    """A pair of clusters is tried again only if one of them has changed."""
    centers, sizes, labels, second, changed_at, searched_at, tried_at = state
    now = changed_at.max()
    for row in range(start, stop):
        own, best = labels[row], second[row]
        is_settled = max(changed_at[own], changed_at[best]) <= tried_at[row]
        if sizes[own] == 1 or (is_settled and not is_full):
            continue
        saving = squared(X, row, centers, own) * sizes[own] / (sizes[own] - 1)
        cost = squared(X, row, centers, best) * sizes[best] / (sizes[best] + 1)
        tried_at[row] = now
        if is_full:
            for other in range(len(centers)):
                if other != own and max(changed_at[own], changed_at[other]) > searched_at[row]:
                    limit = 2 * cost  # the factor below is at least a half
                    distance = _squared_unless_above(X, row, centers, other, limit)
                    if distance < limit and distance * sizes[other] / (sizes[other] + 1) < cost:
                        best, cost = other, distance * sizes[other] / (sizes[other] + 1)
            second[row], searched_at[row] = best, now
        if cost < saving * (1 - _ROUNDING):
            sizes[own] -= 1
            sizes[best] += 1
            for column in range(X.shape[1]):
                centers[own, column] -= (X[row, column] - centers[own, column]) / sizes[own]
                centers[best, column] += (X[row, column] - centers[best, column]) / sizes[best]
            labels[row], second[row] = best, own
            now += 1
            changed_at[own] = changed_at[best] = now
