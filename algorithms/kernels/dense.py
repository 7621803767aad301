"""A dense `Table`. It reads float32 data as it is, and picks the search that suits the shape."""

import math
from typing import Any

import numpy as np

from algorithms._types import Floats, Ints, Points, Reals, Singles
from algorithms.kernels import lanes
from algorithms.kernels.assignment import Frame, MarginSearch, frame_of
from algorithms.kernels.bits import set_bits
from algorithms.kernels.bounds import BoundSearch
from algorithms.kernels.distances import aligned, squared_in_lanes
from algorithms.kernels.jit import lean_kernel
from algorithms.kernels.lanes import DOUBLES, SINGLES, load, load_doubles, splat
from algorithms.kernels.lloyd import total_squared
from algorithms.kernels.panels import BATCH, as_panels, multiply, whole_lanes, zeros
from algorithms.kernels.sketch import (
    UNDERFLOW,
    WIDE,
    WideFrame,
    describe,
    wide_frame,
    with_sketches,
)
from algorithms.kernels.table import Search
from algorithms.kernels.threads import in_ranges
from algorithms.kernels.transform import all_distances

_LARGE = 20_000_000  # n·d·k; below it, compiling the wide search costs more than it ever saves
# As measured: the narrow search wins at 64 columns up to 190 centres, and at 128 up to 50.
_ALWAYS_WIDE, _FREE_COLUMNS, _LEAST_SAVED = 256, 40, 4500
_SKETCHED_FIT, _SKETCHED_PASS = 3, 25  # times `_LARGE`, to repay the search for axes
_LEAST_CENTERS = 32  # for sketches to pay
_AHEAD = 2  # rows fetched from memory before their turn
_BYTES_PER_ROW = 64  # besides its bounds and its sketch
_BYTES_PER_CENTER_VALUE = 40


