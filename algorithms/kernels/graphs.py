"""PageRank, minimum spanning trees, and labels that spread along trees."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import Tree
from algorithms.kernels.neighbors import NeighborGraph, neighbor_graph
from algorithms.kernels.outside import Search, blank_search, search_outside
from algorithms.kernels.packets import packets_pay
from algorithms.kernels.rows import lexical_order
from algorithms.kernels.shortlists import tree_stops_paying
from algorithms.kernels.threads import in_ranges

_BLOCK = 1024  # points per partial sum, fixed so that threads cannot change the total
_SITS_OUT = -1.0  # as a component's limit: none of its points searches
_SEEDING_NEIGHBORS = 10


class Edges(NamedTuple):
    ends: Ints  # one pair of rows per edge, the lower first
    lengths: Floats


@kernel
def _list_sources(graph: NeighborGraph, next_free: Ints, sources: NDArray[np.uint32]) -> None:
    """Write the reversed graph. `next_free` starts as where each point's run begins."""
    for point in range(len(next_free)):
        for edge in range(graph.starts[point], graph.starts[point + 1]):
            target = graph.targets[edge]
            sources[next_free[target]] = point
            next_free[target] += 1


@kernel
def _count_links(graph: NeighborGraph, copies: Ints, rows_out: Ints, points_in: Ints) -> None:
    """Add how many rows each point links to, and how many points link to it."""
    for point in range(len(copies)):
        for edge in range(graph.starts[point], graph.starts[point + 1]):
            target = graph.targets[edge]
            rows_out[point] += copies[target]
            points_in[target] += 1


class _Walk(NamedTuple):
    starts: Ints  # of each point's run in `sources`
    sources: NDArray[np.uint32]  # the points that link to it
    copies: Ints
    share: Floats  # of its rank, that a row sends along each link
    restart: float  # the rank that every row gets from random jumps
    rank: Floats
    change: Floats  # per block, in the latest step


@kernel
def _walk_once(walk: _Walk, sent: Floats, sent_next: Floats, start: int, stop: int) -> None:
    """One step for some blocks. `sent` is what all the rows of a point send along each link."""
    starts, sources, copies, share, restart, rank, change = walk
    for block in range(start, stop):
        moved = 0.0
        for point in range(block * _BLOCK, min((block + 1) * _BLOCK, len(rank))):
            from_equal_rows = (copies[point] - 1) * share[point] * rank[point]
            total = restart + from_equal_rows
            for edge in range(np.uint64(starts[point]), np.uint64(starts[point + 1])):
                total += sent[sources[edge]]
            moved += copies[point] * abs(total - rank[point])
            rank[point] = total
            sent_next[point] = total * share[point] * copies[point]
        change[block] = moved


def pagerank(graph: NeighborGraph, copies: Ints, damping: float, tol: float) -> Floats:
    """The PageRank of one row of each point, by power iteration until the L1 change is < tol."""
    rows_out, points_in = copies - 1, np.zeros(len(copies) + 1, np.int64)  # other copies count
    _count_links(graph, copies, rows_out, points_in[1:])
    starts = points_in.cumsum()
    sources = np.empty(len(graph.targets), np.uint32)
    _list_sources(graph, starts[:-1].copy(), sources)
    n_rows = int(copies.sum())
    n_blocks = math.ceil(len(copies) / _BLOCK)
    walk = _Walk(
        starts,
        sources,
        copies,
        share=damping / rows_out,
        restart=(1 - damping) / n_rows,
        rank=np.full(len(copies), 1 / n_rows),
        change=np.full(n_blocks, np.inf),
    )
    sent = walk.rank * walk.share * copies
    sent_next = np.empty_like(sent)
    work = 10 * len(sources)
    fields = tuple(walk)  # numba takes these in faster than a named tuple
    while walk.change.sum() >= tol:
        in_ranges(_walk_once, n_blocks, work, fields, sent, sent_next, pieces=1)
        sent, sent_next = sent_next, sent
    return walk.rank


@inline
def find_root(parent: Ints, point: int) -> int:
    """Union-find, halving the path on the way."""
    while parent[point] != point:
        parent[point] = parent[parent[point]]
        point = parent[point]
    return point


@inline
def _tie_break(tree: Tree, at: int, other: int) -> tuple[float, int, int]:
    """What orders edges of equal length: the distance, the lower row and the higher row."""
    i, j = tree.rows[at], tree.rows[other]
    return math.sqrt(squared(tree.points, at, tree.points, other)), min(i, j), max(i, j)


