"""The distance from every row to every centre, with the same bits on any processor."""

import math

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._types import Points, Reals, Singles
from algorithms.kernels import lanes
from algorithms.kernels.bits import set_bits
from algorithms.kernels.distances import squared_in_lanes
from algorithms.kernels.jit import lean_kernel
from algorithms.kernels.lanes import DOUBLES, EVERY_SINGLE, SINGLES, load, splat, store
from algorithms.kernels.panels import BATCH, as_panels, multiply_unfused, whole_lanes, zeros
from algorithms.kernels.sketch import WIDE, describe, wide_frame
from algorithms.kernels.threads import in_ranges

_SMALL = 50_000  # n·d·k
_WORTH_PRODUCTS = 16  # centres
_BLOCK = 10 * BATCH  # wide rows converted at a time
_VALUES_AT_ONCE = 100_000
_LEAST_LEFT = 1 / 16  # of |x|² + |c|², after cancellation
_SQUARES = 1e-25, 1e30  # those that float32 holds with all its digits


def all_distances(X: Reals, centers: Reals) -> Reals:
    """In float32 if both are, and then to six digits or so."""
    dtype = np.result_type(X, centers)
    if X.size * len(centers) < _SMALL:
        return np.asarray(cdist(X, centers), dtype)
    out = np.empty((len(X), len(centers)), dtype)
    if dtype == np.float32 and X.shape[1] >= WIDE and len(centers) >= _WORTH_PRODUCTS:
        _fill_from_products(X, np.ascontiguousarray(centers), out)
        return out
    panels = as_panels(centers, DOUBLES, np.float64)
    step = BATCH + _VALUES_AT_ONCE // X.shape[1]

    def fill(start: int, stop: int) -> None:
        room = np.empty(2 * DOUBLES)
        for first in range(start, stop, step):
            part = slice(first, min(first + step, stop))
            _from_differences(X[part], panels, room, out[part])

    in_ranges(fill, len(X), out.size * (X.shape[1] / 4 + 2), pieces=2)
    return out


@lean_kernel
def _from_differences(X: Reals, panels: Points, room: Points, out: Reals) -> None:
    """Two rows meet a panel of centres at a time. Each sum goes column by column."""
    (n, d), k = X.shape, out.shape[1]
    for batch in range(0, n, BATCH):
        for panel in range(len(panels)):
            for row in range(batch, min(batch + BATCH, n), 2):
                twin = min(row + 1, n - 1)
                total = twin_total = splat(0.0)
                for column in range(np.uint64(d)):
                    values = load(panels, (panel * d + np.int64(column)) * DOUBLES)
                    gaps = splat(np.float64(X[np.uint64(row), column])) - values
                    twin_gaps = splat(np.float64(X[np.uint64(twin), column])) - values
                    total, twin_total = total + gaps * gaps, twin_total + twin_gaps * twin_gaps
                store(room, 0, lanes.sqrt(total))
                store(room, DOUBLES, lanes.sqrt(twin_total))
                first = np.uint64(panel * DOUBLES)
                for lane in range(np.uint64(min(DOUBLES, k - panel * DOUBLES))):
                    out[np.uint64(row), first + lane] = room[lane]
                    out[np.uint64(twin), first + lane] = room[np.uint64(DOUBLES) + lane]


def _fill_from_products(X: Singles, centers: Singles, out: Singles) -> None:
    (n, d), k = X.shape, len(centers)
    frame = wide_frame(centers)
    exact, origin = centers.astype(np.float64), frame.origin.astype(np.float64)[None]
    rounded_centers, norms = zeros(k, whole_lanes(d)), zeros(whole_lanes(k))
    describe(frame, centers, rounded_centers, zeros(k), rounded_centers)
    norms[:k] = np.square(rounded_centers[:, :d], dtype=np.float64).sum(axis=1)
    panels = as_panels(rounded_centers[:, :d])

    def fill(start: int, stop: int) -> None:
        rounded, products = zeros(_BLOCK, whole_lanes(d)), zeros(_BLOCK, whole_lanes(k))
        for first in range(start, stop, _BLOCK):
            part = slice(first, min(first + _BLOCK, stop))
            rows = X[part]
            describe(frame, rows, rounded, zeros(len(rows)), rounded)
            multiply_unfused(rounded, panels, products, 0, len(rows))
            _expand(rows, origin, float(frame.scale), exact, norms, products, out[part])

    in_ranges(fill, n, X.size * (1 + k / 8), pieces=2)


@lean_kernel
def _expand(
    X: Singles,
    origin: Points,
    scale: float,
    centers: Points,
    norms: Singles,
    products: Singles,
    out: Singles,
) -> None:
    """|x|² + |c|² - 2x·c, but from the differences wherever that would lose digits."""
    width, in_lanes = len(norms), X.shape[1] - X.shape[1] % DOUBLES
    smallest, largest = splat(np.float32(_SQUARES[0])), splat(np.float32(_SQUARES[1]))
    for row in range(len(X)):
        norm = np.float32(squared_in_lanes(X, row, origin, 0, in_lanes, row) * scale * scale)
        for first in range(0, width, SINGLES):
            both = splat(norm) + load(norms, first)
            squares = both - splat(np.float32(2)) * load(products, row * width + first)
            floor = both * splat(np.float32(_LEAST_LEFT)) + smallest
            sound = lanes.at_most(floor, squares) & lanes.at_most(squares, largest)
            store(products, row * width + first, lanes.sqrt(squares) * splat(np.float32(1 / scale)))
            for lane in set_bits(sound ^ EVERY_SINGLE):
                if first + lane < len(centers):
                    square = squared_in_lanes(X, row, centers, first + lane, in_lanes, row)
                    products[row, first + lane] = math.sqrt(square)
        for center in range(np.uint64(len(centers))):
            out[row, center] = products[row, center]
