"""Find each row's nearest centre, with the answer of plain float64 arithmetic.

Three filters, cheapest first:

1. A row keeps its label while its margin (distance to the second centre minus distance to the
   first) exceeds how far the centres have drifted since. This is Hamerly's bound.
2. The rest are searched in float32, one per lane, on a centred and scaled copy.
3. Where float32's error bound leaves the winner open, the row is searched again in float64.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Index, Ints, Points, Reals
from algorithms.kernels import lanes
from algorithms.kernels.bits import MASK_BITS, set_bits
from algorithms.kernels.distances import CACHE_LINE, squared, squared_to_four
from algorithms.kernels.jit import inline, kernel, lean_kernel
from algorithms.kernels.lanes import SINGLES, splat, store
from algorithms.kernels.rows import largest_magnitude
from algorithms.kernels.threads import in_ranges

EPS32 = 2.0**-24
EPS64 = 2.0**-52
_FAR = 1e30  # a squared float32 distance that stands for "at least this far"
_BLOCK = 4096  # rows filtered at a time
_FLAT_RUN = 128  # values converted to float32 at a time, at least
_WORTH_SHARING = 10_000  # values
_SAMPLE = 64  # rows that place the frame; a poor frame costs time, never exactness


class Frame(NamedTuple):
    """The data, and its float32 copy `(X - origin) * scale`, which lies around [-1, 1].

    Float32 data near the origin is its own copy.
    """

    X: Reals
    rounded: NDArray[np.float32]  # flat. It is read in fours, so a copy has three spare values
    origin: Floats
    scale: float
    magnitude: float  # no row has a larger norm


class Assignment(NamedTuple):
    """The centres, each row's nearest, and what lets a later pass skip the row."""

    centers: Points
    rounded: NDArray[np.float32]  # the centres in the frame, padded to a multiple of four
    rounding: Floats  # how far float32 rounding can shift a margin, per winning centre
    drift: Floats  # the most that any margin in this cluster has shrunk since the start
    labels: Ints
    margin: Floats  # with the cluster's drift at that time added
    guard: Floats  # one value: a margin this small may be due to rounding
    fused: bool  # faster, with the same labels, but the margins then depend on the processor


