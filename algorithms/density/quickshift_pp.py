"""Quickshift++: cores around the modes of the density, to which the other rows climb."""

import numpy as np

from algorithms._decision import falling_order
from algorithms._types import Floats, Ints
from algorithms._validation import check_between
from algorithms.density.base import Data, DensityMethod
from algorithms.kernels.graphs import find_root, follow_parents
from algorithms.kernels.jit import kernel


class QuickshiftPP(DensityMethod):
    """The method of Jiang, Jang and Kpotufe (2018), as their code runs it.

    A row's density is r^-D, for the distance r to the last of N⁺ and D columns. Rows enter the
    graph of mutual neighbours by falling density. Once the level is below 1 - β of a row's density,
    its component becomes a core, unless it holds one. Every other row follows its nearest strictly
    denser row. If no core forms, all rows are one cluster.

    Parameters
    ----------
    n_neighbors : int
        The size of N⁺, which holds the row itself.
    beta : float
        From 0 to below 1: how far the density may fall within a core.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(self, n_neighbors: int = 20, beta: float = 0.3, metric: str = "euclidean") -> None:
        self.n_neighbors = n_neighbors
        self.beta = beta
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        beta = check_between("beta", self.beta, 0, 1, closed=True)
        near = data.neighbors_with_self(self.n_neighbors)
        radius = near.distances[:, -1].copy()
        shrinkage = (1 - beta) ** (1 / self.n_features_in_)
        core = _cores(near.rows, radius, falling_order(-radius), shrinkage)[data.first_row]
        in_cores = np.flatnonzero(core >= 0)
        if not len(in_cores):
            return np.zeros_like(core)

        radius = radius[data.first_row]
        order = falling_order(-radius)
        parent, _ = data.points.nearest_earlier(order)
        as_dense_as_parent = np.flatnonzero((radius[parent] == radius) & (core < 0))
        parent[as_dense_as_parent] = data.points.nearest_lower(radius, as_dense_as_parent)
        return core[in_cores[follow_parents(parent, order, in_cores)]]


@kernel
def _cores(neighbors: Ints, radius: Floats, order: Ints, shrinkage: float) -> Ints:
    """Each row's core, or -1."""
    n = len(order)
    core, parent = np.full(n, -1), np.arange(n)
    ring = np.arange(n)  # the next row of the same component
    is_admitted, has_core = np.zeros(n, np.bool_), np.zeros(n, np.bool_)
    admitted = taken = n_cores = 0
    for level in radius[order]:
        while radius[order[admitted]] < level:
            row = order[admitted]
            admitted += 1
            is_admitted[row] = True
            for other in neighbors[row]:
                a, b = find_root(parent, row), find_root(parent, other)
                if is_admitted[other] and a != b and row in neighbors[other]:
                    parent[a], has_core[b] = b, has_core[a] or has_core[b]
                    ring[a], ring[b] = ring[b], ring[a]
        while radius[order[taken]] < level * shrinkage:
            row = find_root(parent, order[taken])
            taken += 1
            if not has_core[row]:
                has_core[row] = True
                while core[row] < 0:
                    core[row], row = n_cores, ring[row]
                n_cores += 1
    return core
