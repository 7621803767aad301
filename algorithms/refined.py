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
_TINY_WORK = 40_000  # below this n·d·k, steps are so cheap that more are tried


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
        k, patience = check_n_clusters(X, self.n_clusters), check_count("patience", self.patience)
        rng, frame = np.random.default_rng(self.random_state), frame_of(X)
        first = best = lloyd(
            frame, initializers.BY_NAME["greedy_kmeans_pp"](X, k, rng), tol=_PROGRESS
        )
        deepest, weight = min(max(5, k // 10), (k + 1) // 2), min(X.size * k / _TINY_WORK, 1)
        steps, failures, spent = 0, 0, 0.0
        # Few centres have few optima, however cheap it would be to go on.
        while spent < patience and failures < patience * k * k / 6 and best.sse > 0:
            trial, steps = _step(frame, best, deepest - failures % deepest, rng), steps + 1
            if trial.sse >= best.sse * (1 - _PROGRESS):
                failures += 1
                spent += weight * (1 if trial.sse < best.sse * (1 + 3 * _PROGRESS) else 0.4)
            if trial.sse < best.sse:
                best = trial
        best = _polish(frame, lloyd(frame, best.centers), rounds=5, tol=0.0)
        return self._keep(best._replace(initial_sse=first.initial_sse, passes=max(steps, 1)))


def _step(frame: Frame, best: Solution, depth: int, rng: np.random.Generator) -> Solution:
    X, k = frame.X, len(best.centers)
    more = with_more_centers(X, best.centers, best.labels, rng.random((depth, k + 1)))
    grown = nearest_centers(frame, lloyd(frame, more, tol=10 * _PROGRESS).centers)
    fewer = with_fewer_centers(X, grown, k, rng.lognormal(0, 0.2, len(more)))
    trial = lloyd(frame, fewer, tol=_PROGRESS)
    # Single rows move a mean noticeably only in small clusters.
    if len(X) < 300 * k and trial.sse < best.sse * (1 + 3 * k / len(X)):
        return _polish(frame, trial, rounds=1, tol=_PROGRESS)
    return trial


def _polish(frame: Frame, solution: Solution, rounds: int, tol: float) -> Solution:
    for _ in range(rounds):
        nearest = nearest_centers(frame, solution.centers)
        if not move_single_points(frame.X, nearest):
            break
        solution = lloyd(frame, nearest.centers, tol=tol)
    return solution
