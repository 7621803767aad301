"""Searches on the k-d tree. Its points must be distinct, or ties would make them quadratic."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.distances import squared, tile_squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import (
    ALLOWANCE,
    MAX_DEPTH,
    Tree,
    build_tree,
    next_leaf,
    search_cost,
    start_walk,
)
from algorithms.kernels.lanes import DOUBLES, at_most, load, lowest_bit, splat, store
from algorithms.kernels.threads import in_ranges

_LARGEST = 1e308  # finite, so that the infinitely far padding of a tile is never within reach
_ONE = np.uint64(1)  # unsigned indices spare numba's test for negative ones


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


@kernel
def _neighbors(
    tree: Tree, copies: Ints, k: int, degree: Ints, radius: Floats, start: int, stop: int
) -> Ints:
    targets, used = np.empty((stop - start) * k + len(copies), np.int32), 0
    near, found = np.empty(len(copies) + 1), np.empty(len(copies) + 1, np.int32)
    walk, values = np.empty(MAX_DEPTH + 2, np.int64), np.empty(DOUBLES)
    for at in range(start, stop):
        # The list stays sorted, and holds k rows plus any that tie with the last of them.
        size, held, reach = 0, copies[at] - 1, _LARGEST
        if at > start:  # by the triangle inequality, from the point before
            step = math.sqrt(squared(tree.points, at, tree.points, at - 1))
            reach = (radius[at - 1] + step) ** 2 * (1 + 1e-9)
        start_walk(tree, at, walk)
        while copies[at] <= k:
            leaf = next_leaf(tree, at, reach, walk, tree.spans, 1, 0)
            if not leaf:
                break
            for tile in range(tree.spans[leaf, 0], tree.spans[leaf, 1]):
                inside = _lanes_within(tree, tile, at, reach, values)
                while inside:
                    lane = lowest_bit(inside)
                    inside &= inside - 1
                    other, value = tile * DOUBLES + lane, values[lane]
                    if other == at or value > reach:
                        continue
                    value, slot = math.sqrt(value), np.uint64(size)
                    while slot and near[slot - _ONE] > value:
                        near[slot], found[slot] = near[slot - _ONE], found[slot - _ONE]
                        slot -= _ONE
                    near[slot], found[slot] = value, other
                    size, held = size + 1, held + copies[other]
                    if held >= k:
                        size, held = _drop_surplus(near, found, copies, size, held, k)
                        reach = near[size - 1] * near[size - 1] * ALLOWANCE
        degree[at], radius[at] = size, near[size - 1] if size else 0.0
        if used + size > len(targets):
            grown = np.empty(2 * len(targets), np.int32)
            for edge in range(used):
                grown[edge] = targets[edge]
            targets = grown
        for edge in range(size):
            targets[used + edge] = found[edge]
        used += size
    return targets[:used]


@inline
def _drop_surplus(
    near: Floats, found: Ints, copies: Ints, size: int, held: int, k: int
) -> tuple[int, int]:
    """Drop the farthest ring of tied points while k rows remain without it."""
    while True:
        first, ring = size - 1, copies[found[size - 1]]
        while first and near[first - 1] == near[size - 1]:
            first -= 1
            ring += copies[found[first]]
        if held - ring < k:
            return size, held
        size, held = first, held - ring


def neighbor_graph(tree: Tree, copies: Ints, k: int) -> NeighborGraph:
    """Link each point to all others as near as its k-th neighbour.

    A point stands for `copies` equal rows (in tree order), which all count as neighbours.
    """
    n = len(copies)
    degree, radius = np.zeros(n + 1, np.int64), np.empty(n)
    targets = in_ranges(_neighbors, n, search_cost(tree), tree, copies, k, degree[1:], radius)
    return NeighborGraph(degree.cumsum(), np.concatenate(targets), radius)


@kernel
def key_ranges(tree: Tree, keys: Ints) -> Ints:
    """Each node's lowest and highest key."""
    ranges = np.empty((len(tree.spans), 2), np.int64)
    for node in range(len(ranges) - 1, 0, -1):
        if 2 * node < len(ranges):
            low = min(ranges[2 * node, 0], ranges[2 * node + 1, 0])
            high = max(ranges[2 * node, 1], ranges[2 * node + 1, 1])
        else:
            low = high = keys[tree.spans[node, 0] * DOUBLES]
            for key in keys[tree.spans[node, 0] * DOUBLES : tree.spans[node, 1] * DOUBLES]:
                low, high = min(low, key), max(high, key)
        ranges[node, 0], ranges[node, 1] = low, high
    return ranges


