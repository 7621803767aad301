"""Single passes over the rows: checks, group sums and slices."""

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, load, splat, store


@kernel
def largest_magnitude(X: Points) -> float:
    """max |x|, or NaN if there is one. Magnitudes order as their bits do, NaN last."""
    bits = X.reshape(-1).view(np.int64)
    top = np.zeros(1, np.int64)
    largest = 0
    for at in range(len(bits)):
        largest = max(largest, bits[at] & 0x7FFFFFFFFFFFFFFF)
    top[0] = largest
    return top.view(np.float64)[0]  # type: ignore[no-any-return]


@inline
def _equal(X: Points, i: int, j: int) -> bool:
    for column in range(X.shape[1]):  # noqa: SIM110 (numba has no generator expressions)
        if X[i, column] != X[j, column]:
            return False
    return True


@kernel
def count_distinct(X: Points, enough: int) -> int:
    """The number of different rows, counted no further than `enough`."""
    seen = np.empty(enough, np.int64)
    found = 0
    for row in range(len(X)):
        at = 0
        while at < found and not _equal(X, row, seen[at]):
            at += 1
        if at == found:
            seen[found] = row
            found += 1
            if found == enough:
                break
    return found


@inline
def add_row(X: Points, row: int, sign: float, sums: Points, group: int) -> None:
    d, column = X.shape[1], 0
    while column + DOUBLES <= d:
        at = group * d + column
        store(sums, at, load(sums, at) + splat(sign) * load(X, row * d + column))
        column += DOUBLES
    for rest in range(np.uint64(column), np.uint64(d)):
        sums[np.uint64(group), rest] += sign * X[np.uint64(row), rest]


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
        score, group, span = scores[row], 0, len(last)
        while span > 1:
            half = span >> 1
            group += half * int(last[group + half - 1] < score)
            span -= half
        while last[group] == score and quota[group] == 0:
            group += 1
        quota[group] -= last[group] == score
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
        if abs(sums[column]) <= vanishing * sizes[column]:
            for row in range(n):
                shifts[column] = min(shifts[column], X[row, column])
            sums[column] = sums[column] - n * shifts[column] if sizes[column] else 1.0
    rates = np.empty(n)
    for row in range(n):
        rate = 0.0
        for column in range(d):
            rate += abs((X[row, column] - shifts[column]) / sums[column])
        rates[row] = rate
    return rates
