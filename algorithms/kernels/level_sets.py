"""The tree of dense regions: which sizeable parts exist as the linking distance grows."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.kernels.graphs import find_root
from algorithms.kernels.jit import kernel


class LevelTree(NamedTuple):
    """Children come before their parents, and the root is last."""

    node_of: Ints  # per point: the first part that it belongs to
    parent: Ints
    formed: Floats  # the distance at which a part reaches its least size, or its children join
    mass: Floats  # summed over its rows: how long each belongs to it, in 1 / distance


@kernel
def spanning_edges(ends: Ints, n: int) -> Ints:
    """Kruskal: the positions of the sorted edges that join two components."""
    parent, kept, found = np.empty(n, np.int64), np.empty(n - 1, np.int64), 0
    for point in range(n):
        parent[point] = point
    for edge in range(len(ends)):
        a, b = find_root(parent, ends[edge, 0]), find_root(parent, ends[edge, 1])
        if a != b:
            parent[max(a, b)], kept[found] = min(a, b), edge
            found += 1
    return kept


@kernel
def level_tree(ends: Ints, lengths: Floats, copies: Ints, least: int) -> LevelTree:
    """Condense a sorted spanning tree to the parts of at least `least` rows, as HDBSCAN does."""
    n = len(copies)
    root, small, size = np.empty(n, np.int64), np.empty(n, np.int64), copies.copy()
    current, first = np.empty(n, np.int64), np.empty(n, np.int64)
    for point in range(n):
        root[point] = small[point] = point
        current[point] = first[point] = -1
    parent, formed, mass, nodes = np.empty(2 * n, np.int64), np.empty(2 * n), np.zeros(2 * n), 0
    for edge in range(n - 1):
        a, b = find_root(root, ends[edge, 0]), find_root(root, ends[edge, 1])
        a, b = (a, b) if size[a] >= size[b] else (b, a)
        level = 1 / lengths[edge]
        for side in a, b:
            joins_up = side == a and size[a] + size[b] >= least
            if current[side] < 0 and (size[side] >= least or joins_up):
                current[side] = first[side] = nodes
                parent[nodes], formed[nodes], mass[nodes] = -1, lengths[edge], size[side] * level
                nodes += 1
        if current[b] >= 0:
            for side in a, b:
                parent[current[side]] = nodes
                mass[current[side]] -= size[side] * level
            parent[nodes], formed[nodes] = -1, lengths[edge]
            current[a], mass[nodes] = nodes, (size[a] + size[b]) * level
            nodes += 1
        elif current[a] >= 0:
            first[b] = current[a]
            mass[current[a]] += size[b] * level
        else:
            small[b] = a
        root[b], size[a] = a, size[a] + size[b]
    for point in range(n):
        first[point] = first[find_root(small, point)]
    return LevelTree(first, parent[:nodes], formed[:nodes], mass[:nodes])
