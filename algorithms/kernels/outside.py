"""One search, for the nearest point outside a range of keys.

It serves HC's Δnng, density peaks' δ, CSIP's links and Borůvka's spanning tree. `at` and `other`
are positions in the tree's order, and `reach` is a squared distance.
"""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.kernels.bits import set_bits
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.kdtree import (
    ALLOWANCE,
    LARGEST,
    WALK_LENGTH,
    Tree,
    key_ranges,
    lanes_within,
    next_leaf_outside,
    search_cost,
    start_walk,
)
from algorithms.kernels.lanes import DOUBLES
from algorithms.kernels.neighbors import NeighborGraph, graph_of
from algorithms.kernels.packets import SPEEDUP, packet_shortlists, packets_of, packets_pay
from algorithms.kernels.shortlists import Shortlists, shortlists, tree_stops_paying
from algorithms.kernels.threads import in_ranges

_LISTS_PAY_FROM = 5000  # points; with fewer, walking the tree is as quick as reading lists
_SCREEN_PAYS_FROM = 32  # points that are still searching
_PACKETS_PAY_FROM = 0.2  # the share of the points that are
_SCOUTS_APART = 64
_SHORTLIST, _PACKET_LIST = 12, 3


class Search(NamedTuple):
    """The state of `search_outside`, which a later search can build on. All in tree order."""

    core: Floats  # a point counts as at least this far from any other
    nearest: Ints  # or -1
    distance: Floats  # to the nearest; a lower bound where none was found
    limit: Floats  # per key: the shortest distance that a point of that key has found


def blank_search(core: Floats) -> Search:
    n = len(core)
    return Search(core, nearest=np.full(n, -1), distance=core.copy(), limit=np.full(n, np.inf))


def search_outside(
    tree: Tree, keys: Ints, span: int, search: Search, known: list[NeighborGraph]
) -> None:
    """For each point with no `nearest` yet, find the nearest whose key is not in [key, key + span].

    Points look no farther than the limit of their key. Threads may overwrite each other's limits;
    that only prunes less. Ties go to the lower Euclidean distance, and then to the lower row.

    The `known` graphs spare most points the search. Each must list all that a point may choose
    within its radius. A graph that the screen makes on the way is added to them.
    """
    n = len(keys)

    def read(graph: NeighborGraph) -> None:
        work = 4 * len(graph.targets) + 8 * tree.points.size
        in_ranges(_nearest_listed, n, work, tree, keys, span, graph, search)

    def still_searching() -> Ints:
        return ((search.nearest < 0) & (search.distance <= search.limit[keys])).nonzero()[0]

    def walk(wanted: Ints) -> None:
        work = search_cost(tree) * len(wanted) / n
        ranges = key_ranges(tree, keys)
        in_ranges(_nearest_outside, len(wanted), work, tree, wanted, keys, ranges, span, search)

    screens = tree_stops_paying(tree)
    if screens or n >= _LISTS_PAY_FROM:
        for graph in known:
            read(graph)
    wanted = still_searching()
    if screens and len(wanted) >= _SCREEN_PAYS_FROM:
        known.append(_listed_graph(n, wanted, shortlists(tree, wanted, keys, span, _SHORTLIST)))
        read(known[-1])
        wanted = still_searching()
    elif packets_pay(tree) and len(wanted) >= _PACKETS_PAY_FROM * n:
        walk(wanted[::_SCOUTS_APART].copy())  # to set the limits
        wanted = still_searching()
        reach = np.full(n, -1.0)
        reach[wanted] = search.limit[keys[wanted]]
        read(_graph_by_packets(tree, keys, span, reach))
        wanted = still_searching()
    if len(wanted):
        walk(wanted)


def _listed_graph(n: int, wanted: Ints, lists: Shortlists) -> NeighborGraph:
    is_listed = lists.others >= 0
    degree, radius = np.zeros(n, np.int64), np.full(n, -1.0)
    degree[wanted], radius[wanted] = is_listed.sum(axis=1), lists.complete_to
    return graph_of(degree, lists.others[is_listed], radius)


