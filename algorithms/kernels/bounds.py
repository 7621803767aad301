"""Find each wide row's nearest centre, with the answer of plain float64 arithmetic.

Five filters, cheapest first:

1. Hamerly's bound, as in `assignment.py`.
2. Elkan's bounds, one per row and centre, for as many rows as memory allows. Each is kept with
   its centre's drift at that time added, so that a pass need not rewrite it.
3. A row with many rivals left gets new bounds from a matrix product of sketches.
4. The distances to the remaining rivals are taken in float32.
5. Where float32's error bound leaves the winner open, they are taken again in float64.

All lengths here are in the frame's units.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from algorithms._types import Floats, Index, Ints, Points, Singles
from algorithms.kernels import lanes
from algorithms.kernels.assignment import EPS32, EPS64, margin_losses
from algorithms.kernels.distances import aligned, squared
from algorithms.kernels.jit import helper, inline, lean_kernel
from algorithms.kernels.lanes import SINGLES, load, multiply_add, splat, store
from algorithms.kernels.panels import (
    BATCH,
    STEPS_PER_PRODUCT,
    multiply,
    whole_lanes,
    zeros,
)
from algorithms.kernels.sketch import FAR, UNDERFLOW, WideFrame, describe, round_row, squared_norm
from algorithms.kernels.threads import in_ranges

_DOWN, _UP = 1 - 4 * EPS32, 1 + 4 * EPS32  # factors that outweigh a rounding or two
_BITS_OF_BYTES = np.argsort(
    np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little") == 0,
    kind="stable",
).astype(np.int32, order="C")
_BLOCK = 128  # rows filtered at a time, so that their bounds stay in the cache
_AHEAD = 2  # rows fetched from memory before their turn
_SETTLED, _CLOSE_CALL, _PUT_OFF = range(3)
_MOST_DRIFT = 1e4  # beyond this, float32 would lose the bounds in the drift


class _Centers(NamedTuple):
    exact: Points
    rounded: Singles
    panels: Singles  # of their sketches
    norms: Singles  # squared, less the frame's error
    drift: Singles  # how far each has travelled, rounded up
    losses: Floats  # the most that any margin in its cluster has shrunk


class _Rows(NamedTuple):
    labels: Ints
    margin: Floats  # with the cluster's losses at that time added
    upper: Floats  # on the distance to its centre, less that centre's drift at the time
    norms: Singles  # squared
    lower: Singles  # Elkan's bounds for the first rows; infinite for a row's own centre


class _Room(NamedTuple):
    """One thread's working memory. A batch of rows waits in it for filter 3."""

    active: Ints  # the rows that filters 1 and 2 let through
    waiting: Ints
    own: Singles  # the float32 distance from each waiting row to its centre
    rounded: Singles
    sketches: Singles  # the same array, if the frame has no axes
    products: Singles  # and then the bounds of rows that keep none
    rivals: Ints
    squares: Singles  # of the distances to the rivals


