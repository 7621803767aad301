"""PageRank, the Euclidean minimum spanning tree, and labels that spread along trees."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import Tree, search_cost
from algorithms.kernels.neighbors import NeighborGraph, key_ranges, nearest_outside
from algorithms.kernels.threads import in_ranges

_BLOCK = 1024  # points per partial sum, fixed so that threads cannot change the total


class Edges(NamedTuple):
    ends: Ints  # one pair of rows per edge, the lower first
    lengths: Floats


@kernel
def _incoming(graph: NeighborGraph, copies: Ints) -> tuple[Ints, Ints, Floats]:
    """The reversed graph as compressed rows, and how many rows each point links to."""
    n = len(copies)
    starts, degree = np.zeros(n + 2, np.int64), np.empty(n)
    for target in graph.targets:
        starts[target + 2] += 1
    for point in range(n):
        starts[point + 2] += starts[point + 1]
    sources = np.empty(len(graph.targets), np.uint32)
    for point in range(n):
        degree[point] = copies[point] - 1
        for target in graph.targets[graph.starts[point] : graph.starts[point + 1]]:
            sources[starts[target + 1]] = point
            starts[target + 1] += 1
            degree[point] += copies[target]
    return starts, sources, degree  # type: ignore[return-value]


@kernel
def _walk_once(
    starts: Ints,
    sources: Ints,
    copies: Ints,
    share: Floats,
    restart: float,
    rank: Floats,
    sent: Floats,
    sent_next: Floats,
    change: Floats,
    start: int,
    stop: int,
) -> None:
    for block in range(start, stop):
        moved = 0.0
        for point in range(block * _BLOCK, min((block + 1) * _BLOCK, len(rank))):
            total = restart + (copies[point] - 1) * share[point] * rank[point]
            for edge in range(np.uint64(starts[point]), np.uint64(starts[point + 1])):
                total += sent[sources[edge]]
            moved += copies[point] * abs(total - rank[point])
            rank[point], sent_next[point] = total, total * share[point] * copies[point]
        change[block] = moved


def pagerank(graph: NeighborGraph, copies: Ints, damping: float, tol: float) -> Floats:
    """The PageRank of one row of each point, by power iteration until the L1 change is < tol."""
    starts, sources, degree = _incoming(graph, copies)
    n_rows, share = int(copies.sum()), damping / degree
    rank, change = np.full(len(copies), 1 / n_rows), np.full(-(-len(copies) // _BLOCK), np.inf)
    sent, sent_next = rank * share * copies, np.empty_like(rank)
    fixed = starts, sources, copies, share, (1 - damping) / n_rows, rank
    while change.sum() >= tol:
        arguments = *fixed, sent, sent_next, change
        in_ranges(_walk_once, len(change), 10 * len(sources), *arguments, pieces=1)
        sent, sent_next = sent_next, sent
    return rank


@inline
def find_root(parent: Ints, point: int) -> int:
    while parent[point] != point:
        parent[point] = parent[parent[point]]
        point = parent[point]
    return point


@kernel
def _join_components(
    rows: Ints,
    component: Ints,
    limit: Floats,
    nearest: Ints,
    distance: Floats,
    edges: Edges,
    found: int,
) -> int:
    """One round of Borůvka: add each component's first outgoing edge in the order (d, i, j)."""
    n = len(rows)
    first, parent = np.empty(n, np.int64), np.empty(n, np.int64)
    for at in range(n):
        first[at], parent[at], limit[at] = -1, at, np.inf
    for at in range(n):
        if nearest[at] >= 0:
            rival = first[component[at]]
            if rival >= 0 and distance[at] == distance[rival]:
                a, b, c, d = rows[at], rows[nearest[at]], rows[rival], rows[nearest[rival]]
                if min(a, b) * n + max(a, b) < min(c, d) * n + max(c, d):
                    first[component[at]] = at
            elif rival < 0 or distance[at] < distance[rival]:
                first[component[at]] = at
    for root in range(n):
        at = first[root]
        if at >= 0:
            a, b = find_root(parent, component[at]), find_root(parent, component[nearest[at]])
            if a != b:
                parent[max(a, b)] = min(a, b)
                i, j = rows[at], rows[nearest[at]]
                edges.ends[found, 0], edges.ends[found, 1] = min(i, j), max(i, j)
                edges.lengths[found] = distance[at]
                found += 1
    for at in range(n):
        component[at] = find_root(parent, component[at])
    for at in range(n):
        # A neighbour that is still outside is still the nearest such, and bounds the next round.
        if nearest[at] >= 0 and component[nearest[at]] != component[at]:
            limit[component[at]] = min(limit[component[at]], distance[at])
        else:
            nearest[at] = -1
    return found


def spanning_tree(tree: Tree) -> Edges:
    """The Euclidean minimum spanning tree under the edge order (d, i, j), sorted by it."""
    n = len(tree.rows)
    edges, found = Edges(np.empty((n - 1, 2), np.int64), np.empty(n - 1)), 0
    component = np.arange(n)
    search = np.full(n, np.inf), np.full(n, -1), np.zeros(n)
    while found < n - 1:
        ranges = key_ranges(tree, component)
        in_ranges(nearest_outside, n, search_cost(tree), tree, component, ranges, 0, *search)
        found = _join_components(tree.rows, component, *search, edges, found)
    order = np.argsort(edges.lengths)
    if (np.diff(edges.lengths[order]) == 0).any():
        order = np.lexsort((edges.ends[:, 0] * n + edges.ends[:, 1], edges.lengths))
    return Edges(edges.ends[order], edges.lengths[order])


@kernel
def grow_from_seeds(ends: Ints, labels: Ints) -> Ints:
    """Kruskal over sorted edges, never joining two labelled parts. Unlabelled rows are -1."""
    parent, grown = np.empty(len(labels), np.int64), labels.copy()
    for row in range(len(labels)):
        parent[row] = row
    for edge in range(len(ends)):
        a, b = find_root(parent, ends[edge, 0]), find_root(parent, ends[edge, 1])
        if grown[a] < 0 or grown[b] < 0:
            parent[max(a, b)] = min(a, b)
            grown[min(a, b)] = max(grown[a], grown[b])
    for row in range(len(labels)):
        grown[row] = grown[find_root(parent, row)]
    return grown


@kernel
def follow_parents(parent: Ints, order: Ints, roots: Ints) -> Ints:
    """Number the roots; every other row takes its parent's label. Parents come first in order."""
    labels = np.empty(len(parent), np.int64)
    for row in order:
        labels[row] = -1
    for label in range(len(roots)):
        labels[roots[label]] = label
    for row in order:
        if labels[row] < 0:
            labels[row] = labels[parent[row]]
    return labels
