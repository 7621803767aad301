"""The distance of a given rank among all pairs of rows, exactly and in linear memory."""

import math
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.bits import set_bits
from algorithms.kernels.blocks import blocks_of
from algorithms.kernels.distances import as_tiles, squared, tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, at_most, splat, store
from algorithms.kernels.pairs import pass_cost
from algorithms.kernels.products import products_pay
from algorithms.kernels.screen import Screen, Singles, over_screened_pairs, screen_of
from algorithms.kernels.threads import in_ranges
from algorithms.native import one_native_thread

_BINS = 4096
_SAMPLE = 100  # rows whose distances give the first guess
_NO_WIDTH = 1e-300  # a narrower range of squared distances cannot be cut into bins
_STANDARD_ERRORS = 4  # on either side of the rank, in a sample of pairs
# Limits on the pairs that the screen may leave to be measured: for time, and for memory.
_MOST_MEASURED, _MOST_MEASURED_PER_ROW = 0.1, 256


class _Histogram(NamedTuple):
    """Squared distances in equal bins, and a last one for the upper end of the range."""

    counts: Ints
    least: Floats
    greatest: Floats


def _empty_histogram() -> _Histogram:
    size = _BINS + 1
    return _Histogram(np.zeros(size, np.int64), np.full(size, np.inf), np.zeros(size))


@kernel
def _count_pairs(
    tiles: Floats, X: Points, low: float, high: float, histogram: _Histogram, start: int, stop: int
) -> None:
    counts, least, greatest = histogram
    bins_per_unit = _BINS / max(high - low, _NO_WIDTH)
    values = np.empty(DOUBLES)
    for tile in range(start, stop):
        first_row = tile * DOUBLES
        for j in range(first_row + 1, len(X)):
            distances = tile_squared(tiles, tile, X, j)
            inside = at_most(distances, splat(high)) & at_most(splat(low), distances)
            if not inside:
                continue
            store(values, 0, distances)
            before_j = (1 << min(j - first_row, DOUBLES)) - 1  # so that each pair counts once
            for lane in set_bits(inside & before_j):
                value = values[lane]
                at = int((value - low) * bins_per_unit)
                counts[at] += 1
                least[at] = min(least[at], value)
                greatest[at] = max(greatest[at], value)


def _histogram(X: Points, low: float, high: float) -> _Histogram:
    """Of the squared distances of all pairs that lie in [low, high]."""
    tiles = as_tiles(X)
    whole = _empty_histogram()
    merging = Lock()

    def add(start: int, stop: int) -> None:
        part = _empty_histogram()
        _count_pairs(tiles, X, low, high, part, start, stop)
        with merging:
            np.add(whole.counts, part.counts, out=whole.counts)
            np.minimum(whole.least, part.least, out=whole.least)
            np.maximum(whole.greatest, part.greatest, out=whole.greatest)

    in_ranges(add, len(tiles), pass_cost(X))
    return whole


