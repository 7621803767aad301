"""Passes over all pairs of rows, in quadratic time and linear memory."""

import math
from typing import Any

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.distances import as_tiles, tile_squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, at_most, load, lowest_bit, multiply_add, splat, store
from algorithms.kernels.threads import in_ranges

_BINS = 4096
_TAYLOR = np.array([1 / math.factorial(power) for power in range(13, -1, -1)])
_ROUNDER = 1.5 * 2.0**52 + 1023  # adding it leaves a biased exponent in the low bits
_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
_UNDERFLOW = 700.0


def _over_tiles(function: Any, X: Points, *arguments: Any) -> list[Any]:
    tiles = as_tiles(X)
    return in_ranges(function, len(tiles), len(X) * (X.size + 4 * len(X)), tiles, X, *arguments)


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


@kernel
def _histogram(tiles: Floats, X: Points, low: float, high: float, start: int, stop: int) -> Floats:
    """Count, least and greatest value per bin, of the squared pair distances in [low, high]."""
    bins, values = np.zeros((3, _BINS + 1)), np.empty(DOUBLES)
    for at in range(_BINS + 1):
        bins[1, at] = np.inf
    per_unit = _BINS / max(high - low, 1e-300)
    for tile in range(start, stop):
        for j in range(tile * DOUBLES + 1, len(X)):
            distances = tile_squared(tiles, tile, X, j)
            inside = at_most(distances, splat(high)) & at_most(splat(low), distances)
            if inside:
                store(values, 0, distances)
                inside &= (1 << min(j - tile * DOUBLES, DOUBLES)) - 1  # each pair once
                while inside:
                    value = values[lowest_bit(inside)]
                    at = int((value - low) * per_unit)
                    bins[0, at] += 1
                    bins[1, at], bins[2, at] = min(bins[1, at], value), max(bins[2, at], value)
                    inside &= inside - 1
    return bins


def pair_distance(X: Points, rank: int) -> float:
    """Entry `rank`, from 1, of the sorted distances of all pairs, found by narrowing histograms."""
    sample = X[:: 1 + len(X) // 100]
    guesses = np.sort(np.square(sample[:, None] - sample).sum(axis=2), axis=None)[len(sample) :]
    share = 2 * rank / (len(X) * (len(X) - 1))
    low, high = 0.0, float(guesses[min(int(1.5 * share * len(guesses)) + 8, len(guesses) - 1)])
    while True:
        bins = np.array(_over_tiles(_histogram, X, low, high))
        running = np.concatenate([[0], bins[:, 0].sum(axis=0).cumsum()])
        at = int(np.searchsorted(running, rank)) - 1
        rank -= int(running[at])
        if at > _BINS:  # the guess was too low
            low, high = math.nextafter(high, math.inf), 2 * float(np.square(np.ptp(X, 0)).sum())
            continue
        low, high = float(bins[:, 1, at].min()), float(bins[:, 2, at].max())
        if high - low < 1e-300:
            return math.sqrt(low)


@inline
def _exp_of_minus(x: Any) -> Any:
    """exp(-x) to within a unit in the last place, and zero where it is below 1e-304."""
    bounded = splat(0.0) - lanes.minimum(x, splat(_UNDERFLOW))
    rounded = multiply_add(bounded, splat(1 / math.log(2)), splat(_ROUNDER))
    twos = rounded - splat(_ROUNDER)
    rest = multiply_add(twos, splat(-_LN2_LOW), multiply_add(twos, splat(-_LN2_HIGH), bounded))
    series = splat(_TAYLOR[0])
    for power in range(1, len(_TAYLOR)):
        series = multiply_add(series, rest, splat(_TAYLOR[power]))
    value = series * lanes.low_bits_as_exponent(rounded)
    return lanes.if_less(x, splat(_UNDERFLOW), value, splat(0.0))


@kernel
def _densities(
    tiles: Floats, X: Points, cutoff: float, gaussian: bool, out: Floats, start: int, stop: int
) -> None:
    zero, one, per_cutoff = splat(0.0), splat(1.0), splat(1 / (cutoff * cutoff))
    others = np.ones(2 * DOUBLES)
    others[DOUBLES] = 0
    for tile in range(start, stop):
        total = zero
        for j in range(len(X)):
            distances = tile_squared(tiles, tile, X, j)
            if gaussian:
                weights = _exp_of_minus(distances * per_cutoff)
            else:
                weights = lanes.if_less(lanes.sqrt(distances), splat(cutoff), one, zero)
            if j // DOUBLES == tile:
                weights = weights * load(others, DOUBLES - j % DOUBLES)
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
            near = at_most(lanes.sqrt(tile_squared(tiles, tile, X, j)), splat(cutoff))
            while near:
                row = tile * DOUBLES + lowest_bit(near)
                if labels[row] != labels[j]:
                    out[row] = max(out[row], (density[row] + density[j]) / 2)
                near &= near - 1


def border_densities(X: Points, cutoff: float, labels: Ints, density: Floats) -> Floats:
    """Per row, the highest mean density it shares with a row of another cluster within cutoff."""
    out = np.zeros(len(X))
    _over_tiles(_densest_across, X, cutoff, labels, density, out)
    return out
