"""Checks on data and parameters, with messages that name the remedy."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import check_array, validate_data

from algorithms._types import Points
from algorithms.kernels.rows import count_distinct, largest_magnitude

# Outside this range, squared distances overflow or vanish in float64.
_SMALLEST, _LARGEST = 1e-130, 1e130


def _is_plain(X: Any) -> bool:
    return type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype.kind in "fiu"


def as_points(X: Any) -> Points:
    """X as a finite, writable, C-contiguous float64 matrix, copied only if it must be."""
    if not _is_plain(X):
        X = check_array(X, dtype=np.float64, ensure_all_finite=False)
    if not (X.dtype == np.float64 and X.flags.carray):
        X = np.array(X, np.float64, order="C")
    largest = largest_magnitude(X)
    if not math.isfinite(largest):
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(
            f"X contains NaN or infinity, first at X[{row}, {column}]. Drop or fill those rows."
        )
    if largest > _LARGEST or 0 < largest < _SMALLEST:
        raise ValueError(f"Values of size {largest:.0e} cannot be squared safely. Rescale X.")
    return X  # type: ignore[no-any-return]


def points_for(estimator: Any, X: Any, reset: bool = True) -> Points:
    """`as_points`, with scikit-learn's record of the columns that an estimator was fitted on."""
    # validate_data takes longer than a whole fit of Iris, and has nothing to add for an array.
    if _is_plain(X) and not hasattr(estimator, "feature_names_in_"):
        if reset:
            estimator.n_features_in_ = X.shape[1]
        if estimator.n_features_in_ == X.shape[1]:
            return as_points(X)
    return as_points(
        validate_data(estimator, X, reset=reset, dtype=np.float64, ensure_all_finite=False)
    )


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


def check_n_clusters(X: Points, n_clusters: Any) -> int:
    k = check_count("n_clusters", n_clusters)
    distinct = count_distinct(X, min(k, len(X)))
    if distinct < k:
        raise ValueError(
            f"n_clusters={k} is more than the {distinct} distinct points of the data "
            f"(n_samples={len(X)}). Ask for at most {distinct}."
        )
    return k
