"""Random starts that can draw by weight, from any `Table`."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.coverage import Coverage, cheapest_column
from algorithms.kernels.dense import DenseTable
from algorithms.kernels.table import Table, distinct_rows

_TIED = 1 + 1e-12  # as in `Coverage`, so that both draw the same rows


def _random_rows(table: Table, k: int, rng: np.random.Generator, weights: Floats | None) -> Points:
    n = table.X.shape[0]
    rows = n if weights is None else np.flatnonzero(weights)
    chances = None if weights is None else weights[rows] / weights.sum()
    drawn = rng.choice(rows, k, replace=False, p=chances)
    chosen = distinct_rows(table, drawn, k)
    if len(chosen) < k:
        chosen = distinct_rows(table, np.concatenate([chosen, rng.permutation(rows)]), k)
    return table.take(chosen)


class _TableCoverage:
    """`Coverage` for wide or sparse data, of which it makes no copy."""

    def __init__(self, table: Table, weights: Floats | None) -> None:
        self._table = table
        self._weights = np.ones(table.X.shape[0]) if weights is None else weights
        self._closest = np.empty(len(self._weights))

    def restart(self, center: Floats) -> None:
        self._closest.fill(np.inf)
        self.add_best(center[None])

    def add_best(self, candidates: Points) -> int:
        left = np.empty((len(self._closest), len(candidates)))
        self._table.squared_or_less(candidates, self._closest, left)
        best = cheapest_column(left, self._weights)
        self._closest[:] = left[:, best]
        return best

    def rows_at(self, shares: Floats) -> Ints:
        return _rows_at(self._closest * self._weights, shares)


def _rows_at(weights: Floats, shares: Floats) -> Ints:
    """The rows at which the running sum passes the given shares of its total."""
    running = np.cumsum(weights)
    passed = running.searchsorted(shares * running[-1] * _TIED, side="right")
    rows: Ints = np.minimum(passed, running.searchsorted(running[-1]))
    return rows


def _d2_sampling(
    table: Table, k: int, draws: int, rng: np.random.Generator, weights: Floats | None
) -> Points:
    """Draw rows by weight times D², and keep the best of each `draws`."""
    shares = rng.random((k, draws))
    is_narrow = isinstance(table, DenseTable) and not table.is_wide(k)
    coverage = Coverage(table.X, weights) if is_narrow else _TableCoverage(table, weights)
    n, d = table.X.shape
    first = [int(shares[0, 0] * n)] if weights is None else _rows_at(weights, shares[0, :1])
    centers = np.empty((k, d))
    centers[0] = table.take(first)[0]
    coverage.restart(centers[0])
    for number in range(1, k):
        candidates = table.take(coverage.rows_at(shares[number]))
        centers[number] = candidates[coverage.add_best(candidates)]
    return centers


def _plain_d2(table: Table, k: int, rng: np.random.Generator, weights: Floats | None) -> Points:
    return _d2_sampling(table, k, 1, rng, weights)


def _greedy_d2(table: Table, k: int, rng: np.random.Generator, weights: Floats | None) -> Points:
    return _d2_sampling(table, k, 2 + int(math.log(k)), rng, weights)


DRAWN_BY_NAME = {"random": _random_rows, "kmeans_pp": _plain_d2, "greedy_kmeans_pp": _greedy_d2}
