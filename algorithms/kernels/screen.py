"""Bounds on squared distances, from float32 matrix products.

The last bits of a product depend on the processor and on BLAS. So a bound may only rule a pair
out, and exact distances decide among the rest.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.blocks import blocks_of, center_of, over_block_pairs
from algorithms.kernels.panels import whole_lanes
from algorithms.native import one_native_thread

Singles: TypeAlias = NDArray[np.float32]

ROUNDING = 2.0**-24  # of a float32
UNDERFLOW = 2.0**-120  # more than a column can lose, even where tiny values are flushed to zero
_LEAST_EXTENT = 2.0**-400  # keeps that allowance above what exact distances lose to underflow


class Screen(NamedTuple):
    """Rows i and j have a squared distance, in `unit`s, of at least low[i] + low[j] - y[i]·y[j].

    With `high` for `low`, they have at most that. Padding rows make up whole lanes.
    """

    y: Singles  # the rows, centred and scaled
    low: Singles
    high: Singles
    unit: float

    def products(self, rows: slice, others: slice) -> Singles:
        return self.y[rows] @ self.y[others].T

    def bounds(self, halves: Singles, products: Singles, rows: slice, others: slice) -> Singles:
        """The lower bounds of a pair of blocks if `halves` is `low`, the upper ones if `high`."""
        result = halves[rows, None] + halves[others]
        result -= products
        return result

    def in_units(self, squared_distance: float) -> np.float32:
        """The error bound has room for this rounding."""
        return np.float32(squared_distance / self.unit)


def center_and_scale(X: Points) -> tuple[Floats, float]:
    """What brings the rows within [-1, 1]. The scale is a power of two, so it rounds nothing."""
    center = center_of(X)
    extent = max((X.max(axis=0) - center).max(), (center - X.min(axis=0)).max(), _LEAST_EXTENT)
    return center, math.ldexp(1, -math.frexp(extent)[1])


def screen_of(X: Points, order: Ints | None = None) -> Screen:
    """For the rows of X, or for X[order].

    In whatever order it is summed, a product of d terms errs by at most (1 + u)^d - 1 times
    |y[i]| |y[j]|, which is at most the sum of the two half squares; u is float32's rounding.
    Rounding the rows, the half squares and the bounds adds less than 20u times that sum.
    """
    n, d = X.shape
    center, scale = center_and_scale(X)
    y = np.zeros((whole_lanes(n), d), np.float32)
    halves = np.zeros(len(y))
    for rows in blocks_of(X):
        scaled = X[rows if order is None else order[rows]] - center
        scaled *= scale
        y[rows] = scaled
        halves[rows] = np.einsum("ij,ij->i", scaled, scaled) / 2
    error = math.expm1((d + 20) * ROUNDING) * halves + d * UNDERFLOW
    low, high = (halves - error).astype(np.float32), (halves + error).astype(np.float32)
    low[n:] = np.inf
    return Screen(y, low, high, unit=2 / scale**2)


def over_screened_pairs(X: Points, visit: Callable[[slice, slice], None]) -> None:
    """`over_block_pairs` for a `visit` that calls BLAS, which must add no threads to ours."""
    with one_native_thread():
        over_block_pairs(X, visit)


def extreme_bounds(X: Points, labels: Ints) -> tuple[Floats, Floats]:
    """Per row, squared distances that no row with another label is nearer than, and no row with
    the same label is farther than."""
    screen = screen_of(X)
    nearest, farthest = np.full(len(X), np.inf), np.zeros(len(X))

    def visit(rows: slice, others: slice) -> None:
        products = screen.products(rows, others)
        same = labels[rows, None] == labels[others]
        if not same.all():
            lower = screen.bounds(screen.low, products, rows, others)
            lower[same] = np.inf
            nearest[rows] = np.minimum(nearest[rows], lower.min(axis=1))
            nearest[others] = np.minimum(nearest[others], lower.min(axis=0))
        if same.any():
            upper = screen.bounds(screen.high, products, rows, others)
            upper *= same
            farthest[rows] = np.maximum(farthest[rows], upper.max(axis=1))
            farthest[others] = np.maximum(farthest[others], upper.max(axis=0))

    over_screened_pairs(X, visit)
    return nearest * screen.unit, farthest * screen.unit
