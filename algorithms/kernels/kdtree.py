"""A k-d tree whose leaves are SIMD tiles.

Node 1 is the root and node v has children 2v and 2v + 1. In many dimensions, where boxes
prune little, the leaves are made large, and large searches turn to `shortlists.py`.
"""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Index, Ints, Points
from algorithms.kernels.distances import as_tiles, tile_squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, at_most, splat, store
from algorithms.kernels.threads import in_ranges

MAX_DEPTH = 64
# Distances tie if their rounded roots do, so squared distances are pruned with this allowance.
ALLOWANCE = 1 + 2.0**-50
SLACK = 1e-9  # relative; widens a bound past any rounding error
LARGEST = 1e308  # finite, so that the infinitely far padding of a tile is never within reach
# A walk is an array: a stack of nodes, its size, and the highest node that has been entered.
_STACK_SIZE, _TOP_NODE = MAX_DEPTH, MAX_DEPTH + 1
WALK_LENGTH = MAX_DEPTH + 2
_ROOT = 1
_RUN = 16  # rows that are read together, column by column, while they stay in the cache
_PROBES, _PROBED_NEIGHBOR = 16, 4


class Tree(NamedTuple):
    points: Points  # in tree order
    rows: Ints  # the row of X at each position
    tiles: Floats
    boxes: Floats  # node, (low, high), column
    spans: Ints  # node, (first tile, stop tile)
    leaf_of: Ints  # per tile


@inline
def _select(points: Points, rows: Ints, column: Index, low: int, high: int, middle: int) -> None:
    """Hoare's selection: put the rows of [low, high] that sort before `middle` to its left."""
    while low < high:
        a, b, c = points[low, column], points[middle, column], points[high, column]
        pivot = max(min(a, b), min(max(a, b), c))  # the median of the three
        i, j = low, high
        while i <= j:
            while points[i, column] < pivot:
                i += 1
            while points[j, column] > pivot:
                j -= 1
            if i <= j:
                rows[i], rows[j] = rows[j], rows[i]
                for each in range(points.shape[1]):
                    points[i, each], points[j, each] = points[j, each], points[i, each]
                i, j = i + 1, j - 1
        if j < middle:
            low = i
        if middle < i:
            high = j


@kernel
def _split_nodes(
    points: Points, rows: Ints, boxes: Floats, spans: Ints, first: int, start: int, stop: int
) -> None:
    """Find each node's box, and halve it along its widest side. The level starts at `first`."""
    for node in range(first + start, first + stop):
        begin = spans[node, 0] * DOUBLES
        end = min(spans[node, 1] * DOUBLES, len(points))
        widest, width = np.int64(0), 0.0
        for run in range(begin, end, _RUN):
            for column in range(points.shape[1]):
                low, high = boxes[node, 0, column], boxes[node, 1, column]
                for at in range(np.uint64(run), np.uint64(min(run + _RUN, end))):
                    low, high = min(low, points[at, column]), max(high, points[at, column])
                boxes[node, 0, column], boxes[node, 1, column] = low, high
        for column in range(points.shape[1]):
            side = boxes[node, 1, column] - boxes[node, 0, column]
            if side > width:
                widest, width = np.int64(column), side
        has_children = 2 * node < len(spans)
        if has_children:
            middle = (spans[node, 0] + spans[node, 1]) // 2
            spans[2 * node, 0], spans[2 * node, 1] = spans[node, 0], middle
            spans[2 * node + 1, 0], spans[2 * node + 1, 1] = middle, spans[node, 1]
            _select(points, rows, widest, begin, end - 1, middle * DOUBLES)


def _tiles_per_leaf(columns: int) -> int:
    if columns <= 3:
        return 1
    return 2 if columns <= 8 else 8


