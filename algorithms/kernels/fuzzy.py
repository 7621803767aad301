"""The two steps of fuzzy c-means, with one row per lane.

Memberships u and weights u^m are kept as tiles × clusters × lanes.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from algorithms._types import Floats, Points
from algorithms.kernels import lanes
from algorithms.kernels.distances import as_tiles, tile_squared
from algorithms.kernels.exponential import exp_of_minus, minus_logarithm
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, load, splat, store
from algorithms.kernels.threads import in_ranges

_BLOCK = 128  # tiles per partial sum, fixed so that threads cannot change the total
_RUN = 16  # tiles that are summed while they are in the cache
_TINY = 1e-300


class FuzzyFit(NamedTuple):
    centers: Points
    memberships: Floats
    steps: int


class _Rows(NamedTuple):
    tiles: Floats
    is_row: Floats  # 0 in the lanes that pad the last tile, and 1 elsewhere
    memberships: Floats
    weights: Floats


@inline
def _power(base: Any, exponent: float) -> Any:
    """base ** exponent, for a base from 0 to 1. The C library's last bit varies by processor."""
    if exponent == 1:
        return base
    if exponent == 2:
        return base * base
    if exponent == 0.5:
        return lanes.sqrt(base)
    power = exp_of_minus(splat(exponent) * minus_logarithm(lanes.maximum(base, splat(_TINY))))
    return lanes.if_less(base, splat(_TINY), splat(0.0), power)


@kernel
def _weigh(memberships: Floats, fuzziness: float, weights: Floats) -> None:
    for at in range(0, memberships.size, DOUBLES):
        store(weights, at, _power(load(memberships, at), fuzziness))


@kernel
def _sum_weighted(rows: _Rows, sums: Floats, start: int, stop: int) -> None:
    """Per block and cluster, the sums of u^m x, and in a last column that of u^m."""
    tiles, weights = rows.tiles, rows.weights
    (n_tiles, d, _), k = tiles.shape, weights.shape[1]
    values = np.empty(_RUN * DOUBLES)
    for first in range(start * _BLOCK, min(stop * _BLOCK, n_tiles), _RUN):
        length = min(_RUN, n_tiles - first)
        for column in range(d + 1):
            for tile in range(length):
                at = ((first + tile) * d + column) * DOUBLES
                store(values, tile * DOUBLES, load(tiles, at) if column < d else splat(1.0))
            for cluster in range(k):
                total = splat(0.0)
                for tile in range(length):
                    weight = load(weights, ((first + tile) * k + cluster) * DOUBLES)
                    total = total + weight * load(values, tile * DOUBLES)
                sums[first // _BLOCK, cluster, column] += lanes.total(total)


def _move_centers(rows: _Rows, centers: Points) -> None:
    """A centre in which no row has any weight stays where it is."""
    k, d = centers.shape
    by_block = np.zeros((math.ceil(len(rows.tiles) / _BLOCK), k, d + 1))
    in_ranges(_sum_weighted, len(by_block), rows.tiles.size * k, rows, by_block)
    sums = by_block.sum(axis=0)
    np.divide(sums[:, :d], sums[:, d:], out=centers, where=sums[:, d:] > 0)


@kernel
def _update_memberships(
    rows: _Rows, centers: Points, fuzziness: float, start: int, stop: int
) -> float:
    """Returns the largest change. A row that lies on a centre belongs to it alone.

    With c = (distance to the nearest centre / distance)², which cannot overflow, u is c^(1/(m-1))
    over the sum T of these. So u^m is u c / T^(m-1), and needs no power of its own.
    """
    k, zero, one = len(centers), splat(0.0), splat(1.0)
    closeness, shares = np.empty(k * DOUBLES), np.empty(k * DOUBLES)
    largest_change = zero
    for tile in range(start, stop):
        nearest, total = splat(math.inf), zero
        for cluster in range(k):
            distance = tile_squared(rows.tiles, tile, centers, cluster)
            store(closeness, cluster * DOUBLES, distance)
            nearest = lanes.minimum(nearest, distance)
        for at in range(0, k * DOUBLES, DOUBLES):
            distance = load(closeness, at)
            close = lanes.if_less(zero, distance, nearest / distance, one)
            share = _power(close, 1 / (fuzziness - 1))
            store(closeness, at, close)
            store(shares, at, share)
            total = total + share
        per_total = load(rows.is_row, tile * DOUBLES) / total
        factor = _power(per_total, fuzziness - 1)
        for at in range(0, k * DOUBLES, DOUBLES):
            membership, place = load(shares, at) * per_total, tile * k * DOUBLES + at
            change = membership - load(rows.memberships, place)
            largest_change = lanes.maximum(largest_change, lanes.maximum(change, zero - change))
            store(rows.memberships, place, membership)
            store(rows.weights, place, membership * load(closeness, at) * factor)
    return -lanes.least(zero - largest_change)  # type: ignore[no-any-return]


def _padded_with_zeros(X: Points) -> Floats:
    tiles = as_tiles(X)
    tiles[-1, :, len(X) % DOUBLES or DOUBLES :] = 0
    return tiles


def fuzzy_fit(
    X: Points, memberships: Floats, fuzziness: float, max_iter: int, tol: float
) -> FuzzyFit:
    """Run from the given memberships."""
    n, k = memberships.shape
    tiles, is_row, shares = map(_padded_with_zeros, (X, np.ones((n, 1)), memberships))
    rows = _Rows(tiles, is_row, shares, np.empty_like(shares))
    _weigh(rows.memberships, fuzziness, rows.weights)
    centers, steps, change = np.zeros((k, X.shape[1])), 0, math.inf
    while steps < max_iter and change > tol:
        _move_centers(rows, centers)
        changes = in_ranges(_update_memberships, len(tiles), X.size * k, rows, centers, fuzziness)
        steps, change = steps + 1, max(changes)
    return FuzzyFit(centers, rows.memberships.transpose(0, 2, 1).reshape(-1, k)[:n], steps)
