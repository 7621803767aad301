"""Squared Euclidean distances, always summed column by column from the differences.

The expansion |x|² - 2x·c + |c|² is never used: it cancels away on data far from the origin.
"""

from typing import Any

import numpy as np

from algorithms._types import Floats, Index, Ints, Points
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, load, multiply_add, prefetch, splat, splat_at
from algorithms.kernels.threads import in_ranges


@inline
def squared(A: Points, i: Index, B: Points, j: int) -> float:
    total = 0.0
    for column in range(A.shape[1]):
        difference = A[i, column] - B[j, column]
        total += difference * difference
    return total


@inline
def tile_squared(tiles: Floats, tile: int, B: Points, j: int) -> Any:
    """`squared` from each of a tile's points to B[j], as lanes."""
    d = B.shape[1]
    total = splat(0.0)
    for column in range(d):
        difference = load(tiles, (tile * d + column) * DOUBLES) - splat_at(B, j * d + column)
        total = total + difference * difference
    return total


@inline
def squared_to_four(
    tiles: Any, start: Index, width: int, B: Any, j: int, zero: Any, ahead: int
) -> Any:
    """From the tile at `start` to B[j : j + 4]. Faster than `tile_squared`, but fused, so its
    last bit may differ. Meanwhile it fetches the memory `ahead` of the tile, unless that is 0."""
    d = B.shape[1]
    a = b = c = e = zero
    for column in range(d):
        x, at = load(tiles, start + column * width), j * d + column
        if ahead:
            prefetch(tiles, start + column * width + ahead)
            prefetch(tiles, start + column * width + ahead + width // 2)
        da, db = x - splat_at(B, at), x - splat_at(B, at + d)
        dc, de = x - splat_at(B, at + 2 * d), x - splat_at(B, at + 3 * d)
        a, b = multiply_add(da, da, a), multiply_add(db, db, b)
        c, e = multiply_add(dc, dc, c), multiply_add(de, de, e)
    return a, b, c, e


@kernel
def _fill_tiles(X: Points, tiles: Floats, start: int, stop: int) -> None:
    for tile in range(np.uint64(start), np.uint64(stop)):
        for lane in range(DOUBLES):
            row = np.uint64(np.int64(tile) * DOUBLES + lane)
            for column in range(X.shape[1]):
                tiles[tile, column, lane] = X[row, column] if np.int64(row) < len(X) else np.inf


def aligned(shape: tuple[int, ...], dtype: Any = np.float64) -> Any:
    """An empty array that starts on a cache line, so that no SIMD load straddles two."""
    size = np.dtype(dtype).itemsize
    for length in shape:
        size *= length
    raw = np.empty(size + 64, np.uint8)
    return np.ndarray(shape, dtype, raw, -raw.__array_interface__["data"][0] % 64)


def as_tiles(X: Points) -> Floats:
    """X as transposed tiles of 16 rows. Unused lanes of the last tile are infinitely far away."""
    tiles: Floats = aligned((-(-len(X) // DOUBLES), X.shape[1], DOUBLES))
    in_ranges(_fill_tiles, len(tiles), 8 * X.size, X, tiles, pieces=1)
    return tiles


@kernel
def squared_to_own(X: Points, centers: Points, labels: Ints) -> Floats:
    """Each row's squared distance to the centre that its label names."""
    result = np.empty(len(X))
    for row in range(len(X)):
        result[row] = squared(X, row, centers, labels[row])
    return result


@kernel
def absorb(X: Points, center: Points, label: Index, closest: Floats, labels: Ints) -> None:
    """Give `label` to the rows that are strictly nearer to center[0] than to any before."""
    for row in range(len(X)):
        distance = squared(X, row, center, 0)
        if distance < closest[row]:
            closest[row], labels[row] = distance, label


def squared_to(X: Points, point: Floats) -> Floats:
    """Each row's squared distance to one point."""
    return squared_to_own(X, point[None], np.zeros(len(X), np.int32))