@inline
def _comes_first(tree: Tree, search: Search, at: int, rival: int) -> bool:
    """Whether the edge found from point `at` is before the one found from `rival`."""
    if search.distance[at] != search.distance[rival]:
        return bool(search.distance[at] < search.distance[rival])
    return _tie_break(tree, at, search.nearest[at]) < _tie_break(tree, rival, search.nearest[rival])


@kernel
def _join_components(
    tree: Tree,
    component: Ints,
    search: Search,
    leaves_from: Ints,
    parent: Ints,
    edges: Edges,
    distances: Floats,
    found: int,
) -> int:
    """One round of Borůvka: add each component's first outgoing edge. Returns the new count.

    `leaves_from` starts as -1, and gets the point where that edge starts. `parent` is the
    union-find forest.
    """
    n = len(component)
    nearest = search.nearest
    for at in range(n):
        if nearest[at] >= 0 and search.limit[component[at]] != _SITS_OUT:
            rival = leaves_from[component[at]]
            if rival < 0 or _comes_first(tree, search, at, rival):
                leaves_from[component[at]] = at

    for each in range(n):
        at = leaves_from[each]
        if at < 0:
            continue
        a = find_root(parent, component[at])
        b = find_root(parent, component[nearest[at]])
        if a != b:
            parent[max(a, b)] = min(a, b)
            distance, lower, higher = _tie_break(tree, at, nearest[at])
            edges.ends[found, 0], edges.ends[found, 1] = lower, higher
            edges.lengths[found] = search.distance[at]
            distances[found] = distance
            found += 1

    for at in range(n):
        component[at] = find_root(parent, component[at])
        search.limit[at] = np.inf
    for at in range(n):
        # A neighbour that is still outside is still the nearest such, and bounds the next round.
        own = component[at]
        if nearest[at] >= 0 and component[nearest[at]] != own:
            search.limit[own] = min(search.limit[own], search.distance[at])
        else:
            nearest[at] = -1
    return found


def spanning_tree(
    tree: Tree, core: Floats | None = None, graph: NeighborGraph | None = None
) -> Edges:
    """The exact minimum spanning tree, with its edges in order.

    An edge's length is the Euclidean distance d or, given each row's `core` distance, the mutual
    reachability max(d, core[i], core[j]). Edges are ordered by (length, d, i, j), so that there is
    only one such tree. The tree's neighbour `graph` saves time.
    """
    n = len(tree.rows)
    edges = Edges(np.empty((n - 1, 2), np.int64), np.empty(n - 1))
    distances = np.empty(n - 1)
    component, parent = np.arange(n), np.arange(n)
    search = blank_search(np.zeros(n) if core is None else core[tree.rows])
    if graph is None and packets_pay(tree) and not tree_stops_paying(tree):
        graph = neighbor_graph(tree, np.ones(n, np.int64), _SEEDING_NEIGHBORS)
    known = [] if graph is None else [graph]
    found = 0
    while found < n - 1:
        search.limit[np.bincount(component).argmax()] = _SITS_OUT  # the others will reach it
        search_outside(tree, component, 0, search, known)
        leaves_from = np.full(n, -1)
        found = _join_components(
            tree, component, search, leaves_from, parent, edges, distances, found
        )

    order = np.argsort(edges.lengths)  # fast, but it orders ties by processor
    if (np.diff(edges.lengths[order]) == 0).any():
        pairs = edges.ends[:, 0] * n + edges.ends[:, 1]
        keys = [edges.lengths, pairs] if core is None else [edges.lengths, distances, pairs]
        order = lexical_order(keys)
    return Edges(edges.ends[order], edges.lengths[order])


@kernel
def _grow(ends: Ints, parent: Ints, grown: Ints) -> None:
    for edge in range(len(ends)):
        a, b = find_root(parent, ends[edge, 0]), find_root(parent, ends[edge, 1])
        if grown[a] < 0 or grown[b] < 0:
            parent[max(a, b)] = min(a, b)
            grown[min(a, b)] = max(grown[a], grown[b])
    for row in range(len(grown)):
        grown[row] = grown[find_root(parent, row)]


def grow_from_seeds(ends: Ints, labels: Ints) -> Ints:
    """Kruskal over sorted edges, never joining two labelled parts. Unlabelled rows are -1."""
    grown = labels.copy()
    _grow(ends, np.arange(len(labels)), grown)
    return grown


@kernel
def _inherit(parent: Ints, order: Ints, labels: Ints) -> None:
    for row in order:
        if labels[row] < 0:
            labels[row] = labels[parent[row]]


def follow_parents(parent: Ints, order: Ints, roots: Ints) -> Ints:
    """Number the roots; every other row takes its parent's label. Parents come first in order."""
    labels = np.full(len(parent), -1)
    labels[roots] = np.arange(len(roots))
    _inherit(parent, order, labels)
    return labels
