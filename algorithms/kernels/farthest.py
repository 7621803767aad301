"""The two rows that are farthest apart."""

import math

import numpy as np

from algorithms._types import Ints, Points
from algorithms.kernels.bits import set_bits
from algorithms.kernels.blocks import is_large
from algorithms.kernels.distances import squared_to, tile_squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import ALLOWANCE, MAX_DEPTH, SLACK, Tree, build_tree, is_leaf
from algorithms.kernels.lanes import DOUBLES, at_most, splat, store
from algorithms.kernels.screen import extreme_bounds
from algorithms.kernels.threads import short_ranges

_LEAST_COLUMNS = 48  # for the screen to beat the tree


@inline
def _farthest_corner(tree: Tree, node: int, at: int) -> float:
    """No point of the node is farther than this squared distance from point `at`."""
    total = 0.0
    for column in range(tree.points.shape[1]):
        x = tree.points[at, column]
        gap = max(x - tree.boxes[node, 0, column], tree.boxes[node, 1, column] - x)
        total += gap * gap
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
                distances = tile_squared(tree.tiles, tile, tree.points, at)
                store(values, 0, distances)
                is_padding = at_most(splat(math.inf), distances)
                for lane in set_bits(at_most(splat(at_least), distances) & ~is_padding):
                    i, j = tree.rows[at], tree.rows[tile * DOUBLES + lane]
                    ends = min(i, j), max(i, j)
                    distance = math.sqrt(values[lane])
                    if distance > best or (distance == best and ends < pair):
                        best, pair = distance, ends
                        at_least = max(at_least, best * best / ALLOWANCE)
    return best, pair


def _outer_rows(X: Points) -> tuple[Ints, float]:
    """The rows that can be in the pair, and a squared distance that the pair reaches."""
    far_out = X[squared_to(X, X[0]).argmax()]
    from_far_out = squared_to(X, far_out)
    at_least = float(from_far_out.max()) * (1 - SLACK)
    rows = np.arange(len(X))
    if not is_large(X):
        return rows, at_least
    for center in X.mean(axis=0), (far_out + X[from_far_out.argmax()]) / 2:
        radii = np.sqrt(squared_to(X, center))[rows]
        rows = rows[np.square(radii + radii.max()) >= at_least]  # the triangle inequality
    outer = X[rows]
    if X.shape[1] >= _LEAST_COLUMNS and is_large(outer):
        _, at_most_to = extreme_bounds(outer, np.zeros(len(rows), np.int8))
        reached = float(squared_to(outer, outer[at_most_to.argmax()]).max())
        at_least = max(at_least, reached * (1 - SLACK))
        rows = rows[at_most_to >= at_least]
    return rows, at_least


def farthest_pair(X: Points) -> tuple[int, int]:
    """The rows i <= j that are farthest apart; of several such pairs, the first."""
    rows, at_least = _outer_rows(X)
    tree = build_tree(X[rows])
    best, pair = 0.0, (0, 0)
    worst_case = len(rows) * tree.points.size / 4  # on a sphere, the boxes prune little
    for start, stop in short_ranges(len(rows), worst_case):
        best, pair = _farthest_pair(tree, at_least, best, pair, start, stop)
    return int(rows[pair[0]]), int(rows[pair[1]])
