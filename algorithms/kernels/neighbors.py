"""Searches on the k-d tree. Its points must be distinct, or ties would make them quadratic.

`at` and `other` are positions in the tree's order, and `reach` is a squared distance.
"""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.bits import set_bits
from algorithms.kernels.distances import squared, tile_squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import (
    ALLOWANCE,
    MAX_DEPTH,
    WALK_LENGTH,
    Tree,
    build_tree,
    is_leaf,
    next_leaf,
    next_leaf_outside,
    search_cost,
    start_walk,
)
from algorithms.kernels.lanes import DOUBLES, at_most, load, splat, store
from algorithms.kernels.threads import in_ranges, short_ranges

_LARGEST = 1e308  # finite, so that the infinitely far padding of a tile is never within reach
_SLACK = 1e-9  # relative; widens a bound past any rounding error
_ONE = np.uint64(1)  # a plain 1 would make an unsigned index signed


class NeighborGraph(NamedTuple):
    """Each point's neighbours, nearest first, as compressed rows. All in tree order."""

    starts: Ints
    targets: Ints
    radius: Floats  # the distance to the k-th neighbour


@inline
def _lanes_within(tree: Tree, tile: int, at: int, reach: float, values: Floats) -> int:
    """A bit per point of the tile within reach of point `at`. `values` gets squared distances."""
    distances = tile_squared(tree.tiles, tile, tree.points, at)
    store(values, 0, distances)
    return at_most(distances, splat(reach))  # type: ignore[no-any-return]


@inline
def _insert(near: Floats, found: Ints, size: int, distance: float, other: int) -> None:
    """Put a point into the sorted lists of `size` entries, behind any that are as near."""
    slot = np.uint64(size)
    while slot and near[slot - _ONE] > distance:
        near[slot], found[slot] = near[slot - _ONE], found[slot - _ONE]
        slot -= _ONE
    near[slot], found[slot] = distance, other


@inline
def _drop_surplus(
    near: Floats, found: Ints, copies: Ints, size: int, held: int, k: int
) -> tuple[int, int]:
    """Drop the farthest ring of tied points while k rows remain without it."""
    while True:
        ring_start = size - 1
        ring_rows = copies[found[ring_start]]
        while ring_start > 0 and near[ring_start - 1] == near[size - 1]:
            ring_start -= 1
            ring_rows += copies[found[ring_start]]
        if held - ring_rows < k:
            return size, held
        size, held = ring_start, held - ring_rows


@kernel
def _neighbors(
    tree: Tree, copies: Ints, k: int, degree: Ints, radius: Floats, start: int, stop: int
) -> Ints:
    """Fill `degree` and `radius` for a range of points, and return their neighbours in a run."""
    targets = np.empty((stop - start) * (k + 1), np.int32)
    used = 0
    # One point's neighbours so far, sorted: k rows, and any that tie with the last of them.
    near, found = np.empty(len(copies) + 1), np.empty(len(copies) + 1, np.int32)
    walk, values = np.empty(WALK_LENGTH, np.int64), np.empty(DOUBLES)
    for at in range(start, stop):
        size = 0  # points in the list
        held = copies[at] - 1  # rows that they stand for, and this point's other copies
        reach = _LARGEST
        if at > start:  # by the triangle inequality, from the point before
            step = math.sqrt(squared(tree.points, at, tree.points, at - 1))
            reach = (radius[at - 1] + step) ** 2 * (1 + _SLACK)
        start_walk(tree, at, walk)
        needs_others = held < k
        while needs_others:
            leaf = next_leaf(tree, at, reach, walk)
            if not leaf:
                break
            for tile in range(tree.spans[leaf, 0], tree.spans[leaf, 1]):
                for lane in set_bits(_lanes_within(tree, tile, at, reach, values)):
                    other = tile * DOUBLES + lane
                    if other == at or values[lane] > reach:
                        continue
                    _insert(near, found, size, math.sqrt(values[lane]), other)
                    size += 1
                    held += copies[other]
                    if held >= k:
                        size, held = _drop_surplus(near, found, copies, size, held, k)
                        reach = near[size - 1] * near[size - 1] * ALLOWANCE
        degree[at] = size
        radius[at] = near[size - 1] if size else 0.0
        if used + size > len(targets):
            grown = np.empty(2 * (used + size), np.int32)
            for edge in range(used):
                grown[edge] = targets[edge]
            targets = grown
        for edge in range(size):
            targets[used + edge] = found[edge]
        used += size
    return targets[:used]


def neighbor_graph(tree: Tree, copies: Ints, k: int) -> NeighborGraph:
    """Link each point to all others as near as its k-th neighbour.

    A point stands for `copies` equal rows (in tree order), which all count as neighbours.
    """
    n = len(copies)
    degree, radius = np.zeros(n + 1, np.int64), np.empty(n)
    work = search_cost(tree) + n * k * k  # the second term is for keeping the lists sorted
    targets = in_ranges(_neighbors, n, work, tree, copies, k, degree[1:], radius)
    return NeighborGraph(degree.cumsum(), np.concatenate(targets), radius)


def nearest_others(tree: Tree, k: int) -> Ints:
    """For each row, exactly k other rows, nearest first. The tree's order breaks ties."""
    n = len(tree.rows)
    graph = neighbor_graph(tree, np.ones(n, np.int64), k)
    first_k = graph.targets[graph.starts[:-1, None] + np.arange(k)]
    near = np.empty((n, k), np.int64)
    near[tree.rows] = tree.rows[first_k]
    return near


