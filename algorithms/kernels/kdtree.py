"""A k-d tree whose leaves are SIMD tiles.

Node 1 is the root and node v has children 2v and 2v + 1. In many dimensions, where boxes
prune little, the leaves are made large and a search becomes a blocked scan.
"""

from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.distances import as_tiles
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES
from algorithms.kernels.threads import in_ranges

MAX_DEPTH = 64
# Distances tie if their rounded roots do, so squared distances are pruned with this allowance.
ALLOWANCE = 1 + 2.0**-50


class Tree(NamedTuple):
    points: Points  # in tree order
    rows: Ints  # the row of X at each position
    tiles: Floats
    boxes: Floats  # node, (low, high), column
    spans: Ints  # node, (first tile, stop tile)
    leaf_of: Ints  # per tile


@inline
def _select(points: Points, rows: Ints, column: int, low: int, high: int, middle: int) -> None:
    """Hoare's selection: put the rows of [low, high] that sort before `middle` to its left."""
    while low < high:
        a, b, c = points[low, column], points[middle, column], points[high, column]
        pivot = max(min(a, b), min(max(a, b), c))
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
    for node in range(first + start, first + stop):
        begin, end = spans[node, 0] * DOUBLES, min(spans[node, 1] * DOUBLES, len(points))
        widest, width = 0, 0.0
        for column in range(points.shape[1]):
            low, high = np.inf, -np.inf
            for at in range(begin, end):
                low, high = min(low, points[at, column]), max(high, points[at, column])
            boxes[node, 0, column], boxes[node, 1, column] = low, high
            if high - low > width:
                widest, width = column, high - low
        if 2 * node < len(spans):
            middle = (spans[node, 0] + spans[node, 1]) // 2
            spans[2 * node, 0], spans[2 * node, 1] = spans[node, 0], middle
            spans[2 * node + 1, 0], spans[2 * node + 1, 1] = middle, spans[node, 1]
            _select(points, rows, widest, begin, end - 1, middle * DOUBLES)


def build_tree(X: Points) -> Tree:
    n, d = X.shape
    n_tiles = -(-n // DOUBLES)
    tiles_per_leaf = 1 if d <= 3 else 2 if d <= 8 else 8
    levels = max(n_tiles // tiles_per_leaf, 1).bit_length()
    points, rows = X.copy(), np.arange(n)
    boxes, spans = np.empty((2**levels, 2, d)), np.zeros((2**levels, 2), np.int64)
    spans[1, 1] = n_tiles
    for level in range(levels):
        in_ranges(_split_nodes, 2**level, 20 * X.size, points, rows, boxes, spans, 2**level)
    leaves = np.arange(2 ** (levels - 1), 2**levels)
    leaf_of = np.repeat(leaves, spans[leaves, 1] - spans[leaves, 0])
    return Tree(points, rows, as_tiles(points), boxes, spans, leaf_of)


def search_cost(tree: Tree) -> float:
    """Arithmetic steps in one search from every point, as `in_ranges` counts them."""
    return 1000.0 * tree.points.size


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
    for column in range(tree.points.shape[1]):
        x = tree.points[at, column]
        gap = min(x - tree.boxes[node, 0, column], tree.boxes[node, 1, column] - x)
        if gap * gap <= reach:
            return False
    return True


@inline
def start_walk(tree: Tree, at: int, walk: Ints) -> None:
    """Begin a search at the leaf of point `at`. `walk` holds a stack, its size and the top node."""
    walk[0] = walk[MAX_DEPTH + 1] = tree.leaf_of[at // DOUBLES]
    walk[MAX_DEPTH] = 1


@inline
def next_leaf(
    tree: Tree, at: int, reach: float, walk: Ints, keys: Ints, low: int, high: int
) -> int:
    """The next leaf within squared distance `reach` of point `at`, or 0 if there is none.

    `keys` gives each node's lowest and highest key; those wholly in [low, high] are passed over.
    """
    size, top, found = walk[MAX_DEPTH], walk[MAX_DEPTH + 1], 0
    while not found:
        if size:
            size -= 1
            node = walk[size]
        elif top == 1 or _holds_ball(tree, top, at, reach):
            break
        else:
            node, top = top ^ 1, top >> 1
        if low <= high and low <= keys[node, 0] and keys[node, 1] <= high:
            continue
        if box_squared(tree, node, at) > reach:
            continue
        if 2 * node >= len(tree.spans):
            found = node
        else:
            near = 2 * node + (
                box_squared(tree, 2 * node + 1, at) < box_squared(tree, 2 * node, at)
            )
            walk[size], walk[size + 1] = near ^ 1, near
            size += 2
    walk[MAX_DEPTH], walk[MAX_DEPTH + 1] = size, top
    return found
