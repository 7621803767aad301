"""Find each row's nearest centre, with the answer of plain float64 arithmetic.

Three filters, cheapest first:

1. A row keeps its label while its margin (distance to the second centre minus distance to the
   first) exceeds how far the centres have drifted since. This is Hamerly's bound.
2. The rest are searched 32 at a time in float32, on a centred and scaled copy.
3. Where float32's error bound leaves the winner open, the row is searched again in float64.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import SINGLES, load, multiply_add, splat, splat_at, store
from algorithms.kernels.threads import in_ranges

EPS32 = 2.0**-24
EPS64 = 2.0**-52
_FAR = 1e30  # a squared float32 distance that stands for "at least this far"
_BLOCK = 4096  # rows filtered at a time


class Frame(NamedTuple):
    """The data, and its float32 copy `(X - origin) * scale`, which lies in [-1, 1]."""

    X: Points
    rounded: NDArray[np.float32]
    origin: Floats
    scale: float
    magnitude: float  # no row has a larger norm


class Assignment(NamedTuple):
    centers: Points
    rounded: NDArray[np.float32]  # the centres in the frame, padded to a multiple of four
    rounding: Floats  # how far float32 rounding can shift a margin, per winning centre
    drift: Floats  # the most that any margin in this cluster has shrunk since the start
    labels: Ints
    margin: Floats  # with the cluster's drift at that time added
    guard: Floats  # one value: a margin this small may be due to rounding


@kernel
def _fill_frame(X: Points, rounded: NDArray[np.float32], origin: Floats) -> tuple[float, float]:
    n, d = X.shape
    reach = np.zeros(d)
    for row in range(n):
        for column in range(d):
            origin[column] += X[row, column]
            reach[column] = max(reach[column], abs(X[row, column] - X[0, column]))
    extent, magnitude = 1e-300, 0.0
    for column in range(d):
        origin[column] /= n
        extent = max(extent, reach[column] + abs(origin[column] - X[0, column]))
        magnitude += (abs(X[0, column]) + reach[column]) ** 2
    scale = 1 / extent
    for row in range(n):
        for column in range(d):
            rounded[row, column] = (X[row, column] - origin[column]) * scale
    return scale, math.sqrt(magnitude)


def frame_of(X: Points) -> Frame:
    rounded, origin = np.empty(X.shape, np.float32), np.zeros(X.shape[1])
    return Frame(X, rounded, origin, *_fill_frame(X, rounded, origin))


def blank_assignment(n: int, centers: Points) -> Assignment:
    k, d = centers.shape
    return Assignment(
        centers.copy(),
        np.empty((k + -k % 4, d), np.float32),
        np.empty(k),
        np.zeros(k),
        np.zeros(n, np.int32),
        np.zeros(n),
        np.zeros(1),
    )


@inline
def _round_centers(frame: Frame, state: Assignment) -> None:
    k, d = state.centers.shape
    for center in range(len(state.rounded)):
        norm = 0.0
        for column in range(d):
            value = np.inf
            if center < k:
                value = (state.centers[center, column] - frame.origin[column]) * frame.scale
            state.rounded[center, column] = value
            norm += value * value
        if center < k:
            state.rounding[center] = 6 * EPS32 * math.sqrt(norm) + 1e-15  # covers underflow


@inline
def _rank(distance: Any, center: int, first: Any, second: Any, winner: Any) -> Any:
    return (
        lanes.minimum(distance, first),
        lanes.minimum(lanes.maximum(distance, first), second),
        lanes.if_less(distance, first, splat(np.float32(center)), winner),
    )


@inline
def _search_batch(scratch: Any, tile: int, found: int, centers: Any) -> None:
    """Store the batch's nearest centres, then lower bounds on their margins, at `found`."""
    k, d = centers.shape
    first = second = splat(np.float32(_FAR))
    winner = zero = splat(np.float32(0))
    for center in range(0, k, 4):
        a = b = c = e = zero
        for column in range(d):
            x, at = load(scratch, tile + column * SINGLES), center * d + column
            da, db = x - splat_at(centers, at), x - splat_at(centers, at + d)
            dc, de = x - splat_at(centers, at + 2 * d), x - splat_at(centers, at + 3 * d)
            a, b = multiply_add(da, da, a), multiply_add(db, db, b)
            c, e = multiply_add(dc, dc, c), multiply_add(de, de, e)
        first, second, winner = _rank(a, center, first, second, winner)
        first, second, winner = _rank(b, center + 1, first, second, winner)
        first, second, winner = _rank(c, center + 2, first, second, winner)
        first, second, winner = _rank(e, center + 3, first, second, winner)
    first, second = lanes.sqrt(first), lanes.sqrt(second)
    error = (first + second) * splat(np.float32((d + 16) * EPS32))
    store(scratch, found, winner)
    store(scratch, found + SINGLES, second - first - error)


