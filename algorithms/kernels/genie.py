"""Genie's merges along a spanning tree, in n log n steps."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Ints
from algorithms.kernels.graphs import find_root
from algorithms.kernels.jit import inline, kernel


class _Census(NamedTuple):
    """The current clusters, indexed by size. The Fenwick trees give sums over all smaller sizes."""

    clusters: Ints
    fenwick_clusters: Ints
    fenwick_rows: Ints


@inline
def _up_to(fenwick: Ints, size: int) -> int:
    total = 0
    while size > 0:
        total += fenwick[size]
        size -= size & -size
    return total


@inline
def _differences_from(census: _Census, size: int) -> int:
    """The sum of |size - c| over the sizes c of all clusters."""
    largest = len(census.clusters) - 1
    smaller = _up_to(census.fenwick_clusters, size)
    rows_in_smaller = _up_to(census.fenwick_rows, size)
    larger = _up_to(census.fenwick_clusters, largest) - smaller
    rows_in_larger = _up_to(census.fenwick_rows, largest) - rows_in_smaller
    return (smaller * size - rows_in_smaller) + (rows_in_larger - larger * size)


@inline
def _record(census: _Census, size: int, change: int) -> int:
    """Add (+1) or remove (-1) a cluster. Returns how that changes the sum of |c_i - c_j|."""
    census.clusters[size] += change
    node = size
    while node < len(census.clusters):
        census.fenwick_clusters[node] += change
        census.fenwick_rows[node] += change * size
        node += node & -node
    return change * _differences_from(census, size)


@inline
def _joins_size(ends: Ints, edge: int, parent: Ints, sizes: Ints, size: int) -> bool:
    """Whether the edge joins two clusters, at least one of which has this size."""
    a, b = find_root(parent, ends[edge, 0]), find_root(parent, ends[edge, 1])
    return a != b and (sizes[a] == size or sizes[b] == size)


@kernel
def merge_along_tree(ends: Ints, copies: Ints, n_clusters: int, threshold: float) -> Ints:
    """Each point's cluster, named by its first point. The tree's edges come shortest first."""
    n_rows, sizes, parent = copies.sum(), copies.copy(), np.arange(len(copies))
    blank = np.zeros(n_rows + 1, np.int64)
    census = _Census(blank, blank.copy(), blank.copy())
    inequality = 0  # the sum of |c_i - c_j| over all pairs of clusters
    for size in sizes:
        inequality += _record(census, size, +1)

    is_used = np.zeros(len(ends), np.bool_)
    shortest_unused = 0
    # A merge never makes a cluster of the smallest size. So while that size stays the same, an
    # edge that was passed over need not be tried again.
    smallest, candidates, tried = 0, np.arange(len(ends)), 0
    for count in range(len(copies), n_clusters, -1):
        gini = inequality / ((count - 1) * n_rows)
        if gini <= threshold:
            while is_used[shortest_unused]:
                shortest_unused += 1
            edge = shortest_unused
        else:
            if census.clusters[smallest] == 0:
                while census.clusters[smallest] == 0:
                    smallest += 1
                candidates, tried = candidates[~is_used[candidates]], 0
            while not _joins_size(ends, candidates[tried], parent, sizes, smallest):
                tried += 1
            edge = candidates[tried]

        is_used[edge] = True
        a, b = find_root(parent, ends[edge, 0]), find_root(parent, ends[edge, 1])
        merged_size = sizes[a] + sizes[b]
        inequality += _record(census, sizes[a], -1)
        inequality += _record(census, sizes[b], -1)
        inequality += _record(census, merged_size, +1)
        parent[max(a, b)], sizes[min(a, b)] = min(a, b), merged_size

    for point in range(len(parent)):
        parent[point] = find_root(parent, point)
    return parent