class Search(NamedTuple):
    """The state of `search_outside`, which a later search can build on. All in tree order."""

    core: Floats  # a point counts as at least this far from any other
    nearest: Ints  # or -1
    distance: Floats  # to the nearest; a lower bound where none was found
    limit: Floats  # per key: the shortest distance that a point of that key has found


def blank_search(core: Floats) -> Search:
    n = len(core)
    return Search(core, nearest=np.full(n, -1), distance=core.copy(), limit=np.full(n, np.inf))


def search_outside(tree: Tree, keys: Ints, span: int, search: Search) -> None:
    """For each point with no `nearest` yet, find the nearest whose key is not in [key, key + span].

    Points look no farther than the limit of their key. Threads may overwrite each other's limits;
    that only prunes less. Ties go to the lower Euclidean distance, and then to the lower row.
    """
    ranges = _key_ranges(tree, keys)
    in_ranges(_nearest_outside, len(keys), search_cost(tree), tree, keys, ranges, span, search)


@kernel
def _key_ranges(tree: Tree, keys: Ints) -> Ints:
    """Each node's lowest and highest key."""
    ranges = np.empty((len(tree.spans), 2), np.int64)
    for node in range(len(ranges) - 1, 0, -1):
        if is_leaf(tree, node):
            begin, end = tree.spans[node, 0] * DOUBLES, tree.spans[node, 1] * DOUBLES
            low = high = keys[begin]
            for key in keys[begin:end]:
                low, high = min(low, key), max(high, key)
        else:
            low = min(ranges[2 * node, 0], ranges[2 * node + 1, 0])
            high = max(ranges[2 * node, 1], ranges[2 * node + 1, 1])
        ranges[node, 0], ranges[node, 1] = low, high
    return ranges


@kernel
def _nearest_outside(
    tree: Tree, keys: Ints, ranges: Ints, span: int, search: Search, start: int, stop: int
) -> None:
    core, nearest, distance, limit = search
    walk, values = np.empty(WALK_LENGTH, np.int64), np.empty(DOUBLES)
    for at in range(start, stop):
        key = keys[at]
        best = limit[key]
        if nearest[at] >= 0 or distance[at] > best:
            continue
        winner, tie_break = -1, (np.inf, 0)
        reach = min(best * best * ALLOWANCE, _LARGEST)
        start_walk(tree, at, walk)
        while True:
            leaf = next_leaf_outside(tree, at, reach, walk, ranges, key, key + span)
            if not leaf:
                break
            for tile in range(tree.spans[leaf, 0], tree.spans[leaf, 1]):
                for lane in set_bits(_lanes_within(tree, tile, at, reach, values)):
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


def nearest_earlier(X: Points, order: Ints) -> tuple[Ints, Floats]:
    """Each row's nearest row among those before it in `order`, and the distance to it.

    The first row of the order gets itself, at distance zero.
    """
    n = len(X)
    tree = build_tree(X)
    position = np.empty(n, np.int64)
    position[order] = np.arange(n)
    search = blank_search(core=np.zeros(n))
    search_outside(tree, position[tree.rows], n, search)  # a span of n leaves only lower keys
    parent, length = np.empty(n, np.int64), np.empty(n)
    parent[tree.rows] = tree.rows[search.nearest]
    length[tree.rows] = search.distance
    first = order[0]
    parent[first], length[first] = first, 0
    return parent, length


@inline
def _farthest_corner(tree: Tree, node: int, at: int) -> float:
    """No point of the node is farther than this squared distance from point `at`."""
    total = 0.0
    for column in range(tree.points.shape[1]):
        x = tree.points[at, column]
        total += max(x - tree.boxes[node, 0, column], tree.boxes[node, 1, column] - x) ** 2
    return total


@kernel
def _farthest_pair(
    tree: Tree, at_least: float, best: float, pair: tuple[int, int], start: int, stop: int
) -> tuple[float, tuple[int, int]]:
    """Improve on `pair`, at distance `best`, with the pairs that start in a range of points."""
    stack, values = np.empty(MAX_DEPTH, np.int64), np.empty(DOUBLES)
    at_least = max(at_least, best * best / ALLOWANCE)
    for at in range(start, stop):
        stack[0], size = 1, 1  # the root
        while size:
            size -= 1
            node = stack[size]
            wholly_earlier = tree.spans[node, 1] * DOUBLES <= at
            if wholly_earlier or _farthest_corner(tree, node, at) < at_least:
                continue
            if not is_leaf(tree, node):
                stack[size], stack[size + 1] = 2 * node, 2 * node + 1
                size += 2
                continue
            for tile in range(tree.spans[node, 0], tree.spans[node, 1]):
                not_padding = _lanes_within(tree, tile, at, _LARGEST, values)
                far_enough = at_most(splat(at_least), load(values, 0))
                for lane in set_bits(not_padding & far_enough):
                    i, j = tree.rows[at], tree.rows[tile * DOUBLES + lane]
                    ends = min(i, j), max(i, j)
                    distance = math.sqrt(values[lane])
                    if distance > best or (distance == best and ends < pair):
                        best, pair = distance, ends
                        at_least = max(at_least, best * best / ALLOWANCE)
    return best, pair


def farthest_pair(X: Points) -> tuple[int, int]:
    """The rows i <= j that are farthest apart; of several such pairs, the first."""
    far_out = X[np.square(X - X[0]).sum(axis=1).argmax()]
    at_least = float(np.square(X - far_out).sum(axis=1).max()) * (1 - _SLACK)
    tree = build_tree(X)
    best, pair = 0.0, (0, 0)
    worst_case = len(X) * X.size / 4  # on a sphere, the boxes prune little
    for start, stop in short_ranges(len(X), worst_case):
        best, pair = _farthest_pair(tree, at_least, best, pair, start, stop)
    return pair
