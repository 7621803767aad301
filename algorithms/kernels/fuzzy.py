"""The two steps of fuzzy c-means."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Points
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.threads import in_ranges

_BLOCK = 2048  # rows per partial sum, fixed so that threads cannot change the total
_LN2 = 0.6931471805599453
_SQRT_HALF = 0.7071067811865476
_UNDERFLOW = -1100.0  # 2 to this power is zero
# The highest term comes first. Each series is exact to the last digit on the range it is used on.
_ATANH_SERIES = np.array([1 / odd for odd in range(21, 0, -2)])
_EXP_SERIES = np.array([1 / math.factorial(power) for power in range(13, -1, -1)])


class FuzzyFit(NamedTuple):
    centers: Points
    memberships: Floats
    steps: int


@inline
def _polynomial(coefficients: Floats, x: float) -> float:
    value = 0.0
    for at in range(len(coefficients)):
        value = value * x + coefficients[at]
    return value


@inline
def _power(base: float, exponent: float) -> float:
    """base ** exponent, for a base from 0 to 1. The C library's last bit varies by processor."""
    if exponent == 1 or base == 0:
        return base
    if exponent == 2:
        return base * base
    mantissa, twos = math.frexp(base)
    if mantissa < _SQRT_HALF:
        mantissa, twos = 2 * mantissa, twos - 1
    z = (mantissa - 1) / (mantissa + 1)  # ln(mantissa) = 2 atanh(z)
    log2_base = twos + 2 * z * _polynomial(_ATANH_SERIES, z * z) / _LN2
    log2_result = max(exponent * log2_base, _UNDERFLOW)
    whole = math.floor(log2_result + 0.5)
    return math.ldexp(_polynomial(_EXP_SERIES, (log2_result - whole) * _LN2), whole)


@kernel
def _sum_weighted(
    X: Points,
    memberships: Floats,
    fuzziness: float,
    sums: Floats,
    weights: Floats,
    start: int,
    stop: int,
) -> None:
    """Per block and cluster, the sums of u^m x and of u^m."""
    for block in range(start, stop):
        for row in range(block * _BLOCK, min((block + 1) * _BLOCK, len(X))):
            for cluster in range(memberships.shape[1]):
                weight = _power(memberships[row, cluster], fuzziness)
                weights[block, cluster] += weight
                for column in range(X.shape[1]):
                    sums[block, cluster, column] += weight * X[row, column]


def _move_centers(X: Points, memberships: Floats, fuzziness: float, centers: Points) -> None:
    """A centre in which no row has any weight stays where it is."""
    n_blocks, k = math.ceil(len(X) / _BLOCK), len(centers)
    sums, weights = np.zeros((n_blocks, *centers.shape)), np.zeros((n_blocks, k))
    in_ranges(_sum_weighted, n_blocks, X.size * k, X, memberships, fuzziness, sums, weights)
    total_weights = weights.sum(axis=0)[:, None]
    np.divide(sums.sum(axis=0), total_weights, out=centers, where=total_weights > 0)


@kernel
def _update_memberships(
    X: Points, centers: Points, fuzziness: float, memberships: Floats, start: int, stop: int
) -> float:
    """Returns the largest change. A row that lies on a centre belongs to it alone."""
    k, exponent = len(centers), 1 / (fuzziness - 1)
    distances, shares = np.empty(k), np.empty(k)
    largest_change = 0.0
    for row in range(start, stop):
        nearest, total = math.inf, 0.0
        for cluster in range(k):
            distances[cluster] = squared(X, row, centers, cluster)
            nearest = min(nearest, distances[cluster])
        for cluster in range(k):
            # Relative to the nearest centre, no power can overflow.
            closeness = nearest / distances[cluster] if distances[cluster] else 1.0
            shares[cluster] = _power(closeness, exponent)
            total += shares[cluster]
        for cluster in range(k):
            membership = shares[cluster] / total
            largest_change = max(largest_change, abs(membership - memberships[row, cluster]))
            memberships[row, cluster] = membership
    return largest_change


def fuzzy_fit(
    X: Points, memberships: Floats, fuzziness: float, max_iter: int, tol: float
) -> FuzzyFit:
    """Run from the given memberships, which are overwritten."""
    centers = np.zeros((memberships.shape[1], X.shape[1]))
    work = X.size * len(centers)
    steps, change = 0, math.inf
    while steps < max_iter and change > tol:
        _move_centers(X, memberships, fuzziness, centers)
        changes = in_ranges(_update_memberships, len(X), work, X, centers, fuzziness, memberships)
        steps, change = steps + 1, max(changes)
    return FuzzyFit(centers, memberships, steps)
