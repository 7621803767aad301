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

from algorithms._types import Floats, Index, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.distances import squared, squared_to_four
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import SINGLES, splat, store
from algorithms.kernels.rows import largest_magnitude
from algorithms.kernels.threads import in_ranges

EPS32 = 2.0**-24
EPS64 = 2.0**-52
_FAR = 1e30  # a squared float32 distance that stands for "at least this far"
_BLOCK = 4096  # rows filtered at a time
_SAMPLE = 64  # rows that place the frame; a poor frame costs time, never exactness


class Frame(NamedTuple):
    """The data, and its float32 copy `(X - origin) * scale`, which lies around [-1, 1]."""

    X: Points
    rounded: NDArray[np.float32]  # flat, with three spare values at the end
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
def _place_frame(X: Points, origin: Floats) -> float:
    rows, extent = range(0, len(X), 1 + len(X) // _SAMPLE), 0.0
    for column in range(X.shape[1]):
        total, count = 0.0, 0
        for row in rows:
            total, count = total + X[row, column], count + 1
            extent = max(extent, abs(X[row, column] - X[0, column]))
        origin[column] = total / count
    return 1 / extent if extent > 1e-150 else 1.0


@kernel
def _fill_frame(X: Points, origin: Floats, scale: float, out: Any, start: int, stop: int) -> None:
    # Long flat runs vectorise however few columns there are.
    d, values = X.shape[1], X.reshape(-1)
    shifts = np.empty(d * (1 + 128 // d))
    for at in range(0, len(shifts), d):
        for column in range(d):
            shifts[at + column] = origin[column]
    for first in range(start * d, stop * d, len(shifts)):
        for at in range(np.uint64(min(len(shifts), stop * d - first))):
            out[np.uint64(first) + at] = (values[np.uint64(first) + at] - shifts[at]) * scale


def frame_of(X: Points) -> Frame:
    rounded, origin = np.empty(X.size + 3, np.float32), np.empty(X.shape[1])
    scale = _place_frame(X, origin)
    in_ranges(_fill_frame, len(X), 4 * X.size, X, origin, scale, rounded, pieces=1)
    return Frame(X, rounded, origin, scale, math.sqrt(X.shape[1]) * largest_magnitude(X))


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
def _search_batch(scratch: Any, tile: Index, found: Index, centers: Any) -> None:
    """Store the batch's nearest centres, then lower bounds on their margins, at `found`."""
    k, d = centers.shape
    first = second = splat(np.float32(_FAR))
    winner = zero = splat(np.float32(0))
    for center in range(0, k, 4):
        a, b, c, e = squared_to_four(scratch, tile, SINGLES, centers, center, zero, 0)
        first, second, winner = _rank(a, center, first, second, winner)
        first, second, winner = _rank(b, center + 1, first, second, winner)
        first, second, winner = _rank(c, center + 2, first, second, winner)
        first, second, winner = _rank(e, center + 3, first, second, winner)
    first, second = lanes.sqrt(first), lanes.sqrt(second)
    error = (first + second) * splat(np.float32((d + 16) * EPS32))
    store(scratch, found, winner)
    store(scratch, found + SINGLES, second - first - error)


@inline
def _search_exactly(X: Points, row: Index, centers: Points) -> tuple[int, float]:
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
def assign(frame: Frame, state: Assignment, start: Index, stop: int) -> bool:
    """Relabel a range of rows. Returns whether any was too close to call, given the guard."""
    X, rounded, unit = frame.X, frame.rounded, 1 / frame.scale
    centers, rounded_centers, rounding, drift, labels, margin, guards = state
    d, guard, close_call = X.shape[1], guards[0], False
    rows, starts = np.empty(_BLOCK, np.uint64), np.zeros(SINGLES, np.int64)
    scratch = np.empty((d + 6) * SINGLES, np.float32)
    found = -(np.int64(scratch.ctypes.data) >> 2) & 15  # start on a cache line
    tile = found + 2 * SINGLES
    for block in range(start, stop, _BLOCK):
        waiting = 0
        for row in range(np.uint64(block), np.uint64(min(block + _BLOCK, stop))):
            rows[np.uint64(waiting)] = row
            waiting += margin[row] <= drift[np.uint32(labels[row])] + guard
        for batch in range(0, waiting, SINGLES):
            size = min(SINGLES, waiting - batch)
            for lane in range(np.uint64(size)):
                starts[lane] = np.int64(rows[np.uint64(batch) + lane]) * d
            for column in range(0, d, 4):
                lanes.transpose_four(rounded, column, starts, scratch, tile + column * SINGLES)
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
    return 40 * len(frame.X) + frame.X.size * (k + 32) / 8


def nearest_centers(frame: Frame, centers: Points) -> Assignment:
    """Label every row with its nearest centre; ties go to the lower index."""
    state = blank_assignment(len(frame.X), centers)
    round_centers(frame, state)
    in_ranges(assign, len(frame.X), pass_cost(frame, len(centers)), frame, state, pieces=1)
    return state