def _graph_by_packets(tree: Tree, keys: Ints, span: int, reach: Floats) -> NeighborGraph:
    n = len(keys)
    packets = packets_of(tree, keys, span)
    work = search_cost(tree) / SPEEDUP**2
    parts = in_ranges(packet_shortlists, n, work, tree, packets, _PACKET_LIST, reach)
    lists = Shortlists(*map(np.concatenate, zip(*parts, strict=True)))
    return _listed_graph(n, np.arange(n), lists)


@kernel
def _nearest_listed(
    tree: Tree, keys: Ints, span: int, graph: NeighborGraph, search: Search, start: int, stop: int
) -> None:
    """Settle the points whose lists must hold their answer, and tighten the bounds of the rest."""
    core, nearest, distance, limit = search
    for at in range(start, stop):
        key, radius = keys[at], graph.radius[at]
        if nearest[at] >= 0 or distance[at] > limit[key]:
            continue
        best, winner, tie_break = np.inf, -1, (np.inf, 0)
        for edge in range(graph.starts[at], graph.starts[at + 1]):
            other = graph.targets[edge]
            if key <= keys[other] <= key + span:
                continue
            euclidean = math.sqrt(squared(tree.points, at, tree.points, other))
            if euclidean > best:
                break
            length = max(euclidean, core[at], core[other])
            rank = euclidean, tree.rows[other]
            if length < best or (length == best and rank < tie_break):
                best, winner, tie_break = length, other, rank
        # A point that is not listed lies beyond the radius, and at the core distance loses the tie.
        if best <= radius or (best == core[at] and tie_break[0] <= radius):
            nearest[at], distance[at] = winner, best
        else:
            distance[at] = max(distance[at], radius)
        if best < limit[key]:
            limit[key] = best


@kernel
def _nearest_outside(
    tree: Tree,
    wanted: Ints,
    keys: Ints,
    ranges: Ints,
    span: int,
    search: Search,
    start: int,
    stop: int,
) -> None:
    core, nearest, distance, limit = search
    walk, values = np.empty(WALK_LENGTH, np.int64), np.empty(DOUBLES)
    for turn in range(start, stop):
        at = wanted[turn]
        key = keys[at]
        best = limit[key]
        if distance[at] > best:
            continue
        winner, tie_break = -1, (np.inf, 0)
        reach = min(best * best * ALLOWANCE, LARGEST)
        start_walk(tree, at, walk)
        while True:
            leaf = next_leaf_outside(tree, at, reach, walk, ranges, key, key + span)
            if not leaf:
                break
            for tile in range(tree.spans[leaf, 0], tree.spans[leaf, 1]):
                for lane in set_bits(lanes_within(tree, tile, at, reach, values)):
                    other = tile * DOUBLES + lane
                    if values[lane] > reach or key <= keys[other] <= key + span:
                        continue
                    euclidean = math.sqrt(values[lane])
                    length = max(euclidean, core[at], core[other])
                    rank = euclidean, tree.rows[other]
                    if length < best or (length == best and rank < tie_break):
                        best, winner, tie_break = length, other, rank
                        reach = best * best * ALLOWANCE
        nearest[at], distance[at] = winner, best
        limit[key] = min(limit[key], best)


def nearest_earlier(
    tree: Tree, order: Ints, graph: NeighborGraph | None = None
) -> tuple[Ints, Floats]:
    """Each row's nearest row among those before it in `order`, and the distance to it.

    The first row of the order gets itself, at distance zero, as does any that is not in it.
    The tree's neighbour `graph` saves time.
    """
    n = len(tree.rows)
    position = np.full(n, n - 1)
    position[order] = np.arange(len(order))
    keys = position[tree.rows]
    search = blank_search(core=np.zeros(n))
    has_no_parent = np.flatnonzero((keys == 0) | (keys >= len(order)))
    search.nearest[has_no_parent] = has_no_parent
    # A span of n leaves only lower keys.
    search_outside(tree, keys, n, search, [] if graph is None else [graph])
    parent, length = np.empty(n, np.int64), np.empty(n)
    parent[tree.rows] = tree.rows[search.nearest]
    length[tree.rows] = search.distance
    return parent, length
