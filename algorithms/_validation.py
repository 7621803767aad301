"""Checks on data and parameters, with messages that name the remedy."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.utils.validation import check_array, validate_data

from algorithms._origin import Origin, far_origin, moved
from algorithms._types import Floats, Points, Seed
from algorithms.kernels.dense import DenseTable
from algorithms.kernels.rows import count_distinct, largest_magnitude
from algorithms.kernels.sparse import SparseTable
from algorithms.kernels.table import Table, distinct_rows

# Outside this range, squared distances overflow or vanish in float64.
_SMALLEST, _LARGEST = 1e-130, 1e130
_HEAVIEST = 1e30  # weight
_WORTH_COMPILING = 10_000_000  # bytes
_KEPT_TYPES = [np.float64, np.float32]  # by tables; any other becomes the first


def _is_plain(X: Any) -> bool:
    return type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype.kind in "fiu"


def as_points(X: Any) -> Points:
    """X as a finite, writable, C-contiguous float64 matrix, copied only if it must be."""
    if not _is_plain(X):
        X = check_array(X, dtype=np.float64, ensure_all_finite=False)
    if not (X.dtype == np.float64 and X.flags.carray):
        X = np.array(X, np.float64, order="C")
    _check_values(X, largest_magnitude(X))
    return X  # type: ignore[no-any-return]


def _check_values(X: Any, largest: float) -> None:
    if not math.isfinite(largest):
        if issparse(X):
            at = np.isfinite(X.data).argmin()
            row, column = X.indptr.searchsorted(at, side="right") - 1, X.indices[at]
        else:
            row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(
            f"X contains NaN or infinity, first at X[{row}, {column}]. Drop or fill those rows."
        )
    if largest > _LARGEST or 0 < largest < _SMALLEST:
        raise ValueError(f"Values of size {largest:.0e} cannot be squared safely. Rescale X.")


def as_table(X: Any) -> Table:
    """Like `as_points`, but sparse data stays sparse and float32 stays float32."""
    if not _is_plain(X):
        X = check_array(X, accept_sparse="csr", dtype=_KEPT_TYPES, ensure_all_finite=False)
    if issparse(X):
        X.check_format()  # kernels do not check their indices
        if not X.has_canonical_format:
            X = csr_array(X, copy=True)
            X.sum_duplicates()
        _check_values(X, largest_magnitude(np.ascontiguousarray(X.data)))
        return SparseTable(X)
    if not (X.dtype == np.float64 and X.flags.carray):
        X = _readable(np.ascontiguousarray(X, np.float32 if X.dtype == np.float32 else np.float64))
    largest = largest_magnitude(X)
    _check_values(X, largest)
    return DenseTable(X, largest)


def _readable(X: Any) -> Any:
    """Kernels would be compiled again for a read-only array. Only a large one is worth that."""
    return X if X.flags.carray or (X.flags.aligned and X.nbytes > _WORTH_COMPILING) else X.copy()


def _with_columns_checked(estimator: Any, X: Any, reset: bool, **options: Any) -> Any:
    """Keep scikit-learn's record of the columns that an estimator was fitted on."""
    # validate_data takes longer than a whole fit of Iris, and has nothing to add for an array.
    if _is_plain(X) and not hasattr(estimator, "feature_names_in_"):
        if reset:
            estimator.n_features_in_ = X.shape[1]
        if getattr(estimator, "n_features_in_", None) == X.shape[1]:
            return X
    return validate_data(estimator, X, reset=reset, ensure_all_finite=False, **options)


def _origin_for(estimator: Any, X: Any, reset: bool, keep_origin: bool) -> Origin:
    if reset:
        estimator._origin = None if keep_origin else far_origin(X)
    return getattr(estimator, "_origin", None)


def points_for(estimator: Any, X: Any, reset: bool = True, keep_origin: bool = False) -> Points:
    """`as_points`, for an estimator's `fit`, or with `reset=False` for its other methods.

    Far columns are moved to zero, by what `fit` records as the estimator's `_origin`. A method
    whose definition involves the origin asks to keep it.
    """
    X = as_points(_with_columns_checked(estimator, X, reset, dtype=np.float64))
    points: Points = moved(X, _origin_for(estimator, X, reset, keep_origin))
    return points


def table_for(estimator: Any, X: Any, reset: bool = True, keep_origin: bool = False) -> Table:
    """`as_table`, in the same way."""
    X = _with_columns_checked(estimator, X, reset, dtype=_KEPT_TYPES, accept_sparse="csr")
    table = as_table(X)
    if not reset and table.X.shape[1] != np.shape(estimator.cluster_centers_)[1]:
        raise ValueError("X must have as many columns as cluster_centers_.")
    origin = _origin_for(estimator, table.X, reset, keep_origin)
    return table if origin is None else as_table(moved(table.X, origin))


def as_weights(sample_weight: Any, n: int) -> Floats | None:
    """One weight per row, or None if every row counts once."""
    if sample_weight is None:
        return None
    weights = np.array(sample_weight, np.float64)
    if weights.ndim == 0:
        weights = np.full(n, weights)
    if weights.shape != (n,):
        raise ValueError(f"sample_weight must have shape ({n},), not {weights.shape}.")
    if not ((weights >= 0) & (weights < _HEAVIEST)).all():
        raise ValueError(f"sample_weight must hold numbers from 0 to {_HEAVIEST:.0e}.")
    if weights.max() < 1 / _HEAVIEST:
        raise ValueError("Every sample weight is zero, or nearly. Give some rows more weight.")
    return None if (weights == 1).all() else weights


def as_generator(seed: Seed) -> np.random.Generator:
    if isinstance(seed, np.random.RandomState):  # `default_rng` does this from NumPy 2.2 on
        return np.random.Generator(seed._bit_generator)
    return np.random.default_rng(seed)


def check_count(name: str, value: Any, least: int = 1) -> int:
    # The test for a plain int comes first, being many times faster.
    whole = type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
    if not whole or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def check_between(name: str, value: Any, low: float, high: float, closed: bool = False) -> float:
    """A number in (low, high), or in [low, high) if `closed`."""
    number = type(value) is float or isinstance(value, Real)
    inside = number and (low <= value < high if closed else low < value < high)
    if not inside:
        interval = f"{'[' if closed else '('}{low}, {high})"
        raise ValueError(f"{name} must be a number in {interval}, not {value!r}.")
    return float(value)


def check_choice(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        *others, last = map(repr, choices)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, not {value!r}.")
    return value


def check_n_clusters(X: Points, n_clusters: Any) -> int:
    k = check_count("n_clusters", n_clusters)
    return _check_enough_rows(k, count_distinct(X, min(k, len(X))), len(X))


def check_n_clusters_of(table: Table, n_clusters: Any, weights: Floats | None) -> int:
    """Rows without weight do not count."""
    if isinstance(table, DenseTable) and (weights is None or weights.all()):
        return check_n_clusters(table.X, n_clusters)
    k = check_count("n_clusters", n_clusters)
    rows = np.arange(table.X.shape[0]) if weights is None else np.flatnonzero(weights)
    return _check_enough_rows(k, len(distinct_rows(table, rows, k)), len(rows))


def _check_enough_rows(k: int, distinct: int, n: int) -> int:
    if distinct < k:
        raise ValueError(
            f"n_clusters={k} is more than the {distinct} distinct points of the data "
            f"(n_samples={n}). Ask for at most {distinct}."
        )
    return k