class BoundSearch:
    """Labels the rows of a frame again and again, as the centres move."""

    def __init__(self, frame: WideFrame, centers: Points, spare_bytes: float) -> None:
        (n, d), k = frame.X.shape, len(centers)
        padded = whole_lanes(k)
        self._frame = frame
        self._depth = frame.sketches.shape[1] or d
        self._centers = _Centers(
            exact=centers,
            rounded=zeros(k, whole_lanes(d)),
            panels=zeros(padded // SINGLES, self._depth, SINGLES),
            norms=np.full(padded, FAR * FAR, np.float32),
            drift=zeros(padded),
            losses=np.zeros(k),
        )
        self.labels: Ints = np.zeros(n, np.int32)
        kept = min(n, max(int(spare_bytes / (4 * padded)), 0))
        lower = aligned((kept, padded), np.float32)
        self._rows = _Rows(self.labels, np.empty(n), np.empty(n), np.empty(n, np.float32), lower)
        self._blank = True
        self._describe_centers(np.ones(k, bool))

    def centers_moved(self, steps: Floats) -> None:
        """Call this when the centres have been changed in place, each by the given distance."""
        centers = self._centers
        steps = steps * float(self._frame.scale) * _UP
        drift = centers.drift[: len(steps)]
        if (drift + steps).max() < _MOST_DRIFT:
            drift[:] = np.where(steps > 0, (drift + steps) * _UP + UNDERFLOW, drift)
            centers.losses[:] = (centers.losses + margin_losses(steps)) * (1 + 4 * EPS64)
        else:
            drift[:] = centers.losses[:] = 0
            self._blank = True
        self._describe_centers(steps != 0)

    def _describe_centers(self, changed: Any) -> None:
        frame, centers = self._frame, self._centers

        def describe_panels(first: int, stop: int) -> None:
            part = slice(first * SINGLES, min(stop * SINGLES, len(changed)))
            if changed[part].any():
                rounded, norms = centers.rounded[part], centers.norms[part]
                sketches = zeros(len(norms), self._depth) if len(frame.axes) else rounded
                describe(frame, centers.exact[part], rounded, norms, sketches)
                norms *= np.float32(1 - frame.error)
                _fill_panels(sketches, centers.panels[first:stop])

        work = centers.exact.size * (2 + frame.sketches.shape[1] * STEPS_PER_PRODUCT)
        in_ranges(describe_panels, len(centers.panels), work, pieces=1)

    def assign(self, guard: float) -> bool:
        """Relabel the rows. Returns whether moving the centres by `guard` could change a label."""
        frame, (k, d) = self._frame, self._centers.exact.shape
        # Filter 3 costs about as much as the distances to this many rivals.
        most_rivals = int(k * (self._depth + 16) / (2 * d + 200))
        options = guard * float(frame.scale), most_rivals, self._blank

        def assign_range(start: int, stop: int) -> bool:
            rounded = zeros(BATCH, whole_lanes(d))
            room = _Room(
                active=np.empty(_BLOCK, np.int64),
                waiting=np.empty(BATCH, np.int64),
                own=np.empty(BATCH, np.float32),
                rounded=rounded,
                sketches=zeros(BATCH, self._depth) if len(frame.axes) else rounded,
                products=zeros(BATCH, whole_lanes(k)),
                rivals=np.empty(whole_lanes(k) + 8, np.int32),
                squares=np.empty(k + 1, np.float32),
            )
            return _assign(frame, self._centers, self._rows, room, *options, start, stop)

        work = frame.X.size * (1 + k * STEPS_PER_PRODUCT)
        close_call = any(in_ranges(assign_range, len(frame.X), work, pieces=4))
        self._blank = False
        return close_call


@lean_kernel
def _fill_panels(sketches: Singles, panels: Singles) -> None:
    for row in range(len(sketches)):
        panel, lane = np.uint64(row // SINGLES), np.uint64(row % SINGLES)
        for column in range(np.uint64(panels.shape[1])):
            panels[panel, column, lane] = sketches[row, column]


@inline
def _distance(rows: Singles, row: Index, centers: Singles, center: Index) -> float:
    width = rows.shape[1]
    even = odd = splat(np.float32(0))
    x, c, end = row * width, center * width, (row + 1) * width
    while x + SINGLES < end:
        first = load(rows, x) - load(centers, c)
        second = load(rows, x + SINGLES) - load(centers, c + SINGLES)
        even, odd = multiply_add(first, first, even), multiply_add(second, second, odd)
        x, c = x + 2 * SINGLES, c + 2 * SINGLES
    if x < end:
        last = load(rows, x) - load(centers, c)
        even = multiply_add(last, last, even)
    return math.sqrt(lanes.total(even + odd))


@inline
def _square_to_rivals(room: _Room, slot: Index, centers: Singles, count: int) -> None:
    """Two at a time, which reads the row half as often."""
    width = centers.shape[1]
    for position in range(np.uint64(0), np.uint64(count), np.uint64(2)):
        following = position + np.uint64(1)
        one = room.rivals[position] * width
        other = room.rivals[min(following, np.uint64(count - 1))] * width
        to_one = to_other = splat(np.float32(0))
        for column in range(0, width, SINGLES):
            x = load(room.rounded, slot * width + column)
            first, second = x - load(centers, one + column), x - load(centers, other + column)
            to_one = multiply_add(first, first, to_one)
            to_other = multiply_add(second, second, to_other)
        room.squares[position] = lanes.total(to_one)
        room.squares[following] = lanes.total(to_other)


@inline
def _errors(width: int, norm: float) -> tuple[Any, Any]:
    """The relative and the absolute error of a distance from a row of this squared length."""
    relative = (width // SINGLES + 20) * EPS32
    return np.float32(relative), np.float32(3 * EPS32 * math.sqrt(norm) + UNDERFLOW)


@inline
def _lower(distance: Any, relative: Any, absolute: Any) -> Any:
    lower = distance * (np.float32(1) - relative) - absolute
    lower = lower if lower > np.float32(0) else np.float32(0)  # NaN becomes 0
    return lower if lower < np.float32(FAR) else np.float32(FAR)


@inline
def _least_bound(bounds: Singles, at: Index, drift: Singles) -> float:
    least = splat(np.float32(FAR))
    for first in range(0, len(drift), SINGLES):
        least = lanes.minimum(load(bounds, at * len(drift) + first) - load(drift, first), least)
    return lanes.least(least) * _DOWN  # type: ignore[no-any-return]


@inline
def _list_rivals(bounds: Singles, at: Index, centers: _Centers, reach: float, rivals: Ints) -> int:
    """The centres whose bounds do not put them out of reach; all, if that is NaN."""
    width, limit = len(centers.drift), splat(np.float32(reach * _UP))
    count = 0
    for first in range(0, width, SINGLES):
        lower = load(bounds, at * width + first) - load(centers.drift, first)
        within = lanes.at_most(limit, lower) ^ lanes.EVERY_SINGLE
        count = lanes.list_bits(within, first, _BITS_OF_BYTES, rivals, count)
    while count > 0 and rivals[np.uint64(count - 1)] >= len(centers.exact):
        count -= 1
    return count


@inline
def _list_active(
    centers: _Centers, rows: _Rows, guard: float, blank: bool, block: Any, active: Ints
) -> int:
    """Filters 1 and 2, which do not read the data."""
    count = 0
    for row in block:
        label = np.uint32(rows.labels[np.uint64(row)])
        if not blank:
            if rows.margin[np.uint64(row)] > centers.losses[label] + guard:
                continue
            if row < len(rows.lower):
                upper = rows.upper[np.uint64(row)] + centers.drift[label]
                gap = _least_bound(rows.lower, row, centers.drift) - upper
                if gap > guard:
                    rows.margin[np.uint64(row)] = (gap + centers.losses[label]) * _DOWN
                    continue
        active[np.uint64(count)] = row
        count += 1
    return count


@inline
def _renew_bounds(
    centers: _Centers, products: Singles, slot: int, norm: Any, bounds: Singles, at: int, old: bool
) -> None:
    """Turn a row's products into bounds. If it has `old` ones, the higher of each pair stays."""
    width = len(centers.drift)
    zero, minus_two = splat(np.float32(0)), splat(np.float32(-2))
    for first in range(0, width, SINGLES):
        norms = splat(norm) + load(centers.norms, first)
        square = multiply_add(minus_two, load(products, slot * width + first), norms)
        lower = lanes.sqrt(lanes.maximum(square, zero))  # NaN becomes 0
        kept = (lower + load(centers.drift, first)) * splat(np.float32(_DOWN))
        if old:
            kept = lanes.maximum(kept, load(bounds, at * width + first))
        store(bounds, at * width + first, kept)


@inline
def _most_promising(bounds: Singles, at: int, drift: Singles, k: int) -> Any:
    limit = splat(np.float32(_least_bound(bounds, at, drift) * _UP * _UP))
    for first in range(0, len(drift), SINGLES):
        lowest = lanes.at_most(load(bounds, at * len(drift) + first) - load(drift, first), limit)
        if lowest:
            return min(first + lanes.lowest_bit(lowest), k - 1)
    return 0


@helper
def _settle_exactly(
    X: Any, row: Index, centers: Points, best: Index, rivals: Ints, count: int
) -> tuple[Index, float]:
    """Filter 5: the nearest of `best` and its rivals, and a lower bound on its margin."""
    winner, first, second = best, squared(X, row, centers, best), 1e308
    for position in range(count):
        center = np.int64(rivals[position])
        if center != best:
            distance = squared(X, row, centers, center)
            second = min(second, max(first, distance))
            if distance < first or (distance == first and center < winner):
                winner, first = center, distance
    first, second = math.sqrt(first), math.sqrt(second)
    return winner, second - first - (first + second) * (X.shape[1] + 4) * EPS64


@inline
def _settle(
    frame: WideFrame,
    centers: _Centers,
    rows: _Rows,
    room: _Room,
    slot: Index,
    guard: float,
    most_rivals: int,
) -> int:
    """Filters 4 and 5 for the row in a slot, unless it has too many rivals."""
    row, rivals, drift = np.uint64(room.waiting[slot]), room.rivals, centers.drift
    keeps = room.waiting[slot] < len(rows.lower)
    bounds, at = (rows.lower, np.int64(row)) if keeps else (room.products, slot)
    relative, absolute = _errors(room.rounded.shape[1], rows.norms[row])
    old, own = np.uint64(rows.labels[row]), room.own[slot]
    count = _list_rivals(bounds, at, centers, own + own * relative + absolute + guard, rivals)
    if count > most_rivals:
        return _PUT_OFF
    _square_to_rivals(room, slot, centers.rounded, count)
    best, nearest = old, own
    second: Any = np.float32(np.inf)
    for position in range(np.uint64(count)):
        center, distance = np.uint64(rivals[position]), math.sqrt(room.squares[position])
        lower = _lower(distance, relative, absolute)
        bounds[np.uint64(at), center] = (lower + drift[center]) * np.float32(_DOWN)
        second = min(second, max(distance, nearest))
        best = center if distance < nearest else best
        nearest = min(nearest, distance)

    upper = nearest + nearest * relative + absolute
    outcome = _SETTLED
    # The comparison also fails if float32 overflowed, and gave NaN.
    is_clear = _lower(second, relative, absolute) - upper > guard
    if best != old or not is_clear:
        bounds[at, old] = (_lower(own, relative, absolute) + drift[old]) * _DOWN
        if not is_clear:
            count = _list_rivals(bounds, at, centers, upper + guard, rivals)
            X, exact = frame.X, centers.exact
            winner, gap = _settle_exactly(X, np.int64(row), exact, np.int64(best), rivals, count)
            best = np.uint64(winner)
            outcome = _CLOSE_CALL if gap * frame.scale <= guard else _SETTLED
        bounds[at, best] = np.inf
    rows.labels[row] = best
    rows.upper[row] = upper - drift[best] * _DOWN
    rows.margin[row] = -np.inf
    if not keeps:  # filter 2 finds the margins of the others
        rows.margin[row] = (_least_bound(bounds, at, drift) - upper + centers.losses[best]) * _DOWN
    return outcome


@helper
def _settle_batch(
    frame: WideFrame,
    centers: _Centers,
    rows: _Rows,
    room: _Room,
    size: Index,
    guard: float,
    blank: bool,
) -> bool:
    """Filters 3 to 5 for the waiting rows. Returns whether any was too close to call."""
    for slot in range(size):
        row = np.uint64(room.waiting[slot])
        for column in range(np.uint64(frame.sketches.shape[1])):
            room.sketches[np.uint64(slot), column] = frame.sketches[row, column]
    multiply(room.sketches, centers.panels, room.products, np.int64(0), size)
    for slot in range(size):
        waiting = room.waiting[slot]
        keeps = waiting < len(rows.lower)
        bounds, at = (rows.lower, waiting) if keeps else (room.products, slot)
        norm = np.float32(rows.norms[waiting] * (1 - frame.error) - UNDERFLOW * UNDERFLOW)
        _renew_bounds(centers, room.products, slot, norm, bounds, at, keeps and not blank)
        if blank:
            label = _most_promising(bounds, at, centers.drift, len(centers.exact))
            rows.labels[waiting] = label
            room.own[slot] = _distance(room.rounded, slot, centers.rounded, label)
        bounds[at, rows.labels[waiting]] = np.inf
    close_call = False
    for slot in range(size):
        outcome = _settle(frame, centers, rows, room, slot, guard, len(centers.exact))
        close_call |= outcome == _CLOSE_CALL
    return close_call


@lean_kernel
def _assign(
    frame: WideFrame,
    centers: _Centers,
    rows: _Rows,
    room: _Room,
    guard: float,
    most_rivals: int,
    blank: bool,
    start: int,
    stop: int,
) -> bool:
    close_call = False
    size = np.int64(0)  # of the batch that waits for filter 3
    for first in range(start, stop, _BLOCK):
        block = range(first, min(first + _BLOCK, stop))
        count = _list_active(centers, rows, guard, blank, block, room.active)
        for position in range(count):
            row, upcoming = room.active[position], room.active[min(position + _AHEAD, count - 1)]
            round_row(frame.X, row, frame.origin, frame.scale, room.rounded, size, upcoming)
            room.waiting[size] = row
            outcome = _PUT_OFF
            if blank:
                rows.norms[row] = squared_norm(room.rounded, size)
            else:
                label = np.int64(rows.labels[row])
                room.own[size] = _distance(room.rounded, size, centers.rounded, label)
                if row < len(rows.lower):
                    outcome = _settle(frame, centers, rows, room, size, guard, most_rivals)
            close_call |= outcome == _CLOSE_CALL
            size += outcome == _PUT_OFF
            if size == BATCH:
                close_call |= _settle_batch(frame, centers, rows, room, size, guard, blank)
                size = np.int64(0)
    return close_call | _settle_batch(frame, centers, rows, room, size, guard, blank)
