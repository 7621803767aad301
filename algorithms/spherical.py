"""k-means by direction alone, for embeddings and term weights."""

from typing import Any

import numpy as np
from scipy.sparse import issparse

from algorithms._types import Floats, Points, Seed
from algorithms._validation import as_table
from algorithms.kernels.table import Table
from algorithms.kmeans import KMeans

_UNIT = 4  # eps; a table whose lengths are all this near to 1 or 0 is not copied


class SphericalKMeans(KMeans):
    """Spherical k-means: rows and centres have length 1, so a row joins the highest cosine.

    Rows are scaled to length 1, in a copy unless they have it already. A centre is the mean of
    its rows, scaled to length 1; if that mean is zero, it stays where it was. A row of zeros has
    no direction: it gets a label, but no weight, in `score` too.

    The parameters and attributes are those of `KMeans`. `inertia_` is the SSE of the scaled rows,
    which is twice the sum of 1 - cosine, and `transform` gives √(2 - 2 cosine).
    """

    _on_sphere = True

    def _table(self, X: Any, reset: bool) -> Table:
        return _with_unit_rows(super()._table(X, reset))

    def _weights(self, table: Table, sample_weight: Any) -> Floats | None:
        weights = super()._weights(table, sample_weight)
        has_direction = _lengths(table) > 0
        if has_direction.all():
            return weights
        return np.where(has_direction, 1.0 if weights is None else weights, 0.0)

    def _start(self, table: Table, k: int, seed: Seed, weights: Floats | None) -> Points:
        start: Points = _with_unit_rows(as_table(super()._start(table, k, seed, weights))).X
        return start


def _lengths(table: Table) -> Floats:
    n, d = table.X.shape
    return np.sqrt(table.squared_to(np.arange(n), np.zeros((1, d)), np.zeros(n, np.int32)))


def _with_unit_rows(table: Table) -> Table:
    X, lengths = table.X, _lengths(table)
    lengths[lengths == 0] = 1
    if np.abs(lengths - 1).max() <= _UNIT * np.finfo(X.dtype).eps:
        return table
    if issparse(X):
        scaled = X.copy()
        scaled.data /= np.repeat(lengths, np.diff(X.indptr))
        return as_table(scaled)
    return as_table(np.divide(X, lengths[:, None], out=np.empty_like(X)))
