"""The random walk on the k-nearest-neighbour graph that HC and CSIP share."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms._validation import check_between, check_count
from algorithms.kernels.graphs import pagerank
from algorithms.kernels.kdtree import Tree
from algorithms.kernels.neighbors import NeighborGraph, neighbor_graph

_TOLERANCE = 1e-6  # on the L1 change of the ranks in one step


class Importance(NamedTuple):
    rank: Floats  # each distinct point's PageRank
    radius: Floats  # its distance to its k-th neighbour
    graph: NeighborGraph | None  # a single row has none


def importance(tree: Tree, copies: Ints, n_neighbors: int, damping: float) -> Importance:
    k = min(check_count("n_neighbors", n_neighbors), int(copies.sum()) - 1)
    check_between("damping", damping, 0, 1)
    if k == 0:
        return Importance(np.ones(1), np.zeros(1), None)
    copies = copies[tree.rows]
    graph = neighbor_graph(tree, copies, k)
    rank, radius = np.empty(len(copies)), np.empty(len(copies))
    rank[tree.rows] = pagerank(graph, copies, damping, _TOLERANCE)
    radius[tree.rows] = graph.radius
    return Importance(rank, radius, graph)
