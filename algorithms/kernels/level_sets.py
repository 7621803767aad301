"""The tree of dense regions: which sizeable parts exist as the linking distance grows.

A level is 1 / distance, which HDBSCAN calls λ.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints
from algorithms.kernels.graphs import Edges, find_root
from algorithms.kernels.jit import inline, kernel

_NONE = -1


class LevelTree(NamedTuple):
    """Its nodes are the parts. Children come before their parents, and the root is last."""

    node_of: Ints  # per point: the first part that it belongs to
    parent: Ints
    formed: Floats  # the distance at which a part reaches its least size, or its children join
    mass: Floats  # summed over its rows: the range of levels in which each belongs to it


@inline
def _begin_part(tree: LevelTree, part: int, rows: int, distance: float) -> None:
    tree.formed[part] = distance
    tree.mass[part] = rows * (1 / distance)


def level_tree(edges: Edges, copies: Ints, least: int) -> LevelTree:
    """Condense a sorted spanning tree to the parts of at least `least` rows, as HDBSCAN does."""
    n = len(copies)
    tree = LevelTree(np.full(n, _NONE), np.full(2 * n, _NONE), np.empty(2 * n), np.empty(2 * n))
    used = slice(_condense(edges, copies, least, tree))
    return LevelTree(tree.node_of, tree.parent[used], tree.formed[used], tree.mass[used])


@kernel
def _condense(edges: Edges, copies: Ints, least: int, tree: LevelTree) -> int:
    """Fill the tree, and return its number of parts.

    A part's mass gains each row's level when the row enters, and loses it when the part ends.
    """
    n = len(copies)
    n_parts = 0
    component = np.arange(n)  # union-find over all the edges so far
    small_group = np.arange(n)  # union-find over those that joined two small components
    size = copies.copy()  # per component
    part_of = np.full(n, _NONE)  # per component; small ones have none
    for edge in range(n - 1):
        distance = edges.lengths[edge]
        level = 1 / distance
        larger = find_root(component, edges.ends[edge, 0])
        smaller = find_root(component, edges.ends[edge, 1])
        if size[larger] < size[smaller]:
            larger, smaller = smaller, larger
        joint_size = size[larger] + size[smaller]

        # The larger side begins a part if the two together are sizeable. The smaller side begins
        # one only if it is sizeable alone, which takes a point with many copies.
        for side, rows in (larger, joint_size), (smaller, size[smaller]):
            if part_of[side] == _NONE and rows >= least:
                _begin_part(tree, n_parts, size[side], distance)
                part_of[side] = tree.node_of[side] = n_parts
                n_parts += 1

        if part_of[smaller] != _NONE:  # two parts end, and their parent begins
            for side in larger, smaller:
                tree.parent[part_of[side]] = n_parts
                tree.mass[part_of[side]] -= size[side] * level
            _begin_part(tree, n_parts, joint_size, distance)
            part_of[larger] = n_parts
            n_parts += 1
        elif part_of[larger] != _NONE:  # a part takes in a small component
            tree.node_of[smaller] = part_of[larger]
            tree.mass[part_of[larger]] += size[smaller] * level
        else:
            small_group[smaller] = larger
        component[smaller] = larger
        size[larger] = joint_size

    for point in range(n):
        tree.node_of[point] = tree.node_of[find_root(small_group, point)]
    return n_parts


def lasting_parts(tree: LevelTree) -> NDArray[np.bool_]:
    """The parts with at least the mass of the best parts below them: HDBSCAN's excess of mass.

    The root counts only if it is the only part.
    """
    n_parts = len(tree.parent)
    mass_below = np.zeros(n_parts)
    chosen = np.zeros(n_parts, bool)
    for part, parent in enumerate(tree.parent[:-1]):
        chosen[part] = tree.mass[part] >= mass_below[part]
        mass_below[parent] += max(mass_below[part], tree.mass[part])
    chosen[-1] = n_parts == 1
    return chosen


def label_parts(tree: LevelTree, chosen: NDArray[np.bool_]) -> Ints:
    """Number the topmost chosen parts, and label their points. The other points get -1."""
    label_of = np.full(len(tree.parent), -1)
    count = 0
    for part in reversed(range(len(tree.parent))):
        parent = tree.parent[part]
        if parent != _NONE and label_of[parent] >= 0:
            label_of[part] = label_of[parent]
        elif chosen[part]:
            label_of[part] = count
            count += 1
    return label_of[tree.node_of]