class DenseTable:
    sums_are_cheap = False

    def __init__(self, X: Reals, largest: float) -> None:
        """`largest` is max |x|."""
        self.X = X
        self.magnitude = math.sqrt(X.shape[1]) * largest
        self._sketched: WideFrame | None = None

    def is_wide(self, n_clusters: int) -> bool:
        """Whether a bound per centre saves more than it costs."""
        d: int = self.X.shape[1]
        if d < WIDE or self.X.size * (n_clusters + 8) < _LARGE:
            return False
        return d >= _ALWAYS_WIDE or n_clusters * (d - _FREE_COLUMNS) >= _LEAST_SAVED

    def frame(self) -> Frame:
        return frame_of(self.X, self.magnitude)

    def take(self, rows: Any) -> Points:
        return np.asarray(self.X.take(rows, axis=0), np.float64)

    def add_rows(self, rows: Ints, groups: Ints, factors: Floats, totals: Points) -> None:
        work = 4 * len(rows) * self.X.shape[1]
        in_ranges(_add_rows, len(totals), work, self.X, rows, groups, factors, totals, pieces=2)

    def squared_to(self, rows: Ints, centers: Points, labels: Ints, plain: bool = False) -> Floats:
        out = np.empty(len(rows))
        d = self.X.shape[1]
        in_lanes = 0 if plain else d - d % DOUBLES
        arguments = self.X, rows, centers, labels, in_lanes, out
        in_ranges(_squared_to, len(rows), 2 * len(rows) * d, *arguments, pieces=2)
        return out

    def sse(self, centers: Points, labels: Ints) -> float:
        if self.X.dtype == np.float64:  # the same last digit as from the compiled loop
            return total_squared(self.X, centers, labels)
        return float(self.squared_to(np.arange(len(labels)), centers, labels).sum())

    def distances(self, centers: Reals) -> Reals:
        return all_distances(self.X, centers)

    def prepare(self, n_clusters: int) -> None:
        is_large = self.X.size * n_clusters >= _SKETCHED_FIT * _LARGE
        if self.is_wide(n_clusters) and n_clusters >= _LEAST_CENTERS and is_large:
            self._sketched = with_sketches(wide_frame(self.X), n_clusters, like=self.X)

    def squared_or_less(self, points: Points, closest: Floats, out: Points) -> None:
        X, frame, count = self.X, self._sketched, len(points)
        copies = aligned(points.shape)
        copies[:] = points
        open_points = np.full(len(X), 2**count - 1)  # per row, a bit for each that may be nearer
        if frame is None or not len(frame.axes):
            arguments = X, copies, open_points, closest, out
            in_ranges(
                _squared_or_less, len(X), X.size * count / 2 + 4 * out.size, *arguments, pieces=1
            )
            return
        norms, sketches = zeros(whole_lanes(count)), zeros(count, frame.sketches.shape[1])
        describe(frame, points, zeros(count, whole_lanes(X.shape[1])), norms[:count], sketches)
        panels = as_panels(sketches)

        def fill(start: int, stop: int) -> None:
            products = aligned((BATCH, len(norms)), np.float32)
            _rule_out(frame, panels, norms, products, closest, open_points, start, stop)
            _squared_or_less(X, copies, open_points, closest, out, start, stop)

        in_ranges(fill, len(X), X.size * count / 8, pieces=1)

    def search(self, centers: Points, once: bool = False) -> Search:
        if not self.is_wide(len(centers)):
            return MarginSearch(self.frame(), centers)
        frame = self._sketched or wide_frame(self.X)
        if once:
            if self.X.size * len(centers) >= _SKETCHED_PASS * _LARGE:
                frame = with_sketches(frame, len(centers) // 4, like=centers)
            return BoundSearch(frame, centers, spare_bytes=0)
        # All that we hold stays within the data's own size.
        held = _BYTES_PER_ROW * len(self.X) + _BYTES_PER_CENTER_VALUE * centers.size
        return BoundSearch(frame, centers, 0.97 * self.X.nbytes - frame.sketches.nbytes - held)


@lean_kernel
def _add_rows(
    X: Reals, rows: Ints, groups: Ints, factors: Floats, totals: Points, start: int, stop: int
) -> None:
    """For the groups in a range, so that each is still summed in order."""
    d = X.shape[1]
    in_lanes = d - d % DOUBLES
    ahead = 0  # the position of a later row of ours, which is fetched from memory meanwhile
    for at in range(len(rows)):
        row, group, factor = rows[at], groups[at], factors[at]
        if not start <= group < stop:
            continue
        ahead = min(max(ahead + 1, at + 2), len(rows) - 1)
        while in_lanes and ahead < len(rows) - 1 and not start <= groups[ahead] < stop:
            ahead += 1
        upcoming = rows[ahead] * d
        for column in range(0, in_lanes, DOUBLES):
            lanes.prefetch(X, upcoming + column)
            values = splat(factor) * load_doubles(X, row * d + column)
            lanes.store(totals, group * d + column, load(totals, group * d + column) + values)
        for rest in range(np.uint64(in_lanes), np.uint64(d)):
            totals[np.uint64(group), rest] += factor * X[np.uint64(row), rest]


@lean_kernel
def _squared_to(
    X: Reals,
    rows: Ints,
    centers: Points,
    labels: Ints,
    in_lanes: int,
    out: Floats,
    start: int,
    stop: int,
) -> None:
    for at in range(start, stop):
        upcoming = rows[min(at + _AHEAD, stop - 1)]
        out[at] = squared_in_lanes(X, rows[at], centers, labels[at], in_lanes, upcoming)


@lean_kernel
def _squared_or_less(
    X: Reals, points: Points, open_points: Ints, closest: Floats, out: Points, start: int, stop: int
) -> None:
    in_lanes = X.shape[1] - X.shape[1] % DOUBLES
    upcoming: Any = start
    for row in range(np.uint64(start), np.uint64(stop)):
        known = closest[row]
        for point in range(len(points)):
            out[row, point] = known
        if open_points[row] and in_lanes:
            upcoming = max(upcoming + 1, np.int64(row) + _AHEAD)
            while upcoming < stop and not open_points[upcoming]:
                upcoming += 1
        for point in set_bits(open_points[row]):
            distance = squared_in_lanes(X, np.int64(row), points, point, in_lanes, upcoming)
            out[row, np.uint64(point)] = min(known, distance)


@lean_kernel
def _rule_out(
    frame: WideFrame,
    panels: Singles,
    norms: Singles,
    products: Singles,
    closest: Floats,
    open_points: Ints,
    start: int,
    stop: int,
) -> None:
    """Clear the bit of each point whose sketch puts it farther from a row than `closest`."""
    width, scale = len(norms), np.float64(frame.scale)
    share, two = splat(np.float32(1 - frame.error)), splat(np.float32(2))
    for batch in range(start, stop, BATCH):
        size = min(BATCH, stop - batch)
        multiply(frame.sketches[batch:], panels, products, np.int64(0), size)
        for slot in range(size):
            row = np.uint64(batch + slot)
            limit = splat(np.float32(closest[row] * scale * scale + UNDERFLOW * UNDERFLOW))
            for first in range(0, width, SINGLES):
                both = splat(frame.norms[row]) + load(norms, first)
                lower = both * share - two * load(products, slot * width + first)
                open_points[row] &= ~(lanes.at_most(limit, lower) << first)
