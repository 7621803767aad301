"""Prim's minimum spanning tree, for lengths that no search tree knows."""

from collections.abc import Callable

import numpy as np

from algorithms._types import Floats, Ints


def prim(n: int, distances_from: Callable[[int], Floats], core: Floats) -> tuple[Ints, Floats]:
    """Each point's parent in the tree that grows from point 0, and its distance to it.

    An edge is as long as its distance or either end's `core`, whichever is most. Edges of equal
    length go by distance, then by their lower end, then by their higher.
    """
    parent, distance, length = np.zeros(n, np.int64), np.zeros(n), np.full(n, np.inf)
    outside, newest = np.arange(1, n), 0
    while len(outside):
        offered = distances_from(newest)[outside]
        lengths = np.maximum(offered, np.maximum(core[outside], core[newest]))
        is_better = lengths < length[outside]
        tied = np.flatnonzero(lengths == length[outside])
        held, is_lower = distance[outside[tied]], newest < parent[outside[tied]]
        is_better[tied] = (offered[tied] < held) | ((offered[tied] == held) & is_lower)
        better = outside[is_better]
        parent[better], distance[better] = newest, offered[is_better]
        length[better] = lengths[is_better]

        shortest = outside[length[outside] == length[outside].min()]
        ends = np.sort([shortest, parent[shortest]], axis=0)
        newest = int(shortest[np.lexsort((ends[1], ends[0], distance[shortest]))[0]])
        outside = outside[outside != newest]
    return parent, distance