def _generous_guess(X: Points, rank: int) -> float:
    """A squared distance, from a sample, that is likely to be above the one of this rank."""
    sample = X[:: 1 + len(X) // _SAMPLE]
    table = np.square(sample[:, None] - sample).sum(axis=2)
    guesses = np.sort(table, axis=None)[len(sample) :]  # without the diagonal's zeros
    share = rank / math.comb(len(X), 2)
    position = int(1.5 * share * len(guesses)) + 8  # with room for the sample's error
    return float(guesses[min(position, len(guesses) - 1)])


def _by_histograms(X: Points, rank: int) -> float:
    """Narrow a range of squared distances until it holds one value."""
    low, high = 0.0, _generous_guess(X, rank)
    while True:  # `rank` counts from the first squared distance that is at least `low`
        histogram = _histogram(X, low, high)
        in_range = int(histogram.counts.sum())
        if rank > in_range:  # the guess was too low
            rank -= in_range
            squared_diagonal = float(np.square(np.ptp(X, axis=0)).sum())
            low, high = math.nextafter(high, math.inf), 2 * squared_diagonal
            continue
        at = int(histogram.counts.cumsum().searchsorted(rank))
        rank -= int(histogram.counts[:at].sum())
        low, high = float(histogram.least[at]), float(histogram.greatest[at])
        if high - low < _NO_WIDTH:
            return low


@kernel
def _squared_between(X: Points, rows: Ints, others: Ints) -> Floats:
    result = np.empty(len(rows))
    for pair in range(len(rows)):
        result[pair] = squared(X, rows[pair], X, others[pair])
    return result


def _sample_bounds(X: Points, screen: Screen) -> tuple[Singles, Singles]:
    """Of the pairs within each block. The screen's rows are shuffled, so the sample is fair."""
    blocks = blocks_of(X)
    starts = np.cumsum([0] + [math.comb(rows.stop - rows.start, 2) for rows in blocks])
    lower, upper = np.empty((2, starts[-1]), np.float32)
    with one_native_thread():
        for rows, (start, stop) in zip(blocks, pairwise(starts), strict=True):
            products = screen.products(rows, rows)
            is_pair = np.tri(len(products), k=-1, dtype=bool)
            lower[start:stop] = screen.bounds(screen.low, products, rows, rows)[is_pair]
            upper[start:stop] = screen.bounds(screen.high, products, rows, rows)[is_pair]
    return lower, upper


def _likely_range(X: Points, screen: Screen, share: float) -> tuple[float, float] | None:
    """Squared distances around the quantile, unless the screen would leave too many pairs."""
    lower, upper = _sample_bounds(X, screen)
    expected = share * len(lower)
    margin = _STANDARD_ERRORS * (math.sqrt(expected * (1 - share)) + 1)
    first, last = math.floor(expected - margin), math.ceil(expected + margin)
    low, high = 0.0, math.inf
    if first >= 0:
        lower.partition(first)
        low = max(float(lower[first]), 0.0)
    if last < len(upper):
        upper.partition(last)
        high = float(upper[last])
    share_between = (lower <= high).mean() - (upper < low).mean()
    if share_between > min(_MOST_MEASURED, 2 * _MOST_MEASURED_PER_ROW / len(X)):
        return None
    return low * screen.unit, high * screen.unit


def _by_screening(X: Points, rank: int) -> float | None:
    """Count the pairs below a likely range, and measure those in it. None if the range misses."""
    order = np.random.default_rng(0).permutation(len(X))  # the answer does not depend on it
    screen = screen_of(X, order)
    likely = _likely_range(X, screen, rank / math.comb(len(X), 2))
    if likely is None:
        return None
    low, high = likely
    counts_below: list[int] = []
    within = [np.empty(0)]

    def visit(rows: slice, others: slice) -> None:
        products = screen.products(rows, others)
        below = screen.bounds(screen.high, products, rows, others) < screen.in_units(low)
        in_doubt = screen.bounds(screen.low, products, rows, others) <= screen.in_units(high)
        if rows == others:
            is_pair = np.tri(len(products), k=-1, dtype=bool)
            below &= is_pair
            in_doubt &= is_pair
        i, j = np.divmod(np.flatnonzero(in_doubt & ~below), products.shape[1])
        exact = _squared_between(X, order[rows][i], order[others][j])
        counts_below.append(int(np.count_nonzero(below) + np.count_nonzero(exact < low)))
        within.append(exact[(low <= exact) & (exact <= high)])

    over_screened_pairs(X, visit)
    values = np.concatenate(within)
    place = rank - sum(counts_below) - 1
    return float(np.partition(values, place)[place]) if 0 <= place < len(values) else None


def pair_distance(X: Points, rank: int) -> float:
    """Entry `rank`, from 1, of the sorted distances of all pairs."""
    found = _by_screening(X, rank) if products_pay(X) else None
    return math.sqrt(_by_histograms(X, rank) if found is None else found)
