"""k-means with local search, for an SSE close to the lowest possible."""

from typing import Any, Self

import numpy as np

from algorithms import initializers
from algorithms._types import Seed
from algorithms._validation import check_count, check_n_clusters, points_for
from algorithms.kernels.assignment import Frame, frame_of, nearest_centers
from algorithms.kernels.lloyd import Solution, lloyd
from algorithms.kernels.local_search import (
    move_single_points,
    with_fewer_centers,
    with_more_centers,
)
from algorithms.kmeans import CenterModel

_PROGRESS = 1e-4  # a smaller relative fall in SSE counts as none
_SAME_OPTIMUM = 3 * _PROGRESS  # a step that ends within this share of the best SSE came back to it
_WORSE_OPTIMUM = 0.4  # how much patience a step uses up if it ends higher than that
_TINY_WORK = 40_000  # below this n·d·k, steps are so cheap that more are tried
_LOSS_NOISE = 0.2  # the sd of the log of the factor on each centre's loss
_SMALL_CLUSTER = 300  # rows; single rows move the mean of a larger one too little to matter
_FINAL_ROUNDS = 5  # of single-point moves and Lloyd's algorithm in turn


class RefinedKMeans(CenterModel):
    """Lloyd's k-means, improved by adding and removing centres and by single-point moves.

    Each step splits a few clusters of large SSE, runs Lloyd, removes as many centres where they
    are missed least, and runs Lloyd again; with one centre, that is a swap. The step is kept if
    it lowers the SSE. Growing and shrinking follows breathing k-means (the `bkmeans` package).
    The result is a fixed point of Lloyd's algorithm.

    Parameters
    ----------
    n_clusters : int
    patience : int
        Stop after this many steps that lead back to the same SSE. A step that ends in a worse
        optimum shows that there is more to explore, and counts 0.4.
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    cluster_centers_, labels_, inertia_
    initial_inertia_ : the SSE around the greedy k-means++ start
    n_iter_ : steps of the search
    """

    def __init__(self, n_clusters: int = 8, patience: int = 12, random_state: Seed = None) -> None:
        self.n_clusters = n_clusters
        self.patience = patience
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = check_n_clusters(X, self.n_clusters)
        patience = check_count("patience", self.patience)
        rng = np.random.default_rng(self.random_state)
        frame = frame_of(X)
        start = initializers.BY_NAME["greedy_kmeans_pp"](X, k, rng)
        first = lloyd(frame, start, tol=_PROGRESS)
        best, steps = _search(frame, first, patience, rng)
        best = _polish(frame, lloyd(frame, best.centers), _FINAL_ROUNDS, tol=0.0)
        return self._keep(best._replace(initial_sse=first.initial_sse, passes=max(steps, 1)))


def _search(
    frame: Frame, best: Solution, patience: int, rng: np.random.Generator
) -> tuple[Solution, int]:
    """Take steps until the patience is used up. Returns the best solution, and their number."""
    k = len(best.centers)
    most_splits = min(max(5, k // 10), (k + 1) // 2)
    step_cost = min(frame.X.size * k / _TINY_WORK, 1)
    most_failures = patience * k * k / 6  # few centres have few optima, however cheap a step is
    steps = failures = 0
    patience_used = 0.0
    while patience_used < patience and failures < most_failures and best.sse > 0:
        splits = most_splits - failures % most_splits  # one fewer after each failure, in a cycle
        trial = _step(frame, best, splits, rng)
        steps += 1
        if trial.sse >= best.sse * (1 - _PROGRESS):
            failures += 1
            came_back = trial.sse < best.sse * (1 + _SAME_OPTIMUM)
            patience_used += step_cost * (1 if came_back else _WORSE_OPTIMUM)
        if trial.sse < best.sse:
            best = trial
    return best, steps


def _step(frame: Frame, best: Solution, splits: int, rng: np.random.Generator) -> Solution:
    """Add some centres, and remove as many."""
    X = frame.X
    n, k = len(X), len(best.centers)
    more = with_more_centers(X, best.centers, best.labels, rng.random((splits, k + 1)))
    grown = lloyd(frame, more, tol=10 * _PROGRESS)  # roughly: it only shows which to remove
    nearest = nearest_centers(frame, grown.centers, fused=False)
    fewer = with_fewer_centers(X, nearest, k, rng.lognormal(0, _LOSS_NOISE, len(more)))
    trial = lloyd(frame, fewer, tol=_PROGRESS)
    # Single-point moves gain a share of the SSE of the order of one over the rows per cluster.
    within_reach = trial.sse < best.sse * (1 + 3 * k / n)
    if n < _SMALL_CLUSTER * k and within_reach:
        return _polish(frame, trial, rounds=1, tol=_PROGRESS)
    return trial


def _polish(frame: Frame, solution: Solution, rounds: int, tol: float) -> Solution:
    for _ in range(rounds):
        nearest = nearest_centers(frame, solution.centers, fused=False)
        if not move_single_points(frame.X, nearest):
            break
        solution = lloyd(frame, nearest.centers, tol=tol)
    return solution
