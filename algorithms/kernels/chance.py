"""The mutual information that two labellings share by chance."""

import math

from algorithms._types import Ints
from algorithms.kernels.jit import inline, kernel

_NEGLIGIBLE = 1e-18  # of the likeliest overlap's probability


@inline
def _information(overlap: int, a: int, b: int, n: int) -> float:
    """One cell's term of the mutual information, for groups of a and b out of n rows."""
    return overlap / n * math.log(overlap * n / (a * b)) if overlap else 0.0


@inline
def _odds_of_one_more(overlap: int, a: int, b: int, n: int) -> float:
    """P(overlap + 1) / P(overlap) in the hypergeometric distribution."""
    return (a - overlap) * (b - overlap) / ((overlap + 1) * (n - a - b + overlap + 1))


@inline
def _expected_term(a: int, b: int, n: int) -> float:
    """The mean of `_information` over random overlaps.

    It walks both ways from the likeliest overlap until the probabilities no longer count. They
    are known up to a factor, which their sum gives, so no factorial is needed.
    """
    likeliest = (a + 1) * (b + 1) // (n + 2)
    total, total_weight = _information(likeliest, a, b, n), 1.0

    overlap, weight = likeliest, 1.0
    while overlap < min(a, b) and weight > _NEGLIGIBLE:
        weight *= _odds_of_one_more(overlap, a, b, n)
        overlap += 1
        total += weight * _information(overlap, a, b, n)
        total_weight += weight

    overlap, weight = likeliest, 1.0
    while overlap > max(0, a + b - n) and weight > _NEGLIGIBLE:
        overlap -= 1
        weight /= _odds_of_one_more(overlap, a, b, n)
        total += weight * _information(overlap, a, b, n)
        total_weight += weight
    return total / total_weight


@inline
def _end_of_run(sizes: Ints, start: int) -> int:
    stop = start + 1
    while stop < len(sizes) and sizes[stop] == sizes[start]:
        stop += 1
    return stop


@kernel
def expected_mutual_information(class_sizes: Ints, cluster_sizes: Ints) -> float:
    """The mean over all shuffles of the labels. Sizes come sorted, so equal ones are done once."""
    n, total = class_sizes.sum(), 0.0
    i = 0
    while i < len(class_sizes):
        next_i, j = _end_of_run(class_sizes, i), 0
        while j < len(cluster_sizes):
            next_j = _end_of_run(cluster_sizes, j)
            cells = (next_i - i) * (next_j - j)
            total += cells * _expected_term(class_sizes[i], cluster_sizes[j], n)
            j = next_j
        i = next_i
    return total
