"""Single passes over the rows: checks, orders, group sums and slices."""

import struct
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints, Points, Reals
from algorithms.kernels.jit import inline, kernel, lean_kernel
from algorithms.kernels.lanes import DOUBLES, load, load_doubles, splat, store
from algorithms.kernels.threads import in_ranges, interruptibly, short_ranges

_SIGNLESS: dict[int, Any] = {4: np.int32(2**31 - 1), 8: np.int64(2**63 - 1)}  # by bytes per float
_STEPS_TO_SORT = 100  # per value


@lean_kernel
def _largest_bits(bits: Ints, mask: Any, start: int, stop: int) -> Any:
    largest = bits.dtype.type(0)
    for at in range(np.uint64(start), np.uint64(stop)):
        largest = max(largest, bits.dtype.type(bits[at] & mask))
    return largest


def largest_magnitude(X: Reals) -> float:
    """max |x|, or NaN if there is one. Magnitudes order as their bits do, NaN last."""
    mask = _SIGNLESS[X.itemsize]
    bits = X.ravel().view(mask.dtype)
    largest = max(in_ranges(_largest_bits, X.size, X.size, bits, mask, pieces=1))
    magnitude: float = struct.unpack(X.dtype.char, largest.to_bytes(X.itemsize, sys.byteorder))[0]
    return magnitude


@inline
def _equal(X: Points, i: int, j: int) -> bool:
    for column in range(X.shape[1]):  # noqa: SIM110 (numba has no generator expressions)
        if X[i, column] != X[j, column]:
            return False
    return True


@kernel
def _collect_distinct(X: Points, seen: Ints, found: int, start: int, stop: int) -> int:
    """Append new rows to seen[:found] until it is full, and return how many it holds."""
    for row in range(start, stop):
        at = 0
        while at < found and not _equal(X, row, seen[at]):
            at += 1
        if at == found:
            seen[found] = row
            found += 1
            if found == len(seen):
                break
    return found


def count_distinct(X: Points, enough: int) -> int:
    """The number of different rows, counted no further than `enough`."""
    seen = np.empty(enough, np.int64)
    found = 0
    for start, stop in short_ranges(len(X), len(X) * enough):
        if found < enough:
            found = _collect_distinct(X, seen, found, start, stop)
    return found


def lexical_order(keys: Sequence[NDArray[Any]]) -> Ints:
    """The stable order by the first key, then by the second, and so on."""
    work = _STEPS_TO_SORT * len(keys) * len(keys[0])
    return interruptibly(work, np.lexsort, keys[::-1])


@inline
def add_row(X: Reals, row: int, factor: float, sums: Points, group: int) -> None:
    """sums[group] += factor * X[row]"""
    d = X.shape[1]
    column = 0
    while column + DOUBLES <= d:
        at = group * d + column
        store(sums, at, load(sums, at) + splat(factor) * load_doubles(X, row * d + column))
        column += DOUBLES
    for rest in range(np.uint64(column), np.uint64(d)):
        sums[np.uint64(group), rest] += factor * X[np.uint64(row), rest]


@inline
def sum_groups(X: Points, labels: Ints, sums: Points, counts: Floats) -> None:
    """Sum and count each group's rows, in row order."""
    for group in range(len(sums)):
        counts[group] = 0
        for column in range(X.shape[1]):
            sums[group, column] = 0
    for row in range(len(X)):
        counts[np.uint32(labels[row])] += 1
        add_row(X, row, 1.0, sums, labels[row])


@kernel
def group_means(X: Points, labels: Ints, n_groups: int) -> Points:
    """The mean of each group, NaN for an empty one. Labels are int32."""
    sums, counts = np.empty((n_groups, X.shape[1])), np.empty(n_groups)
    sum_groups(X, labels, sums, counts)
    for group in range(n_groups):
        for column in range(X.shape[1]):
            sums[group, column] /= counts[group]
    return sums


@kernel
def slice_labels(scores: Floats, last: Floats, quota: Ints) -> Ints:
    """The slice that a stable sort would put each row in.

    `last` is each slice's highest score and `quota` how many of its rows have that score.
    """
    labels = np.empty(len(scores), np.int32)
    for row in range(len(scores)):
        score = scores[row]
        group, span = 0, len(last)
        while span > 1:  # a binary search without branches, for the first `last` >= score
            half = span >> 1
            group += half * int(last[group + half - 1] < score)
            span -= half
        while last[group] == score and quota[group] == 0:
            group += 1
        if last[group] == score:
            quota[group] -= 1
        labels[row] = group
    return labels


@kernel
def contribution_rates(X: Points, vanishing: float) -> Floats:
    """Each row's sum of |x / column sum|. Columns whose sum vanishes are moved to start at 0."""
    n, d = X.shape
    sums, sizes, shifts = np.zeros(d), np.zeros(d), np.zeros(d)
    for row in range(n):
        for column in range(d):
            sums[column] += X[row, column]
            sizes[column] += abs(X[row, column])
    for column in range(d):
        if sizes[column] == 0:
            sums[column] = 1.0  # any divisor will do for a column of zeros
        elif abs(sums[column]) <= vanishing * sizes[column]:
            for row in range(n):
                shifts[column] = min(shifts[column], X[row, column])
            sums[column] -= n * shifts[column]
    rates = np.empty(n)
    for row in range(n):
        rate = 0.0
        for column in range(d):
            rate += abs((X[row, column] - shifts[column]) / sums[column])
        rates[row] = rate
    return rates