def build_tree(X: Points) -> Tree:
    n, d = X.shape
    n_tiles = math.ceil(n / DOUBLES)
    levels = max(n_tiles // _tiles_per_leaf(d), 1).bit_length()
    points, rows = X.copy(), np.arange(n)
    boxes = np.empty((2**levels, 2, d))
    boxes[:, 0], boxes[:, 1] = np.inf, -np.inf
    spans = np.zeros((2**levels, 2), np.int64)
    spans[_ROOT] = 0, n_tiles
    for level in range(levels):
        first = n_nodes = 2**level
        in_ranges(_split_nodes, n_nodes, 20 * X.size, points, rows, boxes, spans, first)
    leaves = np.arange(2 ** (levels - 1), 2**levels)
    leaf_of = np.repeat(leaves, spans[leaves, 1] - spans[leaves, 0])
    return Tree(points, rows, as_tiles(points), boxes, spans, leaf_of)


def search_cost(tree: Tree) -> int:
    """Arithmetic steps in one search from every point, as `in_ranges` counts them.

    The points that a search visits about double with each column, until it visits them all.
    """
    n, d = tree.points.shape
    steps_per_value = max(1000, min(250 << d, n // 2))
    return steps_per_value * tree.points.size


def share_searched(tree: Tree) -> float:
    """About what share of the leaves a search for a few neighbours must enter."""
    first_leaf = len(tree.spans) // 2
    low, high = tree.boxes[first_leaf:, 0], tree.boxes[first_leaf:, 1]
    shares = []
    for at in range(0, len(tree.points), 1 + len(tree.points) // _PROBES):
        point = tree.points[at]
        begin, end = tree.spans[tree.leaf_of[at // DOUBLES]] * DOUBLES
        in_own_leaf = np.sort(np.square(tree.points[begin:end] - point).sum(axis=1))
        reach = in_own_leaf[: _PROBED_NEIGHBOR + 1][-1]
        to_boxes = np.square(point.clip(low, high) - point).sum(axis=1)
        shares.append((to_boxes <= reach).mean())
    return float(np.mean(shares))


@inline
def lanes_within(tree: Tree, tile: int, at: int, reach: float, values: Floats) -> int:
    """A bit per point of the tile within reach of point `at`. `values` gets squared distances."""
    distances = tile_squared(tree.tiles, tile, tree.points, at)
    store(values, 0, distances)
    return at_most(distances, splat(reach))  # type: ignore[no-any-return]


@inline
def is_leaf(tree: Tree, node: int) -> bool:
    return 2 * node >= len(tree.spans)


@kernel
def key_ranges(tree: Tree, keys: Ints) -> Ints:
    """Each node's lowest and highest key."""
    ranges = np.empty((len(tree.spans), 2), np.int64)
    for node in range(len(ranges) - 1, 0, -1):
        if is_leaf(tree, node):
            begin, end = tree.spans[node, 0] * DOUBLES, tree.spans[node, 1] * DOUBLES
            low = high = keys[begin]
            for at in range(begin, min(end, len(keys))):
                low, high = min(low, keys[at]), max(high, keys[at])
        else:
            low = min(ranges[2 * node, 0], ranges[2 * node + 1, 0])
            high = max(ranges[2 * node, 1], ranges[2 * node + 1, 1])
        ranges[node, 0], ranges[node, 1] = low, high
    return ranges


@inline
def box_squared(tree: Tree, node: int, at: int) -> float:
    """No point of the node is nearer than this to point `at`."""
    total = 0.0
    for column in range(tree.points.shape[1]):
        x = tree.points[at, column]
        gap = max(max(tree.boxes[node, 0, column] - x, x - tree.boxes[node, 1, column]), 0.0)
        total += gap * gap
    return total


@inline
def _holds_ball(tree: Tree, node: int, at: int, reach: float) -> bool:
    """Whether everything within squared distance `reach` of point `at` lies in the node's box."""
    for column in range(tree.points.shape[1]):
        x = tree.points[at, column]
        gap = min(x - tree.boxes[node, 0, column], tree.boxes[node, 1, column] - x)
        if gap * gap <= reach:
            return False
    return True


@inline
def start_walk(tree: Tree, at: int, walk: Ints) -> None:
    """Begin a search at the leaf of point `at`. It climbs from there as far as it must."""
    leaf = tree.leaf_of[at // DOUBLES]
    walk[0] = leaf
    walk[_STACK_SIZE] = 1
    walk[_TOP_NODE] = leaf


@inline
def next_leaf_outside(
    tree: Tree, at: int, reach: float, walk: Ints, keys: Ints, low: Index, high: Index
) -> int:
    """The next leaf within squared distance `reach` of point `at`, or 0 if there is none.

    `keys` gives each node's lowest and highest key; those wholly in [low, high] are passed over.
    """
    size, top = walk[_STACK_SIZE], walk[_TOP_NODE]
    found = 0
    while not found:
        if size > 0:
            size -= 1
            node = walk[size]
        elif top == _ROOT or _holds_ball(tree, top, at, reach):
            break
        else:
            node = sibling(top)
            top //= 2
        if low <= high and low <= keys[node, 0] and keys[node, 1] <= high:
            continue
        if box_squared(tree, node, at) > reach:
            continue
        if is_leaf(tree, node):
            found = node
        else:
            left, right = 2 * node, 2 * node + 1
            nearer = right if box_squared(tree, right, at) < box_squared(tree, left, at) else left
            walk[size], walk[size + 1] = sibling(nearer), nearer
            size += 2
    walk[_STACK_SIZE], walk[_TOP_NODE] = size, top
    return found


@inline
def next_leaf(tree: Tree, at: int, reach: float, walk: Ints) -> int:
    """The same with no leaf passed over: the range of keys is empty, so none is read."""
    return next_leaf_outside(tree, at, reach, walk, tree.spans, np.int64(1), np.int64(0))


@inline
def walk_meets_first(tree: Tree, at: int, one: int, other: int) -> bool:
    """Whether a walk from point `at` comes to point `one` before point `other`."""
    own = tree.leaf_of[at // DOUBLES]
    side, other_side = tree.leaf_of[one // DOUBLES], tree.leaf_of[other // DOUBLES]
    if side == other_side:
        return one < other
    while other_side != sibling(side):
        own, side, other_side = own // 2, side // 2, other_side // 2
    if own in (side, other_side):
        return bool(own == side)
    return (box_squared(tree, side, at), side) < (box_squared(tree, other_side, at), other_side)


@inline
def sibling(node: int) -> int:
    return node ^ 1
