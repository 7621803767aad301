"""The rows to which `KMeans(max_samples=...)` fits its centres."""

from typing import Any, NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms._validation import as_table, check_count
from algorithms.kernels.table import Table, distinct_rows

_AUTO_SHARE = 0.4  # of the rows
_LEAST_PER_CLUSTER, _MOST_PER_CLUSTER = 10, 384
_SMALLEST_AUTO_SAMPLE = 2000
_START_ROWS_PER_CLUSTER, _FEWEST_START_ROWS = 4, 500
SHADOW_COLUMNS = 32


class Sample(NamedTuple):
    table: Table
    weights: Floats | None
    for_starts: Ints  # a few of its rows, with enough distinct ones


def sample_size(max_samples: Any, n: int, k: int) -> int:
    if max_samples is None:
        return n
    if max_samples != "auto":
        return check_count("max_samples, unless it is 'auto' or None,", max_samples, least=k)
    size = min(max(int(_AUTO_SHARE * n), _LEAST_PER_CLUSTER * k), _MOST_PER_CLUSTER * k)
    return max(size, _SMALLEST_AUTO_SAMPLE)


def draw_sample(
    table: Table, weights: Floats | None, size: int, k: int, rng: np.random.Generator
) -> Sample | None:
    """None if it has too few distinct rows."""
    n = table.X.shape[0]
    if weights is None:
        rows, copies = rng.choice(n, size, replace=False), None
    else:  # by weight, so that a heavy row is not missed
        rows, counts = np.unique(rng.choice(n, size, p=weights / weights.sum()), return_counts=True)
        copies = counts.astype(np.float64)
    sample = as_table(table.X[rows])
    distinct = distinct_rows(sample, np.arange(len(rows)), k)
    if len(distinct) < k:
        return None
    n_few = min(max(_START_ROWS_PER_CLUSTER * k, _FEWEST_START_ROWS), len(rows))
    return Sample(sample, copies, np.union1d(rng.choice(len(rows), n_few, replace=False), distinct))


def shadow_of(X: Points, rng: np.random.Generator) -> Points:
    """A count sketch: a few sums of columns with random signs, which roughly keep distances."""
    d = X.shape[1]
    signed = X.take(rng.permutation(d), axis=1) * rng.choice([-1.0, 1.0], d)
    sums = np.add.reduceat(signed, np.arange(SHADOW_COLUMNS) * d // SHADOW_COLUMNS, axis=1)
    return sums + 0.0  # which turns -0 into 0, so that equal shadows have equal bytes
