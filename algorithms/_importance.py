"""The random walk on the k-nearest-neighbour graph that HC and CSIP share."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms._validation import check_between, check_count
from algorithms.kernels.graphs import pagerank
from algorithms.kernels.neighbors import NeighborGraph
from algorithms.spaces import Space

_TOLERANCE = 1e-6  # on the L1 change of the ranks in one step


class Importance(NamedTuple):
    rank: Floats  # each distinct point's PageRank
    radius: Floats  # its distance to its k-th neighbour
    graph: NeighborGraph | None  # a single row has none


def importance(space: Space, copies: Ints, n_neighbors: int, damping: float) -> Importance:
    k = min(check_count("n_neighbors", n_neighbors), int(copies.sum()) - 1)
    check_between("damping", damping, 0, 1)
    if k == 0:
        return Importance(np.ones(1), np.zeros(1), None)
    graph, order = space.neighbor_graph(copies, k), space.graph_order
    rank = np.empty(len(copies))
    rank[order] = pagerank(graph, copies[order], damping, _TOLERANCE)
    return Importance(rank, space.radii(graph), graph)
