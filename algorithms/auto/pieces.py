"""Small pieces of the data and the borders between them, summed up so that they can be merged.

A point's spacing is ln of the mean distance to its LINKS nearest neighbours. Its wide spacing is
the same for NEIGHBORS, and its core distance is that to neighbour CORE. All lengths are logarithms.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from algorithms._types import Floats, Ints, Points
from algorithms.auto.graph import CORE, LINKS, NEIGHBORS, Graph, lengths
from algorithms.kernels.borders import Pieces
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.graphs import spanning_tree


def pieces_of(graph: Graph) -> tuple[Ints, Pieces]:
    """Each point's piece, and the pieces. The graph must know NEIGHBORS."""
    distances = graph.distances(NEIGHBORS)
    spacing, wide = (
        logarithms(distances[:, :LINKS].mean(axis=1)),
        logarithms(distances.mean(axis=1)),
    )
    core = logarithms(distances[:, :CORE].max(axis=1))
    piece_of = _basins(graph.near[:, : CORE - 1], spacing)
    centred = graph.points - graph.points.mean(axis=0)
    per_point = [np.ones(len(centred)), spacing, core, np.square(centred).sum(axis=1), *centred.T]

    source, target, rank = _links_between(graph, piece_of)
    ends = np.array([source, target])
    distance = lengths(graph.points[source] - graph.points[target])
    length, weight, is_wide = logarithms(distance), 1 / (rank + CORE), rank < NEIGHBORS
    is_mutual = is_wide & (distance <= distances[target, -1])
    weighted = [weight * values[ends].mean(axis=0) for values in (spacing, wide)]
    raised = [np.maximum(length, values[ends].max(axis=0)) for values in (core, wide)]

    shape = (piece_of.max() + 1,) * 2
    pairs = np.ravel_multi_index(tuple(np.sort(piece_of[ends], axis=0)), shape)
    pairs, border_of = np.unique(pairs, return_inverse=True)
    return piece_of, Pieces(
        totals=_sums(piece_of, per_point),
        peaks=_least(piece_of, [wide]).ravel(),
        sides=np.column_stack(np.unravel_index(pairs, shape)),
        sums=_sums(border_of, [rank < LINKS, is_wide, is_mutual, weight, *weighted]),
        least=_least(border_of, [length, *raised, length - spacing[ends].max(axis=0)]),
    )


def _basins(near: Ints, spacing: Floats) -> Ints:
    """Each point joins the first of these neighbours that lies more densely, if there is one."""
    points = np.arange(len(near))
    is_denser = spacing[near] < spacing[:, None]
    uphill = np.where(is_denser.any(axis=1), near[points, is_denser.argmax(axis=1)], points)
    forest = coo_array((np.ones(len(near)), (points, uphill)), (len(near),) * 2)
    return np.asarray(connected_components(forest, directed=False)[1], np.int64)


def _links_between(graph: Graph, piece_of: Ints) -> tuple[Ints, Ints, Ints]:
    """Sources, targets and the targets' ranks. The spanning tree's links leave no piece alone."""
    source, rank = np.nonzero(piece_of[graph.near] != piece_of[:, None])
    spanning = spanning_tree(graph.tree).ends
    first, second = spanning[piece_of[spanning[:, 0]] != piece_of[spanning[:, 1]]].T
    ranks = np.append(rank, np.full(len(first), NEIGHBORS))
    return np.append(source, first), np.append(graph.near[source, rank], second), ranks


def _sums(group_of: Ints, columns: list[NDArray[Any]]) -> Points:
    return np.column_stack([np.bincount(group_of, column) for column in columns]).astype(float)


def _least(group_of: Ints, columns: list[Floats]) -> Points:
    least = np.full((group_of.max(initial=-1) + 1, len(columns)), np.inf)
    for place, column in enumerate(columns):
        np.minimum.at(least[:, place], group_of, column)
    return least
