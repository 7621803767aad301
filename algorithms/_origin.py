"""Bring columns that lie far from zero, such as timestamps, back to it.

A sum of rows is rounded in proportion to their size, and that error must stay small beside the
distances between them. A column is moved only if all its values are within a factor of two of
each other. The subtraction is then exact (Sterbenz's lemma), so no distance changes by a bit.
"""

from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import issparse

from algorithms._types import Reals
from algorithms.kernels.jit import kernel

Origin: TypeAlias = Reals | None  # what is taken from each row; None for ordinary data

_FAR = 2.0**16  # times a typical difference between two rows
_SAMPLED_ROWS = 16


@kernel
def _far_from(X: Reals, stride: int) -> float:
    """The size from which a value is far out, or infinity if the first row has no such value."""
    pairs = (len(X) - 1) // stride
    differences = np.zeros(pairs + 1)  # rising
    for pair in range(pairs):
        row, difference = pair * stride, 0.0
        for column in range(X.shape[1]):
            difference = max(difference, abs(np.float64(X[row, column]) - X[row + stride, column]))
        slot = pair + 1
        while differences[slot - 1] > difference:
            differences[slot] = differences[slot - 1]
            slot -= 1
        differences[slot] = difference
    zeros = 0
    for difference in differences:
        zeros += difference == 0
    far = _FAR * differences[(zeros + pairs) // 2]  # the median of those that are not zero
    for column in range(X.shape[1]):
        if abs(X[0, column]) > far:
            return float(far)
    return np.inf


def far_origin(X: Any) -> Origin:
    """For each far column its value nearest to zero, and zero for the others. X may be sparse."""
    stride = max(X.shape[0] // _SAMPLED_ROWS, 1)
    if isinstance(X, np.ndarray):
        far = _far_from(X, stride)
    else:
        sample = X[::stride]
        far = _far_from(sample[:, np.unique(sample.indices)].toarray(order="C"), 1)
    if far == np.inf:
        return None
    low, high = X.min(axis=0), X.max(axis=0)
    if issparse(X):
        low, high = low.toarray().ravel(), high.toarray().ravel()
    nearest = np.clip(np.zeros_like(low), low, high)
    size = np.abs(nearest)
    is_far = (size > far) & (high <= low + size)
    return np.where(is_far, nearest, 0) if is_far.any() else None


def moved(X: Any, origin: Origin) -> Any:
    """The rows as seen from the origin."""
    if origin is None:
        return X
    if not issparse(X):
        return X - origin
    in_every_row = type(X)(np.ones((X.shape[0], 1), origin.dtype)) @ type(X)(origin[None])
    return X - in_every_row


def moved_back(X: Any, origin: Origin) -> Any:
    return X if origin is None else moved(X, -origin)
