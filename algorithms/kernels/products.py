"""Squared distances of whole blocks from float64 dot products, the same on every processor.

BLAS would choose the order of the sums, and whether to fuse them with the products. Here both
are fixed. Where the expansion |x|² + |y|² - 2x·y cancels, the differences are summed after all, so
a squared distance of d columns errs by less than (d + 8) · 2^-40 of itself, and usually by 1e-14.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Points
from algorithms.kernels.blocks import blocks_of, center_of, is_large, over_block_pairs
from algorithms.kernels.distances import tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, at_most, load, splat, splat_at, store

_LEAST_COLUMNS = 24
_LEAST_LEFT = 2.0**-12  # of |x|² + |y|², after cancellation
_RUN = 384  # columns at a time, so that a block stays in the cache


class _Operands(NamedTuple):
    X: Points
    tiles: Floats  # of X
    center: Floats
    centered: Points
    norms: Floats  # squared, of the centred rows; infinite for the padding of the last tile


def products_pay(X: Points) -> bool:
    return X.shape[1] >= _LEAST_COLUMNS and is_large(X)


@kernel
def _add_products(operands: _Operands, first_tile: int, first_row: int, out: Floats) -> None:
    """Add to out[j, i] the product of centred row first_row + j with row i from that tile on."""
    _, tiles, center, centered, _ = operands
    (height, width), d = out.shape, len(center)
    run = np.empty(_RUN * DOUBLES)
    for begin in range(0, d, _RUN):
        length = min(_RUN, d - begin)
        for i in range(0, width, DOUBLES):
            in_tiles = ((first_tile + i // DOUBLES) * d + begin) * DOUBLES
            for column in range(length):
                x = load(tiles, in_tiles + column * DOUBLES)
                store(run, column * DOUBLES, x - splat_at(center, begin + column))
            for j in range(0, height, 2):  # two rows at a time keep the processor busy
                twin = min(j + 1, height - 1)
                row, twin_row = (first_row + j) * d + begin, (first_row + twin) * d + begin
                total, twin_total = load(out, j * width + i), load(out, twin * width + i)
                for column in range(length):
                    x = load(run, column * DOUBLES)
                    total = total + x * splat_at(centered, row + column)
                    twin_total = twin_total + x * splat_at(centered, twin_row + column)
                store(out, j * width + i, total)
                store(out, twin * width + i, twin_total)


@kernel
def _expand(
    operands: _Operands, first_tile: int, first_row: int, low: float, high: float, out: Floats
) -> None:
    """Turn those products into squared distances, with exact ones for any in [low, high]."""
    X, tiles, _, _, norms = operands
    height, width = out.shape
    every_lane = (1 << DOUBLES) - 1
    for i in range(0, width, DOUBLES):
        tile = first_tile + i // DOUBLES
        for j in range(height):
            both = load(norms, tile * DOUBLES) + splat_at(norms, first_row + j)
            distances = both - splat(2.0) * load(out, j * width + i)
            sound = at_most(both * splat(_LEAST_LEFT), distances)
            deciding = at_most(splat(low), distances) & at_most(distances, splat(high))
            if sound != every_lane or deciding:
                distances = tile_squared(tiles, tile, X, first_row + j)
            store(out, j * width + i, distances)


def over_squared_blocks(
    X: Points,
    tiles: Floats,
    visit: Callable[[slice, slice, Floats], None],
    exact_near: float = -1.0,
    wants: Callable[[slice, slice], bool] = lambda rows, others: True,
) -> None:
    """Call `visit(rows, others, squared)` for every ordered pair of blocks that it `wants`.

    squared[j, i] is for the i-th of `rows` and the j-th of `others`, and its width is padded to
    whole tiles. Each row meets the others in their order, and is in one call at a time. Values
    are on the same side of `exact_near` as exact ones.
    """
    d = X.shape[1]
    center = center_of(X)
    centered = X - center
    norms = np.full(len(tiles) * DOUBLES, np.inf)
    for rows in blocks_of(X):
        norms[rows] = np.square(centered[rows]).sum(axis=1)
    operands = _Operands(X, tiles, center, centered, norms)
    margin = (d + 8) * 2.0**-39
    low, high = exact_near * (1 - margin), exact_near * (1 + margin)

    def blank(rows: slice, others: slice) -> Floats:
        width = math.ceil((rows.stop - rows.start) / DOUBLES) * DOUBLES
        return np.zeros((others.stop - others.start, width))

    def visit_both_ways(earlier: slice, later: slice) -> None:
        forth, back = wants(earlier, later), earlier != later and wants(later, earlier)
        if not (forth or back):
            return
        squared = blank(earlier, later)
        _add_products(operands, earlier.start // DOUBLES, later.start, squared)
        _expand(operands, earlier.start // DOUBLES, later.start, low, high, squared)
        if forth:
            visit(earlier, later, squared)
        if back:
            mirrored = blank(later, earlier)
            mirrored[:, : len(squared)] = squared.T
            visit(later, earlier, mirrored)

    over_block_pairs(X, visit_both_ways)