@kernel
def nearest_outside(
    tree: Tree,
    keys: Ints,
    ranges: Ints,
    span: int,
    limit: Floats,
    nearest: Ints,
    distance: Floats,
    start: int,
    stop: int,
) -> None:
    """For each point with no `nearest` yet, find the nearest whose key is not in [key, key + span].

    Points of one key share `limit[key]`, the shortest distance that any of them has found, and
    look no farther. `distance` is a lower bound where nothing is found. Threads may overwrite
    each other's limits; that only prunes less. Ties go to the lower row.
    """
    walk, values = np.empty(MAX_DEPTH + 2, np.int64), np.empty(DOUBLES)
    for at in range(start, stop):
        key = keys[at]
        best, winner = limit[key], -1
        if nearest[at] >= 0 or distance[at] > best:
            continue
        reach = min(best * best * ALLOWANCE, _LARGEST)
        start_walk(tree, at, walk)
        while True:
            leaf = next_leaf(tree, at, reach, walk, ranges, key, key + span)
            if not leaf:
                break
            for tile in range(tree.spans[leaf, 0], tree.spans[leaf, 1]):
                inside = _lanes_within(tree, tile, at, reach, values)
                while inside:
                    lane = lowest_bit(inside)
                    inside &= inside - 1
                    other = tile * DOUBLES + lane
                    if values[lane] > reach or key <= keys[other] <= key + span:
                        continue
                    value = math.sqrt(values[lane])
                    if value < best or (
                        value == best and (winner < 0 or tree.rows[other] < tree.rows[winner])
                    ):
                        best, winner, reach = value, other, value * value * ALLOWANCE
        nearest[at], distance[at] = winner, best
        limit[key] = min(limit[key], best)


def nearest_earlier(X: Points, order: Ints) -> tuple[Ints, Floats]:
    """Each row's nearest row among those before it in `order`, and the distance to it.

    The first row of the order gets itself, at distance zero.
    """
    n, tree = len(X), build_tree(X)
    rank = np.empty(n, np.int64)
    rank[order] = np.arange(n)
    keys = rank[tree.rows]
    nearest, distance = np.full(n, -1), np.zeros(n)
    arguments = tree, keys, key_ranges(tree, keys), n, np.full(n, np.inf), nearest, distance
    in_ranges(nearest_outside, n, search_cost(tree), *arguments)
    parent, length = np.empty(n, np.int64), np.empty(n)
    parent[tree.rows], length[tree.rows] = tree.rows[nearest], distance
    parent[order[0]], length[order[0]] = order[0], 0
    return parent, length


@kernel
def _farthest_pair(tree: Tree, reach: float) -> tuple[int, int]:
    points, boxes = tree.points, tree.boxes
    stack, values = np.empty(MAX_DEPTH, np.int64), np.empty(DOUBLES)
    best, pair = -1.0, (np.int64(0), np.int64(0))
    for at in range(len(points)):
        stack[0], size = 1, 1
        while size:
            size -= 1
            node, farthest = stack[size], 0.0
            for column in range(points.shape[1]):
                x = points[at, column]
                farthest += max(x - boxes[node, 0, column], boxes[node, 1, column] - x) ** 2
            if farthest < reach or tree.spans[node, 1] * DOUBLES <= at:
                continue
            if 2 * node < len(boxes):
                stack[size], stack[size + 1] = 2 * node, 2 * node + 1
                size += 2
                continue
            for tile in range(tree.spans[node, 0], tree.spans[node, 1]):
                beyond = _lanes_within(tree, tile, at, _LARGEST, values)
                beyond &= at_most(splat(reach), load(values, 0))
                while beyond:
                    lane = lowest_bit(beyond)
                    beyond &= beyond - 1
                    i, j = tree.rows[at], tree.rows[tile * DOUBLES + lane]
                    value, ends = math.sqrt(values[lane]), (min(i, j), max(i, j))
                    if value > best or (value == best and ends < pair):
                        best, pair, reach = value, ends, max(reach, value * value / ALLOWANCE)
    return pair  # type: ignore[return-value]


def farthest_pair(X: Points) -> tuple[int, int]:
    """The rows i <= j that are farthest apart; of several such pairs, the first."""
    end = X[np.square(X - X[0]).sum(axis=1).argmax()]
    at_least = float(np.square(X - end).sum(axis=1).max()) * (1 - 1e-9)
    return _farthest_pair(build_tree(X), at_least)
