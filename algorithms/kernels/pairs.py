"""Passes over all pairs of rows, in quadratic time and linear memory."""

import math
from collections.abc import Callable
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.bits import set_bits
from algorithms.kernels.distances import as_tiles, tile_squared
from algorithms.kernels.exponential import exp_of_minus
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, at_most, load, splat, store
from algorithms.kernels.threads import in_ranges

T = TypeVar("T")

_BINS = 4096
_SAMPLE = 100  # rows whose distances give the first guess
_NO_WIDTH = 1e-300  # a narrower range of squared distances cannot be cut into bins


def _work(X: Points) -> int:
    return len(X) * (X.size + 4 * len(X))


def _over_tiles(function: Callable[..., T], X: Points, *arguments: Any) -> list[T]:
    tiles = as_tiles(X)
    return in_ranges(function, len(tiles), _work(X), tiles, X, *arguments)


@kernel
def _mean_distances(
    tiles: Floats, X: Points, ends: Ints, own: Floats, other: Floats, start: int, stop: int
) -> None:
    totals = np.empty(DOUBLES)
    for tile in range(start, stop):
        begin = 0
        for end in ends:
            total = splat(0.0)
            for j in range(begin, end):
                total = total + lanes.sqrt(tile_squared(tiles, tile, X, j))
            store(totals, 0, total)
            for row in range(tile * DOUBLES, min((tile + 1) * DOUBLES, len(X))):
                if begin <= row < end:
                    own[row] = totals[row % DOUBLES] / (end - begin - 1)
                else:
                    other[row] = min(other[row], totals[row % DOUBLES] / (end - begin))
            begin = end


def mean_distances(X: Points, ends: Ints) -> tuple[Floats, Floats]:
    """Each row's mean distance to its own group and to the nearest other one.

    Groups are runs of rows that stop at `ends`. A row alone in its group gets NaN.
    """
    own, other = np.empty(len(X)), np.full(len(X), np.inf)
    _over_tiles(_mean_distances, X, ends, own, other)
    return own, other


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

    in_ranges(add, len(tiles), _work(X))
    return whole


def _generous_guess(X: Points, rank: int) -> float:
    """A squared distance, from a sample, that is likely to be above the one of this rank."""
    sample = X[:: 1 + len(X) // _SAMPLE]
    table = np.square(sample[:, None] - sample).sum(axis=2)
    guesses = np.sort(table, axis=None)[len(sample) :]  # without the diagonal's zeros
    share = rank / math.comb(len(X), 2)
    position = int(1.5 * share * len(guesses)) + 8  # with room for the sample's error
    return float(guesses[min(position, len(guesses) - 1)])


def pair_distance(X: Points, rank: int) -> float:
    """Entry `rank`, from 1, of the sorted distances of all pairs, found by narrowing histograms."""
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
            return math.sqrt(low)


@kernel
def _densities(
    tiles: Floats, X: Points, cutoff: float, gaussian: bool, out: Floats, start: int, stop: int
) -> None:
    zero, one = splat(0.0), splat(1.0)
    per_cutoff = splat(1 / (cutoff * cutoff))
    all_but_lane = np.ones((DOUBLES, DOUBLES))
    for lane in range(DOUBLES):
        all_but_lane[lane, lane] = 0
    for tile in range(start, stop):
        total = zero
        for j in range(len(X)):
            distances = tile_squared(tiles, tile, X, j)
            if gaussian:
                weights = exp_of_minus(distances * per_cutoff)
            else:
                weights = lanes.if_less(lanes.sqrt(distances), splat(cutoff), one, zero)
            if j // DOUBLES == tile:  # row j adds nothing to its own density
                weights = weights * load(all_but_lane, j % DOUBLES * DOUBLES)
            total = total + weights
        store(out, tile * DOUBLES, total)


def densities(X: Points, cutoff: float, gaussian: bool) -> Floats:
    """Per row, the sum of exp(-(d / cutoff)²), or the count of d < cutoff, over the other rows."""
    out = np.empty(len(X) + DOUBLES)
    _over_tiles(_densities, X, cutoff, gaussian, out)
    return out[: len(X)]


@kernel
def _densest_across(
    tiles: Floats,
    X: Points,
    cutoff: float,
    labels: Ints,
    density: Floats,
    out: Floats,
    start: int,
    stop: int,
) -> None:
    for tile in range(start, stop):
        for j in range(len(X)):
            distances = lanes.sqrt(tile_squared(tiles, tile, X, j))
            for lane in set_bits(at_most(distances, splat(cutoff))):
                row = tile * DOUBLES + lane
                if labels[row] != labels[j]:
                    out[row] = max(out[row], (density[row] + density[j]) / 2)


def border_densities(X: Points, cutoff: float, labels: Ints, density: Floats) -> Floats:
    """Per row, the highest mean density it shares with a row of another cluster within cutoff."""
    out = np.zeros(len(X))
    _over_tiles(_densest_across, X, cutoff, labels, density, out)
    return out