@kernel
def _place_frame(X: Points, origin: Floats) -> float:
    """Set `origin` to the mean of a sample, and return the scale."""
    sample = range(0, len(X), 1 + len(X) // _SAMPLE)
    extent = 0.0
    for column in range(X.shape[1]):
        total = 0.0
        for row in sample:
            total += X[row, column]
            extent = max(extent, abs(X[row, column] - X[0, column]))
        origin[column] = total / len(sample)
    return 1 / extent if extent > 1e-150 else 1.0


@kernel
def _fill_frame(X: Points, origin: Floats, scale: float, out: Any, start: int, stop: int) -> None:
    # The origin is repeated, since long flat runs vectorise however few columns there are.
    d = X.shape[1]
    values = X.reshape(-1)
    shifts = np.empty(d * (1 + _FLAT_RUN // d))
    for at in range(0, len(shifts), d):
        for column in range(d):
            shifts[at + column] = origin[column]
    for first in range(start * d, stop * d, len(shifts)):
        for at in range(np.uint64(min(len(shifts), stop * d - first))):
            out[np.uint64(first) + at] = (values[np.uint64(first) + at] - shifts[at]) * scale


def _is_near_enough(origin: Floats, scale: float) -> bool:
    """Whether data can serve as its own float32 copy, with few more close calls."""
    return 1e-6 < scale < 1e6 and bool(np.abs(origin).max() * scale < 16)


def frame_of(X: Reals, magnitude: float | None = None) -> Frame:
    if magnitude is None:
        magnitude = math.sqrt(X.shape[1]) * largest_magnitude(X)
    origin = np.empty(X.shape[1])
    scale = _place_frame(X, origin)
    if X.dtype == np.float32 and X.size >= _WORTH_SHARING and _is_near_enough(origin, scale):
        return Frame(X, X.reshape(-1), np.zeros_like(origin), 1.0, magnitude)
    rounded = np.empty(X.size + 3, np.float32)
    in_ranges(_fill_frame, len(X), 4 * X.size, X, origin, scale, rounded, pieces=1)
    return Frame(X, rounded, origin, scale, magnitude)


def blank_assignment(n: int, centers: Points, fused: bool = True) -> Assignment:
    k, d = centers.shape
    return Assignment(
        centers=centers.copy(),
        rounded=np.empty((4 * math.ceil(k / 4), d), np.float32),
        rounding=np.empty(k),
        drift=np.zeros(k),
        labels=np.zeros(n, np.int32),
        margin=np.zeros(n),
        guard=np.zeros(1),
        fused=fused,
    )


@lean_kernel
def round_centers(frame: Frame, state: Assignment) -> None:
    """Call this whenever the centres have moved."""
    k, d = state.centers.shape
    for center in range(k):
        norm = 0.0
        for column in range(d):
            value = (state.centers[center, column] - frame.origin[column]) * frame.scale
            state.rounded[center, column] = value
            norm += value * value
        state.rounding[center] = 6 * EPS32 * math.sqrt(norm) + 1e-15  # covers underflow
    for padding in range(k, len(state.rounded)):
        for column in range(d):
            state.rounded[padding, column] = np.inf


@inline
def _rank(distance: Any, center: int, first: Any, second: Any, winner: Any) -> Any:
    """The two least distances and the nearest centre, with one more centre taken in."""
    return (
        lanes.minimum(distance, first),
        lanes.minimum(lanes.maximum(distance, first), second),
        lanes.if_less(distance, first, splat(np.float32(center)), winner),
    )


@inline
def _search_batch(scratch: Any, tile: Index, centers: Any, fused: bool) -> Any:
    """The nearest centres of the tile's rows, and lower bounds on their margins."""
    k, d = centers.shape
    first = second = splat(np.float32(_FAR))
    winner = zero = splat(np.float32(0))
    for center in range(0, k, 4):
        four = squared_to_four(scratch, tile, SINGLES, centers, center, zero, 0, fused)
        first, second, winner = _rank(four[0], center, first, second, winner)
        first, second, winner = _rank(four[1], center + 1, first, second, winner)
        first, second, winner = _rank(four[2], center + 2, first, second, winner)
        first, second, winner = _rank(four[3], center + 3, first, second, winner)
    first, second = lanes.sqrt(first), lanes.sqrt(second)
    error = (first + second) * splat(np.float32((d + 16) * EPS32))
    return winner, second - first - error


@inline
def _search_exactly(X: Points, row: Index, centers: Points) -> tuple[int, float]:
    """A row's nearest centre in float64, and a lower bound on its margin."""
    winner, first, second = 0, np.inf, 1e308
    for center in range(len(centers)):
        distance = squared(X, row, centers, center)
        if distance < first:
            second = min(first, second)
            winner, first = center, distance
        elif distance < second:
            second = distance
    first, second = math.sqrt(first), math.sqrt(second)
    error = (first + second) * (X.shape[1] + 4) * EPS64
    return winner, second - first - error


@inline
def _list_unsure(state: Assignment, start: int, stop: int, rows: Any) -> int:
    """List the rows whose margins are used up, and count them. The last fills up its batch.

    Where a processor may not guess past a store, as in many virtual machines, every load waits for
    the addresses of all earlier stores. So no store's address here waits for a row's test.
    """
    margin, drift, labels, guard = state.margin, state.drift, state.labels, state.guard[0]
    count = 0
    for first in range(start, stop, MASK_BITS):
        unsure: Any = 0
        for bit in range(min(MASK_BITS, stop - first)):
            row = np.uint64(first + bit)
            unsure |= np.int64(margin[row] <= drift[np.uint32(labels[row])] + guard) << bit
        for bit in set_bits(unsure):
            rows[np.uint64(count)] = first + bit
            count += 1
    for spare in range(count, count + -count % SINGLES):
        rows[spare] = rows[count - 1]
    return count


@inline
def _scatter(rows: Any, batch: int, labels: Ints, margins: Floats, state: Assignment) -> None:
    """Four addresses are read before any is written to, for the same reason."""
    for lane in range(0, SINGLES, 4):
        at = batch + lane
        four = rows[at], rows[at + 1], rows[at + 2], rows[at + 3]
        for place in range(4):
            state.labels[four[place]] = labels[lane + place]
            state.margin[four[place]] = margins[lane + place]


@kernel
def assign(frame: Frame, state: Assignment, start: Index, stop: int) -> bool:
    """Relabel a range of rows. Returns whether any was too close to call, given the guard."""
    X, rounded, unit = frame.X, frame.rounded, 1 / frame.scale
    centers, rounded_centers, rounding, drift, _, _, guards, fused = state
    d, guard = X.shape[1], guards[0]
    close_call = False
    last = (len(rounded) - (d + 3) // 4 * 4) // d  # later rows cannot be read in fours
    rows = np.empty(_BLOCK + SINGLES, np.uint64)  # those that filter 1 lets through
    new_labels, new_margins = np.empty(SINGLES, np.int32), np.empty(SINGLES)
    starts = np.zeros(SINGLES, np.int64)  # where a batch's rows begin in `rounded`
    # From its first cache line on, `scratch` holds a batch's winners, margins and transposed rows.
    scratch = np.empty((d + 6) * SINGLES, np.float32)
    winners = -np.int64(scratch.ctypes.data) % CACHE_LINE // scratch.itemsize
    margins = winners + SINGLES
    tile = margins + SINGLES
    for block in range(start, stop, _BLOCK):
        waiting = _list_unsure(state, block, min(block + _BLOCK, stop), rows)
        for batch in range(0, waiting, SINGLES):
            for lane in range(SINGLES):
                starts[lane] = min(np.int64(rows[np.uint64(batch + lane)]), last) * d
            for column in range(0, d, 4):
                lanes.transpose_four(rounded, column, starts, scratch, tile + column * SINGLES)
            if fused:  # with a constant, each search is compiled without the test
                found = _search_batch(scratch, tile, rounded_centers, True)
            else:
                found = _search_batch(scratch, tile, rounded_centers, False)
            store(scratch, winners, found[0])
            store(scratch, margins, found[1])
            for lane in range(SINGLES):
                row = rows[np.uint64(batch + lane)]
                winner = np.uint32(scratch[np.uint64(winners + lane)])
                gap = (scratch[np.uint64(margins + lane)] - rounding[winner]) * unit
                # If float32 overflowed, the gap is NaN.
                if not gap > guard or np.int64(row) > last:
                    exact, gap = _search_exactly(X, np.int64(row), centers)
                    winner = np.uint32(exact)
                    close_call |= gap <= guard
                new_labels[lane], new_margins[lane] = winner, gap + drift[winner]
            _scatter(rows, batch, new_labels, new_margins, state)
    return close_call


def pass_cost(frame: Frame, k: int) -> float:
    """Arithmetic steps in a typical pass, as `in_ranges` counts them."""
    return 40 * len(frame.X) + frame.X.size * (k + 32) / 8


def nearest_centers(frame: Frame, centers: Points, fused: bool = True) -> Assignment:
    """Label every row with its nearest centre; ties go to the lower index.

    A caller that reads the margins needs `fused=False`, to get the same on any processor.
    """
    state = blank_assignment(len(frame.X), centers, fused)
    round_centers(frame, state)
    in_ranges(assign, len(frame.X), pass_cost(frame, len(centers)), frame, state, pieces=1)
    return state


def margin_losses(steps: Floats) -> Floats:
    """A margin shrinks by at most its own centre's step plus the longest step of any other."""
    fastest = steps.argmax()
    losses: Floats = steps + steps[fastest]
    losses[fastest] = steps[fastest] + np.delete(steps, fastest).max(initial=0)
    return losses


class MarginSearch:
    """Labels the rows of a frame again and again, as the centres move."""

    def __init__(self, frame: Frame, centers: Points) -> None:
        self._frame = frame
        self._state = blank_assignment(len(frame.X), centers)
        self._centers, self._moves = centers, 0
        self.labels = self._state.labels
        round_centers(frame, self._state)

    def centers_moved(self, steps: Floats) -> None:
        """Call this when the centres have been changed in place, each by the given distance."""
        self._state.drift[:] += margin_losses(steps)
        self._state.centers[:] = self._centers
        self._moves += 1
        round_centers(self._frame, self._state)

    def assign(self, guard: float) -> bool:
        """Relabel the rows. Returns whether moving the centres by `guard` could change a label."""
        frame, state = self._frame, self._state
        (n, d), k = frame.X.shape, len(state.centers)
        most_drift = state.drift.max() if self._moves else 0.0
        state.guard[0] = guard + EPS64 * (2 * d + 16 + self._moves) * most_drift
        return any(in_ranges(assign, n, pass_cost(frame, k), frame, state, pieces=1))
