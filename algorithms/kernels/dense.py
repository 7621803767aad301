"""A dense `Table`. It reads float32 data as it is, and picks the search that suits the shape."""

import math
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._types import Floats, Index, Ints, Points, Reals, Singles
from algorithms.kernels import lanes
from algorithms.kernels.assignment import Frame, MarginSearch, frame_of
from algorithms.kernels.bounds import BoundSearch
from algorithms.kernels.jit import inline, lean_kernel
from algorithms.kernels.lanes import DOUBLES, SINGLES, load, load_doubles, splat, splat_at
from algorithms.kernels.lloyd import total_squared
from algorithms.kernels.panels import as_panels, multiply, whole_lanes, zeros
from algorithms.kernels.sketch import (
    UNDERFLOW,
    WideFrame,
    describe,
    wide_frame,
    with_sketches,
)
from algorithms.kernels.table import Search
from algorithms.kernels.threads import in_ranges

WIDE = 48  # columns
_LARGE = 20_000_000  # n·d·k; below it, compiling the wide search costs more than it ever saves
_WORTH_PANELS = 50_000  # n·d·k
_LEAST_CENTERS = 32  # for sketches to pay
_BLOCK = 480  # rows whose bounds are held at a time
_BYTES_PER_ROW = 64  # besides its bounds and its sketch
_BYTES_PER_CENTER_VALUE = 40
_SAFE_IN_FLOAT32 = 1e-10, 1e15  # norms whose squares keep their digits


