"""A sparse `Table`, whose labels are those that its dense form would get.

Distances come from |x|² - 2x·c + |c|². Where its rounding leaves the nearest centre open, they
are summed again column by column, over the columns in which either side has a value.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from algorithms._types import Floats, Ints, Points, Reals
from algorithms.kernels.assignment import EPS64
from algorithms.kernels.jit import inline, kernel, lean_kernel
from algorithms.kernels.lanes import DOUBLES, load, splat, store
from algorithms.kernels.panels import as_panels
from algorithms.kernels.table import Search
from algorithms.kernels.threads import in_ranges

_CANCELLED = 1e-5  # a squared distance below this share of |c|² has lost too many digits


class _Rows(NamedTuple):
    """Compressed rows, each in the order of its columns."""

    starts: Ints
    columns: Ints
    values: Reals


def _rows_of(matrix: Any) -> _Rows:
    return _Rows(matrix.indptr, matrix.indices, matrix.data)


class SparseTable:
    sums_are_cheap = True

    def __init__(self, X: Any) -> None:
        """X is a CSR matrix in canonical form."""
        self.X = X
        self.rows = _rows_of(X)
        self.norms = _squared_norms(self.rows)
        self.magnitude = math.sqrt(self.norms.max())

    def take(self, rows: Any) -> Points:
        return np.asarray(self.X[rows].toarray(), np.float64)

    def add_rows(self, rows: Ints, groups: Ints, factors: Floats, totals: Points) -> None:
        arguments = self.rows, rows, groups, factors, totals
        in_ranges(_add_rows, len(totals), 4 * self.X.nnz, *arguments, pieces=2)

    def squared_to(self, rows: Ints, centers: Points, labels: Ints, plain: bool = False) -> Floats:
        out = np.empty(len(rows))
        if plain:
            compressed = csr_array(centers)
            work = len(rows) * (self.X.nnz / self.X.shape[0] + compressed.nnz / len(centers))
            arguments = self.rows, rows, _rows_of(compressed), labels, out
            in_ranges(_squared_plainly, len(rows), 4 * work, *arguments)
            return out
        norms = _center_norms(centers)
        in_ranges(
            _squared_to, len(rows), 4 * self.X.nnz, self.rows, rows, centers, norms, labels, out
        )
        unsure = np.flatnonzero(out < _CANCELLED * norms[labels])
        if len(unsure):
            out[unsure] = self.squared_to(rows[unsure], centers, labels[unsure], plain=True)
        return out

    def sse(self, centers: Points, labels: Ints) -> float:
        return float(self.squared_to(np.arange(len(labels)), centers, labels).sum())

    def distances(self, centers: Reals) -> Reals:
        out = np.empty((self.X.shape[0], len(centers)))
        self._fill_squared(np.asarray(centers, np.float64), out)
        return np.sqrt(out, out=out).astype(np.result_type(self.X.dtype, centers), copy=False)

    def prepare(self, n_clusters: int) -> None:
        """Nothing would pay."""

    def squared_or_less(self, points: Points, closest: Floats, out: Points) -> None:
        self._fill_squared(points, out)
        np.minimum(out, closest[:, None], out=out)

    def _fill_squared(self, points: Points, out: Points) -> None:
        panels, norms = as_panels(points, DOUBLES, np.float64), _center_norms(points)
        arguments = self.rows, self.norms, panels, norms, out
        in_ranges(_fill_squared, len(out), self.cost(len(points)), *arguments)
        rows, labels = np.nonzero(out < _CANCELLED * norms)
        if len(rows):
            rows, labels = np.ascontiguousarray(rows), labels.astype(np.int32)
            out[rows, labels] = self.squared_to(rows, points, labels, plain=True)

    def cost(self, k: int) -> float:
        return float((self.X.nnz / 2 + 4 * self.X.shape[0]) * (k + DOUBLES))

    def search(self, centers: Points, once: bool = False) -> Search:
        return _SparseSearch(self, centers)


class _SparseSearch:
    def __init__(self, table: SparseTable, centers: Points) -> None:
        self._table, self._centers = table, centers
        self.labels: Ints = np.zeros(table.X.shape[0], np.int32)

    def centers_moved(self, steps: Floats) -> None:
        """Every pass starts from nothing."""

    def assign(self, guard: float) -> bool:
        table, centers, labels = self._table, self._centers, self.labels
        panels, norms = as_panels(centers, DOUBLES, np.float64), _center_norms(centers)
        arguments = table.rows, table.norms, panels, norms, labels
        # With no centres to compare plainly, this only marks the close calls with -1.
        nothing = _rows_of(csr_array((0, centers.shape[1])))
        everything = np.arange(len(labels))
        in_ranges(_assign, len(labels), table.cost(len(centers)), *arguments, nothing, everything)
        close = np.flatnonzero(labels < 0)
        if len(close):
            compressed = csr_array(centers)
            work = 4 * len(close) * (compressed.nnz + len(centers) * table.X.nnz / len(labels))
            in_ranges(_assign, len(close), work, *arguments, _rows_of(compressed), close)
        return False


@kernel
def _squared_norms(X: _Rows) -> Floats:
    norms = np.zeros(len(X.starts) - 1)
    for row in range(len(norms)):
        for at in range(X.starts[row], X.starts[row + 1]):
            norms[row] += np.float64(X.values[at]) ** 2
    return norms


@kernel
def _center_norms(centers: Points) -> Floats:
    """Squared, and summed in the order of the columns."""
    norms = np.empty(len(centers))
    for center in range(len(centers)):
        total = 0.0
        for column in range(centers.shape[1]):
            total += centers[center, column] ** 2
        norms[center] = total
    return norms


@lean_kernel
def _add_rows(
    X: _Rows, rows: Ints, groups: Ints, factors: Floats, totals: Points, start: int, stop: int
) -> None:
    for position in range(len(rows)):
        row, group = rows[position], groups[position]
        if start <= group < stop:
            for at in range(X.starts[row], X.starts[row + 1]):
                totals[group, X.columns[at]] += factors[position] * X.values[at]


@inline
def _plain_squared(X: _Rows, row: int, centers: _Rows, center: int) -> float:
    """The columns that both leave empty would add exactly nothing."""
    at, end = np.int64(X.starts[row]), X.starts[row + 1]
    total = 0.0
    for other in range(centers.starts[center], centers.starts[center + 1]):
        while at < end and X.columns[at] < centers.columns[other]:
            total += np.float64(X.values[at]) ** 2
            at += 1
        gap = centers.values[other]
        if at < end and X.columns[at] == centers.columns[other]:
            gap -= X.values[at]
            at += 1
        total += gap * gap
    for rest in range(at, end):
        total += np.float64(X.values[rest]) ** 2
    return total


@lean_kernel
def _squared_plainly(
    X: _Rows, rows: Ints, centers: _Rows, labels: Ints, out: Floats, start: int, stop: int
) -> None:
    for position in range(start, stop):
        out[position] = _plain_squared(X, rows[position], centers, labels[position])


@lean_kernel
def _squared_to(
    X: _Rows,
    rows: Ints,
    centers: Points,
    norms: Floats,
    labels: Ints,
    out: Floats,
    start: int,
    stop: int,
) -> None:
    for position in range(start, stop):
        row, center = rows[position], labels[position]
        total = norms[center]
        for at in range(X.starts[row], X.starts[row + 1]):
            value = np.float64(X.values[at])
            total += value * (value - 2 * centers[center, X.columns[at]])
        out[position] = total


@inline
def _multiply(X: _Rows, row: int, panels: Floats, products: Floats) -> None:
    d = panels.shape[1]
    for panel in range(len(panels)):
        total = splat(0.0)
        for at in range(np.uint64(X.starts[row]), np.uint64(X.starts[row + 1])):
            values = load(panels, (panel * d + X.columns[at]) * DOUBLES)
            total = total + splat(np.float64(X.values[at])) * values
        store(products, panel * DOUBLES, total)


@kernel
def _fill_squared(
    X: _Rows, row_norms: Floats, panels: Floats, norms: Floats, out: Points, start: int, stop: int
) -> None:
    products = np.empty(len(panels) * DOUBLES)
    for row in range(start, stop):
        _multiply(X, row, panels, products)
        for center in range(len(norms)):
            out[row, center] = row_norms[row] + norms[center] - 2 * products[center]


@kernel
def _assign(
    X: _Rows,
    row_norms: Floats,
    panels: Floats,
    norms: Floats,
    labels: Ints,
    centers: _Rows,
    rows: Ints,
    start: int,
    stop: int,
) -> None:
    products, lower = np.empty(len(panels) * DOUBLES), np.empty(len(norms))
    error = 4 * (panels.shape[1] + 8) * EPS64  # of this expansion and of the plain sum together
    for row in rows[start:stop]:
        _multiply(X, row, panels, products)
        reach = np.inf
        for center in range(len(norms)):
            size = row_norms[row] + norms[center]
            distance, doubt = size - 2 * products[center], size * error + 1e-300
            lower[center] = distance - doubt
            reach = min(reach, distance + doubt)
        winner = rivals = 0
        for center in range(len(norms)):
            if lower[center] <= reach:
                winner = center
                rivals += 1
        if rivals > 1:
            winner, least = -1, np.inf
            for center in range(len(centers.starts) - 1):
                if lower[center] <= reach:
                    distance = _plain_squared(X, row, centers, center)
                    if distance < least:
                        winner, least = center, distance
        labels[row] = winner