@inline
def _search_exactly(X: Points, row: int, centers: Points) -> tuple[int, float]:
    winner, first, second = 0, np.inf, 1e308
    for center in range(len(centers)):
        distance = squared(X, row, centers, center)
        if distance < first:
            winner, first, second = center, distance, min(first, second)
        elif distance < second:
            second = distance
    first, second = math.sqrt(first), math.sqrt(second)
    return winner, second - first - (first + second) * (X.shape[1] + 4) * EPS64


@kernel
def round_centers(frame: Frame, state: Assignment) -> None:
    """Call this whenever the centres have moved."""
    _round_centers(frame, state)


@kernel
def assign(frame: Frame, state: Assignment, start: int, stop: int) -> bool:
    """Relabel a range of rows. Returns whether any was too close to call, given the guard."""
    X, rounded, unit = frame.X, frame.rounded, 1 / frame.scale
    centers, rounded_centers, rounding, drift, labels, margin, guards = state
    d, guard, close_call = X.shape[1], guards[0], False
    rows = np.empty(_BLOCK, np.uint64)
    scratch = np.zeros((d + 3) * SINGLES, np.float32)
    found = -(np.int64(scratch.ctypes.data) >> 2) & 15  # start on a cache line
    tile = found + 2 * SINGLES
    for block in range(start, stop, _BLOCK):
        waiting = 0
        for row in range(np.uint64(block), np.uint64(min(block + _BLOCK, stop))):
            rows[np.uint64(waiting)] = row
            waiting += margin[row] <= drift[np.uint32(labels[row])] + guard
        for batch in range(0, waiting, SINGLES):
            size = min(SINGLES, waiting - batch)
            for column in range(0, d, 2):
                # Pairs of columns halve the loop overhead. An odd last column is copied twice.
                left, right = np.uint64(column), np.uint64(min(column + 1, d - 1))
                to_left, to_right = tile + column * SINGLES, tile + np.int64(right) * SINGLES
                for lane in range(size):
                    row = rows[np.uint64(batch + lane)]
                    scratch[np.uint64(to_left + lane)] = rounded[row, left]
                    scratch[np.uint64(to_right + lane)] = rounded[row, right]
            _search_batch(scratch, tile, found, rounded_centers)
            for lane in range(size):
                row = rows[np.uint64(batch + lane)]
                winner = np.uint32(scratch[np.uint64(found + lane)])
                gap = (scratch[np.uint64(found + SINGLES + lane)] - rounding[winner]) * unit
                if not gap > guard:
                    exact, gap = _search_exactly(X, np.int64(row), centers)
                    winner = np.uint32(exact)
                    close_call |= gap <= guard
                labels[row], margin[row] = winner, gap + drift[winner]
    return close_call


def pass_cost(frame: Frame, k: int) -> float:
    """Arithmetic steps in a typical pass, as `in_ranges` counts them."""
    n, d = frame.X.shape
    return n * (40 + d * (k + 32) / 8)


def nearest_centers(frame: Frame, centers: Points) -> Assignment:
    """Label every row with its nearest centre; ties go to the lower index."""
    state = blank_assignment(len(frame.X), centers)
    round_centers(frame, state)
    in_ranges(assign, len(frame.X), pass_cost(frame, len(centers)), frame, state, pieces=1)
    return state