class DenseTable:
    sums_are_cheap = False

    def __init__(self, X: Reals, largest: float) -> None:
        """`largest` is max |x|."""
        self.X = X
        self.magnitude = math.sqrt(X.shape[1]) * largest
        self._sketched: WideFrame | None = None

    def is_wide(self, n_clusters: int) -> bool:
        return self.X.shape[1] >= WIDE and self.X.size * (n_clusters + 8) >= _LARGE

    def frame(self) -> Frame:
        return frame_of(self.X, self.magnitude)

    def take(self, rows: Any) -> Points:
        return np.asarray(self.X.take(rows, axis=0), np.float64)

    def add_rows(self, rows: Ints, groups: Ints, factors: Floats, totals: Points) -> None:
        work = len(rows) * self.X.shape[1]
        in_ranges(_add_rows, len(totals), work, self.X, rows, groups, factors, totals, pieces=2)

    def squared_to(self, rows: Ints, centers: Points, labels: Ints, plain: bool = False) -> Floats:
        out = np.empty(len(rows))
        d = self.X.shape[1]
        in_lanes = 0 if plain else d - d % DOUBLES
        arguments = self.X, rows, centers, labels, in_lanes, out
        in_ranges(_squared_to, len(rows), len(rows) * d, *arguments, pieces=2)
        return out

    def sse(self, centers: Points, labels: Ints) -> float:
        if self.X.dtype == np.float64:  # the same last digit as from the compiled loop
            return total_squared(self.X, centers, labels)
        return float(self.squared_to(np.arange(len(labels)), centers, labels).sum())

    def distances(self, centers: Reals) -> Reals:
        dtype = np.result_type(self.X, centers)
        if self.X.size * len(centers) < _WORTH_PANELS:
            return np.asarray(cdist(self.X, centers), dtype)
        low, high = _SAFE_IN_FLOAT32
        is_safe = self.magnitude > low and max(self.magnitude, np.abs(centers).max()) < high
        if dtype == np.float32 and is_safe:
            panels = as_panels(centers, SINGLES, np.float32)
        else:
            panels = as_panels(centers, DOUBLES, np.float64)
        out = np.empty((len(self.X), len(centers)), dtype)

        def fill(start: int, stop: int) -> None:
            room = np.empty(3 * panels.shape[2], panels.dtype)
            for first in range(start, stop, _BLOCK * 16):
                part = slice(first, min(first + _BLOCK * 16, stop))
                _distances(self.X[part].astype(panels.dtype, copy=False), panels, room, out[part])

        in_ranges(fill, len(self.X), out.size * (self.X.shape[1] / 4 + 2), pieces=2)
        return out

    def prepare(self, n_clusters: int) -> None:
        if self.is_wide(n_clusters) and n_clusters >= _LEAST_CENTERS:
            self._sketched = with_sketches(wide_frame(self.X), n_clusters, like=self.X)

    def squared_or_less(self, points: Points, closest: Floats, out: Points) -> None:
        X, frame = self.X, self._sketched
        if frame is None or not len(frame.axes):
            work = X.size * len(points) / 2 + 4 * out.size
            in_ranges(_squared_or_less, len(X), work, X, points, closest, out, pieces=2)
            return
        count, depth = len(points), frame.sketches.shape[1]
        norms, sketches = zeros(count), zeros(count, depth)
        describe(frame, points, zeros(count, whole_lanes(X.shape[1])), norms, sketches)
        panels = as_panels(sketches)

        def fill(start: int, stop: int) -> None:
            products = zeros(stop - start, whole_lanes(count))
            multiply(frame.sketches[start:stop], panels, products, 0, stop - start)
            _squared_unless_ruled_out(frame, products, points, norms, closest, out, start, stop)

        in_ranges(fill, len(X), X.size * count / 8, pieces=1)

    def search(self, centers: Points, once: bool = False) -> Search:
        if not self.is_wide(len(centers)):
            return MarginSearch(self.frame(), centers)
        frame = self._sketched or wide_frame(self.X)
        if once:
            return BoundSearch(with_sketches(frame, len(centers) // 4, like=centers), centers, 0)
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


@inline
def _squared_in_lanes(X: Reals, row: Index, points: Points, point: int, in_lanes: int) -> float:
    """The first `in_lanes` columns go 16 at a time, and the remainder one by one."""
    d = X.shape[1]
    total = 0.0
    if in_lanes:
        totals = splat(0.0)
        for column in range(0, in_lanes, DOUBLES):
            gaps = load_doubles(X, row * d + column) - load(points, point * d + column)
            totals = totals + gaps * gaps
        total = lanes.total(totals)
    for rest in range(np.uint64(in_lanes), np.uint64(d)):
        gap = X[np.uint64(row), rest] - points[np.uint64(point), rest]
        total += gap * gap
    return total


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
        out[at] = _squared_in_lanes(X, rows[at], centers, labels[at], in_lanes)


@lean_kernel
def _squared_or_less(
    X: Reals, points: Points, closest: Floats, out: Points, start: int, stop: int
) -> None:
    in_lanes = X.shape[1] - X.shape[1] % DOUBLES
    for row in range(start, stop):
        for point in range(len(points)):
            distance = _squared_in_lanes(X, row, points, point, in_lanes)
            out[np.uint64(row), point] = min(closest[np.uint64(row)], distance)


@lean_kernel
def _squared_unless_ruled_out(
    frame: WideFrame,
    products: Singles,
    points: Points,
    norms: Singles,
    closest: Floats,
    out: Points,
    start: int,
    stop: int,
) -> None:
    X, scale = frame.X, np.float64(frame.scale)
    in_lanes = X.shape[1] - X.shape[1] % DOUBLES
    for row in range(np.uint64(start), np.uint64(stop)):
        known = closest[row]
        limit = known * scale * scale + UNDERFLOW * UNDERFLOW
        for point in range(len(points)):
            lower = (frame.norms[row] + norms[point]) * (1 - frame.error)
            lower -= 2 * products[row - np.uint64(start), point]
            if lower > limit:
                out[row, point] = known
            else:
                distance = _squared_in_lanes(X, np.int64(row), points, point, in_lanes)
                out[row, point] = min(known, distance)


@lean_kernel
def _distances(X: Reals, panels: Reals, room: Reals, out: Reals) -> None:
    """Three rows meet a panel of centres at a time. Each sum goes column by column."""
    (n, d), k, width = X.shape, out.shape[1], panels.shape[2]
    zero = splat_at(X, 0) - splat_at(X, 0)
    for first in range(0, n, 3):
        second, third = min(first + 1, n - 1), min(first + 2, n - 1)
        for panel in range(len(panels)):
            s0 = s1 = s2 = zero
            for column in range(d):
                values = load(panels, (panel * d + column) * width)
                g0 = splat_at(X, first * d + column) - values
                g1 = splat_at(X, second * d + column) - values
                g2 = splat_at(X, third * d + column) - values
                s0, s1, s2 = s0 + g0 * g0, s1 + g1 * g1, s2 + g2 * g2
            lanes.store(room, 0, lanes.sqrt(s0))
            lanes.store(room, width, lanes.sqrt(s1))
            lanes.store(room, 2 * width, lanes.sqrt(s2))
            offset = np.uint64(panel * width)
            for place in range(third - first + 1):
                row, at = np.uint64(first + place), np.uint64(place * width)
                for lane in range(np.uint64(min(width, k - panel * width))):
                    out[row, offset + lane] = room[at + lane]
